"""One attempt at one life: from its first frame until the level is cleared or Pac-Man is caught."""

import gc
from typing import Final, NamedTuple

from cabinet.board import DOT, ENERGIZER, Board
from cabinet.mazes.graph import graph_of
from cabinet.mazes.stepping import SearchNode, cleared, onward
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
    tiles, fruit = in_reach(board, graph_of(board)), board.level_fruit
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
    search = Search(graph_of(board), number, lambda: None)
    effort = 1 + number // 4
    collecting = gc.isenabled()
    gc.disable()  # A search makes millions of objects, and no cycles.
    try:
        node = _sweep(search, _eat_ghosts(search, SearchNode(board, search.graph), effort), effort)
    finally:
        if collecting:
            gc.enable()
    if not cleared(node.board):
        node = _wander(search, node)
    return _line(board, node.board, bytes(node.all_inputs()))


def _eat_ghosts(search: Search, node: SearchNode, effort: int) -> SearchNode:
    """Eat the energizers one by one, each with as many ghosts as can be had."""
    fright = 2 * node.board.fright.length
    width = effort * max(40, 18_000 // max(fright, 120))
    while _ghost_points(node.board) and node.board.energizers:
        found = _herd(search, node, width)
        if found is None:
            break
        node = found
    return node


def _herd(search: Search, start: SearchNode, width: int) -> SearchNode | None:
    best, most = None, 0
    first = search.rng.below(len(_STYLES))
    for turn in range(len(_STYLES)):
        herd = Herd(search, start, _STYLES[(first + turn) % len(_STYLES)])
        found = beam(search, start, herd, width + turn * width // 2, _HERD_FRAMES)
        if found is not None:
            return found
        if herd.most > most:
            best, most = herd.best, herd.most
    return best


def _sweep(search: Search, start: SearchNode, effort: int) -> SearchNode:
    """Eat the dots that are left: with the fruit if possible, and else without."""
    sweep = Sweep(search.graph, start)
    if not sweep.least:
        return start
    for search.wants_fruit in (True, False):
        found = beam(search, start, sweep, effort * _SWEEP_WIDTH, _SWEEP_FRAMES)
        if found is not None:
            return found
    return sweep.best


def _wander(search: Search, start: SearchNode) -> SearchNode:
    """With nothing more to be had in this life, walk about until a ghost ends it."""
    node = start.branch()
    board = node.board
    for _ in range(_WANDER_STEPS if board.ghosts else 0):
        ways = onward(board, search.graph)
        if not node.step(ways[search.rng.below(len(ways))]) or cleared(board):
            break
    return node
