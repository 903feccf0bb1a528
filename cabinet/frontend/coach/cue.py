"""What the player's hand should be doing in this frame."""

from enum import Enum, auto
from typing import Final, NamedTuple

from cabinet.board import Board, Direction, Tile
from cabinet.frontend.coach.run import Run
from cabinet.patterns.route import Leg, can_follow_at_once

_LEAST_ROOM: Final = 2
"""Tiles. With less, nobody could press in time by waiting for the cue."""


class Advice(Enum):
    NOT_YET = auto()
    """The turn's key would act too soon."""
    PRESS = auto()
    HELD = auto()
    NO_TURN_LEFT = auto()


class Cue(NamedTuple):
    advice: Advice
    key: Direction
    """What to hold now."""
    leg_index: int
    leg: Leg
    """The one whose turn is next."""
    is_due: bool = False
    """Whether the key is needed in this frame, and was cued too lately for anyone to react."""


def cue_for(run: Run, held: Direction | None) -> Cue:
    """A turn's key is called for from the first frame in which holding it can do no harm."""
    index, leg, heading = min(run.index, run.legs.stop - 1), run.leg, run.board.pacman.heading
    if run.has_turned or not run.is_playing:
        if index + 1 == run.legs.stop or not run.is_playing:
            return Cue(Advice.NO_TURN_LEFT, heading, index, leg)
        before, index, leg = leg, index + 1, run.course.legs[index + 1]
        is_safe = can_follow_at_once(before, leg)
    else:
        is_safe = run.place >= leg.press_from and not run.wait_left
    if leg.direction is None:
        return Cue(Advice.NO_TURN_LEFT, heading, index, leg)
    if not is_safe:
        return Cue(Advice.NOT_YET, heading, index, leg)
    if held is leg.direction:
        return Cue(Advice.HELD, leg.direction, index, leg)
    is_due = leg.is_timed or (leg.room < _LEAST_ROOM and _is_entering(run.board, leg.tile))
    return Cue(Advice.PRESS, leg.direction, index, leg, is_due)


def _is_entering(board: Board, tile: Tile) -> bool:
    """Whether Pac-Man could be in a tile after the next frame, which is two pixels at most."""
    pacman = board.pacman
    across, down = pacman.heading.delta
    return tile in (pacman.tile, (pacman.x + 2 * across >> 3, pacman.y + 2 * down >> 3))
