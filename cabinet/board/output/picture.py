"""A frame as a host should draw it: the screen's cells, and the sprites from the bottom up.

The cells are the screen's memory, plus the scores and the blinking that the rules never read.
"""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from operator import itemgetter
from typing import Final, NamedTuple

from cabinet.board.flow.get_ready import starting
from cabinet.board.hardware import screen
from cabinet.board.hardware.geometry import address
from cabinet.board.hardware.screen import COLOUR_OF, COLOURS, MAZE_END, WHITE, write
from cabinet.board.output.sprite import Sprite, sprites
from cabinet.board.rules.bottom_rows import fruit_counter
from cabinet.board.rules.state import CLEARED, START_SCREEN, State

_BLINK_FRAMES: Final = 10
# Where in the top rows each score has its last digit.
_SCORE_UNITS: Final = address(6, 1) - MAZE_END, address(25, 1) - MAZE_END
_HIGH_SCORE_UNITS: Final = address(16, 1) - MAZE_END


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


_new_picture: Final[Callable[[tuple[object, ...]], Picture]] = partial(tuple.__new__, Picture)
"""This is quicker than `Picture(...)`, whose constructor is Python code."""


def _lit_labels(state: State, blinking: bool) -> tuple[bool, bool]:
    """Whether 1UP and 2UP show. In a game only the label of the player on turn is redrawn."""
    if state.attract or (state.phase <= START_SCREEN and not starting(state)):
        return True, True
    if not blinking:
        return True, state.two_players
    own, other = not state.label_dark(state.frame - 1), not state.other_label_dark
    if state.turn and state.phase != START_SCREEN:
        return other, own
    return own, other and state.two_players


@cache
def _labels(lit_labels: tuple[bool, bool]) -> bytes:
    """The tiles of rows 0 and 1, with no scores."""
    memory = bytearray(screen.CLEARED)
    write(memory, 9, 0, "HIGH SCORE", WHITE)
    for lit, col, label in zip(lit_labels, (3, 22), ("1UP", "2UP"), strict=True):
        if lit:
            write(memory, col, 0, label, WHITE)
    return bytes(memory[MAZE_END:COLOURS])


@lru_cache(maxsize=64)
def _top_rows(labels: tuple[bool, bool], scores: tuple[int, ...], high_score: int) -> bytes:
    """The tiles of rows 0 and 1. Their colours are in the screen's memory."""
    tiles = bytearray(_labels(labels))
    if high_score:
        _write_score(tiles, _HIGH_SCORE_UNITS, str(high_score))
    for score, units in zip(scores, _SCORE_UNITS, strict=False):
        _write_score(tiles, units, f"{score:02}")
    return bytes(tiles)


def _write_score(tiles: bytearray, units: int, digits: str) -> None:
    """In the top rows addresses run from right to left, and a digit's tile is its ASCII code."""
    tiles[units : units + len(digits)] = digits.encode()[::-1]


def _blink_energizers(state: State, memory: bytearray) -> None:
    """A blink gives all the cells the maze's colour, or black if the first of them has it.

    It does so whatever the cells hold, which is why two cells of level 256's garbage blink.
    """
    blinks, cells = state.life.animation_frames // _BLINK_FRAMES, state.blinking_cells
    if blinks and cells:
        began_lit = memory[cells[0] + COLOURS] == screen.MAZE
        colour = screen.BLACK if began_lit == (blinks & 1 == 1) else screen.MAZE
        for cell in cells:
            memory[COLOUR_OF[cell]] = colour


def displayed(state: State, blinking: bool, high_score: int | None = None) -> bytearray:
    """The screen's 2,048 bytes as they are seen. Without `blinking`, nothing flashes."""
    memory = state.memory[: screen.SIZE]
    own, other = state.player.score, state.other.score
    scores = ((other, own) if state.turn else (own, other))[: state.scores_shown]
    best = state.high_score if high_score is None else high_score
    memory[MAZE_END:COLOURS] = _top_rows(_lit_labels(state, blinking), scores, best)
    if blinking:
        _blink_energizers(state, memory)
    elif memory[screen.MAZE_START + COLOURS] == screen.FLASH and state.phase == CLEARED:
        screen.paint_maze(memory, screen.MAZE)
    return memory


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
    tiles, colours = _as_seen(memory[:COLOURS]), _as_seen(memory[COLOURS:])
    return _new_picture((tiles, colours, sprites(state, steady)))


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
