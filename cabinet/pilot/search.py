"""The pilot that looks ahead.

The board has no randomness, so a line played out on a copy is what will happen. One beam search
runs ahead of the game for as long as he lives, a little in each frame. Routes that it passes over
are kept, so that when every line dies it can back up and try them.
"""

from typing import Final

from cabinet.board import Board, Switch
from cabinet.pilot.moves import Dice, choices, cleared, situation
from cabinet.pilot.roads import Tile, roads_of, shown
from cabinet.pilot.routes import Route

BUDGET: Final = 120
"""The frames that `search` may simulate for each real one."""
WEB_BUDGET: Final = 40

_HORIZON: Final = 300
"""How many frames ahead of the game the search may get."""
_LAYER_FRAMES: Final = 16
_SAME_TILE: Final = 2
"""How many routes of one layer may end on the same tile."""
_HEAD_START: Final = 3
"""How many frames' budget is spent before the first move, which nothing has prepared."""
_SWITCHES: Final = tuple([Switch(held) for held in range(16)])


def _by_cost(route: Route) -> int:
    return route.cost


class _Tree:
    """The routes that lead on from `root`, up to which he is committed."""

    def __init__(self, board: Board, dice: Dice, budget: int) -> None:
        self.roads = roads_of(board)
        self.dice = dice
        self.budget = budget
        self.root = Route(board.copy())
        self.best = self.root
        """The end of the line that he would follow now."""
        self.layers: dict[int, list[Route]] = {}
        """Routes that have not been gone on from, by their clocks."""
        self.layer = 0
        self.batch = [self.root]
        """Those chosen from the present layer, the best last."""
        self.last_hope: Route | None = None
        """Of the lines that die, the longest."""
        self.settled = False
        """Whether `best` clears the level, or every line dies."""

    def grow(self) -> int:
        """Go on from one route. Gives the frames simulated, or 0 if there is no call for more."""
        if not self.batch:
            if self.settled or self.best.clock - self.root.clock >= _HORIZON:
                return 0
            self._choose_batch()
            if self.settled:
                return 0
        parent = self.batch.pop()
        frames = 0
        for way in choices(parent.board, self.roads):
            route = parent.then(self.roads, way, self.dice)
            frames += len(route.inputs)
            if route.alive:
                layer = max(self.layer + 1, route.clock // _LAYER_FRAMES)
                self.layers.setdefault(layer, []).append(route)
            elif self.last_hope is None or route.clock > self.last_hope.clock:
                self.last_hope = route
        return frames

    def _choose_batch(self) -> None:
        """Take the best of the next layer, or back up to the latest one that has routes left.

        The beam is narrow until it has a safe lead, and then as wide as the budget can keep up.
        """
        if not self.layers:
            self.best = self.last_hope or self.root
            self.settled = True
            return
        later = [layer for layer in self.layers if layer > self.layer]
        self.layer = min(later) if later else max(self.layers)
        routes = self.layers.pop(self.layer)
        routes.sort(key=_by_cost)
        self.best = routes[0]
        lead = self.best.clock - self.root.clock
        width = 1 + self.budget * lead * lead // (3 * _HORIZON * _HORIZON)
        seen: set[int] = set()
        ends: list[int] = []
        for route in routes:
            board = route.board
            cell = board.pacman.address
            if len(self.batch) == width or ends.count(cell) == _SAME_TILE:
                self.layers.setdefault(self.layer, []).append(route)
            elif cleared(board):
                self.best, self.batch, self.settled = route, [], True
                return
            else:
                key = situation(board, board.dots_eaten)
                if key not in seen:
                    seen.add(key)
                    ends.append(cell)
                    self.batch.insert(0, route)

    def line(self) -> list[Route]:
        """The routes from the root to the best, the last first."""
        routes: list[Route] = []
        route = self.best
        while route.before is not None:
            routes.append(route)
            route = route.before
        return routes

    def commit(self) -> None:
        """Make the best line's first route the root, and drop all that do not lead on from it."""
        self.root = root = self.line()[-1]
        root.before = None
        self.batch = [route for route in self.batch if _follows(route, root)]
        for layer in list(self.layers):
            self.layers[layer] = [route for route in self.layers[layer] if _follows(route, root)]
            if not self.layers[layer]:
                del self.layers[layer]
        if self.last_hope is not None and not _follows(self.last_hope, root):
            self.last_hope = None


def _follows(route: Route, root: Route) -> bool:
    while route.before is not None:
        route = route.before
    return route is root


class SearchPilot:
    def __init__(self, seed: int, budget: int) -> None:
        self._dice = Dice(seed)
        self._budget = budget
        self._credit = 0
        """Frames that it may still simulate. What it overspends comes out of the next frame."""
        self._tree: _Tree | None = None
        self._expected: Board | None = None
        """The board that it will be shown next, if its switches are obeyed."""
        self._inputs: list[int] = []
        """The rest of the route that he is on, the last first."""
        self.simulated = 0
        """How many frames it has simulated in all."""

    @property
    def plan(self) -> tuple[Tile, ...]:
        tree, board = self._tree, self._expected
        if tree is None or board is None:
            return ()
        cells = tree.root.cells
        here = board.pacman.address
        cells = cells[cells.index(here) + 1 :] if here in cells else cells.copy()
        for route in reversed(tree.line()):
            for cell in route.cells:
                if cell != (cells[-1] if cells else here):
                    cells.append(cell)
        return shown(cells)

    def __call__(self, board: Board, /) -> Switch:
        if not board.steerable:
            self._tree = self._expected = None
            return Switch.NONE
        self._credit = min(self._credit, 0) + self._budget
        tree, expected = self._tree, self._expected
        if tree is None or expected is None or board.play_key() != expected.play_key():
            tree, expected = self._start(board)
        self._search(tree)
        if not self._inputs:
            if tree.best is tree.root:
                # Nothing that it kept leads on from here.
                tree, expected = self._start(board)
                self._search(tree)
            tree.commit()
            self._inputs = tree.root.inputs[::-1]
        switches = self._inputs.pop()
        expected.step(switches)
        self._spend(1)
        return _SWITCHES[switches]

    def _start(self, board: Board) -> tuple[_Tree, Board]:
        self._tree = tree = _Tree(board, self._dice, self._budget)
        self._expected = expected = board.copy()
        self._inputs = []
        self._credit = _HEAD_START * self._budget
        return tree, expected

    def _search(self, tree: _Tree) -> None:
        """Spend the frame's credit, and more if he would otherwise have no move to make."""
        while self._credit > 0 or (not self._inputs and tree.best is tree.root):
            frames = tree.grow()
            if not frames:
                return
            self._spend(frames)

    def _spend(self, frames: int) -> None:
        self._credit -= frames
        self.simulated += frames
