"""What a screen draws on. The host implements it on Pyxel."""

from typing import Protocol

from cabinet.board import Picture, Sprite
from cabinet.render.monitor import HEIGHT

Point = tuple[int, int]


class Canvas(Protocol):
    """The board's 224 x 288 pixels, upright. A `shade` is a palette index. Words go in a panel."""

    def picture(self, picture: Picture, *, marks: bool = False) -> None:
        """A whole frame. With `marks`, each ghost in its own colour also has its own shape."""

    def sprite(self, sprite: Sprite, *, marks: bool = False) -> None:
        """One sprite, anywhere on the screen."""

    def rect(self, x: int, y: int, width: int, height: int, shade: int) -> None: ...

    def rect_outline(self, x: int, y: int, width: int, height: int, shade: int) -> None: ...

    def line(self, x: int, y: int, to_x: int, to_y: int, shade: int) -> None: ...

    def circle(self, x: int, y: int, radius: int, shade: int) -> None: ...

    def circle_outline(self, x: int, y: int, radius: int, shade: int) -> None: ...

    def triangle(self, a: Point, b: Point, c: Point, shade: int) -> None: ...

    def clip(self, top: int = 0, bottom: int = HEIGHT) -> None:
        """From now on, draw only on the rows of pixels from `top` up to `bottom`."""

    def dither(self, share: float) -> None:
        """From now on, shapes cover only this share of their pixels."""
