"""Changes a copy of the resource file with Pyxel's own calls, as `pyxel edit` does."""

import shutil
from contextlib import contextmanager

import pyxel

from cabinet.render.atlas import RESOURCES


@contextmanager
def editing(path):
    """Inside, Pyxel's banks are the file's. It needs the `video` fixture's `pyxel.init`."""
    shutil.copy(RESOURCES.with_suffix(".pyxpal"), path.with_suffix(".pyxpal"))
    pyxel.load(str(RESOURCES))
    try:
        yield
        pyxel.save(str(path))
    finally:
        pyxel.load(str(RESOURCES))
