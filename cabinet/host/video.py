"""The board's video circuit: tile codes, colour bytes and sprites in, pixels out."""

from itertools import groupby
from typing import Final

import pyxel

from cabinet.board import Picture, Sprite
from cabinet.frontend.ui.canvas import Point
from cabinet.render import atlas, palette
from cabinet.render.monitor import HEIGHT, SPRITE_ROWS, WIDTH
from cabinet.render.palette import BLACK, COLOUR_BITS
from cabinet.render.resources import Resources, default_resources

_COLUMNS: Final = WIDTH // 8
_ROWS: Final = HEIGHT // 8
_CODES: Final = range(atlas.CODES)
_SPRITE_WINDOW: Final = (0, SPRITE_ROWS.start, WIDTH, len(SPRITE_ROWS))
_LOW_BITS: Final = bytes(colour & COLOUR_BITS for colour in range(256))


def _image_of(rows: list[bytes]) -> pyxel.Image:
    image = pyxel.Image(len(rows[0]), len(rows))
    image.set(0, 0, [row.hex()[1::2] for row in rows])
    return image


def _coloured_tiles(resources: Resources) -> pyxel.Image:
    """Every tile in every colour: a cell's code is its column here, and its colour its row."""
    stored = [resources.area(atlas.TILE_BANK, *atlas.tile_place(code), 8, 8) for code in _CODES]
    strip = _image_of([b"".join(rows) for rows in zip(*stored, strict=True)])
    tiles = pyxel.Image(strip.width, 8 * (COLOUR_BITS + 1))
    for stored_colour, run in groupby(_CODES, atlas.tile_colour):
        codes = list(run)
        for colour in palette.PENS:
            tiles.pal()
            for before, after in palette.recolouring(stored_colour, colour).items():
                tiles.pal(before, after)
            tiles.blt(8 * codes[0], 8 * colour, strip, 8 * codes[0], 0, 8 * len(codes), 8)
    return tiles


class Video:
    """A `Canvas` with the art of a resource file. Make it after `init`."""

    def __init__(self, resources: Resources | None = None) -> None:
        self._resources = resources = resources or default_resources()
        pyxel.colors[:] = list(resources.colours)
        self._tiles = _coloured_tiles(resources)
        self._cells = pyxel.Tilemap(_COLUMNS, _ROWS, self._tiles)
        self._backdrop = pyxel.Image(WIDTH, HEIGHT)
        self._drawn = (b"", b"")
        self._rows = [(b"", b"")] * _ROWS
        self._sprites: dict[tuple[str, int], pyxel.Image] = {}
        self._decorations: dict[str, pyxel.Image] = {}
        self.image = pyxel.screen
        """What it draws on."""
        self.pacman_y = 0
        """Where Pac-Man last was, so that a menu over the board can keep clear of him."""

    def picture(self, picture: Picture, *, marks: bool = False) -> None:
        """Draw a whole frame. With `marks`, each ghost in its own colour also has its own shape."""
        if picture[:2] != self._drawn:
            self._refresh(picture.tiles, picture.colours)
        self.image.blt(0, 0, self._backdrop, 0, 0, WIDTH, HEIGHT)
        self.image.clip(*_SPRITE_WINDOW)
        for sprite in picture.sprites:
            self.sprite(sprite, marks=marks)
            if sprite.name.startswith("pacman"):
                self.pacman_y = sprite.y
        self.image.clip()

    def _refresh(self, tiles: bytes, colours: bytes) -> None:
        """Redraw the rows of the backdrop that have changed."""
        self._drawn = tiles, colours
        colours = colours.translate(_LOW_BITS)
        pairs = bytearray(2 * _COLUMNS)
        for row in range(_ROWS):
            cells = slice(_COLUMNS * row, _COLUMNS * (row + 1))
            now = tiles[cells], colours[cells]
            if now != self._rows[row]:
                self._rows[row] = now
                pairs[::2], pairs[1::2] = now
                self._cells.set(0, row, [pairs.hex()])
                self._backdrop.bltm(0, 8 * row, self._cells, 0, 8 * row, WIDTH, 8)

    def sprite(self, sprite: Sprite, *, marks: bool = False, on: pyxel.Image | None = None) -> None:
        """Draw one sprite anywhere, or `on` another image. Its black pens are clear."""
        name, x, y, colour = sprite
        image = self.image if on is None else on
        self._blit(image, name, x, y, colour)
        if marks and name.startswith("ghost-") and (mark := atlas.MARKS.get(colour & COLOUR_BITS)):
            image.pal(palette.WHITE, BLACK)
            self._blit(image, mark, x, y, atlas.sprite_colour(mark))
            image.pal()

    def _blit(self, on: pyxel.Image, name: str, x: int, y: int, colour: int) -> None:
        _, _, size, left, top = atlas.SPRITES[name]
        image = self._sprites.get((name, colour))
        if image is None:
            image = self._sprites[name, colour] = _image_of(self._resources.sprite(name, colour))
        on.blt(x - left, y - top, image, 0, 0, size, size, BLACK)

    def decorate(
        self, on: pyxel.Image, x: int, y: int, name: str, *, is_mirrored: bool = False
    ) -> None:
        """Draw one of `atlas.DECORATIONS`."""
        _, _, width, height = atlas.DECORATIONS[name]
        if name not in self._decorations:
            self._decorations[name] = _image_of(self._resources.decoration(name))
        width = -width if is_mirrored else width
        on.blt(x, y, self._decorations[name], 0, 0, width, height, palette.NAVY)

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
