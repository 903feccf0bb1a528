"""Fills Pyxel's banks and palette from a resource file."""

import pyxel

from cabinet.formats.files import InputError
from cabinet.render.resources import Resources


def load(resources: Resources, **excluded: bool) -> None:
    try:
        pyxel.load(str(resources.path), **excluded)
    except Exception as error:  # Pyxel raises no narrower class.
        raise InputError(resources.path, None, f"Pyxel cannot load it: {error}") from None
    # Without a palette file, Pyxel would keep its own colours.
    pyxel.colors[:] = list(resources.colours)
