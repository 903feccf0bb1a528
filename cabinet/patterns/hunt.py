"""The search for a way to the next energizer that then eats every ghost."""

import heapq
from collections.abc import Hashable
from random import Random
from typing import Final

from cabinet.board import Board, GhostView, Place, address_of
from cabinet.mazes.graph import DOOR_ADDRESS, Table
from cabinet.mazes.stepping import state_hash
from cabinet.patterns.beam import GUESSED, SETTLED, Beam, Candidate
from cabinet.patterns.corridors import Corridors

_OUT: Final = Place.OUT

_SPARE: Final = 10
"""Good hunts are rare, so this many routes are played on time for each one that is settled."""
_SAME_MOVE_SHARE: Final = 12
"""No more than one route in this many may end in the same move as another."""
_HORIZON: Final = 130
"""Tiles."""
_IN_THE_HOUSE: Final = 8
"""How many tiles further off than the door a ghost counts, in the house or on its way there."""
_FLOCK_TILES: Final = 13
"""Ghosts are chased only from this near, on average."""
_CHASE_WIDTH: Final = 4
_HALF_STEPS_A_TILE: Final = 10
"""Pac-Man and a blue ghost close on each other no faster."""

# What a route costs, beside what any does.
_TURN_AT_RISK: Final = 100
"""Any turn before a hunt may yet be spoiled by it."""
_CASE_OFF_PLAN: Final = 40
_MOVE_UNSETTLED: Final = 200
_TILE_TO_GO: Final = 3
_TILE_TO_ENERGIZER: Final = 12
_TILE_BETWEEN_GHOSTS: Final = 4


class Hunt(Beam):
    """Routes herd the ghosts towards an energizer. One that eats it leaves the beam to chase."""

    def __init__(self, corridors: Corridors, start: Board, width: int, random: Random) -> None:
        super().__init__(corridors, start, width, random, _SPARE * width)
        self._graph = corridors.graph
        self._to_energizers = [
            (corridor, self._graph.steps_to(address_of(*tile)))
            for tile, corridor in corridors.energizer_at.items()
        ]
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
        while queue and len(best) < self.width:
            index = heapq.heappop(queue)[1]
            route = self._hunts[index]
            if route.known == SETTLED:
                best.append(route)
            else:
                route.settle()
                heapq.heappush(queue, (self._hunt_cost(route), index))
        return best

    def cost(self, route: Candidate) -> int:
        if route.known == GUESSED:
            return 0
        risk = _CASE_OFF_PLAN * route.off_plan + _MOVE_UNSETTLED * route.unsettled
        return super().cost(route) + _TURN_AT_RISK * route.turns + risk + self._scatter(route)

    def kinds(self, route: Candidate) -> list[Hashable]:
        return [state_hash(route.board, 0), route.move]

    def admits(self, route: Candidate, kept: dict[Hashable, int]) -> bool:
        if route.known == GUESSED:
            return True
        is_crowded = kept.get(route.move, 0) * _SAME_MOVE_SHARE > self.width + self.spare
        return not is_crowded and state_hash(route.board, 0) not in kept

    def goes_on(self, route: Candidate) -> bool:
        if self._is_lost(route):
            return False
        if self._energizers_left(route) == self._energizers:
            return True
        ghosts = self._blue_ghosts(route.board)
        if sum(ghosts) <= _FLOCK_TILES * len(route.board.ghosts):
            self._chase(route)
        return False

    def _hunt_cost(self, route: Candidate) -> int:
        risk = _TURN_AT_RISK * route.turns + _CASE_OFF_PLAN * route.off_plan // 2
        return super().cost(route) + risk + _TILE_TO_GO * self.tiles_to_go(route)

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
        """A narrow beam of its own, a move at a time, on time only."""
        routes, spared = [start], self.corridors.energizers & start.dotted
        while routes:
            ranks: list[tuple[int, int]] = []
            for index, route in enumerate(routes):
                eaten, board = route.ghosts_eaten(), route.board
                if eaten == self._all_eaten or not board.energized:
                    self._keep(route, eaten)
                    continue
                reach = board.fright.half_steps_left // _HALF_STEPS_A_TILE + 2
                near = [tiles for tiles in self._blue_ghosts(board) if tiles <= reach]
                if eaten + len(near) >= self._most_eaten:
                    ranks.append((sum(near) + 4 * len(near), index))
            routes = [
                longer
                for _, index in sorted(ranks)[:_CHASE_WIDTH]
                for longer in routes[index].longer()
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
