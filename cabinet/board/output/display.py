"""The screen as it is seen: its memory, plus the scores and blinking that the rules never read."""

from functools import cache, lru_cache
from typing import Final

from cabinet.board.flow.start import starting
from cabinet.board.hardware import screen
from cabinet.board.hardware.geometry import address
from cabinet.board.hardware.screen import COLOURS, MAZE_END, WHITE, write
from cabinet.board.rules.state import CLEARED, START_SCREEN, State

_BLINK_FRAMES: Final = 10
# Where in the top rows each score has its last digit.
_SCORE_UNITS: Final = address(6, 1) - MAZE_END, address(25, 1) - MAZE_END
_HIGH_SCORE_UNITS: Final = address(16, 1) - MAZE_END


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
        colour = screen.BLACK if began_lit == bool(blinks & 1) else screen.MAZE
        for cell in cells:
            memory[cell + COLOURS] = colour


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
