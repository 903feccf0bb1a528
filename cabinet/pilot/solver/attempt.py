"""One attempt at one life: from its first frame until the level is cleared or he is caught."""

import gc
from collections.abc import Callable
from typing import Final, NamedTuple

from cabinet.board.hardware.screen import DOT, ENERGIZER
from cabinet.board.machine import Board, state_of
from cabinet.board.rules.scoring import ROLLOVER
from cabinet.board.rules.tables import fruit_of
from cabinet.pilot.moves import Future, cleared, onward
from cabinet.pilot.roads import roads_of
from cabinet.pilot.solver.beam import Search, beam
from cabinet.pilot.solver.goals import Herd, Style, Sweep, energizers, in_reach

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
    """What one energizer's ghosts are worth. A fright of one half-step is over before it acts."""
    life = state_of(board).life
    return 200 * (2 ** len(life.ghosts) - 1) if life.difficulty.fright > 1 else 0


def ceiling(board: Board) -> int:
    """The most that can be scored from here until the level is cleared or the life lost."""
    state = state_of(board)
    tiles = in_reach(state, roads_of(state))
    progress = state.player.progress
    fruits = sum(
        progress.eaten <= count <= progress.eaten + len(tiles)
        and not progress.fruits_seen >> which & 1
        for which, count in enumerate(state.setup.layout.fruit_at)
    )
    return (
        10 * tiles.count(DOT)
        + (50 + _ghost_points(board)) * tiles.count(ENERGIZER)
        + fruit_of(board.level)[1] * fruits
    )


def _line(before: Board, after: Board, inputs: bytes) -> Line:
    return Line(cleared(state_of(after)), (after.score - before.score) % ROLLOVER, inputs)


def follow(board: Board, pattern: bytes) -> Line:
    """What comes of playing a pattern from here."""
    twin = board.copy()
    for switches in pattern:
        twin.step(switches)
    return _line(board, twin, pattern)


def attempt(board: Board, number: int, tick: Callable[[], None]) -> Line:
    """Search for a line. Each number gives another, and higher numbers search wider."""
    search = Search(roads_of(state_of(board)), number, tick)
    effort = 1 + number // 4
    collecting = gc.isenabled()
    gc.disable()  # A search makes millions of objects, and no cycles.
    try:
        future = _sweep(search, _feast(search, Future(board), effort), effort)
    finally:
        if collecting:
            gc.enable()
    if not cleared(state_of(future.board)):
        future = _wander(search, future)
    return _line(board, future.board, bytes(future.all_inputs()))


def _feast(search: Search, future: Future, effort: int) -> Future:
    """Eat the energizers one by one, each with as many ghosts as can be had."""
    fright = state_of(future.board).life.difficulty.fright
    width = effort * max(40, 18_000 // max(fright, 120))
    while _ghost_points(future.board) and energizers(state_of(future.board)):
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
    state = state_of(future.board)
    for _ in range(_WANDER_STEPS if state.life.ghosts else 0):
        ways = onward(state, search.roads)
        if not future.step(search.roads, ways[search.dice.roll(len(ways))]) or cleared(state):
            break
    return future
