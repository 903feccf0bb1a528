"""Why the ghost that caught Pac-Man came that way."""

from typing import Final, NamedTuple

from cabinet.board import Place
from cabinet.explain import Cause, Move, moves
from cabinet.review.history import History
from cabinet.work import Work

_FORCED: Final = (Cause.ONLY_WAY, Cause.DEAD_END, Cause.TUNNEL, Cause.NO_TURN_ZONE)


class Approach(NamedTuple):
    """The move that set a ghost on its way to Pac-Man. It had no choice from then on."""

    frame: int
    """The move is in the step from this `board.frame`."""
    move: Move


def find_approach(history: History) -> Work[Approach]:
    """If the ghost had no choice in all of the history, this is its earliest move there."""
    frame = history.first
    for before in range(history.last - 1, history.first - 1, -1):
        ghost, next_ghost = history.catcher(before), history.catcher(before + 1)
        if ghost.place is not Place.OUT or ghost.ahead != next_ghost.ahead:
            frame = before
            if (move := _move_made(history, frame)).cause not in _FORCED:
                return Approach(frame, move)
            yield
    return Approach(frame, _move_made(history, frame))


def _move_made(history: History, frame: int) -> Move:
    """A board foresees a ghost's move, unless an energizer in that very frame turns it back."""
    ghost, next_ghost = history.catcher(frame), history.catcher(frame + 1)
    move = moves(history.board(frame))[ghost.name]
    has_moved = ghost.place is Place.OUT and ghost.ahead != next_ghost.ahead
    if has_moved and move.direction is not next_ghost.heading:
        return Move(Cause.ENERGIZER_REVERSAL, next_ghost.heading, move.tile)
    return move
