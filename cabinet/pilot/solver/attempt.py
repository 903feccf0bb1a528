"""One attempt at one life: from its first frame until the level is cleared or Pac-Man is caught."""

import gc
from typing import Final, NamedTuple

from cabinet.board import Board
from cabinet.pilot.moves import Future, cleared, onward
from cabinet.pilot.roads import DOT, ENERGIZER, roads_of
from cabinet.pilot.solver.beam import Search, beam
from cabinet.pilot.solver.goals import Herd, Style, Sweep, in_reach

# Two ways to herd, and blends of them: draw each ghost to the energizer, or first make a flock.
_STYLES: Final = (
    Style(near=2, straggler=2, flock=4, lure=2, dots=0),
    Style(near=1, straggler=0, flock=6, lure=1, dots=0),
    Style(near=4, straggler=4, flock=0, lure=4, dots=0),
    Style(near=2, straggler=4, flock=4, lure=2, dots=2),
)
_HERD_FRAMES: Final = 2400
_SWEEP_FRAMES: Final = 18_000
_SWEEP_WIDTH: Final = 60
_WANDER_STEPS: Final = 10_000


class Line(NamedTuple):
    """A way to play a life."""

    clears: bool
    points: int
    inputs: bytes


def _ghost_points(board: Board) -> int:
    """What one energizer's ghosts are worth."""
    return 200 * (2 ** len(board.ghosts) - 1) if board.fright.length else 0


def ceiling(board: Board) -> int:
    """The most that can be scored from here until the level is cleared or the life lost."""
    tiles, fruit = in_reach(board, roads_of(board)), board.level_fruit
    fruits = sum(0 <= count - board.dots_eaten <= len(tiles) for count in fruit.due_at)
    return (
        10 * tiles.count(DOT)
        + (50 + _ghost_points(board)) * tiles.count(ENERGIZER)
        + fruit.points * fruits
    )


def _line(before: Board, after: Board, inputs: bytes) -> Line:
    return Line(cleared(after), after.points - before.points, inputs)


def follow(board: Board, pattern: bytes) -> Line:
    """What comes of playing a pattern from here."""
    twin = board.copy()
    for switches in pattern:
        twin.step(switches)
    return _line(board, twin, pattern)


def attempt(board: Board, number: int) -> Line:
    """Search for a line. Each number gives another, and higher numbers search wider."""
    search = Search(roads_of(board), number, lambda: None)
    effort = 1 + number // 4
    collecting = gc.isenabled()
    gc.disable()  # A search makes millions of objects, and no cycles.
    try:
        future = _sweep(search, _eat_ghosts(search, Future(board), effort), effort)
    finally:
        if collecting:
            gc.enable()
    if not cleared(future.board):
        future = _wander(search, future)
    return _line(board, future.board, bytes(future.all_inputs()))


def _eat_ghosts(search: Search, future: Future, effort: int) -> Future:
    """Eat the energizers one by one, each with as many ghosts as can be had."""
    fright = 2 * future.board.fright.length
    width = effort * max(40, 18_000 // max(fright, 120))
    while _ghost_points(future.board) and future.board.energizers:
        found = _herd(search, future, width)
        if found is None:
            break
        future = found
    return future


def _herd(search: Search, start: Future, width: int) -> Future | None:
    best, most = None, 0
    first = search.dice.roll(len(_STYLES))
    for turn in range(len(_STYLES)):
        herd = Herd(search, start, _STYLES[(first + turn) % len(_STYLES)])
        found = beam(search, start, herd, width + turn * width // 2, _HERD_FRAMES)
        if found is not None:
            return found
        if herd.most > most:
            best, most = herd.best, herd.most
    return best


def _sweep(search: Search, start: Future, effort: int) -> Future:
    """Eat the dots that are left: with the fruit if possible, and else without."""
    sweep = Sweep(search.roads, start)
    if not sweep.least:
        return start
    for search.wants_fruit in (True, False):
        found = beam(search, start, sweep, effort * _SWEEP_WIDTH, _SWEEP_FRAMES)
        if found is not None:
            return found
    return sweep.best


def _wander(search: Search, start: Future) -> Future:
    """With nothing more to be had in this life, walk about until a ghost ends it."""
    future = start.branch()
    board = future.board
    for _ in range(_WANDER_STEPS if board.ghosts else 0):
        ways = onward(board, search.roads)
        if not future.step(search.roads, ways[search.dice.roll(len(ways))]) or cleared(board):
            break
    return future
