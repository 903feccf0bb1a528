"""Fixtures for all tests."""

import os
from pathlib import Path

import pytest

os.environ.setdefault("SDL_AUDIODRIVER", "dummy")


def _refuse_to_quit():
    raise RuntimeError("pyxel.quit() would end the test run with exit code 0")


@pytest.fixture(scope="session")
def video():
    """A Video on a headless Pyxel. `pyxel.init` works once a process, so all tests share it."""
    import pyxel

    from cabinet.host.video import HEIGHT, WIDTH, Video

    here = Path.cwd()
    pyxel.init(WIDTH, HEIGHT, headless=True, capture_sec=0)
    os.chdir(here)
    pyxel.quit = _refuse_to_quit
    return Video()
