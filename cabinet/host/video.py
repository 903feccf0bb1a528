"""The board's video circuit: tile codes, colour bytes and sprites in, pixels out."""

from collections.abc import Callable
from functools import cache
from itertools import compress, count
from operator import ne
from typing import Final

import pyxel

from cabinet.board import Picture, Sprite
from cabinet.frontend.ui.canvas import Point
from cabinet.render import atlas, palette
from cabinet.render.monitor import HEIGHT, SPRITE_ROWS, WIDTH
from cabinet.render.palette import BLACK, COLOUR_BITS
from cabinet.render.resources import Resources, default_resources

_COLUMNS: Final = WIDTH // 8
_CELLS: Final = _COLUMNS * HEIGHT // 8
_SPRITE_WINDOW: Final = (0, SPRITE_ROWS.start, WIDTH, len(SPRITE_ROWS))


def _as_images(read: Callable[..., list[bytes]]) -> Callable[..., pyxel.Image]:
    """Makes an image of the rows that `read` gives, when it is first needed."""

    @cache
    def image_of(*what: object) -> pyxel.Image:
        rows = read(*what)
        image = pyxel.Image(len(rows[0]), len(rows))
        image.set(0, 0, [row.hex()[1::2] for row in rows])
        return image

    return image_of


class Video:
    """A `Canvas` with the art of a resource file. Make it after `init`."""

    def __init__(self, resources: Resources | None = None) -> None:
        art = resources or default_resources()
        pyxel.colors[:] = list(art.colours)
        self._tile, self._sprite = _as_images(art.tile), _as_images(art.sprite)
        self._decoration = _as_images(art.decoration)
        self._backdrop = pyxel.Image(WIDTH, HEIGHT)
        self._drawn = bytes(_CELLS), bytes(_CELLS)  # Colour 0 is black, whatever the tile.
        self.image = pyxel.screen
        """What it draws on."""
        self.pacman_y = 0
        """Where Pac-Man last was, so that a menu over the board can keep clear of him."""

    def picture(self, picture: Picture, *, marks: bool = False) -> None:
        """Draw a whole frame. With `marks`, each ghost in its own colour also has its own shape."""
        for now, before in zip(picture[:2], self._drawn, strict=True):
            for cell in compress(count(), map(ne, now, before)) if now != before else ():
                tile = self._tile(picture.tiles[cell], picture.colours[cell])
                self._backdrop.blt(8 * (cell % _COLUMNS), 8 * (cell // _COLUMNS), tile, 0, 0, 8, 8)
        self._drawn = picture[:2]
        self.image.blt(0, 0, self._backdrop, 0, 0, WIDTH, HEIGHT)
        self.image.clip(*_SPRITE_WINDOW)
        for sprite in picture.sprites:
            self.sprite(sprite, marks=marks)
            if sprite.name.startswith("pacman"):
                self.pacman_y = sprite.y
        self.image.clip()

    def sprite(self, sprite: Sprite, *, marks: bool = False, on: pyxel.Image | None = None) -> None:
        """Draw one sprite anywhere, or `on` another image. Its black pens are clear."""
        (name, x, y, colour), image = sprite, self.image if on is None else on
        _, _, size, left, top = atlas.SPRITES[name]
        image.blt(x - left, y - top, self._sprite(name, colour), 0, 0, size, size, BLACK)
        if marks and name.startswith("ghost-") and (mark := atlas.MARKS.get(colour & COLOUR_BITS)):
            image.pal(palette.WHITE, BLACK)
            self.sprite(Sprite(mark, x, y, atlas.sprite_colour(mark)), on=image)
            image.pal()

    def decorate(self, on: pyxel.Image, x: int, y: int, name: str) -> None:
        """Draw one of `atlas.DECORATIONS`."""
        image = self._decoration(name)
        on.blt(x, y, image, 0, 0, image.width, image.height, palette.NAVY)

    def rect(self, x: int, y: int, width: int, height: int, shade: int) -> None:
        self.image.rect(x, y, width, height, shade)

    def rect_outline(self, x: int, y: int, width: int, height: int, shade: int) -> None:
        self.image.rectb(x, y, width, height, shade)

    def line(self, x: int, y: int, to_x: int, to_y: int, shade: int) -> None:
        self.image.line(x, y, to_x, to_y, shade)

    def circle(self, x: int, y: int, radius: int, shade: int) -> None:
        self.image.circ(x, y, radius, shade)

    def circle_outline(self, x: int, y: int, radius: int, shade: int) -> None:
        self.image.circb(x, y, radius, shade)

    def triangle(self, a: Point, b: Point, c: Point, shade: int) -> None:
        self.image.tri(*a, *b, *c, shade)

    def clip(self, top: int = 0, bottom: int = HEIGHT) -> None:
        self.image.clip(0, top, WIDTH, bottom - top)

    def dither(self, share: float) -> None:
        self.image.dither(share)
