"""Composes a picture's cells and sprites into pixels, for images and for Gymnasium."""

import re
from collections.abc import Sequence
from functools import lru_cache
from threading import Lock
from typing import Final

from cabinet.board import Picture, Sprite
from cabinet.render import atlas, palette
from cabinet.render.monitor import HEIGHT, SPRITE_ROWS, WIDTH
from cabinet.render.resources import Resources, default_resources

_COLUMNS: Final = WIDTH // 8
_CELLS: Final = _COLUMNS * HEIGHT // 8
_TOP: Final = SPRITE_ROWS.start
_BOTTOM: Final = SPRITE_ROWS.stop
_OPAQUE: Final = re.compile(b"[^\0]+")
"""In a sprite, black is clear, and its index is 0."""

_INDEXED_LOCK: Final = Lock()

_Runs = list[tuple[slice, bytes]]
"""Horizontal runs of pixels: where each goes in a frame, counted from a corner, and its bytes."""


class Compositor:
    """Draws any picture. It keeps the last one's cells, and redraws only those that differ.

    `colours` has the bytes of one pixel for each palette index, such as three for RGB.
    """

    def __init__(self, colours: Sequence[bytes], resources: Resources | None = None) -> None:
        self._resources = resources
        self._art = resources or default_resources()
        self._colours = tuple(colours)
        self._depth = len(colours[0])
        self._backdrop = bytearray(colours[palette.BLACK] * WIDTH * HEIGHT)
        # Colour 0 is black, whatever the tile.
        self._drawn = Picture(bytes(_CELLS), bytes(_CELLS), ())
        self._tiles: dict[tuple[int, int], _Runs] = {}
        self._sprites: dict[tuple[str, int], tuple[int, int, int, _Runs]] = {}
        """By name and colour: the origin's x and y, the size, and the runs."""

    def __reduce__(self) -> tuple[object, ...]:
        return Compositor, (self._colours, self._resources)

    def compose(self, picture: Picture) -> bytearray:
        """A new frame, row by row."""
        if picture.tiles != self._drawn.tiles:
            self._draw_cells(picture, _changed_cells(self._drawn.tiles, picture.tiles))
        if picture.colours != self._drawn.colours:
            self._draw_cells(picture, _changed_cells(self._drawn.colours, picture.colours))
        self._drawn = picture
        frame = self._backdrop.copy()
        view = memoryview(frame)
        for sprite in picture.sprites:
            self._draw_sprite(view, sprite)
        return frame

    def _draw_cells(self, picture: Picture, cells: list[int]) -> None:
        view = memoryview(self._backdrop)
        for cell in cells:
            key = picture.tiles[cell], picture.colours[cell]
            runs = self._tiles.get(key)
            if runs is None:
                runs = [self._run(0, y, row) for y, row in enumerate(self._art.tile(*key))]
                self._tiles[key] = runs
            self._draw(view, runs, 8 * (cell % _COLUMNS), 8 * (cell // _COLUMNS))

    def _draw_sprite(self, view: memoryview, sprite: Sprite) -> None:
        name, x, y, colour = sprite
        whole = self._sprites.get((name, colour))
        if whole is None:
            place = atlas.SPRITES[name]
            runs = self._opaque_runs(self._art.sprite(name, colour))
            whole = self._sprites[name, colour] = place.x, place.y, place.size, runs
        origin_x, origin_y, size, runs = whole
        left, top = x - origin_x, y - origin_y
        if not (0 <= left <= WIDTH - size and _TOP <= top <= _BOTTOM - size):
            x, y = max(left, 0), max(top, _TOP)
            rows = self._art.sprite(name, colour)[y - top : max(_BOTTOM - top, 0)]
            runs = self._opaque_runs([row[x - left : max(WIDTH - left, 0)] for row in rows])
            left, top = x, y
        self._draw(view, runs, left, top)

    def _draw(self, view: memoryview, runs: _Runs, left: int, top: int) -> None:
        corner = view[(top * WIDTH + left) * self._depth :]
        for where, pixels in runs:
            corner[where] = pixels

    def _opaque_runs(self, rows: Sequence[bytes]) -> _Runs:
        return [
            self._run(run.start(), y, run[0])
            for y, row in enumerate(rows)
            for run in _OPAQUE.finditer(row)
        ]

    def _run(self, x: int, y: int, indices: bytes) -> tuple[slice, bytes]:
        start = (y * WIDTH + x) * self._depth
        pixels = b"".join([self._colours[index] for index in indices])
        return slice(start, start + len(pixels)), pixels


@lru_cache(maxsize=32)
def _changed_cells(before: bytes, after: bytes) -> list[int]:
    """Cached, because whatever blinks makes the same changes again and again."""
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
