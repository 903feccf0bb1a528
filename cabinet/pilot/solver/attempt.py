"""One attempt at one life: from its first frame until the level is cleared or Pac-Man is caught."""

from typing import Final, NamedTuple

from cabinet.board import Board
from cabinet.mazes.graph import graph_of
from cabinet.mazes.stepping import SearchNode, cleared, onward
from cabinet.pilot.beam import without_collector
from cabinet.pilot.rng import Rng
from cabinet.pilot.solver.goals import Herd, HerdWeights, Sweep

# Two ways to herd, and blends of them: draw each ghost to the energizer, or first make a flock.
_HERDS: Final = (
    HerdWeights(near=2, straggler=2, flock=4, lure=2, dots=0),
    HerdWeights(near=1, straggler=0, flock=6, lure=1, dots=0),
    HerdWeights(near=4, straggler=4, flock=0, lure=4, dots=0),
    HerdWeights(near=2, straggler=4, flock=4, lure=2, dots=2),
)
_HERD_FRAMES: Final = 2400
_SWEEP_FRAMES: Final = 18_000
_SWEEP_WIDTH: Final = 60
_WANDER_STEPS: Final = 10_000


class Attempt(NamedTuple):
    """A way to play a life, and what comes of it."""

    clears: bool
    points: int
    inputs: bytes


def replayed(board: Board, inputs: bytes) -> Attempt:
    twin = board.copy()
    for switches in inputs:
        twin.step(switches)
    return Attempt(cleared(twin), twin.points - board.points, inputs)


def make_attempt(board: Board, number: int) -> Attempt:
    """Search for a way to play. Each number gives another, and higher numbers search wider."""
    start, rng, effort = SearchNode(board, graph_of(board)), Rng(number), 1 + number // 4
    node = without_collector(lambda: _sweep(_eat_ghosts(start, rng, effort), rng, effort))
    if not cleared(node.board):
        node = _wander(node, rng)
    return replayed(board, bytes(node.all_inputs()))


def _eat_ghosts(node: SearchNode, rng: Rng, effort: int) -> SearchNode:
    """Eat the energizers one by one, each with as many ghosts as can be had."""
    half_steps = 2 * node.board.fright.length
    width = effort * max(40, 18_000 // max(half_steps, 120))
    while half_steps and node.board.ghosts and node.board.energizers:
        found = _herd(node, rng, width)
        if found is None:
            break
        node = found
    return node


def _herd(start: SearchNode, rng: Rng, width: int) -> SearchNode | None:
    best, most = None, 0
    first = rng.below(len(_HERDS))
    for turn in range(len(_HERDS)):
        weights = _HERDS[(first + turn) % len(_HERDS)]
        herd = Herd(start, width + turn * width // 2, rng, weights)
        if found := herd.search(_HERD_FRAMES):
            return found
        if herd.most_eaten > most:
            best, most = herd.best, herd.most_eaten
    return best


def _sweep(start: SearchNode, rng: Rng, effort: int) -> SearchNode:
    """Eat the dots that are left: with the fruit if possible, and else without."""
    sweep = Sweep(start, effort * _SWEEP_WIDTH, rng)
    if not sweep.fewest_left:
        return start
    for sweep.wants_fruit in (True, False):
        if found := sweep.search(_SWEEP_FRAMES):
            return found
    return sweep.best


def _wander(start: SearchNode, rng: Rng) -> SearchNode:
    """With nothing more to be had in this life, walk about until a ghost ends it."""
    node = start.branch()
    board = node.board
    for _ in range(_WANDER_STEPS if board.ghosts else 0):
        ways = onward(board, node.graph)
        if not node.step(ways[rng.below(len(ways))]) or cleared(board):
            break
    return node
