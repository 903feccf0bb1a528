"""A beam search over routes, each of which carries every way of being late along it."""

import heapq
from collections.abc import Hashable
from math import dist
from random import Random
from typing import Final

from cabinet.board import Board
from cabinet.patterns.corridors import Corridors, Move
from cabinet.patterns.drive import CLEARED, prizes
from cabinet.patterns.late import Cases
from cabinet.patterns.route import Leg

FRUIT_FRAMES: Final = 530
"""A fruit stays for 540 to 600 frames, as the clock falls. This is safe when late, too."""

_BAND: Final = 4
"""Routes compete with those that are as long, to within this many tiles."""
_SAME_PLAN: Final = 16
"""Pixels. Ghosts that are this near to their places on another board have made the same turns."""
_TURNS_APART: Final = 3
"""Tiles. A hand can hardly make a timed turn sooner than this after another turn."""
_CROWDED_HARDNESS: Final = 40

# What a route costs.
_TILE: Final = 10
_TURN: Final = 10
_HARD_TURN: Final = 15
_FRUIT_TO_COME: Final = 500
_FRUIT_MISSED: Final = 20_000
_NOISE: Final = 80

# How much is known of a route's last move.
GUESSED: Final = 0
PLAYED: Final = 1
SETTLED: Final = 2
"""Its late cases have been played too."""


class Candidate:
    """The beginning of a route. What is not yet known of it stands as it did a move earlier."""

    def __init__(
        self, levels: list[Cases], move: Move, dotted: int, before: "Candidate | None" = None
    ) -> None:
        self.levels = levels
        self.move = move
        self.dotted = dotted & ~move.corridor
        """The corridors that still have dots."""
        self.known = GUESSED
        self.moves: tuple[Move, ...] = (move,) if before is None else (*before.moves, move)
        self.tiles: int = move.length + (before.tiles if before else 0)
        self.turns: int = move.turns + (before.turns if before else 0)
        self.hard_turns: int = move.hard_turns + (before.hard_turns if before else 0)
        self.last_turn: int = before.last_turn if before else -_TURNS_APART
        """How many tiles along the route it is."""
        for tiles, is_timed in move.turns_at:
            place = self.tiles - move.length + tiles
            if is_timed and place - self.last_turn < _TURNS_APART:
                self.hard_turns += _CROWDED_HARDNESS
            self.last_turn = place
        self.spoilers: int = before.spoilers if before else 0
        self.ghost_plans: int = before.ghost_plans if before else 0
        """In how many other ways the ghosts go after a late turn."""
        self.off_plan: int = before.off_plan if before else 0
        """In how many cases they do."""
        self.unsettled: int = 1 + (before.unsettled if before else 0)
        """For how many moves the late cases have not been played."""

    @property
    def board(self) -> Board:
        return self.levels[0].board

    def longer(self, moves: list[Move]) -> list["Candidate"]:
        return [Candidate(self.levels, move, self.dotted, self) for move in moves]

    def legs(self) -> list[Leg]:
        return [leg for move in self.moves for leg in move.legs]

    def ghosts_eaten(self) -> int:
        return min([cases.tally.ghosts for cases in self.levels])

    def play(self) -> bool:
        """Play the last move on time, and say whether Pac-Man lived."""
        levels: list[Cases] = []
        for before in self.levels:
            levels.append(before.after(self.move.legs))
            if levels[-1].ending > CLEARED:
                return False
        self.known, self.levels = PLAYED, levels
        return True

    def settle(self) -> None:
        self.known = SETTLED
        self.spoilers = self.ghost_plans = self.off_plan = self.unsettled = 0
        # Until two levels' ghosts part, or the route ends, one stands for both.
        seen: dict[tuple[int, ...], Cases] = {}
        for cases in self.levels:
            first = cases if cases.ending else seen.setdefault(_ghost_places(cases.board), cases)
            self.spoilers += first.settled().spoiled.bit_count()
            if first is cases:
                self._compare_ghosts(cases)

    def _compare_ghosts(self, cases: Cases) -> None:
        """A case that has yet to eat a ghost counts as spoiled until it does."""
        plans = [_ghost_places(cases.board)]
        for board, mask in cases.late:
            places = _ghost_places(board)
            if board.points < cases.board.points:
                self.spoilers += mask.bit_count()
            elif dist(places, plans[0]) >= _SAME_PLAN:
                self.off_plan += mask.bit_count()
                if all(dist(places, plan) >= _SAME_PLAN for plan in plans[1:]):
                    plans.append(places)
        self.ghost_plans += len(plans) - 1


