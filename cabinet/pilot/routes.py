"""A route: one corridor's worth of play on a copy of the board, and what it is worth."""

from typing import Final

from cabinet.board.machine import Board, state_of
from cabinet.board.rules.scoring import ROLLOVER
from cabinet.board.rules.state import State
from cabinet.pilot.moves import FRUIT_CELL, Dice, Future, cleared, onward
from cabinet.pilot.roads import FAR, SHUT, Roads

_MOST_TILES: Final = 4
"""A longer corridor is taken in parts, so that he can turn back in it."""

# Costs. A dot must outweigh cutting a run of dots in two, or he might never start on one. The
# last of a run must outweigh the walk to the next, or he would hover beside it for ever.
_DOT: Final = 300
_RUN_OF_DOTS: Final = 240
_TILE_TO_A_DOT: Final = 8
_FRAME: Final = 1
_WHIM: Final = 120
"""The most that chance adds to the worth of a route with dots, so that seeds differ."""
_PULL: Final = 2000
"""How much a fruit or a blue ghost draws him from close by."""
_TILE_TO_A_PRIZE: Final = 100
_PRIZE: Final = 2400
"""An eaten ghost or fruit, beside its points. It outweighs the pull, so he does not hover."""


class Route(Future):
    __slots__ = ("alive", "before", "cells", "spoils")

    def __init__(self, board: Board, before: "Route | None" = None) -> None:
        super().__init__(board)
        self.before = before
        self.alive = True
        self.cells: list[int] = []
        """Where it leads, tile by tile."""
        self.spoils: int = 0
        """The worth of ghosts, fruit and whims, on this route and those before it."""
        if before is not None:
            self.clock, self.pieces, self.spoils = before.clock, before.pieces, before.spoils

    def then(self, roads: Roads, way: int, dice: Dice) -> "Route":
        """Go on this way to the next junction or energizer. Into a wall, stand a moment."""
        route = Route(self.board.copy(), self)
        state = state_of(route.board)
        life, player = state.life, state.player
        score, eaten = player.score, player.progress.eaten
        for _ in range(_MOST_TILES):
            standing, fright = roads.links[life.pacman.cell][way] == SHUT, life.fright
            route.alive = route.step(roads, way)
            route.cells.append(life.pacman.cell)
            ways = onward(state, roads)
            if not route.alive or standing or len(ways) > 1:
                break
            if life.fright > fright or cleared(state):
                break
            way = ways[0]
        prize = (player.score - score) % ROLLOVER - 10 * (player.progress.eaten - eaten)
        if prize >= 100:
            route.spoils += _PRIZE + prize
        if player.progress.eaten != eaten:
            route.spoils += dice.roll(_WHIM)
        route.cost = _cost(route, state, roads) + dice.roll(_TILE_TO_A_DOT)
        return route


def _cost(route: Route, state: State, roads: Roads) -> int:
    life = state.life
    cell = life.pacman.cell
    cost = (
        _FRAME * route.clock
        + _RUN_OF_DOTS * route.pieces
        - _DOT * state.player.progress.eaten
        - route.spoils
    )
    to_dot = roads.to_nearest_dot(state.memory, cell)
    if to_dot != FAR:
        cost += _TILE_TO_A_DOT * to_dot
    if life.fruit:
        cost -= max(0, _PULL - _TILE_TO_A_PRIZE * roads.to(FRUIT_CELL)[cell])
    if life.fright:
        steps = roads.around(cell)[1]
        nearest = FAR
        for ghost in life.ghosts:
            if ghost.blue and not ghost.eyes and not ghost.place:
                nearest = min(nearest, steps[ghost.cell])
        if 16 * nearest < life.fright:
            cost -= max(0, _PULL - _TILE_TO_A_PRIZE * nearest)
    return cost
