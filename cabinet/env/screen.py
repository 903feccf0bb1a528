"""The board's picture as an array."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from cabinet.board import Board
from cabinet.render import palette
from cabinet.render.monitor import HEIGHT, WIDTH
from cabinet.render.pixels import Compositor

Pixels = NDArray[np.uint8]

_RGB: Final = [rgb.to_bytes(3) for rgb in palette.RGB]
_GREY: Final = [bytes([round(0.299 * r + 0.587 * g + 0.114 * b)]) for r, g, b in _RGB]
_BYTE: Final = np.dtype(np.uint8)


class Screen:
    def __init__(self, *, grey: bool) -> None:
        self.shape = (HEIGHT, WIDTH) if grey else (HEIGHT, WIDTH, 3)
        self._compositor = Compositor(_GREY if grey else _RGB)

    def __call__(self, board: Board) -> Pixels:
        """A new array each time, which nothing changes afterwards."""
        return np.ndarray(self.shape, _BYTE, self._compositor.compose(board.picture()))
