"""The pilot that looks ahead.

The board has no randomness, so a line played out on a copy is what will happen. One beam search
runs ahead of the game for as long as Pac-Man lives, a little in each frame. Routes that it passes
over are kept, so that when every line dies it can back up and try them.
"""

from typing import Final

from cabinet.board import Board, Phase, Switch, Tile
from cabinet.mazes.graph import graph_of, visible_tiles
from cabinet.mazes.stepping import SearchNode, state_hash
from cabinet.pilot.rng import Rng
from cabinet.pilot.tree import Tree

BUDGET: Final = 120
"""The frames that `search` may simulate for each real one."""
WEB_BUDGET: Final = 40

_HEAD_START: Final = 2 * BUDGET
_HEAD_START_BUDGETS: Final = 4
"""A first move has nothing prepared, so it gets this many budgets, up to `_HEAD_START` frames."""
_MOST_ROUTES: Final = 12
"""In a call, at `BUDGET` or less. A route costs a copy and a ranking, however few its frames."""
_SWITCHES: Final = tuple([Switch(held) for held in range(16)])


def _agree(one: Board, other: Board) -> bool:
    """Looser than `==`, so that a coin, or a push against a wall, does not cost the whole plan."""
    return (
        one.frame == other.frame
        and one.pacman == other.pacman
        and one.fright == other.fright
        and state_hash(one, one.level) == state_hash(other, other.level)
        and one.video_ram == other.video_ram
        and one.settings == other.settings
    )


class SearchPilot:
    def __init__(self, seed: int, budget: int) -> None:
        self._rng = Rng(seed)
        self._budget = budget
        self._credit = 0
        """Frames that it may still simulate. What it overspends comes out of the next frame."""
        self._tree: Tree | None = None
        self._spent: list[SearchNode] = []
        self._expected: Board | None = None
        """The board that it will be shown next, if its switches are obeyed."""
        self._inputs: list[int] = []
        """The rest of the route that Pac-Man is on, the last first."""
        self.simulated = 0
        """How many frames it has simulated in all."""

    @property
    def plan(self) -> tuple[Tile, ...]:
        tree, board = self._tree, self._expected
        if tree is None or board is None:
            return ()
        addresses, here = list(tree.root.addresses), board.pacman.address
        if here in addresses:
            del addresses[: addresses.index(here) + 1]
        for route in reversed(tree.line()):
            for address in route.addresses:
                if address != (addresses[-1] if addresses else here):
                    addresses.append(address)
        return visible_tiles(addresses)

    def __call__(self, board: Board, /) -> Switch:
        if not board.steerable:
            self._stop()
            if board.phase is Phase.GET_READY:
                graph_of(board)  # It is cached, which shortens the life's first frame.
            return Switch.NONE
        self._credit = min(self._credit, 0) + self._budget
        tree, expected = self._tree, self._expected
        if tree is None or expected is None or not _agree(board, expected):
            tree, expected = self._start(board)
            self._credit = max(self._budget, min(_HEAD_START_BUDGETS * self._budget, _HEAD_START))
        self._search(tree)
        if not self._inputs:
            if tree.best is tree.root:
                # Nothing that it kept leads on from here.
                tree, expected = self._start(board)
                self._search(tree)
            tree.commit()
            self._inputs = list(tree.root.inputs[::-1])
        switches = self._inputs.pop()
        expected.step(switches)
        self._credit -= 1
        self.simulated += 1
        return _SWITCHES[switches]

    def _stop(self) -> None:
        if self._tree is not None:
            self._tree.close()
        self._tree = self._expected = None
        self._inputs = []

    def _start(self, board: Board) -> tuple[Tree, Board]:
        self._stop()
        self._tree = tree = Tree(board, self._rng, self._budget, self._spent)
        self._expected = expected = board.copy()
        return tree, expected

    def _search(self, tree: Tree) -> None:
        """Spend the frame's credit, and more if there would otherwise be no move to make."""
        routes = _MOST_ROUTES * max(self._budget, BUDGET) // BUDGET
        while (self._credit > 0 and routes > 0) or (not self._inputs and tree.best is tree.root):
            frames = tree.grow()
            if not frames:
                return
            routes -= 1
            self._credit -= frames
            self.simulated += frames
