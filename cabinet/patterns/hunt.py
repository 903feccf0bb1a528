"""The search for a way to the next energizer that then eats every ghost."""

import heapq
from collections.abc import Hashable
from random import Random
from typing import Final

from cabinet.board import Board, GhostView, Place, address_of
from cabinet.mazes.graph import DOOR_ADDRESS, Table
from cabinet.mazes.stepping import state_hash
from cabinet.patterns.beam import GUESSED, SETTLED, Beam, Candidate
from cabinet.patterns.corridors import Corridors, Move

_OUT: Final = Place.OUT

_ROUTES_A_SETTLED: Final = 24
"""Good hunts are rare, so this many routes are played on time for each one that is settled."""
_SAME_MOVE_SHARE: Final = 12
"""No more than one route in this many may end in the same move as another."""
_HORIZON: Final = 125
"""Tiles."""
_IN_THE_HOUSE: Final = 8
"""How many tiles further off than the door a ghost counts, in the house or on its way there."""
_LOOSE_FLOCK: Final = 13
"""Tiles. Ghosts are chased only from this near, on average."""
_TIGHT_FLOCK: Final = 9
"""The same, once there are hunts enough."""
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
"""The hunts that the next search starts from."""

# What a route costs while it herds. Spoilers count for little, so that many starts are tried.
_CASE_AT_RISK: Final = 35
_TURN_AT_RISK: Final = 30
_MOVE_UNSETTLED: Final = 50
_TILE_TO_ENERGIZER: Final = 11
_TILE_BETWEEN_GHOSTS: Final = 4

# What a finished hunt costs.
_SPOILER: Final = 200
_CASE_OFF_PLAN: Final = 150
"""If the ghosts go another way, the next hunt nearly always misses one."""
_TURN_BEFORE_A_HUNT: Final = 100
"""For each hunt that is still to come, since any may spoil the turn."""
_TILE_TO_GO: Final = 3


