"""A frame as a host should draw it: the screen's cells, and the sprites from the bottom up."""

from operator import itemgetter
from typing import Final, NamedTuple

from cabinet.board.hardware.geometry import address
from cabinet.board.hardware.screen import COLOURS
from cabinet.board.output.display import displayed
from cabinet.board.output.sprite import Sprite, sprites
from cabinet.board.rules.bottom_rows import fruit_counter
from cabinet.board.rules.state import State


def _row_cells(row: int) -> slice:
    """The addresses of a row, from left to right. The maze's rows run across its columns."""
    first = address(0, row)
    step = address(1, row) - address(0, row)
    return slice(first, first + step * 28, step)


_ROWS: Final = itemgetter(*[_row_cells(row) for row in range(36)])
_TILE_AT: Final = {address(col, row): (col, row) for col in range(28) for row in range(36)}

Icon = dict[tuple[int, int], tuple[int, int]]
"""By column and row, the tile code and colour of an icon's cells that are on the screen."""


class Picture(NamedTuple):
    """A frame as the player sees it: 28 x 36 cells, row by row, and sprites from the bottom up."""

    tiles: bytes
    colours: bytes
    sprites: tuple[Sprite, ...]


_recent: Final[list[tuple[bytes, bytes]]] = []
"""The last few answers of `_as_seen`. Comparing a few screens is quicker than hashing one."""


def _as_seen(cells: bytes) -> bytes:
    """Tiles or colours, row by row. Most frames have the same as a recent one."""
    for before, seen in _recent:
        if before == cells:
            return seen
    seen = b"".join(_ROWS(cells))
    _recent[:] = [(cells, seen), *_recent[:15]]
    return seen


def picture(state: State, steady: bool, high_score: int | None) -> Picture:
    memory = bytes(displayed(state, not steady, high_score))
    return Picture(_as_seen(memory[:COLOURS]), _as_seen(memory[COLOURS:]), sprites(state, steady))


def fruit_counter_icons(state: State) -> list[Icon]:
    writes = fruit_counter(state.player.levels_cleared & 255)
    return [
        {
            _TILE_AT[cell]: (tile, colour)
            for cell, tile, colour in writes[first : first + 4]
            if cell in _TILE_AT
        }
        for first in range(0, len(writes), 4)
    ]
