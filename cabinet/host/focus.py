"""Whether the window has the keyboard's focus. Pyxel has no call for it, but its SDL has."""

import ctypes
import sys
from typing import Final

SDL: Final = "libSDL2-2.0.so.0"
"""On Linux, the library that importing Pyxel has loaded."""


class Focus:
    """Make it after `pyxel.init`. Off Linux, SDL is out of reach, and the focus is never lost."""

    def __init__(self) -> None:
        self._has_focus = False
        self._focused_window = None
        if sys.platform == "linux":
            self._focused_window = ctypes.CDLL(SDL).SDL_GetKeyboardFocus
            self._focused_window.restype = ctypes.c_void_p

    def change(self) -> int:
        """Since the last call: 1 if the window has got the focus, -1 if it has lost it, or 0."""
        had_focus = self._has_focus
        self._has_focus = self._focused_window is not None and bool(self._focused_window())
        return self._has_focus - had_focus
