"""What each ghost is aiming at."""

from typing import NamedTuple

from cabinet.board.config.character import GHOST_NAMES
from cabinet.board.hardware.geometry import Tile
from cabinet.board.insight.forecast import ghosts_are_moving, is_in_maze, last_decision
from cabinet.board.machine import Board, state_of
from cabinet.board.output.views import DecisionView, ghost_view
from cabinet.board.rules import targeting
from cabinet.board.rules.actors import Ghost
from cabinet.board.rules.state import Life
from cabinet.board.rules.targeting import Decision


class Aim(NamedTuple):
    target: Tile
    decision: DecisionView
    """The ghost's last, which set the target."""
    intended: Tile | None
    """What `decision.aim` would have been without the up bug, if that is another tile."""
    shy_range: int | None
    """For a shy ghost that is chasing: within this many tiles of Pac-Man it aims at its corner."""


def _in_same_mode(life: Life, ghost: Ghost, reason: int) -> bool:
    if ghost.eyes or ghost.blue:
        return reason == targeting.HOME
    if reason == targeting.SCATTER:
        return not life.wave & 1
    return reason == targeting.ELROY or bool(life.wave & 1)


def _intended(decision: Decision, tiles: int) -> Tile | None:
    if decision.aim < 0:
        return None
    aim = targeting.lead(decision.pacman_tile, decision.pacman_heading, tiles, up_bug=False)
    return None if aim == decision.aim else targeting.tile(aim)


def aims(board: Board) -> dict[str, Aim]:
    """By name, for each ghost that has chosen a target since its mode last changed."""
    life = state_of(board).life
    found = {}
    for ghost in life.ghosts if ghosts_are_moving(board) else ():
        decision, view = last_decision(life, ghost), ghost_view(life, ghost).decision
        if decision is None or view is None or view.target is None or not is_in_maze(ghost):
            continue
        if _in_same_mode(life, ghost, decision.reason):
            traits = life.difficulty.traits[ghost.seat]
            found[GHOST_NAMES[ghost.seat]] = Aim(
                view.target,
                view,
                _intended(decision, traits.ahead),
                traits.shy if traits.shy and decision.pacman_tile >= 0 else None,
            )
    return found