class Hunt(Beam):
    """Routes herd the ghosts towards an energizer. One that eats it leaves the beam to chase."""

    def __init__(self, corridors: Corridors, start: Board, width: int, random: Random) -> None:
        super().__init__(corridors, start, _ROUTES_A_SETTLED * width, random, width)
        self._graph = corridors.graph
        self._to_energizers = [
            (corridor, self._graph.steps_to(address_of(*tile)))
            for tile, corridor in corridors.energizer_at.items()
        ]
        self._waiting: dict[Move, list[Move]] = {}
        self._energizers = 0
        self._all_eaten = len(start.ghosts)
        self._most_eaten = 0
        self._hunts: list[Candidate] = []
        """The routes that have eaten the most."""

    def after(self, starts: list[Candidate]) -> list[Candidate]:
        """The best routes that go on from these to the end of one more fright, best first."""
        self._energizers = self._energizers_left(starts[0])
        self._most_eaten = starts[0].ghosts_eaten()
        self._all_eaten += self._most_eaten
        self.run(starts, starts[0].tiles + _HORIZON)
        queue = [(self._hunt_cost(route), index) for index, route in enumerate(self._hunts)]
        heapq.heapify(queue)
        best: list[Candidate] = []
        sampled: set[int] = set()
        while queue and len(best) < _KEPT:
            index = heapq.heappop(queue)[1]
            route = self._hunts[index]
            if route.known == SETTLED:
                best.append(route)
                continue
            if index in sampled:
                route.settle()
            else:
                sampled.add(index)
                route.off_plan = 0
                route.spoilers = sum([cases.sample_spoilers(_SAMPLE) for cases in route.levels])
            heapq.heappush(queue, (self._hunt_cost(route), index))
        return best

    def cost(self, route: Candidate) -> int:
        if route.known == GUESSED:
            return 0
        risk = _CASE_AT_RISK * (route.spoilers + route.off_plan) + _TURN_AT_RISK * route.turns
        return super().cost(route) + risk + _MOVE_UNSETTLED * route.unsettled + self._scatter(route)

    def longer(self, route: Candidate) -> list[Candidate]:
        moves, uneaten = route.move.next, self.corridors.energizers & route.dotted
        waits = [wait for move in moves if move.corridor & uneaten for wait in self._waits(move)]
        if waits:
            steps, ghosts = self._graph.steps_to(route.board.pacman.address), route.board.ghosts
            if sum([_tiles_to(ghost, steps) for ghost in ghosts]) <= _WORTH_WAITING * len(ghosts):
                moves = moves + waits
        return route.longer(moves)

    def kinds(self, route: Candidate) -> list[Hashable]:
        return [state_hash(route.board, 0), route.move]

    def admits(self, route: Candidate, kept: dict[Hashable, int]) -> bool:
        if route.known == GUESSED:
            return True
        is_crowded = kept.get(route.move, 0) * _SAME_MOVE_SHARE > self.width
        return not is_crowded and state_hash(route.board, 0) not in kept

    def goes_on(self, route: Candidate) -> bool:
        if self._is_lost(route):
            return False
        if self._energizers_left(route) == self._energizers:
            return True
        has_enough = self._most_eaten == self._all_eaten and len(self._hunts) > 4 * _KEPT
        has_waited = any(leg.wait for leg in route.move.legs)
        tiles = _TIGHT_FLOCK if has_enough or has_waited else _LOOSE_FLOCK
        if sum(self._blue_ghosts(route.board)) <= tiles * len(route.board.ghosts):
            self._chase(route)
        return False

    def _waits(self, move: Move) -> list[Move]:
        """A move that eats an energizer, with each wait before it."""
        if move not in self._waiting:
            tiles = [
                tile for tile, bit in self.corridors.energizer_at.items() if bit & move.corridor
            ]
            moves = [move.waiting(tiles[0], frames) for frames in _WAITS]
            self._waiting[move] = [each for each in moves if each is not None]
        return self._waiting[move]

    def _hunt_cost(self, route: Candidate) -> int:
        to_come = self._energizers_left(route)
        cost = super().cost(route) + _SPOILER * route.spoilers
        if to_come:
            cost += _CASE_OFF_PLAN * route.off_plan + _TURN_BEFORE_A_HUNT * to_come * route.turns
        return cost + _TILE_TO_GO * self.tiles_to_go(route)

    def _scatter(self, route: Candidate) -> int:
        """How far everyone is from the best energizer, and the ghosts from each other."""
        ghosts, pacman = route.board.ghosts, route.board.pacman.address
        to_energizer: list[int] = []
        for corridor, steps in self._to_energizers:
            if route.dotted & corridor:
                tiles = [_tiles_to(ghost, steps) for ghost in ghosts]
                to_energizer.append(sum(tiles) + max(tiles) + steps[pacman])
        between = 0
        for seat, ghost in enumerate(ghosts):
            steps = self._graph.steps_to(ghost.address if _is_out(ghost) else DOOR_ADDRESS)
            between += sum([_tiles_to(other, steps) for other in ghosts[:seat]])
        return _TILE_TO_ENERGIZER * min(to_energizer, default=0) + _TILE_BETWEEN_GHOSTS * between

    def _chase(self, start: Candidate) -> None:
        """A narrow beam of its own, on time only, which ends with the first to eat them all."""
        routes, spared = [start], self.corridors.energizers & start.dotted
        while routes:
            has_eaten_all = False
            ranks: list[tuple[int, int]] = []
            for index, route in enumerate(routes):
                eaten, board = route.ghosts_eaten(), route.board
                if eaten == self._all_eaten or not board.energized:
                    self._keep(route, eaten)
                    has_eaten_all |= eaten == self._all_eaten
                    continue
                reach = board.fright.half_steps_left // _HALF_STEPS_A_TILE + 2
                near = [tiles for tiles in self._blue_ghosts(board) if tiles <= reach]
                if eaten + len(near) >= self._most_eaten:
                    ranks.append((sum(near) + 4 * len(near), index))
            if has_eaten_all:
                return
            routes = [
                longer
                for _, index in sorted(ranks)[:_CHASE_WIDTH]
                for longer in routes[index].longer(routes[index].move.next)
                if not longer.move.corridor & spared and longer.play() and not self._is_lost(longer)
            ]

    def _keep(self, route: Candidate, eaten: int) -> None:
        if eaten > self._most_eaten:
            self._most_eaten, self._hunts = eaten, []
        if eaten == self._most_eaten:
            self._hunts.append(route)

    def _blue_ghosts(self, board: Board) -> list[int]:
        """How many tiles from Pac-Man each is."""
        steps = self._graph.steps_to(board.pacman.address)
        return [_tiles_to(ghost, steps) for ghost in board.ghosts if ghost.blue and not ghost.eyes]

    def _is_lost(self, route: Candidate) -> bool:
        return route.levels[0].ending != 0 or self.fruits_missed(route) > 0

    def _energizers_left(self, route: Candidate) -> int:
        return (route.dotted & self.corridors.energizers).bit_count()


def _is_out(ghost: GhostView) -> bool:
    return ghost.place is _OUT and not ghost.eyes


def _tiles_to(ghost: GhostView, steps: Table) -> int:
    return steps[ghost.address] if _is_out(ghost) else steps[DOOR_ADDRESS] + _IN_THE_HOUSE
