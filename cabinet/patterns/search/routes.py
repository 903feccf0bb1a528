"""Routes that grow in a beam search, and the search among them for the dots and fruits.

Each route carries every way of being late along it.
"""

from collections.abc import Hashable
from math import dist
from random import Random
from typing import Final

from cabinet.board import Board
from cabinet.patterns.follow import CLEARED
from cabinet.patterns.late import LateCases, prizes
from cabinet.patterns.route import Leg
from cabinet.patterns.search.corridors import Branch, Corridors
from cabinet.pilot.beam import DROP, KEEP, RANK_AGAIN, Beam

FRUIT_FRAMES: Final = 530
"""A fruit stays for 540 to 600 frames, as the clock falls. This is safe when late, too."""

_LAYER_TILES: Final = 4
"""Routes compete with those that are as long, to within this many tiles."""
_SAME_PATH: Final = 16
"""Pixels. Ghosts that are this near to their places on another board have made the same turns."""
_TURNS_APART: Final = 3
"""Tiles. A hand can hardly make a timed turn sooner than this after another turn."""
_CROWDED_HARDNESS: Final = 40
_ALIKE: Final = 3
"""The most routes kept in a layer that have the same dots left and the same last branch."""
_SAME_DOTS_SHARE: Final = 6
"""No more than one route in this many may have the same dots left as another."""

# What a route costs.
_TILE: Final = 10
_TURN: Final = 10
_HARD_TURN: Final = 15
_FRUIT_TO_COME: Final = 500
_FRUIT_MISSED: Final = 20_000
_NOISE: Final = 80
_SPOILER: Final = 200
_TILE_TO_GO: Final = 30
_TILE_TO_GO_BY_PATH: Final = 2
"""An addition for each other path that the ghosts take after a late turn, and must be dodged."""
_TILE_TO_GO_APART: Final = 20
"""Levels with different frights part at the first energizer, so it is best left for the last lap
of the energizers. This is for each tile by which it comes sooner."""

# How much is known of a route's last branch.
GUESSED: Final = 0
PLAYED: Final = 1
CHECKED: Final = 2
"""Its late cases have been played too."""


class Candidate:
    """The beginning of a route. Until its last branch is played, it has its parent's figures."""

    def __init__(
        self, levels: list[LateCases], branch: Branch, dotted: int, before: "Candidate | None"
    ) -> None:
        self.levels = levels
        self.branch = branch
        self.dotted = dotted & ~branch.corridor
        """The corridors that still have dots."""
        self.known = GUESSED
        self.branches: tuple[Branch, ...] = (*before.branches, branch) if before else (branch,)
        self.tiles: int = branch.length + (before.tiles if before else 0)
        self.turns: int = branch.turns + (before.turns if before else 0)
        self.hard_turns: int = branch.hard_turns + (before.hard_turns if before else 0)
        self.last_turn: int = before.last_turn if before else -_TURNS_APART
        """The number of tiles from the start to the last turn."""
        for tiles, is_timed in branch.turns_at:
            place = self.tiles - branch.length + tiles
            if is_timed and place - self.last_turn < _TURNS_APART:
                self.hard_turns += _CROWDED_HARDNESS
            self.last_turn = place
        self.spoilers: int = before.spoilers if before else 0
        self.ghost_paths: int = before.ghost_paths if before else 0
        """The number of other paths that the ghosts take after a late turn."""
        self.diverged: int = before.diverged if before else 0
        """The number of late cases in which the ghosts take another path."""
        self.unchecked: int = 1 + (before.unchecked if before else 0)
        """The number of branches whose late cases have not been played."""

    @property
    def board(self) -> Board:
        return self.levels[0].board

    def longer(self, branches: list[Branch]) -> list["Candidate"]:
        return [Candidate(self.levels, branch, self.dotted, self) for branch in branches]

    def legs(self) -> list[Leg]:
        return [leg for branch in self.branches for leg in branch.legs]

    def ghosts_eaten(self) -> int:
        return min([cases.tally.ghosts for cases in self.levels])

    def play(self) -> bool:
        """Play the last branch on time, and say whether Pac-Man lived."""
        levels: list[LateCases] = []
        for before in self.levels:
            levels.append(before.after(self.branch.legs))
            if levels[-1].ending > CLEARED:
                return False
        self.known, self.levels = PLAYED, levels
        return True

    def check_late(self) -> None:
        self.known = CHECKED
        self.spoilers = self.ghost_paths = self.diverged = self.unchecked = 0
        # Until two levels' ghosts part, or the route ends, one stands for both.
        seen: dict[tuple[int, ...], LateCases] = {}
        for cases in self.levels:
            first = cases if cases.ending else seen.setdefault(_ghost_places(cases.board), cases)
            self.spoilers += first.play_late().spoiled.bit_count()
            if first is cases:
                self._compare_ghosts(cases)

    def _compare_ghosts(self, cases: LateCases) -> None:
        """A case that has yet to eat a ghost counts as spoiled until it does."""
        paths = [_ghost_places(cases.board)]
        for board, mask in cases.late:
            places = _ghost_places(board)
            if board.points < cases.board.points:
                self.spoilers += mask.bit_count()
            elif dist(places, paths[0]) >= _SAME_PATH:
                self.diverged += mask.bit_count()
                if all(dist(places, path) >= _SAME_PATH for path in paths[1:]):
                    paths.append(places)
        self.ghost_paths += len(paths) - 1


