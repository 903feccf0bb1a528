"""The picture's size in pixels, and its frames a second."""

from typing import Final

WIDTH: Final = 224
HEIGHT: Final = 288
CABINET_WIDTH: Final = 512
"""The window's, with the cabinet's sides left and right of the board."""
SPRITE_ROWS: Final = range(16, 272)
"""Sprites are cut off above and below these rows of pixels."""
FPS: Final = 60
