"""What the ghosts do if Pac-Man eats nothing more, found by running a copy of the board."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from cabinet.board.hardware.geometry import CENTRE_X, CENTRE_Y, DOWN, VERTICAL
from cabinet.board.machine import Board, state_of
from cabinet.board.rules.actors import (
    DOOR_X,
    DOOR_Y,
    EYES_ROAMING,
    NO_REVERSAL,
    OUT,
    Ghost,
)
from cabinet.board.rules.state import NEVER, PLAY, Life
from cabinet.board.rules.targeting import Decision

Point = tuple[int, int]

_DOOR: Final = (DOOR_X, DOOR_Y)


class Crossing(NamedTuple):
    """A ghost leaves a tile's centre, or its eyes reach the door."""

    point: Point
    heading: int
    free_frames: int
    """The frames until then in which Pac-Man can move."""
    reversal: int = NO_REVERSAL
    """Why it turned back there, if it did."""
    decision: Decision | None = None
    """The decision that it then made for the next tile, if any."""
    at_door: bool = False


def ghosts_are_moving(board: Board) -> bool:
    state = state_of(board)
    is_cleared = state.player.progress.eaten == state.setup.layout.dot_total
    return state.phase == PLAY and not (board.dying or is_cleared)


def is_in_maze(ghost: Ghost) -> bool:
    return ghost.place == OUT and ghost.eyes <= EYES_ROAMING


def last_decision(life: Life, ghost: Ghost) -> Decision | None:
    facts = ghost.decision
    return None if facts is None else Decision(life.difficulty.traits[ghost.seat], facts)


class Forecast:
    """Follows the ghosts that are in the maze. Take a seat out of `seats` to stop following it."""

    def __init__(self, board: Board) -> None:
        self._board = board.copy()
        state = state_of(self._board)
        self._life = state.life
        self.seats = {ghost.seat for ghost in self._life.ghosts if is_in_maze(ghost)}
        # Pac-Man stands still, out of every ghost's way.
        pacman = self._life.pacman
        pacman.stall, pacman.cell, pacman.x, pacman.y = NEVER, -1, -16, 16
        pacman.noted_dots = state.player.progress.eaten

    def crossings(self, frames: int) -> Iterator[tuple[int, Crossing]]:
        """Yield each seat and its crossing, in order of time, for at most `frames` frames."""
        ghosts, state = self._life.ghosts, state_of(self._board)
        free_frames = 0
        for _ in range(frames):
            if not self.seats or state.phase != PLAY:
                return
            before = [
                (ghost, ghost.ahead_col, ghost.ahead_row, ghost.reversing, ghost.decision)
                for ghost in ghosts
                if ghost.seat in self.seats
            ]
            self._board.step(0)
            free_frames += not self._life.pause
            for ghost, col, row, reversal, facts in before:
                if ghost.eyes > EYES_ROAMING:
                    self.seats.remove(ghost.seat)
                    yield ghost.seat, Crossing(_DOOR, DOWN, free_frames, at_door=True)
                elif ghost.ahead_col != col or ghost.ahead_row != row:
                    made = None if ghost.decision is facts else last_decision(self._life, ghost)
                    point = _centre_behind(ghost)
                    yield ghost.seat, Crossing(point, ghost.heading, free_frames, reversal, made)


def _centre_behind(ghost: Ghost) -> Point:
    if VERTICAL[ghost.heading]:
        return ghost.x, ghost.y & ~7 | CENTRE_Y
    return ghost.x & ~7 | CENTRE_X, ghost.y