def _ghost_places(board: Board) -> tuple[int, ...]:
    return tuple([place for ghost in board.ghosts for place in (ghost.x, ghost.y)])


class RouteSearch(Beam[Candidate]):
    """Routes grow a branch at a time, and the best `width` of each length are kept.

    Playing a route's late cases is costly. So a route is ranked by a guess first, played on time
    if the guess would put it in the beam, and checked late only if it would then still be there.
    """

    def __init__(self, corridors: Corridors, start: Board, width: int, random: Random) -> None:
        super().__init__(width)
        self.corridors = corridors
        self.most_tiles = 0
        """Routes of this length are given up."""
        self.checks_a_layer = -1
        """After so many late checks in a layer, routes are kept unchecked. -1 is no limit."""
        self._checks = 0
        self._began = start.frame
        self._fruits = prizes(start).fruits
        self._random = random

    def goes_on(self, route: Candidate) -> bool:
        """Look at a route that has just been played, and say if it stays in the search."""
        raise NotImplementedError

    def layer_of(self, route: Candidate) -> int:
        return route.tiles // _LAYER_TILES

    def branches(self, route: Candidate) -> list[Branch]:
        return route.branch.next

    def children(self, route: Candidate) -> list[Candidate]:
        return [each for each in route.longer(self.branches(route)) if each.tiles < self.most_tiles]

    def noise(self) -> int:
        return int(self._random.random() * _NOISE)

    def examine(self, route: Candidate) -> int:
        if route.known == GUESSED:
            return RANK_AGAIN if route.play() and self.goes_on(route) else DROP
        if route.known == CHECKED or self._checks == self.checks_a_layer:
            return KEEP
        route.check_late()
        self._checks += 1
        return RANK_AGAIN

    def end_layer(self, number: int) -> bool:
        self._checks = 0
        self.corridors.forget()
        return False

    def cost(self, route: Candidate) -> int:
        """The cost of the route so far without its spoilers, and of the way to any fruit."""
        cost = _TILE * route.tiles + _TURN * route.turns + _HARD_TURN * route.hard_turns
        missed, to_come = self.fruits_missed(route), self.fruits_to_come(route)
        age = route.levels[0].tally.fruit_age
        if age and not missed and not self._passes_fruit(route):
            tiles = self.corridors.to_fruit(route.branch.junction)
            # The way to the fruit may have no dots, and so be faster than the route so far.
            frames = route.board.frame - self._began
            least_frames = tiles * min(frames * 3 // 4, 7 * route.tiles) // route.tiles
            missed = int(age + least_frames > FRUIT_FRAMES)
            cost += _TILE * tiles
        return cost + _FRUIT_TO_COME * to_come + _FRUIT_MISSED * missed

    def fruits_missed(self, route: Candidate) -> int:
        """Pac-Man's speed may differ by level, and so the fruits may too."""
        missed = 0
        for cases in route.levels:
            tally = cases.tally
            too_old = max(tally.oldest_fruit, tally.fruit_age) > FRUIT_FRAMES
            lost = self._fruits - tally.fruits if cases.ending else tally.fruits_missed
            missed = max(missed, lost, int(too_old))
        return missed

    def fruits_to_come(self, route: Candidate) -> int:
        tally = route.levels[0].tally
        is_taken = tally.fruit_age > 0 and self._passes_fruit(route)
        return self._fruits - tally.fruits - tally.fruits_missed - is_taken

    def tiles_to_go(self, route: Candidate) -> int:
        fruit = self.corridors.fruit if self.fruits_to_come(route) else 0
        return self.corridors.to_cover(route.dotted | fruit, route.branch.junction)

    def _passes_fruit(self, route: Candidate) -> bool:
        return route.known == GUESSED and route.branch.corridor & self.corridors.fruit != 0


class DotSearch(RouteSearch):
    """Its routes eat no more ghosts, since that would make the score depend on late turns."""

    def __init__(
        self, corridors: Corridors, boards: list[Board], width: int, random: Random
    ) -> None:
        super().__init__(corridors, boards[0], width, random)
        self._frights_differ = len({board.fright.length for board in boards}) > 1
        self._last_lap = corridors.to_cover(corridors.with_energizers, 0)
        # With the chip, four frames are a whole tile, and many spoilers cannot be avoided. Counted
        # on every level, they would keep the routes wandering instead of eating the dots.
        self._spoiler = _SPOILER // len(boards) if boards[0].settings.rules.speed_up else _SPOILER
        self._ghosts = 0
        self._best: Candidate | None = None

    def finish(self, routes: list[Candidate]) -> Candidate | None:
        """The best route that clears the level after one of these, which ate as many ghosts."""
        self._ghosts = routes[0].ghosts_eaten()
        self.most_tiles = max([r.tiles + 3 * self.tiles_to_go(r) // 2 for r in routes]) + 100
        self.run(routes)
        return self._best

    def cost(self, route: Candidate) -> int:
        to_go = self.tiles_to_go(route)
        cost = super().cost(route) + (_TILE_TO_GO + _TILE_TO_GO_BY_PATH * route.ghost_paths) * to_go
        cost += self._spoiler * route.spoilers
        if self._frights_differ and self.corridors.energizers & ~route.dotted:
            cost += _TILE_TO_GO_APART * max(to_go - self._last_lap, 0)
        return cost

    def quotas(self, route: Candidate) -> list[tuple[Hashable, int]]:
        same_dots = max(_ALIKE, self.width // _SAME_DOTS_SHARE)
        return [(route.dotted, same_dots), ((route.dotted, route.branch), _ALIKE)]

    def examine(self, route: Candidate) -> int:
        # The level may end before the last branch's turns are made.
        spare = route.branch.turns + route.branch.hard_turns
        return super().examine(route) if self._beats_best(route, spare) else DROP

    def goes_on(self, route: Candidate) -> bool:
        if any(cases.tally.ghosts > self._ghosts for cases in route.levels):
            return False
        if not route.levels[0].ending:
            return True
        route.check_late()
        route.turns = route.levels[0].turns
        if self._beats_best(route, 0):
            self._best = route
        return False

    def _beats_best(self, route: Candidate, spare: int) -> bool:
        return self._best is None or self._rank(route, spare) < self._rank(self._best, 0)

    def _rank(self, route: Candidate, spare: int) -> tuple[int, int, int]:
        return self.fruits_missed(route), route.spoilers, route.turns + route.hard_turns - spare
