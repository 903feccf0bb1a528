"""Beam search over Pac-Man's steps, towards any goal."""

from collections.abc import Callable
from typing import Final

from cabinet.board import Board
from cabinet.pilot.moves import FRUIT_CELL, Dice, Future, choices, cleared, situation
from cabinet.pilot.roads import CELLS, Roads

# A goal's verdicts on a future, beside a cost of zero or more.
HOPELESS: Final = -1
REACHED: Final = -2

_LAYER_FRAMES: Final = 6
_FRAMES_A_TILE: Final = 7
_FRUIT_MARGIN: Final = 240
_WORRY_A_FRAME: Final = 16
_NOISE: Final = 8


class Search:
    """What the searches of one attempt at a level share."""

    def __init__(self, roads: Roads, seed: int, tick: Callable[[], None]) -> None:
        self.roads = roads
        self.dice = Dice(seed)
        self.tick = tick
        """Called after each layer. Compiled code notices a signal only in a call to Python."""
        self.wants_fruit = True


class Goal:
    def judge(self, future: Future) -> int:
        """A cost, lower for more promise; or HOPELESS, or REACHED."""
        raise NotImplementedError

    def progress(self, future: Future) -> int:
        """What tells two futures apart, beside where everyone is."""
        return 0

    def after_layer(self) -> Future | None:
        """A chance to reach the goal by other means."""
        return None


def _cost(future: Future) -> int:
    return future.cost


def _fruit_deadline(board: Board) -> int:
    """The frame in which the fruit on show goes, or -1."""
    left = board.level_fruit.frames_left
    return -1 if left is None else board.frame + left


def _fruit_worry(search: Search, future: Future, deadline: int) -> int:
    """A cost that grows as the fruit's time runs out, or HOPELESS once a fruit is lost."""
    board = future.board
    if 0 <= deadline < board.frame:
        return HOPELESS
    fruit = board.level_fruit
    if fruit.due_at and board.dots_eaten > fruit.due_at[0]:
        return HOPELESS
    if fruit.frames_left is None:
        return 0
    tiles = search.roads.to(FRUIT_CELL)[board.pacman.address]
    journey = tiles * _FRAMES_A_TILE * 100 // future.speed
    spare = fruit.frames_left - journey
    if spare < 0 or cleared(board):
        return HOPELESS
    return _WORRY_A_FRAME * max(0, _FRUIT_MARGIN - spare)


def _select(layer: list[Future], goal: Goal, width: int, seen: set[int]) -> list[Future]:
    """The cheapest futures, but none met before, and few with Pac-Man on any one tile.

    Without that the beam fills with near copies of one line, and they all die together.
    """
    layer.sort(key=_cost)
    crowd = [0] * CELLS
    most = 2 + width // 24
    kept: list[Future] = []
    for future in layer:
        cell = future.board.pacman.address
        if crowd[cell] < most:
            key = situation(future.board, goal.progress(future))
            if key not in seen:
                seen.add(key)
                crowd[cell] += 1
                kept.append(future)
                if len(kept) == width:
                    break
    return kept


def beam(search: Search, start: Future, goal: Goal, width: int, frames: int) -> Future | None:
    """A future that reaches the goal within so many frames, if one is found.

    Steps differ in length, so futures are sorted into layers by their clocks, and only those of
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
            ways = choices(parent.board, search.roads)
            for way in ways:
                # The last child takes over its parent's board, which saves a copy.
                child = Future(parent.board, parent) if way == ways[-1] else parent.branch()
                if not child.step(search.roads, way):
                    continue
                worry = _fruit_worry(search, child, deadline) if search.wants_fruit else 0
                if worry == HOPELESS:
                    continue
                verdict = goal.judge(child)
                if verdict == REACHED:
                    return child
                if verdict != HOPELESS:
                    child.cost = verdict + worry + search.dice.roll(_NOISE)
                    later = max(number + 1, child.clock // _LAYER_FRAMES)
                    layers.setdefault(later, []).append(child)
            parent.board = spent
        found = goal.after_layer()
        if found is not None:
            return found
        search.tick()
        number += 1
    return None
