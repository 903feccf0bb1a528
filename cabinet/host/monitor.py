"""Pyxel's screen, turned as the monitor is. All that is drawn on `image` is drawn upright."""

import pyxel

from cabinet.render.monitor import HEIGHT


class Monitor:
    def __init__(self) -> None:
        self.image = pyxel.screen
        self._quarter_turns = 0

    def turn(self, quarter_turns: int, width: int) -> None:
        """Rotate a picture of this width clockwise. The window takes the shape that results."""
        size = (HEIGHT, width) if quarter_turns % 2 else (width, HEIGHT)
        if size != (pyxel.width, pyxel.height):
            pyxel.resize(*size)
        self._quarter_turns = quarter_turns
        self.image = pyxel.Image(width, HEIGHT) if quarter_turns else pyxel.screen

    def present(self) -> None:
        """End a frame. A rotated one has been drawn off the screen."""
        width = self.image.width
        if self._quarter_turns == 2:
            pyxel.blt(0, 0, self.image, 0, 0, -width, -HEIGHT)
        elif self._quarter_turns:
            # Slicing out the columns is several times as quick as `blt` with `rotate`.
            pixels = bytes(self.image.data_ptr())
            turned = b"".join([pixels[x - width :: -width] for x in range(width)])
            screen = memoryview(pyxel.screen.data_ptr()).cast("B")
            screen[:] = turned if self._quarter_turns == 1 else turned[::-1]

    def upright(self, x: int, y: int) -> tuple[int, int]:
        """Where on `image` a pixel of the screen is."""
        right, bottom = self.image.width - 1, HEIGHT - 1
        places = (x, y), (y, bottom - x), (right - x, bottom - y), (right - y, x)
        return places[self._quarter_turns]
