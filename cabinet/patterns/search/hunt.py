"""The search for a way to the next energizer that then eats every ghost."""

import heapq
from collections.abc import Hashable
from random import Random
from typing import Final

from cabinet.board import Board, address_of
from cabinet.mazes.graph import DOOR_ADDRESS
from cabinet.mazes.stepping import state_hash
from cabinet.patterns.search.corridors import Branch, Corridors
from cabinet.patterns.search.routes import CHECKED, GUESSED, Candidate, RouteSearch
from cabinet.pilot.beam import OUT, Beam, tiles_to

_PLAYED_PER_CHECKED: Final = 24
"""Good hunts are rare, so this many routes are played on time for each one that is checked late."""
_SAME_BRANCH_SHARE: Final = 12
"""No more than one route in this many may end in the same branch as another."""
_HORIZON: Final = 125
"""The most tiles that a route may take to get to its next energizer."""
_FLOCKS: Final = (13, 9)
"""Tiles. Ghosts are chased only from this near, on average. The second is for after a wait, and
for once there are enough hunts."""
_WAITS: Final = tuple(range(10, 121, 10))
"""Frames. Standing by an energizer lets the ghosts close in, and each length is another chance."""
_WORTH_WAITING: Final = 17
"""Tiles. Pac-Man waits only for ghosts that are this near, on average."""
_CHASE_WIDTH: Final = 8
_HALF_STEPS_A_TILE: Final = 9
"""Pac-Man and a blue ghost close on each other no faster."""
_SAMPLE: Final = 5
"""Most hunts fail after a late turn, which this many late boards show before all are played."""
_KEPT: Final = 30
"""The number of hunts that the next search starts from."""

# What a route costs while it herds. Spoilers count for little, so that many starts are tried.
_CASE_AT_RISK: Final = 35
_TURN_AT_RISK: Final = 30
_BRANCH_UNCHECKED: Final = 50
_TILE_TO_ENERGIZER: Final = 11
_TILE_BETWEEN_GHOSTS: Final = 4

# Ghosts that stay blue for only a second must be far closer, so there are far fewer hunts.
_SHORT_FRIGHT: Final = 90
"""Frames. In less, Pac-Man may also turn back at an energizer, for the ghosts behind him."""
_SHORT_FLOCKS: Final = (8, 7)
_SHORT_SCATTER_WEIGHT: Final = 2
_SHORT_CHECK_SHARE: Final = 8
"""Only one route in this many of the usual is checked late."""
_SHORT_DOT: Final = 15
"""Levels that differ only in when Blinky speeds up play alike for as long as few dots are eaten."""

# What a finished hunt costs.
_SPOILER: Final = 200
_CASE_DIVERGED: Final = 150
"""If the ghosts go another way, the next hunt nearly always misses one."""
_TURN_BEFORE_A_HUNT: Final = 100
"""For each hunt that is still to come, since any may spoil the turn."""
_TILE_TO_GO: Final = 3


