"""One beam search for a pattern that clears some levels and forgives a late turn."""

import heapq
from collections.abc import Sequence
from math import dist
from random import Random
from typing import Final, NamedTuple

from cabinet.board import Board
from cabinet.patterns.corridors import Corridors, Move
from cabinet.patterns.drive import CLEARED
from cabinet.patterns.late import Cases

FRUIT_FRAMES: Final = 530
"""A fruit stays for 540 to 600 frames, as the clock falls. This is safe when late, too."""

_BAND: Final = 4
"""Routes compete with those that are as long, to within so many tiles."""
_ALIKE: Final = 3
"""The most routes kept in a band that have the same dots left and the same last move."""
_SAME_DOTS_SHARE: Final = 6
"""No more than one route in so many may have the same dots left as another."""
_SAME_PLAN: Final = 16
"""Pixels. Ghosts that are this near to their places on another board have made the same turns."""

# What a route costs.
_TILE: Final = 10
_TURN: Final = 10
_SPOILER: Final = 200
_TILE_TO_GO: Final = 30
_TILE_TO_GO_BY_PLAN: Final = 2
"""More, for each other way that the ghosts go after a late turn: each is one more to dodge."""
_TILE_TO_GO_APART: Final = 20
"""Levels with different frights part at the first energizer, so it is best left for the last lap
of the energizers. This is for each tile by which it comes sooner."""
_FRUIT_TO_COME: Final = 500
_FRUIT_MISSED: Final = 20_000
_NOISE: Final = 80


class Found(NamedTuple):
    """The better of two is the smaller."""

    fruits_missed: int
    spoilers: int
    """On all the levels together."""
    turns: int
    frames: int
    letters: str


class _Route:
    def __init__(self, levels: list[Cases], move: Move, dotted: int) -> None:
        self.move = move
        self.dotted = dotted & ~move.corridor
        """The corridors that still have dots."""
        self.letters = move.letters
        self.turns = move.turns
        self.tiles = len(move.tiles)
        self.played = False
        # Until the move is played, these stand as they did before it.
        self.levels = levels
        self.spoilers = 0
        self.ghost_plans = 0

    def then(self, move: Move) -> "_Route":
        longer = _Route(self.levels, move, self.dotted)
        longer.letters = self.letters + move.letters
        longer.turns += self.turns
        longer.tiles += self.tiles
        longer.spoilers = self.spoilers
        longer.ghost_plans = self.ghost_plans
        return longer

    def fruits_missed(self) -> int:
        """Pac-Man's speed may differ by level, and so the fruits may too."""
        missed = 0
        for cases in self.levels:
            watch = cases.watch
            too_old = max(watch.oldest_fruit, watch.fruit_age) > FRUIT_FRAMES
            lost = 2 - watch.fruits if cases.ending else watch.fruits_missed
            missed = max(missed, lost, int(too_old))
        return missed

    def play(self) -> bool:
        """Play the move, and say whether Pac-Man kept clear of the ghosts."""
        levels: list[Cases] = []
        for before in self.levels:
            cases = before.after(self.move.stretch)
            if cases.ending > CLEARED or cases.watch.ate_ghost:
                return False
            levels.append(cases)
        self.played, self.levels, self.spoilers, self.ghost_plans = True, levels, 0, 0
        # Until two levels' ghosts part, or the route ends, one stands for both.
        seen: dict[tuple[int, ...], Cases] = {}
        for cases in levels:
            first = cases if cases.ending else seen.setdefault(_ghost_places(cases.board), cases)
            self.spoilers += first.settled().spoiled.bit_count()
            if first is cases:
                self.ghost_plans += _other_plans(cases)
        return True


def _ghost_places(board: Board) -> tuple[int, ...]:
    return tuple([place for ghost in board.ghosts for place in (ghost.x, ghost.y)])


def _other_plans(cases: Cases) -> int:
    plans = [_ghost_places(cases.board)]
    for board, _ in cases.late:
        places = _ghost_places(board)
        if all(dist(places, plan) >= _SAME_PLAN for plan in plans):
            plans.append(places)
    return len(plans) - 1


