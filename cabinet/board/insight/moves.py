"""Each ghost's next move, its cause, and what Pac-Man could still do to change it."""

from enum import auto
from typing import Final, NamedTuple

from cabinet.board.config.character import GHOST_NAMES
from cabinet.board.hardware.geometry import DX, DY, HOME_COL, HOME_ROW, LEFT, Tile, look_up
from cabinet.board.hardware.screen import COLOURS, ENERGIZER, NO_TURN
from cabinet.board.insight.forecast import (
    Crossing,
    GhostForecast,
    ghosts_are_moving,
    is_in_maze,
    last_decision,
)
from cabinet.board.machine import Board, state_of
from cabinet.board.output.enums import Direction, Named
from cabinet.board.output.views import DecisionView, ghost_view
from cabinet.board.rules import actors, targeting
from cabinet.board.rules.actors import BLINKY, DOOR_X, DOOR_Y, HOUSE_X, OUT, Ghost
from cabinet.board.rules.state import Life, State
from cabinet.board.rules.targeting import Decision

_LONGEST_WAIT: Final = 600
"""The slowest ghost crosses a tile in far fewer frames, even with a pause for points."""
_PIXELS_A_FRAME: Final = 2
_SPARE_FRAMES: Final = 2
"""A change of speed restarts a ghost's pattern of moves, which can delay it a little."""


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


class Event(Named):
    """Something that is up to the player."""

    ENERGIZER = auto()
    """Pac-Man eats an energizer."""
    GHOST_EATEN = auto()
    """Pac-Man eats a ghost: this one or another."""
    ELROY = auto()
    """Blinky speeds up."""


class Move(NamedTuple):
    cause: Cause
    direction: Direction | None
    """There is no direction for `WAITS` and `EATEN_IN_HOUSE`."""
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
    """What each ghost does next, by name, if play goes on. It is empty outside play."""
    if not ghosts_are_moving(board):
        return {}
    state = state_of(board)
    ghosts = state.life.ghosts
    found = {ghost.seat: _house_move(state, ghost) for ghost in ghosts if not is_in_maze(ghost)}
    forecast = GhostForecast(board)
    for seat, crossing in forecast.crossings(_LONGEST_WAIT):
        found[seat] = _maze_move(state, state.life.ghost(seat), crossing)
        forecast.seats.discard(seat)
    return {GHOST_NAMES[seat]: found[seat] for seat in sorted(found)}


def _energizer_within(state: State, pixels: int) -> bool:
    x, y = state.life.pacman.x, state.life.pacman.y
    return any(
        state.memory[look_up(col, (row - 2) % 32 + 2)] == ENERGIZER
        for col in range(x - pixels >> 3, (x + pixels >> 3) + 1)
        for row in range(y - pixels >> 3, (y + pixels >> 3) + 1)
    )


def _can_meet(life: Life, ghost: Ghost, pixels: int) -> bool:
    """Whether the two could share a tile if each moved `pixels` pixels. Positions wrap at 256."""
    gaps = (ghost.x - life.pacman.x) & 255, (ghost.y - life.pacman.y) & 255
    return not ghost.eyes and all(min(gap, 256 - gap) < 2 * pixels + 8 for gap in gaps)


def _would_move_differently_as_eyes(ghost: Ghost) -> bool:
    """Eyes would differ in the house, and where they cross the door before the next centre."""
    to_door = (DOOR_X - ghost.x) * DX[ghost.heading]
    return ghost.place != OUT or (ghost.y == DOOR_Y and 0 < to_door < 4)


def possible_events(state: State, ghost: Ghost, free_frames: int) -> tuple[Event, ...]:
    """What could change a move that comes after Pac-Man has had `free_frames` frames to act.

    Each test errs towards yes: it takes Pac-Man to move as fast as any rules allow, through walls.
    """
    life = state.life
    frames = free_frames + _SPARE_FRAMES
    pixels = _PIXELS_A_FRAME * frames
    energizer = _energizer_within(state, pixels)
    edible = [g for g in life.ghosts if (g.blue or energizer) and _can_meet(life, g, pixels)]
    can_reverse = ghost.place == OUT and not ghost.reversing
    # The wave may end before the move or after it, so any change of timing matters.
    # Its timer stands still during fright, which ends early only if no ghost is blue.
    timer_can_run = life.fright <= 2 * frames or not ghost.blue
    racing_wave = can_reverse and timer_can_run and life.wave_end - life.wave_frames <= frames
    elroy_is_near = life.elroy_at - state.player.progress.eaten <= pixels // 2

    events = []
    if energizer and can_reverse:
        events.append(Event.ENERGIZER)
    if (ghost in edible and _would_move_differently_as_eyes(ghost)) or (
        racing_wave and life.fright and edible
    ):
        events.append(Event.GHOST_EATEN)
    if racing_wave and ghost.seat == BLINKY and elroy_is_near:
        events.append(Event.ELROY)
    return tuple(events)
