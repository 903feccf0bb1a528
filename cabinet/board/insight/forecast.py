"""What the ghosts aim at, and where they will go, found by running a copy of the board."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from cabinet.board.config.character import GHOST_NAMES
from cabinet.board.hardware.geometry import (
    CENTRE_X,
    CENTRE_Y,
    DOWN,
    DX,
    DY,
    VERTICAL,
    Tile,
    wrap_x,
    wrap_y,
)
from cabinet.board.machine import Board, state_of
from cabinet.board.output.views import DecisionView, ghost_view
from cabinet.board.rules import targeting
from cabinet.board.rules.actors import DOOR_X, DOOR_Y, EYES_ROAMING, NO_REVERSAL, OUT, Ghost
from cabinet.board.rules.state import NEVER, PLAY, Life
from cabinet.board.rules.targeting import Decision

Point = tuple[int, int]

_DOOR: Final = (DOOR_X, DOOR_Y)
_PATH_FRAMES: Final = 96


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


class GhostForecast:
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
    forecast, ghosts = GhostForecast(board), state_of(board).life.ghosts
    found = {ghost.seat: [(ghost.x, ghost.y)] for ghost in ghosts if ghost.seat in forecast.seats}
    for seat, crossing in forecast.crossings(_PATH_FRAMES):
        found[seat].append(crossing.point)
        if crossing.decision is not None and _depends_on_pacman(crossing.decision):
            (x, y), way = crossing.point, crossing.heading
            found[seat].append((wrap_x(x + 8 * DX[way]), wrap_y(y + 8 * DY[way])))
            forecast.seats.remove(seat)
    return {GHOST_NAMES[seat]: tuple(points) for seat, points in found.items()}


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
    """The aim of each ghost that has chosen a target since its mode last changed, by name."""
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
