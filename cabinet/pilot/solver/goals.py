"""The legs of a level: herding the ghosts to an energizer, hunting them, and sweeping up."""

from typing import Final

from cabinet.board import Board, GhostView, address_of
from cabinet.pilot.moves import OUT, Future, cleared, whereabouts
from cabinet.pilot.roads import DOT, ENERGIZER, FAR, Roads, on_screen
from cabinet.pilot.solver.beam import HOPELESS, REACHED, Goal, Search, beam

_IN_THE_HOUSE: Final = 8
"""How many tiles further off than the door a ghost counts, in the house or on its way there."""
_HUNTING_A_LAYER: Final = 720
"""The half-steps of fright to hunt through after each layer: one long hunt, or six short."""
_HUNT_WIDTH: Final = 24
_FURTHEST_GHOST: Final = 16


def _energizer_cells(board: Board) -> list[int]:
    return [address_of(col, row) for col, row in board.energizers]


def in_reach(board: Board, roads: Roads) -> list[int]:
    """The code of each dot and energizer within reach, up to as many as clear the level."""
    ram, cells = board.video_ram, roads.around(board.pacman.address)[0]
    tiles = [ram[cell] for cell in cells if on_screen(cell)]
    return [tile for tile in tiles if tile == DOT or tile == ENERGIZER][: board.dots_left]


class Sweep(Goal):
    """Eat every dot in reach, leaving few stray runs behind. `best` is the future that ate most."""

    def __init__(self, roads: Roads, start: Future) -> None:
        self.roads = roads
        self.least = len(in_reach(start.board, roads))
        self.count = start.board.dots_eaten + self.least
        self.best = start

    def judge(self, future: Future) -> int:
        board = future.board
        left = self.count - board.dots_eaten
        if left < self.least:
            self.best, self.least = future.branch(), left
        if left <= 0 and board.fruit is None:
            return REACHED
        nearest = self.roads.to_nearest_dot(board.video_ram, board.pacman.address) if left else 0
        # The last dot of a run must outweigh the walk to the next, or the beam hovers beside it.
        return 120 * left + 100 * (self.count + future.pieces) + 3 * nearest

    def progress(self, future: Future) -> int:
        return future.board.dots_eaten


class Hunt(Goal):
    """Eat every ghost before the fright ends. `best` is the future that ate the most."""

    def __init__(self, roads: Roads, start: Future) -> None:
        self.roads = roads
        self.spared = _energizer_cells(start.board)
        self.best = start
        self.most = 0

    def judge(self, future: Future) -> int:
        board = future.board
        ram = board.video_ram
        for cell in self.spared:
            if ram[cell] != ENERGIZER:
                return HOPELESS
        if _left_no_dot(board, len(self.spared)):
            return HOPELESS
        steps = self.roads.to(board.pacman.address)
        ghosts, fright = board.ghosts, board.fright
        left = nearest = total = 0
        for ghost in ghosts:
            if ghost.blue and not ghost.eyes:
                distance = steps[whereabouts(ghost)] + (0 if ghost.place is OUT else _IN_THE_HOUSE)
                nearest = min(nearest, distance) if left else distance
                total += distance
                left += 1
        if fright.ghosts_eaten > self.most:
            self.best, self.most = future.branch(), fright.ghosts_eaten
        if fright.ghosts_eaten == len(ghosts):
            return REACHED
        # Pac-Man and a blue ghost close by at most a pixel in a half-step.
        if not left or 8 * (nearest - 3) > fright.half_steps_left:
            return HOPELESS
        return 60 * left + 16 * total + 8 * nearest

    def progress(self, future: Future) -> int:
        return future.clock // 2 * 5 + future.board.fright.ghosts_eaten


def _left_no_dot(board: Board, energizers_left: int) -> bool:
    """Whether the last energizer would end the level, and its fright with it."""
    return board.dots_left <= energizers_left


class Style:
    """The weights of a herd's cost, each for a distance in tiles."""

    def __init__(self, near: int, straggler: int, flock: int, lure: int, dots: int) -> None:
        self.near = near
        """From each ghost to the energizer."""
        self.straggler = straggler
        """From the furthest ghost to the energizer."""
        self.flock = flock
        """Between each pair of ghosts."""
        self.lure = lure
        """From Pac-Man to the energizer."""
        self.dots = dots
        """For each dot eaten on the way."""


class Herd(Goal):
    """Bring the ghosts together at an energizer, eat it, and eat them all.

    Futures that eat an energizer leave the beam. The most promising are hunted to the end.
    """

    def __init__(self, search: Search, start: Future, style: Style) -> None:
        self.search = search
        self.style = style
        self.cells = _energizer_cells(start.board)
        self.tables = [search.roads.to(cell) for cell in self.cells]
        fright = 2 * start.board.fright.length
        # No hunt is tried with a ghost much further off than Pac-Man could run in the time.
        self.reach = min(4 + fright // 24, _FURTHEST_GHOST)
        self.hunts = max(1, _HUNTING_A_LAYER // max(fright, 120))
        self.energized: list[Future] = []
        self.best: Future | None = None
        """The hunt that ate the most, if none eats them all."""
        self.most = -1

    def judge(self, future: Future) -> int:
        board, style = future.board, self.style
        ram, cell, ghosts = board.video_ram, board.pacman.address, board.ghosts
        places = [whereabouts(ghost) for ghost in ghosts]
        delays = [_IN_THE_HOUSE if ghost.place is not OUT or ghost.eyes else 0 for ghost in ghosts]
        cost = 100 * FAR * FAR
        for index, steps in enumerate(self.tables):
            total = furthest = 0
            for seat, place in enumerate(places):
                distance = steps[place] + delays[seat]
                total += distance
                furthest = max(furthest, distance)
            if ram[self.cells[index]] != ENERGIZER:
                if (furthest <= self.reach or self.most < 0) and not cleared(board):
                    future.cost = total + furthest
                    self.energized.append(future)
                return HOPELESS
            lure = style.lure * steps[cell]
            cost = min(cost, style.near * total + style.straggler * furthest + lure)
        if _left_no_dot(board, len(self.cells)):
            return HOPELESS
        if style.flock:
            cost += style.flock * self._spread(ghosts, places)
        return cost + style.dots * board.dots_eaten

    def _spread(self, ghosts: tuple[GhostView, ...], places: list[int]) -> int:
        total = 0
        for seat in range(1, len(ghosts)):
            steps, heading = self.search.roads.to(places[seat]), ghosts[seat].heading
            for earlier in range(seat):
                total += steps[places[earlier]]
                if ghosts[earlier].heading is not heading:
                    total += 1
        return total

    def progress(self, future: Future) -> int:
        return future.clock // 24

    def after_layer(self) -> Future | None:
        energized, self.energized = self.energized, []
        energized.sort(key=lambda future: future.cost)
        for start in energized[: self.hunts]:
            hunt = Hunt(self.search.roads, start)
            fright = start.board.fright.half_steps_left
            found = beam(self.search, start, hunt, _HUNT_WIDTH, fright)
            if found is not None:
                return found
            if hunt.most > self.most:
                self.best, self.most = hunt.best, hunt.most
        return None
