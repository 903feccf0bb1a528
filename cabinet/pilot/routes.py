"""A route: one corridor's worth of play on a copy of the board, and what it is worth."""

from typing import Final

from cabinet.board import Board
from cabinet.pilot.moves import FRUIT_CELL, OUT, Dice, Future, cleared, onward
from cabinet.pilot.roads import FAR, SHUT, Roads

_MOST_TILES: Final = 4
"""A longer corridor is taken in parts, so that Pac-Man can turn back in it."""

# Costs. A dot must outweigh cutting a run of dots in two, or Pac-Man might never start on one. The
# last of a run must outweigh the walk to the next, or Pac-Man would hover beside it for ever.
_DOT: Final = 300
_RUN_OF_DOTS: Final = 240
_TILE_TO_A_DOT: Final = 8
_FRAME: Final = 1
_NOISE: Final = 120
"""The most that chance adds to the worth of a route with dots, so that seeds differ."""
_PULL: Final = 2000
"""How much a fruit or a blue ghost draws Pac-Man from close by."""
_TILE_TO_A_PRIZE: Final = 100
_PRIZE: Final = 2400
"""An eaten ghost or fruit, beside its points. It outweighs the pull, so Pac-Man does not hover."""


class Route:
    """It holds its board only until the search has gone on from it, or given it up."""

    __slots__ = ("alive", "before", "bonus", "cells", "clock", "cost", "end", "inputs")

    def __init__(self, end: Future, before: "Route | None" = None) -> None:
        self.end: Future | None = end
        self.before = before
        self.clock = end.clock
        self.inputs = bytes(end.inputs)
        self.alive = not end.board.dying
        self.cells: tuple[int, ...] = ()
        """Where it leads, tile by tile."""
        self.bonus: int = 0 if before is None else before.bonus
        """The worth of ghosts, fruit and noise, on this route and those before it."""
        self.cost = 0

    def future(self) -> Future:
        assert self.end is not None
        return self.end

    def take_future(self) -> Future:
        future, self.end = self.future(), None
        return future

    def then(self, roads: Roads, way: int, dice: Dice) -> "Route":
        """Go on this way to the next junction or energizer. Into a wall, stand a moment."""
        start = self.future()
        future = start.branch()
        future.parent = None
        board = future.board
        cells = _follow_corridor(future, roads, way)
        route = Route(future, self)
        route.cells = cells
        dots = board.dots_eaten - start.board.dots_eaten
        prize = board.points - start.board.points - 10 * dots
        if prize >= 100:
            route.bonus += _PRIZE + prize
        if dots:
            route.bonus += dice.roll(_NOISE)
        route.cost = _cost(future, roads) - route.bonus + dice.roll(_TILE_TO_A_DOT)
        return route


def _follow_corridor(future: Future, roads: Roads, way: int) -> tuple[int, ...]:
    board = future.board
    cell = board.pacman.address
    cells: list[int] = []
    for _ in range(_MOST_TILES):
        standing, fright = roads.links[cell][way] == SHUT, _fright(board)
        alive = future.step(roads, way)
        cell = board.pacman.address
        cells.append(cell)
        ways = onward(board, roads)
        if not alive or standing or len(ways) > 1 or _fright(board) > fright or cleared(board):
            break
        way = ways[0]
    return tuple(cells)


def _fright(board: Board) -> int:
    return board.fright.half_steps_left if board.energized else 0


def _cost(future: Future, roads: Roads) -> int:
    board = future.board
    cell = board.pacman.address
    cost = _FRAME * future.clock + _RUN_OF_DOTS * future.pieces - _DOT * board.dots_eaten
    to_dot = roads.to_nearest_dot(board.video_ram, cell)
    if to_dot != FAR:
        cost += _TILE_TO_A_DOT * to_dot
    if board.fruit:
        cost -= max(0, _PULL - _TILE_TO_A_PRIZE * roads.to(FRUIT_CELL)[cell])
    if board.energized:
        steps = roads.around(cell)[1]
        nearest = FAR
        for ghost in board.ghosts:
            if ghost.blue and not ghost.eyes and ghost.place is OUT:
                nearest = min(nearest, steps[ghost.address])
        if 16 * nearest < _fright(board):
            cost -= max(0, _PULL - _TILE_TO_A_PRIZE * nearest)
    return cost
