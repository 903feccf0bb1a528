"""Each ghost's next move, and its cause."""

from enum import auto
from typing import Final, NamedTuple

from cabinet.board.config.character import GHOST_NAMES
from cabinet.board.hardware.geometry import DX, DY, HOME_COL, HOME_ROW, LEFT, Tile, look_up
from cabinet.board.hardware.screen import COLOURS, NO_TURN
from cabinet.board.insight.forecast import (
    Crossing,
    Forecast,
    ghosts_are_moving,
    is_in_maze,
    last_decision,
)
from cabinet.board.insight.interference import Event, possible_events
from cabinet.board.machine import Board, state_of
from cabinet.board.output.enums import Direction, Named
from cabinet.board.output.views import DecisionView, ghost_view
from cabinet.board.rules import actors, targeting
from cabinet.board.rules.actors import BLINKY, DOOR_X, HOUSE_X, Ghost
from cabinet.board.rules.state import Life, State
from cabinet.board.rules.targeting import Decision

_LONGEST_WAIT: Final = 600
"""Frames. The slowest ghost crosses a tile in far fewer, with a pause for points on the way."""


class Cause(Named):
    """Why a ghost makes a move."""

    NEAREST = auto()
    """Of the open ways, it leads nearest to the target."""
    TIE = auto()
    """Another way is as near, and ties go to up, then left, then down."""
    ONLY_WAY = auto()
    DEAD_END = auto()
    """No way is open, so it goes straight on into the wall."""
    ROUTE_HOME = auto()
    """Eyes take the shortest way to the door, in any maze but the arcade's."""
    BLUE_TURN = auto()
    """It was blue when it chose, and took the next of the board's pseudo-random directions."""
    CHANCE = auto()
    """It has the `random` character."""
    WAVE_REVERSAL = auto()
    """Scatter or chase has ended since its last tile, or will before the next."""
    ENERGIZER_REVERSAL = auto()
    NO_TURN_ZONE = auto()
    TUNNEL = auto()
    """Ghosts make no choice at the edge of the screen, or beyond it."""
    STARTS_LEFT = auto()
    """It has made no choice yet: from above the door, every ghost sets off to the left."""
    STAGED = auto()
    """`Game.stage` put it there, with its first move."""
    ENTERS_HOUSE = auto()
    WAITS = auto()
    LEAVES_HOUSE = auto()
    EATEN_IN_HOUSE = auto()
    """Pac-Man reached it through the door, and the rules for eyes and for the house both apply."""


class Move(NamedTuple):
    cause: Cause
    direction: Direction | None
    """None for `WAITS` and `EATEN_IN_HOUSE`."""
    tile: Tile | None = None
    """Where it will make the move. None in the house, where the move is its next pixel."""
    decision: DecisionView | None = None
    """The choice that the move carries out, if it does carry one out."""
    unless: tuple[Event, ...] = ()
    """If one of these comes first, the move or its cause may differ. Nothing else changes it."""


def _house_move(state: State, ghost: Ghost) -> Move:
    life = state.life
    if ghost.place == actors.OUT:
        sinking = ghost.eyes == actors.EYES_GOING_DOWN
        way = Direction.DOWN if sinking else _across(ghost, HOUSE_X[ghost.seat])
        return Move(Cause.ENTERS_HOUSE, way)
    if ghost.eyes or (life.pause and life.caught == ghost.seat):
        return Move(Cause.EATEN_IN_HOUSE, None)
    if ghost.place == actors.WAITING and ghost.seat != BLINKY:
        return Move(Cause.WAITS, None)
    way = Direction.UP if ghost.x == DOOR_X else _across(ghost, DOOR_X)
    return Move(Cause.LEAVES_HOUSE, way, unless=possible_events(state, ghost, 0))


def _across(ghost: Ghost, to_x: int) -> Direction:
    return Direction.LEFT if to_x < ghost.x else Direction.RIGHT


def _cause_of_choice(state: State, decision: Decision) -> Cause:
    col, row = decision.col, decision.row
    if len(decision.ways) < 2:
        return Cause.ONLY_WAY if decision.ways else Cause.DEAD_END
    if decision.target < 0:
        return Cause.BLUE_TURN if decision.reason == targeting.FRIGHTENED else Cause.CHANCE
    on_route = 4 * look_up(col, row) + decision.heading in state.setup.layout.way_home
    if decision.reason == targeting.HOME and on_route:
        return Cause.ROUTE_HOME
    least, next_least, *_ = sorted(
        targeting.squared_distance(col + DX[way], row + DY[way], decision.target)
        for way in decision.ways
    )
    return Cause.TIE if least == next_least else Cause.NEAREST


def _pending_decision(life: Life, ghost: Ghost) -> Decision | None:
    """A ghost keeps its last decision through tiles where it makes none, even if it turns back."""
    decision = last_decision(life, ghost)
    if decision is None or (decision.col, decision.row) != (ghost.ahead_col, ghost.ahead_row):
        return None
    current = (decision.heading, ghost.choice) == (ghost.heading, ghost.next_heading)
    return decision if current else None


def _cause_of_no_choice(state: State, ghost: Ghost) -> Cause:
    """Why a ghost made no choice, which depends on the tile whose centre it last left."""
    ahead, heading = (ghost.ahead_col, ghost.ahead_row), ghost.heading
    col, row = ahead[0] - DX[heading], ahead[1] - DY[heading]
    if ghost.next_heading != heading:
        return Cause.STAGED
    if ghost.decision is None and ahead == (HOME_COL, HOME_ROW):
        if heading == LEFT and ghost.x <= DOOR_X:
            return Cause.STARTS_LEFT
    if not state.setup.layout.decides(col, ahead[0]):
        return Cause.TUNNEL
    if state.memory[look_up(col, row) + COLOURS] == NO_TURN:
        return Cause.NO_TURN_ZONE
    return Cause.STAGED


def _maze_move(state: State, ghost: Ghost, crossing: Crossing) -> Move:
    way, tile = Direction(crossing.heading), (crossing.point[0] >> 3, crossing.point[1] >> 3)
    if crossing.at_door:
        return Move(Cause.ENTERS_HOUSE, way, tile)
    unless = possible_events(state, ghost, crossing.free_frames)
    if crossing.reversal == actors.ENERGIZER_REVERSAL:
        return Move(Cause.ENERGIZER_REVERSAL, way, tile, None, unless)
    if crossing.reversal:
        return Move(Cause.WAVE_REVERSAL, way, tile, None, unless)
    if (decision := _pending_decision(state.life, ghost)) is None:
        return Move(_cause_of_no_choice(state, ghost), way, tile, None, unless)
    view = ghost_view(state.life, ghost).decision
    return Move(_cause_of_choice(state, decision), way, tile, view, unless)


def moves(board: Board) -> dict[str, Move]:
    """By name, what each ghost does next, if play goes on until then. Empty outside play."""
    if not ghosts_are_moving(board):
        return {}
    state = state_of(board)
    ghosts = state.life.ghosts
    found = {ghost.seat: _house_move(state, ghost) for ghost in ghosts if not is_in_maze(ghost)}
    forecast = Forecast(board)
    for seat, crossing in forecast.crossings(_LONGEST_WAIT):
        found[seat] = _maze_move(state, state.life.ghost(seat), crossing)
        forecast.seats.discard(seat)
    return {GHOST_NAMES[seat]: found[seat] for seat in sorted(found)}
