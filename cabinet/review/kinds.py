"""Why the ghost came that way, and what kind of death it was, where the board shows it."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Final, NamedTuple

from cabinet.board import Direction, Place, Tile
from cabinet.explain import Cause, Move, moves
from cabinet.mazes.stepping import SearchNode, onward
from cabinet.review.history import History
from cabinet.work import Work

_JUST_BEFORE: Final = 60
"""Only this many frames before a death decide its kind."""
_LATELY: Final = 10
"""Frames for which Pac-Man must have stood, or fled, for that to count."""
_TRAP_STARTS: Final = (8, 16, 24, 32)
"""How many frames before the death to try running each way."""
_TRAP_CLOSES: Final = 45
"""How many frames after the death every such run must have been caught."""
_REVERSALS: Final = (Cause.WAVE_REVERSAL, Cause.ENERGIZER_REVERSAL)
_FORCED: Final = (Cause.ONLY_WAY, Cause.DEAD_END, Cause.TUNNEL, Cause.NO_TURN_ZONE)


class Kind(StrEnum):
    """A death that is of several kinds is given the first."""

    BLUE_ENDED = "blue-ended"
    REVIVED = "revived"
    REVERSAL = "reversal"
    CORNERED = "cornered"
    STANDING = "standing"
    HEAD_ON = "head-on"
    CUT_OFF = "cut-off"
    OVERTAKEN = "overtaken"
    RAN_INTO = "ran-into"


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


def classify(history: History, approach: Approach) -> Work[tuple[Kind | None, tuple[str, ...]]]:
    """The kind, and for `CORNERED` the other ghosts that shut the trap."""
    ever = history.back(history.last)
    eaten = any(history.catcher(frame).eyes for frame in ever)
    if eaten and history.board(history.last).energized:
        return Kind.REVIVED, ()
    lately = [history.catcher(frame) for frame in history.back(_JUST_BEFORE)]
    if any(ghost.blue for ghost in lately) and not any(ghost.eyes for ghost in lately):
        return Kind.BLUE_ENDED, ()
    if approach.move.cause in _REVERSALS and history.last - approach.frame <= _JUST_BEFORE:
        return Kind.REVERSAL, ()
    for before in _TRAP_STARTS:
        if history.last - before >= history.first:
            if others := (yield from _other_ghosts_in_a_trap(history, history.last - before)):
                return Kind.CORNERED, others
    return _kind_of_meeting(history), ()


def _other_ghosts_in_a_trap(history: History, frame: int) -> Work[tuple[str, ...]]:
    """Pac-Man is cornered if each way from here ends in a ghost, and not all in the same ones."""
    start, until = history.node(frame), history.last + _TRAP_CLOSES
    by_way = []
    for direction in history.graph.exits_at[start.board.pacman.address]:
        if not (names := (yield from catchers(start, direction, until))):
            return ()
        by_way.append(names)
    if all(names == by_way[0] for names in by_way):
        return ()
    others = set.union(*by_way) - {history.catcher(frame).name}
    return tuple([ghost.name for ghost in start.board.ghosts if ghost.name in others])


def catchers(start: SearchNode, first: Direction, until: int) -> Work[set[str]]:
    """Who ends each run that sets off one way and never turns back. No one, if any run survives."""
    names, waiting = set(), [(start, first)]
    while waiting:
        yield
        parent, direction = waiting.pop()
        node = parent.branch()
        node.step(direction)
        board = node.board
        if board.frame > until or not board.dots_left:
            return set()
        if (ghost := board.caught_by) is not None:
            names.add(ghost.name)
        else:
            waiting += [(node, way) for way in onward(board, node.graph)]
    return names


def _kind_of_meeting(history: History) -> Kind | None:
    """By how the two were moving when they met."""
    pacman, ghost = history.pacman(history.last), history.catcher(history.last)
    exits = history.graph.exits_at[pacman.address]
    lately = [history.pacman(frame) for frame in history.back(_LATELY)]
    if pacman.heading not in exits and all(earlier == pacman for earlier in lately):
        return Kind.STANDING
    (across, down), (ghost_across, ghost_down) = pacman.heading.delta, ghost.heading.delta
    to_x, to_y = ghost.x - pacman.x, ghost.y - pacman.y
    is_running_at_ghost = across * to_x + down * to_y > 0
    if ghost_across * to_x + ghost_down * to_y >= 0:  # The ghost was not coming nearer.
        if not is_running_at_ghost or pacman.heading is not ghost.heading:
            return None
        ghost_was = history.catcher(history.back(_LATELY)[-1])
        if ghost_was.heading is ghost.heading:
            return Kind.RAN_INTO
        return Kind.CUT_OFF if len(exits) > 2 else None
    is_crossing = len(exits) > 2 and across * ghost_across + down * ghost_down == 0
    if is_running_at_ghost:
        return Kind.CUT_OFF if is_crossing else Kind.HEAD_ON
    frames = history.back(_JUST_BEFORE)
    came_from = _tile_before(history.pacman(frame).tile for frame in frames)
    if came_from == _tile_before(history.catcher(frame).tile for frame in frames):
        # A Pac-Man that has only just turned back was not running from this ghost for long.
        has_turned = any(earlier.heading is pacman.heading.opposite for earlier in lately)
        return None if has_turned else Kind.OVERTAKEN
    return Kind.CUT_OFF if is_crossing else None


def _tile_before(tiles: Iterator[Tile]) -> Tile | None:
    """Of an actor's tiles, latest first, the one from which it entered the latest."""
    latest = next(tiles)
    return next((tile for tile in tiles if tile != latest), None)
