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


class Route(Future):
    __slots__ = ("alive", "before", "bonus", "cells")

    def __init__(self, board: Board, before: "Route | None" = None) -> None:
        super().__init__(board)
        self.before = before
        self.alive = True
        self.cells: list[int] = []
        """Where it leads, tile by tile."""
        self.bonus: int = 0
        """The worth of ghosts, fruit and noise, on this route and those before it."""
        if before is not None:
            self.clock, self.pieces, self.bonus = before.clock, before.pieces, before.bonus

    def then(self, roads: Roads, way: int, dice: Dice) -> "Route":
        """Go on this way to the next junction or energizer. Into a wall, stand a moment."""
        route = Route(self.board.copy(), self)
        board = route.board
        points, eaten, cell = board.points, board.dots_eaten, board.pacman.address
        for _ in range(_MOST_TILES):
            standing, fright = roads.links[cell][way] == SHUT, _fright(board)
            route.alive = route.step(roads, way)
            cell = board.pacman.address
            route.cells.append(cell)
            ways = onward(board, roads)
            if not route.alive or standing or len(ways) > 1:
                break
            if _fright(board) > fright or cleared(board):
                break
            way = ways[0]
        prize = board.points - points - 10 * (board.dots_eaten - eaten)
        if prize >= 100:
            route.bonus += _PRIZE + prize
        if board.dots_eaten != eaten:
            route.bonus += dice.roll(_NOISE)
        route.cost = _cost(route, roads) + dice.roll(_TILE_TO_A_DOT)
        return route


def _fright(board: Board) -> int:
    return board.fright.half_steps_left if board.energized else 0


def _cost(route: Route, roads: Roads) -> int:
    board = route.board
    cell = board.pacman.address
    cost = (
        _FRAME * route.clock + _RUN_OF_DOTS * route.pieces - _DOT * board.dots_eaten - route.bonus
    )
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
