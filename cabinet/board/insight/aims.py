"""What each ghost is aiming at."""

from math import isqrt
from typing import NamedTuple

from cabinet.board.config.rules import GHOST_NAMES
from cabinet.board.hardware.geometry import Tile
from cabinet.board.insight.forecast import ghosts_are_moving, is_in_maze
from cabinet.board.machine import Board, state_of
from cabinet.board.output.views import DecisionView, ghost_view
from cabinet.board.rules import targets
from cabinet.board.rules.actors import CLYDE, Decision, Ghost
from cabinet.board.rules.state import Life


class Aim(NamedTuple):
    target: Tile
    decision: DecisionView
    """The ghost's last, which set the target."""
    intended: Tile | None
    """What `decision.aim` would have been without the up bug, if that is another tile."""
    shy_range: int | None
    """For a chasing Clyde: nearer to Pac-Man than so many tiles, it aims at its corner."""


def _in_same_mode(life: Life, ghost: Ghost, reason: int) -> bool:
    if ghost.eyes or ghost.blue:
        return reason == targets.HOME
    if reason == targets.SCATTER:
        return not life.wave & 1
    return reason == targets.ELROY or bool(life.wave & 1)


def _intended(ghost: Ghost, decision: Decision) -> Tile | None:
    if decision.aim < 0:
        return None
    tiles = targets.LEADS[ghost.character]
    aim = targets.lead(decision.pacman_tile, decision.pacman_heading, tiles, up_bug=False)
    return None if aim == decision.aim else targets.tile(aim)


def aims(board: Board) -> dict[str, Aim]:
    """By name, for each ghost that has chosen a target since its mode last changed."""
    life = state_of(board).life
    found = {}
    for ghost in life.ghosts if ghosts_are_moving(board) else ():
        decision, view = ghost.decision, ghost_view(ghost).decision
        if decision is None or view is None or view.target is None or not is_in_maze(ghost):
            continue
        if _in_same_mode(life, ghost, decision.reason):
            shy = ghost.character == CLYDE and decision.pacman_tile >= 0
            found[GHOST_NAMES[ghost.seat]] = Aim(
                view.target,
                view,
                _intended(ghost, decision),
                isqrt(targets.CLYDE_RANGE) if shy else None,
            )
    return found