def _ghost_places(board: Board) -> tuple[int, ...]:
    return tuple([place for ghost in board.ghosts for place in (ghost.x, ghost.y)])


class Beam:
    """Routes grow a move at a time, and the best `width` of each length are kept.

    Playing a route's late cases is costly. So a route is ranked by a guess first, played on time
    if the guess would put it in the beam, and settled only if it would then still be there.
    """

    def __init__(
        self,
        corridors: Corridors,
        start: Board,
        width: int,
        random: Random,
        settles: int | None = None,
    ) -> None:
        self.corridors = corridors
        self.width = width
        self._settles = settles
        """The most routes to settle in a band, if the others may be kept as they are."""
        self._began = start.frame
        self._fruits = prizes(start).fruits
        self._random = random

    def cost(self, route: Candidate) -> int:
        """Of the route so far, but for its spoilers, and of the way to any fruit on show."""
        cost = _TILE * route.tiles + _TURN * route.turns + _HARD_TURN * route.hard_turns
        missed, to_come = self.fruits_missed(route), self.fruits_to_come(route)
        age = route.levels[0].tally.fruit_age
        if age and not missed and not self._passes_fruit(route):
            tiles = self.corridors.to_fruit(route.move.junction)
            # The way to the fruit may have no dots, and so be faster than the route so far.
            least_frames = tiles * min(self.frames(route) * 3 // 4, 7 * route.tiles) // route.tiles
            missed = int(age + least_frames > FRUIT_FRAMES)
            cost += _TILE * tiles
        return cost + _FRUIT_TO_COME * to_come + _FRUIT_MISSED * missed

    def admits(self, route: Candidate, kept: dict[Hashable, int]) -> bool:
        """Whether a route may join the beam, given how many it has of each of `kinds`."""
        raise NotImplementedError

    def kinds(self, route: Candidate) -> list[Hashable]:
        """What a route has in common with others, for `admits` to keep the beam varied."""
        raise NotImplementedError

    def goes_on(self, route: Candidate) -> bool:
        """Look at a route that has just been played, and say if it stays in the search."""
        raise NotImplementedError

    def longer(self, route: Candidate) -> list[Candidate]:
        return route.longer(route.move.next)

    def run(self, routes: list[Candidate], most_tiles: int) -> None:
        bands: dict[int, list[Candidate]] = {}
        for route in routes:
            bands.setdefault(route.tiles // _BAND, []).append(route)
        while bands:
            band = min(bands)
            kept = self._select(bands.pop(band))
            self.corridors.forget()
            for route in kept:
                for longer in self.longer(route):
                    if longer.tiles < most_tiles:
                        bands.setdefault(max(band + 1, longer.tiles // _BAND), []).append(longer)

    def frames(self, route: Candidate) -> int:
        return route.board.frame - self._began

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
        return self.corridors.to_cover(route.dotted | fruit, route.move.junction)

    def _passes_fruit(self, route: Candidate) -> bool:
        return route.known == GUESSED and route.move.corridor & self.corridors.fruit != 0

    def _select(self, routes: list[Candidate]) -> list[Candidate]:
        noise = [int(self._random.random() * _NOISE) for _ in routes]
        queue = [(self.cost(route) + noise[index], index) for index, route in enumerate(routes)]
        heapq.heapify(queue)
        kept: list[Candidate] = []
        counts: dict[Hashable, int] = {}
        settled = 0
        while queue and len(kept) < self.width:
            index = heapq.heappop(queue)[1]
            route = routes[index]
            if not self.admits(route, counts):
                continue
            if route.known == SETTLED or (route.known == PLAYED and settled == self._settles):
                kept.append(route)
                for kind in self.kinds(route):
                    counts[kind] = counts.get(kind, 0) + 1
                continue
            if route.known == PLAYED:
                route.settle()
                settled += 1
            elif not (route.play() and self.goes_on(route)):
                continue
            heapq.heappush(queue, (self.cost(route) + noise[index], index))
        return kept
