"""The solver's searches: herding the ghosts to an energizer, hunting them, and sweeping up."""

from collections.abc import Hashable
from typing import Final, NamedTuple

from cabinet.board import DOT, ENERGIZER, Board, GhostView, address_of
from cabinet.mazes.graph import DOOR_ADDRESS, FAR, FRUIT_ADDRESS, ON_SCREEN
from cabinet.mazes.stepping import SearchNode, choices, cleared, state_hash
from cabinet.pilot.beam import DROP, IN_THE_HOUSE, KEEP, OUT, Beam, tiles_to
from cabinet.pilot.rng import Rng

# What `StepSearch.judge` may say, besides a cost of zero or more.
HOPELESS: Final = -1
REACHED: Final = -2

_LAYER_FRAMES: Final = 6
_FRAMES_PER_TILE: Final = 7
_FRUIT_MARGIN: Final = 240
_FRUIT_COST_PER_FRAME: Final = 16
_NOISE: Final = 8
_HUNTING_PER_LAYER: Final = 720
"""The half-steps of fright to hunt through after each layer: one long hunt, or six short."""
_HUNT_WIDTH: Final = 24
_FURTHEST_GHOST: Final = 16


class StepSearch(Beam[SearchNode]):
    """A search over Pac-Man's steps of one tile, in layers by their clocks, until a goal is met."""

    def __init__(self, start: SearchNode, width: int, rng: Rng) -> None:
        super().__init__(width)
        self.start = start
        self.rng = rng
        self.wants_fruit = True
        self.found: SearchNode | None = None
        self.best = start
        """The node that came nearest to the goal."""
        self.energizers = [address_of(col, row) for col, row in start.board.energizers]
        self._last_layer = 0
        self._seen: set[int] = set()

    def judge(self, node: SearchNode) -> int:
        """A cost, which is lower for a more promising node; or HOPELESS, or REACHED."""
        raise NotImplementedError

    def progress(self, node: SearchNode) -> int:
        """A number that tells apart two nodes in which everyone is on the same tiles."""
        raise NotImplementedError

    def search(self, frames: int) -> SearchNode | None:
        """A node that reaches the goal within `frames` frames, if one is found."""
        self._last_layer = self.layer_of(self.start) + frames // _LAYER_FRAMES
        self._seen = set()
        self.run([self.start.branch()])
        return self.found

    def layer_of(self, node: SearchNode) -> int:
        return node.clock // _LAYER_FRAMES

    def cost(self, node: SearchNode) -> int:
        return node.cost

    def quotas(self, node: SearchNode) -> list[tuple[Hashable, int]]:
        return [(node.board.pacman.address, 2 + self.width // 24)]

    def examine(self, node: SearchNode) -> int:
        key = state_hash(node.board, self.progress(node))
        if key in self._seen or self.layer_of(node) > self._last_layer:
            return DROP
        self._seen.add(key)
        return KEEP

    def children(self, node: SearchNode) -> list[SearchNode]:
        board, children = node.board, list[SearchNode]()
        fruit_frames = board.level_fruit.frames_left
        deadline = -1 if fruit_frames is None else board.frame + fruit_frames
        ways = choices(board, node.graph)
        for way in ways:
            if self.found is not None:
                break
            # The last child takes over its parent's board, which saves a copy.
            child = SearchNode(board, node.graph, node) if way is ways[-1] else node.branch()
            if not child.step(way):
                continue
            fruit_cost = _fruit_cost(child, deadline) if self.wants_fruit else 0
            verdict = HOPELESS if fruit_cost == HOPELESS else self.judge(child)
            if verdict == REACHED:
                self.found = child
            elif verdict != HOPELESS:
                child.cost = verdict + fruit_cost + self.rng.below(_NOISE)
                children.append(child)
        node.board = self.start.board  # Only the inputs are needed now, so free the board.
        return children

    def end_layer(self, number: int) -> bool:
        return self.found is not None or number >= self._last_layer

    def only_energizers_left(self, board: Board) -> bool:
        """Whether the last energizer would end the level, and its fright with it."""
        return board.dots_left <= len(self.energizers)


def _fruit_cost(node: SearchNode, deadline: int) -> int:
    """A cost that grows as the fruit's time runs out, or HOPELESS once a fruit is lost."""
    board = node.board
    fruit = board.level_fruit
    if 0 <= deadline < board.frame or (fruit.due_at and board.dots_eaten > fruit.due_at[0]):
        return HOPELESS
    if fruit.frames_left is None:
        return 0
    tiles = node.graph.steps_to(FRUIT_ADDRESS)[board.pacman.address]
    spare = fruit.frames_left - tiles * _FRAMES_PER_TILE * 100 // node.speed
    if spare < 0 or cleared(board):
        return HOPELESS
    return _FRUIT_COST_PER_FRAME * max(0, _FRUIT_MARGIN - spare)


class Sweep(StepSearch):
    """Eat every dot in reach, leaving few stray runs of them behind."""

    def __init__(self, start: SearchNode, width: int, rng: Rng) -> None:
        super().__init__(start, width, rng)
        board = start.board
        ram, addresses = board.video_ram, start.graph.around(board.pacman.address)[0]
        dots = [at for at in addresses if ON_SCREEN[at] and ram[at] in (DOT, ENERGIZER)]
        self.fewest_left = min(len(dots), board.dots_left)
        self._all_eaten = board.dots_eaten + self.fewest_left

    def judge(self, node: SearchNode) -> int:
        board = node.board
        left = self._all_eaten - board.dots_eaten
        if left < self.fewest_left:
            self.best, self.fewest_left = node.branch(), left
        if left <= 0 and board.fruit is None:
            return REACHED
        address = board.pacman.address
        nearest = node.graph.steps_to_nearest_dot(board.video_ram, address) if left else 0
        # The last dot of a run must outweigh the walk to the next, or the beam hovers beside it.
        return 120 * left + 100 * (self._all_eaten + node.dot_runs) + 3 * nearest

    def progress(self, node: SearchNode) -> int:
        return node.board.dots_eaten


class Hunt(StepSearch):
    """Eat every ghost before the fright ends, and no other energizer."""

    most_eaten = 0

    def judge(self, node: SearchNode) -> int:
        board = node.board
        ram = board.video_ram
        if any(ram[at] != ENERGIZER for at in self.energizers) or self.only_energizers_left(board):
            return HOPELESS
        ghosts, fright = board.ghosts, board.fright
        if fright.ghosts_eaten > self.most_eaten:
            self.best, self.most_eaten = node.branch(), fright.ghosts_eaten
        if fright.ghosts_eaten == len(ghosts):
            return REACHED
        steps = node.graph.steps_to(board.pacman.address)
        tiles = [tiles_to(ghost, steps) for ghost in ghosts if ghost.blue and not ghost.eyes]
        # Pac-Man and a blue ghost close by at most a pixel in a half-step.
        if not tiles or 8 * (min(tiles) - 3) > fright.half_steps_left:
            return HOPELESS
        return 60 * len(tiles) + 16 * sum(tiles) + 8 * min(tiles)

    def progress(self, node: SearchNode) -> int:
        return node.clock // 2 * 5 + node.board.fright.ghosts_eaten


class HerdWeights(NamedTuple):
    """What a herd's cost counts for each tile of a distance."""

    near: int
    """From each ghost to the energizer."""
    straggler: int
    """From the furthest ghost to the energizer."""
    flock: int
    """Between each pair of ghosts."""
    lure: int
    """From Pac-Man to the energizer."""
    dots: int
    """For each dot eaten on the way."""


class Herd(StepSearch):
    """Bring the ghosts together at an energizer, eat it, and eat them all.

    Nodes that eat an energizer leave the beam. The most promising are hunted to the end.
    """

    def __init__(self, start: SearchNode, width: int, rng: Rng, weights: HerdWeights) -> None:
        super().__init__(start, width, rng)
        self.most_eaten = -1
        self._weights = weights
        half_steps = 2 * start.board.fright.length
        # No hunt is tried with a ghost much further off than Pac-Man could run in the time.
        self._reach = min(4 + half_steps // 24, _FURTHEST_GHOST)
        self._hunts = max(1, _HUNTING_PER_LAYER // max(half_steps, 120))
        self._energized: list[SearchNode] = []

    def judge(self, node: SearchNode) -> int:
        board, weights = node.board, self._weights
        ram, pacman, ghosts = board.video_ram, board.pacman.address, board.ghosts
        places = [ghost.address if ghost.place is OUT else DOOR_ADDRESS for ghost in ghosts]
        delays = [IN_THE_HOUSE if ghost.place is not OUT or ghost.eyes else 0 for ghost in ghosts]
        cost = 100 * FAR * FAR
        for energizer in self.energizers:
            steps = node.graph.steps_to(energizer)
            total = furthest = 0
            for index, place in enumerate(places):
                distance = steps[place] + delays[index]
                total += distance
                furthest = max(furthest, distance)
            if ram[energizer] != ENERGIZER:
                if (furthest <= self._reach or self.most_eaten < 0) and not cleared(board):
                    node.cost = total + furthest
                    self._energized.append(node)
                return HOPELESS
            lure = weights.lure * steps[pacman]
            cost = min(cost, weights.near * total + weights.straggler * furthest + lure)
        if self.only_energizers_left(board):
            return HOPELESS
        if weights.flock:
            cost += weights.flock * self._spread(ghosts, places)
        return cost + weights.dots * board.dots_eaten

    def _spread(self, ghosts: tuple[GhostView, ...], places: list[int]) -> int:
        total = 0
        for index in range(1, len(ghosts)):
            steps, heading = self.start.graph.steps_to(places[index]), ghosts[index].heading
            for earlier in range(index):
                total += steps[places[earlier]] + int(ghosts[earlier].heading is not heading)
        return total

    def progress(self, node: SearchNode) -> int:
        return node.clock // 24

    def end_layer(self, number: int) -> bool:
        energized, self._energized = self._energized, []
        for start in sorted(energized, key=self.cost)[: self._hunts]:
            hunt = Hunt(start, _HUNT_WIDTH, self.rng)
            self.found = hunt.search(start.board.fright.half_steps_left)
            if self.found is not None:
                break
            if hunt.most_eaten > self.most_eaten:
                self.best, self.most_eaten = hunt.best, hunt.most_eaten
        return super().end_layer(number)
