"""Beam search over Pac-Man's steps, towards any goal."""

from collections.abc import Callable
from typing import Final

from cabinet.board import Board
from cabinet.mazes.graph import ADDRESSES, FRUIT_ADDRESS, MazeGraph
from cabinet.mazes.stepping import SearchNode, choices, cleared, state_hash
from cabinet.pilot.rng import Rng

# A goal's verdicts on a node, beside a cost of zero or more.
HOPELESS: Final = -1
REACHED: Final = -2

_LAYER_FRAMES: Final = 6
_FRAMES_PER_TILE: Final = 7
_FRUIT_MARGIN: Final = 240
_FRUIT_COST_PER_FRAME: Final = 16
_NOISE: Final = 8


class Search:
    """What the searches of one attempt at a level share."""

    def __init__(self, graph: MazeGraph, seed: int, tick: Callable[[], None]) -> None:
        self.graph = graph
        self.rng = Rng(seed)
        self.tick = tick
        """Called after each layer. Compiled code notices a signal only in a call to Python."""
        self.wants_fruit = True


class Goal:
    def judge(self, node: SearchNode) -> int:
        """A cost, lower for more promise; or HOPELESS, or REACHED."""
        raise NotImplementedError

    def progress(self, node: SearchNode) -> int:
        """What tells two nodes apart, beside where everyone is."""
        return 0

    def after_layer(self) -> SearchNode | None:
        """A chance to reach the goal by other means."""
        return None


def _cost(node: SearchNode) -> int:
    return node.cost


def _fruit_deadline(board: Board) -> int:
    """The frame in which the fruit on show goes, or -1."""
    left = board.level_fruit.frames_left
    return -1 if left is None else board.frame + left


def _fruit_cost(search: Search, node: SearchNode, deadline: int) -> int:
    """A cost that grows as the fruit's time runs out, or HOPELESS once a fruit is lost."""
    board = node.board
    if 0 <= deadline < board.frame:
        return HOPELESS
    fruit = board.level_fruit
    if fruit.due_at and board.dots_eaten > fruit.due_at[0]:
        return HOPELESS
    if fruit.frames_left is None:
        return 0
    tiles = search.graph.steps_to(FRUIT_ADDRESS)[board.pacman.address]
    journey = tiles * _FRAMES_PER_TILE * 100 // node.speed
    spare = fruit.frames_left - journey
    if spare < 0 or cleared(board):
        return HOPELESS
    return _FRUIT_COST_PER_FRAME * max(0, _FRUIT_MARGIN - spare)


def _select(layer: list[SearchNode], goal: Goal, width: int, seen: set[int]) -> list[SearchNode]:
    """The cheapest nodes, but none met before, and few with Pac-Man on any one tile.

    Without that the beam fills with near copies of one line, and they all die together.
    """
    layer.sort(key=_cost)
    crowd = [0] * ADDRESSES
    most = 2 + width // 24
    kept: list[SearchNode] = []
    for node in layer:
        address = node.board.pacman.address
        if crowd[address] < most:
            key = state_hash(node.board, goal.progress(node))
            if key not in seen:
                seen.add(key)
                crowd[address] += 1
                kept.append(node)
                if len(kept) == width:
                    break
    return kept


def beam(
    search: Search, start: SearchNode, goal: Goal, width: int, frames: int
) -> SearchNode | None:
    """A node that reaches the goal within `frames` frames, if one is found.

    Steps differ in length, so nodes are sorted into layers by their clocks, and only those of
    one layer compete.
    """
    first = start.branch()
    spent: Board = start.board
    number = first.clock // _LAYER_FRAMES
    last = number + frames // _LAYER_FRAMES
    layers = {number: [first]}
    seen: set[int] = set()
    while layers and number <= last:
        for parent in _select(layers.pop(number, []), goal, width, seen):
            deadline = _fruit_deadline(parent.board)
            ways = choices(parent.board, search.graph)
            last_way = ways[-1]
            for way in ways:
                # The last child takes over its parent's board, which saves a copy.
                child = (
                    SearchNode(parent.board, search.graph, parent)
                    if way is last_way
                    else parent.branch()
                )
                if not child.step(way):
                    continue
                fruit_cost = _fruit_cost(search, child, deadline) if search.wants_fruit else 0
                if fruit_cost == HOPELESS:
                    continue
                verdict = goal.judge(child)
                if verdict == REACHED:
                    return child
                if verdict != HOPELESS:
                    child.cost = verdict + fruit_cost + search.rng.below(_NOISE)
                    later = max(number + 1, child.clock // _LAYER_FRAMES)
                    layers.setdefault(later, []).append(child)
            parent.board = spent
        found = goal.after_layer()
        if found is not None:
            return found
        search.tick()
        number += 1
    return None