class GhostSearch(RouteSearch):
    """Routes herd the ghosts towards an energizer. One that eats it leaves the beam to chase."""

    def __init__(self, corridors: Corridors, start: Board, width: int, random: Random) -> None:
        super().__init__(corridors, start, _PLAYED_PER_CHECKED * width, random)
        self._is_short = start.fright.length < _SHORT_FRIGHT
        self.checks_a_layer = -(-width // _SHORT_CHECK_SHARE) if self._is_short else width
        self._graph = corridors.graph
        self._to_energizers = [
            (corridor, self._graph.steps_to(address_of(*tile)))
            for tile, corridor in corridors.energizer_at.items()
        ]
        self._waiting: dict[Branch, list[Branch]] = {}
        self._energizers = 0
        self.all_eaten = len(start.ghosts)
        self.most_eaten = 0
        self._hunts: list[Candidate] = []
        """The routes that have eaten the most."""

    def after(self, starts: list[Candidate]) -> list[Candidate]:
        """The best routes that go on from these to the end of one more fright, best first."""
        self._energizers = self._energizers_left(starts[0])
        self.most_eaten = starts[0].ghosts_eaten()
        self.all_eaten += self.most_eaten
        self.most_tiles = starts[0].tiles + _HORIZON
        self.run(starts)
        queue = [(self._hunt_cost(route), index) for index, route in enumerate(self._hunts)]
        heapq.heapify(queue)
        best: list[Candidate] = []
        sampled: set[int] = set()
        while queue and len(best) < _KEPT:
            index = heapq.heappop(queue)[1]
            route = self._hunts[index]
            if route.known == CHECKED:
                best.append(route)
                continue
            if index in sampled:
                route.check_late()
            else:
                sampled.add(index)
                route.diverged = 0
                route.spoilers = sum([cases.sample_spoilers(_SAMPLE) for cases in route.levels])
            heapq.heappush(queue, (self._hunt_cost(route), index))
        return best

    def cost(self, route: Candidate) -> int:
        if route.known == GUESSED:
            return 0
        risk = _CASE_AT_RISK * (route.spoilers + route.diverged) + _TURN_AT_RISK * route.turns
        risk += _BRANCH_UNCHECKED * route.unchecked
        scatter = self._scatter(route)
        if self._is_short:
            scatter = _SHORT_SCATTER_WEIGHT * scatter + _SHORT_DOT * route.board.dots_eaten
        return super().cost(route) + risk + scatter

    def branches(self, route: Candidate) -> list[Branch]:
        branches, uneaten = route.branch.next, self.corridors.energizers & route.dotted
        if self._is_short:
            branches = branches + [b.back for b in branches if b.back and b.corridor & uneaten]
        waits = [
            wait for branch in branches if branch.corridor & uneaten for wait in self._waits(branch)
        ]
        if waits:
            steps, ghosts = self._graph.steps_to(route.board.pacman.address), route.board.ghosts
            if sum([tiles_to(ghost, steps) for ghost in ghosts]) <= _WORTH_WAITING * len(ghosts):
                branches = branches + waits
        return branches

    def quotas(self, route: Candidate) -> list[tuple[Hashable, int]]:
        if route.known == GUESSED:
            return []
        same_branch = self.width // _SAME_BRANCH_SHARE + 1
        return [(state_hash(route.board, 0), 1), (route.branch, same_branch)]

    def goes_on(self, route: Candidate) -> bool:
        if self.is_lost(route):
            return False
        if self._energizers_left(route) == self._energizers:
            return True
        has_enough = self.most_eaten == self.all_eaten and len(self._hunts) > 4 * _KEPT
        has_waited = any(leg.wait for leg in route.branch.legs)
        loose, tight = _SHORT_FLOCKS if self._is_short else _FLOCKS
        tiles = tight if has_enough or has_waited else loose
        if sum(self.blue_ghosts(route.board)) <= tiles * len(route.board.ghosts):
            chase = _Chase(self, self.corridors.energizers & route.dotted)
            chase.run([route] if chase.goes_on(route) else [])
        return False

    def _waits(self, branch: Branch) -> list[Branch]:
        """A branch that eats an energizer, with each wait before it."""
        if branch not in self._waiting:
            tiles = [
                tile for tile, bit in self.corridors.energizer_at.items() if bit & branch.corridor
            ]
            branches = [branch.waiting(tiles[0], frames) for frames in _WAITS]
            self._waiting[branch] = [each for each in branches if each is not None]
        return self._waiting[branch]

    def _hunt_cost(self, route: Candidate) -> int:
        to_come = self._energizers_left(route)
        cost = super().cost(route) + _SPOILER * route.spoilers
        if to_come:
            cost += _CASE_DIVERGED * route.diverged + _TURN_BEFORE_A_HUNT * to_come * route.turns
        return cost + _TILE_TO_GO * self.tiles_to_go(route)

    def _scatter(self, route: Candidate) -> int:
        """How far everyone is from the best energizer, and the ghosts from each other."""
        ghosts, pacman = route.board.ghosts, route.board.pacman.address
        to_energizer: list[int] = []
        for corridor, steps in self._to_energizers:
            if route.dotted & corridor:
                tiles = [tiles_to(ghost, steps) for ghost in ghosts]
                to_energizer.append(sum(tiles) + max(tiles) + steps[pacman])
        between = 0
        for seat, ghost in enumerate(ghosts):
            is_out = ghost.place is OUT and not ghost.eyes
            steps = self._graph.steps_to(ghost.address if is_out else DOOR_ADDRESS)
            between += sum([tiles_to(other, steps) for other in ghosts[:seat]])
        return _TILE_TO_ENERGIZER * min(to_energizer, default=0) + _TILE_BETWEEN_GHOSTS * between

    def keep(self, route: Candidate, eaten: int) -> None:
        if eaten > self.most_eaten:
            self.most_eaten, self._hunts = eaten, []
        if eaten == self.most_eaten:
            self._hunts.append(route)

    def blue_ghosts(self, board: Board) -> list[int]:
        """The distance in tiles from Pac-Man to each blue ghost."""
        steps = self._graph.steps_to(board.pacman.address)
        return [tiles_to(ghost, steps) for ghost in board.ghosts if ghost.blue and not ghost.eyes]

    def is_lost(self, route: Candidate) -> bool:
        return route.levels[0].ending != 0 or self.fruits_missed(route) > 0

    def _energizers_left(self, route: Candidate) -> int:
        return (route.dotted & self.corridors.energizers).bit_count()


class _Chase(Beam[Candidate]):
    """A narrow search through one fright, on time only. It ends once a route eats every ghost."""

    def __init__(self, search: GhostSearch, other_energizers: int) -> None:
        super().__init__(_CHASE_WIDTH)
        self._search = search
        self._other_energizers = other_energizers
        self._has_eaten_all = False

    def goes_on(self, route: Candidate) -> bool:
        """Hand in a route whose hunt is over, and say whether this one could still be the best."""
        search, eaten = self._search, route.ghosts_eaten()
        if eaten == search.all_eaten or not route.board.energized:
            search.keep(route, eaten)
            self._has_eaten_all |= eaten == search.all_eaten
            return False
        return eaten + len(self._in_reach(route.board)) >= search.most_eaten

    def children(self, route: Candidate) -> list[Candidate]:
        branches = [
            each for each in route.branch.next if not each.corridor & self._other_energizers
        ]
        return [
            longer
            for longer in route.longer(branches)
            if longer.play() and not self._search.is_lost(longer) and self.goes_on(longer)
        ]

    def cost(self, route: Candidate) -> int:
        return sum([tiles + 4 for tiles in self._in_reach(route.board)])

    def end_layer(self, number: int) -> bool:
        return self._has_eaten_all

    def _in_reach(self, board: Board) -> list[int]:
        reach = board.fright.half_steps_left // _HALF_STEPS_A_TILE + 2
        return [tiles for tiles in self._search.blue_ghosts(board) if tiles <= reach]
