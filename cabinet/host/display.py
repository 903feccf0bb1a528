"""Opens Pyxel's window, as large as the screen allows."""

import ctypes
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Final

import pyxel

from cabinet.formats.files import InputError
from cabinet.render import atlas, palette
from cabinet.render.monitor import CABINET_WIDTH, FPS, HEIGHT, WIDTH
from cabinet.render.resources import default_resources

_NO_DISPLAY: Final = "there is no display to open a window on (`trace` and `shot` need none)"
_TITLE_BAR: Final = 40
"""Pixels to allow for."""
_SDL_INIT_VIDEO: Final = 0x20
_SPI_GETWORKAREA: Final = 0x30
_SDL: Final = "libSDL2-2.0.so.0"
"""On Linux, the library that importing Pyxel has loaded."""


def open_window(
    scale: int | None = None, *, on_its_side: bool = False, with_sides: bool = False
) -> bool:
    """With no `scale`, at the largest whole one that fits. Raises `InputError` with no display.

    Returns whether the monitor has room for the cabinet's sides. An upright one has not.
    """
    _choose_video_driver()
    room = _work_area()
    has_room = room is None or room[0] >= max(room[1], CABINET_WIDTH * (scale or 1))
    width, height = CABINET_WIDTH if has_room and with_sides else WIDTH, HEIGHT
    if on_its_side:
        width, height = HEIGHT, WIDTH
    if scale is None and room:
        scale = max(min(room[0] // width, (room[1] - _TITLE_BAR) // height), 1)
    try:
        # Pyxel changes the working directory, which the user's paths and a restart need.
        with _quietly(), chdir(Path.cwd()):
            pyxel.init(width, height, "Cabinet", FPS, pyxel.KEY_NONE, scale, capture_sec=0)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as panic:
        raise InputError("cabinet", None, f"{_NO_DISPLAY}: {panic}") from None
    pyxel.colors[:] = list(palette.RGB)
    icon = default_resources().sprite("pacman-wide-right", atlas.sprite_colour("pacman"))
    pyxel.icon([row.hex()[1::2] for row in icon], 4, palette.BLACK)
    return has_room


def focus_reader() -> Callable[[], object]:
    """A test for the keyboard's focus. Pyxel has none, and its SDL is in reach only on Linux."""
    if sys.platform != "linux":
        return lambda: True
    focused_window = ctypes.CDLL(_SDL).SDL_GetKeyboardFocus
    focused_window.restype = ctypes.c_void_p
    return focused_window


def _choose_video_driver() -> None:
    """Left to choose on Linux, SDL falls back on a driver that shows nothing."""
    if sys.platform == "linux" and "SDL_VIDEODRIVER" not in os.environ:
        named = {"x11": "DISPLAY", "wayland": "WAYLAND_DISPLAY"}
        drivers = [driver for driver, variable in named.items() if os.environ.get(variable)]
        if not drivers:
            raise InputError("cabinet", None, _NO_DISPLAY)
        os.environ["SDL_VIDEODRIVER"] = ",".join(drivers)


def _work_area() -> tuple[int, int] | None:
    """The screen less its panels. Without it Pyxel chooses, and fills at most three quarters."""
    box = (ctypes.c_int * 4)()
    if sys.platform == "win32":
        if ctypes.windll.user32.SystemParametersInfoW(_SPI_GETWORKAREA, 0, box, 0):
            return box[2] - box[0], box[3] - box[1]
    elif sys.platform == "linux":
        sdl = ctypes.CDLL(_SDL)
        with _quietly():
            if not (
                sdl.SDL_InitSubSystem(_SDL_INIT_VIDEO) or sdl.SDL_GetDisplayUsableBounds(0, box)
            ):
                return box[2], box[3]
    return None


@contextmanager
def _quietly() -> Iterator[None]:
    """Pyxel fails by panicking, which prints from Rust before Python hears of it."""
    saved, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
        os.close(nowhere)
