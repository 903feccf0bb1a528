"""Composes a picture's cells and sprites into pixels, for images and for Gymnasium."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib import import_module
from threading import Lock
from typing import Any, Final

from cabinet.board import Picture
from cabinet.render import atlas, palette
from cabinet.render.monitor import HEIGHT, SPRITE_ROWS, WIDTH
from cabinet.render.resources import Resources, default_resources

_COLUMNS: Final = WIDTH // 8
_CELLS: Final = _COLUMNS * HEIGHT // 8
_TOP: Final = SPRITE_ROWS.start
_BOTTOM: Final = SPRITE_ROWS.stop
_WHOLE_ROW: Final = re.compile(b"(?s).+")
_OPAQUE: Final = re.compile(b"[^\0]+")
"""In a sprite, black is clear, and its index is 0."""

_INDEXED_LOCK: Final = Lock()

_Runs = list[tuple[Any, Any]]
"""The pixels of a tile or a sprite: where each run goes, counted from a corner, and its bytes."""


class Compositor:
    """Draws any picture. It keeps the last one's cells, and redraws only those that differ.

    `colours` has the bytes of one pixel for each palette index, such as three for RGB. With
    `use_numpy`, a whole tile or sprite is written in one call, which is faster.
    """

    def __init__(
        self, colours: Sequence[bytes], resources: Resources | None = None, use_numpy: bool = False
    ) -> None:
        self._resources = resources
        self._numpy = import_module("numpy") if use_numpy else None
        self._art = resources or default_resources()
        self._colours = tuple(colours)
        self._depth = len(colours[0])
        black = bytearray(colours[palette.BLACK] * WIDTH * HEIGHT)
        self._backdrop: Any = self._numpy.frombuffer(black, "B") if self._numpy else black
        # Colour 0 is black, whatever the tile.
        self._tiles_drawn = self._colours_drawn = bytes(_CELLS)
        self._tiles: dict[tuple[int, int], _Runs] = {}
        self._sprite = cache(self._whole_sprite)
        self._part = lru_cache(maxsize=1024)(self._sprite_part)

    def __reduce__(self) -> tuple[object, ...]:
        return Compositor, (self._colours, self._resources, self._numpy is not None)

    def compose(self, picture: Picture) -> Any:
        """A new frame, row by row: a `bytearray`, or with NumPy a flat array."""
        tiles, colours, sprites = picture
        if tiles != self._tiles_drawn:
            self._draw_cells(picture, _changed_cells(self._tiles_drawn, tiles))
        if colours != self._colours_drawn:
            self._draw_cells(picture, _changed_cells(self._colours_drawn, colours))
        self._tiles_drawn, self._colours_drawn = tiles, colours
        frame = self._backdrop.copy()
        view = frame if self._numpy else memoryview(frame)
        for name, x, y, colour in sprites:
            origin_x, origin_y, size, runs = self._sprite(name, colour)
            left, top = x - origin_x, y - origin_y
            if not (0 <= left <= WIDTH - size and _TOP <= top <= _BOTTOM - size):
                x, y = max(left, 0), max(top, _TOP)
                box = x - left, y - top, min(WIDTH - left, size), min(_BOTTOM - top, size)
                left, top, runs = x, y, self._part(name, colour, box)
            corner = view[(top * WIDTH + left) * self._depth :]
            for where, pixels in runs:
                corner[where] = pixels
        return frame

    def _draw_cells(self, picture: Picture, cells: list[int]) -> None:
        view = self._backdrop if self._numpy else memoryview(self._backdrop)
        for cell in cells:
            key = picture.tiles[cell], picture.colours[cell]
            runs = self._tiles.get(key)
            if runs is None:
                runs = self._tiles[key] = self._runs(self._art.tile(*key), _WHOLE_ROW)
            corner = view[8 * (cell // _COLUMNS * WIDTH + cell % _COLUMNS) * self._depth :]
            for where, pixels in runs:
                corner[where] = pixels

    def _whole_sprite(self, name: str, colour: int) -> tuple[int, int, int, _Runs]:
        """The x and y of a sprite's origin, its size, and its runs."""
        art = atlas.SPRITES[name]
        return art.x, art.y, art.size, self._runs(self._art.sprite(name, colour), _OPAQUE)

    def _sprite_part(self, name: str, colour: int, box: tuple[int, int, int, int]) -> _Runs:
        """The runs within a left, top, right and bottom, for a sprite at the screen's edge."""
        rows = self._art.sprite(name, colour)[box[1] : max(box[3], 0)]
        return self._runs([row[box[0] : max(box[2], 0)] for row in rows], _OPAQUE)

    def _runs(self, rows: Sequence[bytes], pattern: re.Pattern[bytes]) -> _Runs:
        runs = []
        for y, row in enumerate(rows):
            for run in pattern.finditer(row):
                start = (y * WIDTH + run.start()) * self._depth
                pixels = b"".join([self._colours[index] for index in run[0]])
                runs.append((slice(start, start + len(pixels)), pixels))
        if not (self._numpy and runs):
            return runs
        places = self._numpy.r_[tuple([where for where, _ in runs])]
        return [(places, self._numpy.frombuffer(b"".join([pixels for _, pixels in runs]), "B"))]


@lru_cache(maxsize=32)
def _changed_cells(before: bytes, after: bytes) -> list[int]:
    """The cells that differ. It is cached, because blinking makes the same changes repeatedly."""
    difference = int.from_bytes(before, "little") ^ int.from_bytes(after, "little")
    cells = []
    while difference:
        cells.append((difference.bit_length() - 1) // 8)
        difference &= (1 << 8 * cells[-1]) - 1
    return cells


@lru_cache(maxsize=1)
def _indexed(resources: Resources | None) -> Compositor:
    return Compositor([bytes([index]) for index in range(len(palette.RGB))], resources)


def frame_pixels(picture: Picture, resources: Resources | None = None) -> bytes:
    """One frame as palette indices. Any thread may call it."""
    with _INDEXED_LOCK:
        return bytes(_indexed(resources).compose(picture))
