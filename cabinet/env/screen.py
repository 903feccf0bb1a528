"""The board's picture as an array, redrawing only the cells that have changed."""

from functools import cache, lru_cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from cabinet.board import Board, Sprite
from cabinet.render import atlas, palette
from cabinet.render.monitor import HEIGHT, SPRITE_ROWS, WIDTH
from cabinet.render.pixels import sprite_rows, tile_rows

Pixels = NDArray[np.uint8]

_RGB: Final = np.array([list(rgb.to_bytes(3)) for rgb in palette.RGB], np.uint8)
_GREY: Final = np.rint(_RGB @ (0.299, 0.587, 0.114)).astype(np.uint8)


def _shades(rows: tuple[bytes, ...]) -> Pixels:
    return np.array([list(row) for row in rows], np.uint8)


@cache
def _tile(code: int, colour: int, grey: bool) -> Pixels:
    return (_GREY if grey else _RGB)[_shades(tile_rows(code, colour))]


class _Stamp:
    """The pixels of a sprite that are not clear, as places in a flattened frame."""

    def __init__(self, name: str, colour: int, grey: bool) -> None:
        place, shades = atlas.SPRITES[name], _shades(sprite_rows(name, colour))
        depth = 1 if grey else 3
        rows, columns = np.nonzero(shades != palette.BLACK)
        self.values: Pixels = (_GREY if grey else _RGB)[shades[rows, columns]].ravel()
        self.places = ((rows * WIDTH + columns)[:, None] * depth + np.arange(depth)).ravel()
        """From the top left of the sprite's square."""
        self.corner = place.y * WIDTH + place.x
        """How many pixels that is before the actor's point."""
        self.xs = range(place.x, WIDTH - place.size + place.x + 1)
        self.ys = range(SPRITE_ROWS.start + place.y, SPRITE_ROWS.stop - place.size + place.y + 1)
        """With `xs`, where the actor may be for the whole square to show."""
        self._across = np.repeat(columns - place.x, depth)
        self._down = np.repeat(rows - place.y, depth)
        self._depth = depth

    def draw_cut(self, flat: Pixels, sprite: Sprite) -> None:
        """At the screen's edge."""
        x, y = self._across + sprite.x, self._down + sprite.y
        shown = (x >= 0) & (x < WIDTH) & (y >= SPRITE_ROWS.start) & (y < SPRITE_ROWS.stop)
        start = (sprite.y * WIDTH + sprite.x - self.corner) * self._depth
        flat[self.places[shown] + start] = self.values[shown]


_stamp: Final = cache(_Stamp)


class Screen:
    """Draws any board. It is quickest for one that is little changed since the last."""

    def __init__(self, *, grey: bool) -> None:
        self.shape = (HEIGHT, WIDTH) if grey else (HEIGHT, WIDTH, 3)
        self._grey = grey
        self._depth = 1 if grey else 3
        self._backdrop = np.zeros(self.shape, np.uint8)
        self._cells = [
            self._backdrop[y : y + 8, x : x + 8]
            for y in range(0, HEIGHT, 8)
            for x in range(0, WIDTH, 8)
        ]
        # Colour 0 is black, whatever the tile.
        self._tiles = self._colours = bytes(len(self._cells))

    def __reduce__(self) -> tuple[object, ...]:
        """A copy of the cells would no longer be views of the backdrop."""
        return _new_screen, (self._grey,)

    def __call__(self, board: Board) -> Pixels:
        """A new array each time, which nothing changes afterwards."""
        tiles, colours, sprites = board.picture()
        if tiles != self._tiles:
            self._redraw(_changed(self._tiles, tiles), tiles, colours)
        if colours != self._colours:
            self._redraw(_changed(self._colours, colours), tiles, colours)
        self._tiles, self._colours = tiles, colours
        frame = self._backdrop.copy()
        flat, grey, depth = frame.ravel(), self._grey, self._depth
        for sprite in sprites:
            name, x, y, colour = sprite
            stamp = _stamp(name, colour, grey)
            if x in stamp.xs and y in stamp.ys:
                flat[(y * WIDTH + x - stamp.corner) * depth :][stamp.places] = stamp.values
            else:
                stamp.draw_cut(flat, sprite)
        return frame

    def _redraw(self, changed: list[int], tiles: bytes, colours: bytes) -> None:
        cells, grey = self._cells, self._grey
        for cell in changed:
            cells[cell][...] = _tile(tiles[cell], colours[cell], grey)


@lru_cache(maxsize=32)
def _changed(before: bytes, now: bytes) -> list[int]:
    """What blinks makes the same changes again and again."""
    differs = np.frombuffer(before, np.uint8) != np.frombuffer(now, np.uint8)
    cells: list[int] = differs.nonzero()[0].tolist()
    return cells


def _new_screen(grey: bool) -> Screen:
    return Screen(grey=grey)