class Beam:
    """Routes grow a move at a time, and the best `width` of each length are kept.

    Each carries all its late cases, so its spoilers so far are known exactly. That is costly, so
    a route is ranked by a guess first, and played only if the guess would put it in the beam.
    No route eats a ghost: the pause for its points depends on the frame that the level began in.
    """

    def __init__(self, boards: Sequence[Board], width: int, seed: str) -> None:
        self._boards = boards
        self._corridors = Corridors(boards[0].settings.maze)
        self._frights_differ = len({board.fright.length for board in boards}) > 1
        self._last_lap = self._corridors.to_cover(self._corridors.energizers, 0)
        self._width = width
        self._random = Random(seed)
        self._best: Found | None = None

    def search(self) -> Found | None:
        corridors = self._corridors
        most_tiles = 3 * corridors.to_cover(corridors.dotted, 0) // 2 + 100
        levels = [Cases(board, True) for board in self._boards]
        bands = {0: [_Route(levels, move, corridors.dotted) for move in corridors.first]}
        while bands:
            band = min(bands)
            kept = self._select(bands.pop(band))
            corridors.forget()
            for route in kept:
                for move in route.move.next:
                    longer = route.then(move)
                    if longer.tiles < most_tiles:
                        bands.setdefault(max(band + 1, longer.tiles // _BAND), []).append(longer)
        return self._best

    def _select(self, routes: list[_Route]) -> list[_Route]:
        noise = [int(self._random.random() * _NOISE) for _ in routes]
        queue = [(self._cost(route) + noise[index], index) for index, route in enumerate(routes)]
        heapq.heapify(queue)
        kept: list[_Route] = []
        last_moves: dict[int, list[Move]] = {}
        most_with_same_dots = max(_ALIKE, self._width // _SAME_DOTS_SHARE)
        while queue and len(kept) < self._width:
            index = heapq.heappop(queue)[1]
            route = routes[index]
            moves = last_moves.setdefault(route.dotted, [])
            if len(moves) == most_with_same_dots or moves.count(route.move) == _ALIKE:
                continue
            if route.played:
                moves.append(route.move)
                kept.append(route)
            elif self._may_improve(route) and route.play():
                if route.levels[0].ending:
                    self._finish(route)
                else:
                    heapq.heappush(queue, (self._cost(route) + noise[index], index))
        return kept

    def _may_improve(self, route: _Route) -> bool:
        best = self._best
        so_far = route.fruits_missed(), route.spoilers, route.turns - route.move.turns
        return best is None or so_far < (best.fruits_missed, best.spoilers, best.turns)

    def _finish(self, route: _Route) -> None:
        """The last letter is the one being held when the last dot is eaten."""
        cases = route.levels[0]
        letters = (route.letters + route.move.next[0].letters)[: cases.letters]
        turns = sum([letter != ("L" + letters)[index] for index, letter in enumerate(letters)])
        found = Found(route.fruits_missed(), route.spoilers, turns, self._frames(route), letters)
        if self._best is None or found < self._best:
            self._best = found

    def _frames(self, route: _Route) -> int:
        return route.levels[0].board.frame - self._boards[0].frame

    def _cost(self, route: _Route) -> int:
        corridors, move, watch = self._corridors, route.move, route.levels[0].watch
        cost = _TILE * route.tiles + _TURN * route.turns + _SPOILER * route.spoilers
        missed = route.fruits_missed()
        to_come = 2 - watch.fruits - watch.fruits_missed
        if watch.fruit_age and not route.played and move.corridor == corridors.fruit:
            to_come -= 1
        elif watch.fruit_age and not missed:
            tiles = corridors.to_fruit(move.junction)
            # The way to the fruit may have no dots, and so be faster than the route so far.
            least_frames = tiles * self._frames(route) * 3 // (4 * route.tiles)
            missed = int(watch.fruit_age + least_frames > FRUIT_FRAMES)
            cost += _TILE * tiles
        wanted = route.dotted | corridors.fruit if to_come else route.dotted
        to_go = corridors.to_cover(wanted, move.junction)
        cost += (_TILE_TO_GO + _TILE_TO_GO_BY_PLAN * route.ghost_plans) * to_go
        if self._frights_differ and corridors.energizers & ~route.dotted:
            cost += _TILE_TO_GO_APART * max(to_go - self._last_lap, 0)
        return cost + _FRUIT_TO_COME * to_come + _FRUIT_MISSED * missed
