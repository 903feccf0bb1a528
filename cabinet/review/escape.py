"""The search for the last escape: the latest frame from which any steering gets away.

It works back from the death, and tries each frame by a depth-first search. A board that was a dead
end from one frame is a dead end from every other, so all of them share one set of boards seen.

Three such sweeps run, each finer than the one before, and each tries only frames later than the
best so far. The last misses nothing, but can be cut short by the budget. That counts work and not
time, so a replay has the same review on every machine.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Final, NamedTuple

from cabinet.board import Board, Direction, GhostView, Place, Switch
from cabinet.mazes.graph import DIRECTIONS, WALL, MazeGraph
from cabinet.mazes.stepping import SWITCHES, SearchNode, choices, state_hash
from cabinet.review.history import History

_BUDGET: Final = 30_000
"""For one death, in frames simulated."""
_NODE_COST: Final = 4
"""Copying a board and choosing its moves costs about as much as this many frames."""
_WARY_TILES: Final = 4
"""A ghost further off than this is no reason to turn back."""
_FRIGHT_ENDING: Final = 30
"""With fewer frames of fright left, a blue ghost is one to keep away from."""
_AT_REST: Final = Switch.NONE.value
_STRAIGHT: Final = ((Direction.RIGHT, Direction.LEFT), (Direction.DOWN, Direction.UP))
"""The exits of a tile in a plain corridor."""


class Escape(NamedTuple):
    frame: int
    inputs: bytes
    """The switches of each frame from then until the deadline."""


def _towards_safety(board: Board, graph: MazeGraph, ways: Sequence[Direction]) -> list[Direction]:
    """These directions, with the most promising last."""
    pacman, is_ending = board.pacman, board.fright.frames_left < _FRIGHT_ENDING
    here, back = pacman.address, pacman.heading.opposite
    tables = [graph.steps_to(g.address) for g in board.ghosts if _is_threat(g, is_ending)]

    def promise(direction: Direction) -> tuple[int, bool, bool, int]:
        way = DIRECTIONS.index(direction)
        is_open = graph.links[here][way] != WALL
        there = graph.links[here][way] if is_open else here
        room = min([steps[there] for steps in tables], default=_WARY_TILES)
        return min(room, _WARY_TILES), direction is not back, is_open, room

    return sorted(ways, key=promise)


def _is_threat(ghost: GhostView, is_fright_ending: bool) -> bool:
    return ghost.place is Place.OUT and not ghost.eyes and (is_fright_ending or not ghost.blue)


def _plain_switches(board: Board, graph: MazeGraph) -> list[int]:
    ways = _towards_safety(board, graph, choices(board, graph))
    return [SWITCHES[DIRECTIONS.index(way)] for way in ways]


def _all_switches(board: Board, graph: MazeGraph) -> list[int]:
    """Every position of the stick that can make a difference in the next frame.

    A push against a wall is the same as going straight on, but for two cases. Pac-Man may enter a
    tile halfway through the frame, and find that way open. And a push that is let go just before a
    wall jumps Pac-Man two pixels.
    """
    pacman, plain = board.pacman, _plain_switches(board, graph)
    way = DIRECTIONS.index(pacman.heading)
    ahead = graph.links[pacman.address][way]
    if ahead != WALL and pacman.facing is pacman.heading:
        across, down = pacman.heading.delta
        stays = ((pacman.x + 2 * across) >> 3, (pacman.y + 2 * down) >> 3) == pacman.tile
        if stays or graph.exits_at[ahead] in _STRAIGHT:
            return plain
    return [switch for switch in (_AT_REST, *SWITCHES) if switch not in plain] + plain


def _step_to_next_tile(node: SearchNode, switch: int) -> bool:
    return node.step(DIRECTIONS[SWITCHES.index(switch)])


def _tiles_key(board: Board) -> Hashable:
    return board.frame >> 2, state_hash(board, board.energized)


def _pixel_key(board: Board) -> Hashable:
    pacman = board.pacman
    ghosts = [(ghost.x, ghost.y, DIRECTIONS.index(ghost.next_heading)) for ghost in board.ghosts]
    return board.frame, pacman.x, pacman.y, board.energized, *ghosts


def _whole_key(board: Board) -> Hashable:
    """A hash, since thousands of whole keys would stall a frame in the garbage collector.

    Python hashes -1 and -2 alike, and Pac-Man is at both in the tunnel.
    """
    return hash(board.play_key()), board.pacman.x


class _Sweep(NamedTuple):
    switches: Callable[[Board, MazeGraph], list[int]]
    move: Callable[[SearchNode, int], bool]
    key: Callable[[Board], Hashable]
    """Of two boards with the same key, only the first is searched."""
    share: float
    """Of the budget that is left."""


_SWEEPS: Final = (
    _Sweep(_plain_switches, _step_to_next_tile, _tiles_key, 0.5),
    _Sweep(_plain_switches, SearchNode.hold, _pixel_key, 0.7),
    _Sweep(_all_switches, SearchNode.hold, _whole_key, 1.0),
)


def find_last_escape(history: History, best: Escape | None) -> Escape | None:
    """`best` is an escape that is known already, such as the mistake's way out."""
    spent = 0
    for sweep in _SWEEPS:
        search = _Search(sweep, history.deadline, int((_BUDGET - spent) * sweep.share))
        later = range(history.last - 1, history.first - 1 if best is None else best.frame, -1)
        best = search.first_escape(history, later) or best
        spent += search.spent
    return best


def _has_got_away(board: Board, deadline: int) -> bool:
    """Whether Pac-Man has cleared the level, or was alive at the deadline."""
    if board.dying:
        return board.frame > deadline
    return board.frame >= deadline or not board.dots_left


class _Search:
    def __init__(self, sweep: _Sweep, deadline: int, budget: int) -> None:
        self._budget = budget
        self.spent = 0
        self._deadline = deadline
        self._sweep = sweep
        self._seen: set[Hashable] = set()

    def first_escape(self, history: History, frames: range) -> Escape | None:
        for frame in frames:
            if (node := self._survive(history.node(frame))) is not None:
                return Escape(frame, history.up_to_deadline(frame, node.all_inputs()))
            if self.spent > self._budget:
                break
        return None

    def _survive(self, root: SearchNode) -> SearchNode | None:
        """A node at which Pac-Man has got away, if one is found within the budget."""
        sweep = self._sweep
        stack: list[tuple[SearchNode, list[int]]] = []
        node = root
        while not _has_got_away(node.board, self._deadline):
            self.spent += len(node.inputs) + _NODE_COST
            if not node.board.dying and (key := sweep.key(node.board)) not in self._seen:
                self._seen.add(key)
                stack.append((node, sweep.switches(node.board, node.graph)))
            if not stack or self.spent > self._budget:
                return None
            parent, untried = stack[-1]
            switch = untried.pop()
            if untried:
                node = parent.branch()
            else:  # The last move needs no copy.
                node = SearchNode(stack.pop()[0].board, parent.graph, parent)
            sweep.move(node, switch)
        return node
