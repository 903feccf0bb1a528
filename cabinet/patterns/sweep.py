"""The search for the rest of the dots and fruits, clear of the ghosts."""

from collections.abc import Hashable
from random import Random
from typing import Final

from cabinet.board import Board
from cabinet.patterns.beam import Beam, Candidate
from cabinet.patterns.corridors import Corridors

_ALIKE: Final = 3
"""The most routes kept in a band that have the same dots left and the same last move."""
_SAME_DOTS_SHARE: Final = 6
"""No more than one route in this many may have the same dots left as another."""

_SPOILER: Final = 200
_TILE_TO_GO: Final = 30
_TILE_TO_GO_BY_PLAN: Final = 2
"""More, for each other way that the ghosts go after a late turn: each is one more to dodge."""
_TILE_TO_GO_APART: Final = 20
"""Levels with different frights part at the first energizer, so it is best left for the last lap
of the energizers. This is for each tile by which it comes sooner."""


class Sweep(Beam):
    """It eats no ghost, which would make the score depend on how late a turn is."""

    def __init__(
        self, corridors: Corridors, boards: list[Board], width: int, random: Random
    ) -> None:
        super().__init__(corridors, boards[0], width, random)
        self._frights_differ = len({board.fright.length for board in boards}) > 1
        self._last_lap = corridors.to_cover(corridors.energizers, 0)
        self._ghosts = 0
        self._best: Candidate | None = None

    def finish(self, routes: list[Candidate]) -> Candidate | None:
        """The best route that clears the level after one of these, which ate as many ghosts."""
        self._ghosts = routes[0].ghosts_eaten()
        self.run(routes, max([r.tiles + 3 * self.tiles_to_go(r) // 2 for r in routes]) + 100)
        return self._best

    def cost(self, route: Candidate) -> int:
        to_go = self.tiles_to_go(route)
        cost = super().cost(route) + (_TILE_TO_GO + _TILE_TO_GO_BY_PLAN * route.ghost_plans) * to_go
        cost += _SPOILER * route.spoilers
        if self._frights_differ and self.corridors.energizers & ~route.dotted:
            cost += _TILE_TO_GO_APART * max(to_go - self._last_lap, 0)
        return cost

    def kinds(self, route: Candidate) -> list[Hashable]:
        return [route.dotted, (route.dotted, route.move)]

    def admits(self, route: Candidate, kept: dict[Hashable, int]) -> bool:
        same_dots, alike = [kept.get(kind, 0) for kind in self.kinds(route)]
        if alike == _ALIKE or same_dots == max(_ALIKE, self.width // _SAME_DOTS_SHARE):
            return False
        # The level may end before the last move's turns are made.
        spare = route.move.turns + route.move.hard_turns
        return self._best is None or self._rank(route, spare) < self._rank(self._best, 0)

    def goes_on(self, route: Candidate) -> bool:
        if any(cases.tally.ghosts > self._ghosts for cases in route.levels):
            return False
        if not route.levels[0].ending:
            return True
        route.settle()
        route.turns = route.levels[0].turns
        if self._best is None or self._rank(route, 0) < self._rank(self._best, 0):
            self._best = route
        return False

    def _rank(self, route: Candidate, spare: int) -> tuple[int, int, int]:
        return self.fruits_missed(route), route.spoilers, route.turns + route.hard_turns - spare
