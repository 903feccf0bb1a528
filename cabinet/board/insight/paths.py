"""Where each ghost will go, as far as that does not depend on where Pac-Man goes."""

from typing import Final

from cabinet.board.config.character import GHOST_NAMES
from cabinet.board.hardware.geometry import DX, DY, wrap_x, wrap_y
from cabinet.board.insight.forecast import Forecast, Point, ghosts_are_moving
from cabinet.board.machine import Board, state_of
from cabinet.board.rules.targeting import Decision

_HORIZON: Final = 96
"""Frames."""


def _depends_on_pacman(decision: Decision) -> bool:
    """A turn with no target does too, since all the ghosts draw those from one sequence."""
    return len(decision.ways) > 1 and (decision.pacman_tile >= 0 or decision.target < 0)


def paths(board: Board) -> dict[str, tuple[Point, ...]]:
    """By name, the pixels that each ghost in the maze will pass: its own, then tiles' centres.

    A path ends at the first turn that depends on Pac-Man, at the door, or after 96 frames. Only
    what Pac-Man eats meanwhile can change it.
    """
    if not ghosts_are_moving(board):
        return {}
    forecast, ghosts = Forecast(board), state_of(board).life.ghosts
    found = {ghost.seat: [(ghost.x, ghost.y)] for ghost in ghosts if ghost.seat in forecast.seats}
    for seat, crossing in forecast.crossings(_HORIZON):
        found[seat].append(crossing.point)
        if crossing.decision is not None and _depends_on_pacman(crossing.decision):
            (x, y), way = crossing.point, crossing.heading
            found[seat].append((wrap_x(x + 8 * DX[way]), wrap_y(y + 8 * DY[way])))
            forecast.seats.remove(seat)
    return {GHOST_NAMES[seat]: tuple(points) for seat, points in found.items()}
