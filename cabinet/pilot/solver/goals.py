"""The stages of a level: herding the ghosts to an energizer, hunting them, and sweeping up."""

from typing import Final

from cabinet.board import DOT, ENERGIZER, Board, GhostView, Place, address_of
from cabinet.mazes.graph import DOOR_ADDRESS, FAR, ON_SCREEN, MazeGraph
from cabinet.mazes.stepping import SearchNode, cleared
from cabinet.pilot.solver.beam import HOPELESS, REACHED, Goal, Search, beam

_OUT: Final = Place.OUT
_IN_THE_HOUSE: Final = 8
"""How many tiles further off than the door a ghost counts, in the house or on its way there."""
_HUNTING_PER_LAYER: Final = 720
"""The half-steps of fright to hunt through after each layer: one long hunt, or six short."""
_HUNT_WIDTH: Final = 24
_FURTHEST_GHOST: Final = 16


def _address_or_door(ghost: GhostView) -> int:
    """A ghost in the house counts as at its door."""
    return ghost.address if ghost.place is _OUT else DOOR_ADDRESS


def _energizer_addresses(board: Board) -> list[int]:
    return [address_of(col, row) for col, row in board.energizers]


def in_reach(board: Board, graph: MazeGraph) -> list[int]:
    """The code of each dot and energizer within reach, up to as many as clear the level."""
    ram, addresses = board.video_ram, graph.around(board.pacman.address)[0]
    codes = [ram[address] for address in addresses if ON_SCREEN[address]]
    return [code for code in codes if code == DOT or code == ENERGIZER][: board.dots_left]


class Sweep(Goal):
    """Eat every dot in reach, leaving few stray runs behind. `best` is the node that ate most."""

    def __init__(self, graph: MazeGraph, start: SearchNode) -> None:
        self.graph = graph
        self.least = len(in_reach(start.board, graph))
        self.count = start.board.dots_eaten + self.least
        self.best = start

    def judge(self, node: SearchNode) -> int:
        board = node.board
        left = self.count - board.dots_eaten
        if left < self.least:
            self.best, self.least = node.branch(), left
        if left <= 0 and board.fruit is None:
            return REACHED
        address = board.pacman.address
        nearest = self.graph.steps_to_nearest_dot(board.video_ram, address) if left else 0
        # The last dot of a run must outweigh the walk to the next, or the beam hovers beside it.
        return 120 * left + 100 * (self.count + node.dot_runs) + 3 * nearest

    def progress(self, node: SearchNode) -> int:
        return node.board.dots_eaten


class Hunt(Goal):
    """Eat every ghost before the fright ends. `best` is the node that ate the most."""

    def __init__(self, graph: MazeGraph, start: SearchNode) -> None:
        self.graph = graph
        self.spared = _energizer_addresses(start.board)
        self.best = start
        self.most = 0

    def judge(self, node: SearchNode) -> int:
        board = node.board
        ram = board.video_ram
        for address in self.spared:
            if ram[address] != ENERGIZER:
                return HOPELESS
        if _only_energizers_left(board, len(self.spared)):
            return HOPELESS
        steps = self.graph.steps_to(board.pacman.address)
        ghosts, fright = board.ghosts, board.fright
        left = nearest = total = 0
        for ghost in ghosts:
            if ghost.blue and not ghost.eyes:
                delay = 0 if ghost.place is _OUT else _IN_THE_HOUSE
                distance = steps[_address_or_door(ghost)] + delay
                nearest = min(nearest, distance) if left else distance
                total += distance
                left += 1
        if fright.ghosts_eaten > self.most:
            self.best, self.most = node.branch(), fright.ghosts_eaten
        if fright.ghosts_eaten == len(ghosts):
            return REACHED
        # Pac-Man and a blue ghost close by at most a pixel in a half-step.
        if not left or 8 * (nearest - 3) > fright.half_steps_left:
            return HOPELESS
        return 60 * left + 16 * total + 8 * nearest

    def progress(self, node: SearchNode) -> int:
        return node.clock // 2 * 5 + node.board.fright.ghosts_eaten


def _only_energizers_left(board: Board, energizers_left: int) -> bool:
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

    Nodes that eat an energizer leave the beam. The most promising are hunted to the end.
    """

    def __init__(self, search: Search, start: SearchNode, style: Style) -> None:
        self.search = search
        self.style = style
        self.addresses = _energizer_addresses(start.board)
        self.tables = [search.graph.steps_to(address) for address in self.addresses]
        fright = 2 * start.board.fright.length
        # No hunt is tried with a ghost much further off than Pac-Man could run in the time.
        self.reach = min(4 + fright // 24, _FURTHEST_GHOST)
        self.hunts = max(1, _HUNTING_PER_LAYER // max(fright, 120))
        self.energized: list[SearchNode] = []
        self.best: SearchNode | None = None
        """The hunt that ate the most, if none eats them all."""
        self.most = -1

    def judge(self, node: SearchNode) -> int:
        board, style = node.board, self.style
        ram, address, ghosts = board.video_ram, board.pacman.address, board.ghosts
        places = [_address_or_door(ghost) for ghost in ghosts]
        delays = [_IN_THE_HOUSE if ghost.place is not _OUT or ghost.eyes else 0 for ghost in ghosts]
        cost = 100 * FAR * FAR
        for index, steps in enumerate(self.tables):
            total = furthest = 0
            for ghost_index, place in enumerate(places):
                distance = steps[place] + delays[ghost_index]
                total += distance
                furthest = max(furthest, distance)
            if ram[self.addresses[index]] != ENERGIZER:
                if (furthest <= self.reach or self.most < 0) and not cleared(board):
                    node.cost = total + furthest
                    self.energized.append(node)
                return HOPELESS
            lure = style.lure * steps[address]
            cost = min(cost, style.near * total + style.straggler * furthest + lure)
        if _only_energizers_left(board, len(self.addresses)):
            return HOPELESS
        if style.flock:
            cost += style.flock * self._spread(ghosts, places)
        return cost + style.dots * board.dots_eaten

    def _spread(self, ghosts: tuple[GhostView, ...], places: list[int]) -> int:
        total = 0
        for index in range(1, len(ghosts)):
            steps, heading = self.search.graph.steps_to(places[index]), ghosts[index].heading
            for earlier in range(index):
                total += steps[places[earlier]]
                if ghosts[earlier].heading is not heading:
                    total += 1
        return total

    def progress(self, node: SearchNode) -> int:
        return node.clock // 24

    def after_layer(self) -> SearchNode | None:
        energized, self.energized = self.energized, []
        energized.sort(key=lambda node: node.cost)
        for start in energized[: self.hunts]:
            hunt = Hunt(self.search.graph, start)
            fright = start.board.fright.half_steps_left
            found = beam(self.search, start, hunt, _HUNT_WIDTH, fright)
            if found is not None:
                return found
            if hunt.most > self.most:
                self.best, self.most = hunt.best, hunt.most
        return None
