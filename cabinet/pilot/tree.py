"""The search pilot's beam search, which can stop after any route and go on later."""

from typing import Final

from cabinet.board import Board, Direction
from cabinet.mazes.graph import graph_of
from cabinet.mazes.stepping import SearchNode, choices, cleared, state_hash
from cabinet.pilot.rng import Rng
from cabinet.pilot.routes import Route

_HORIZON: Final = 300
"""How many frames ahead of the game the search may get."""
_LAYER_FRAMES: Final = 16
_SAME_TILE: Final = 2
"""How many routes of one batch may end on the same tile."""
_RESERVE: Final = 8
"""How many routes that were passed over a layer keeps."""


def _by_cost(route: Route) -> int:
    return route.cost


class Tree:
    """The routes that lead on from `root`, up to which Pac-Man is committed.

    Boards that it is done with go to `spent`, and one is freed for each new one. Python's garbage
    collector starts when allocations run ahead of frees, and can take longer than a frame. With a
    steady number of boards it has no cause to start, and no frame has hundreds to free.
    """

    def __init__(self, board: Board, rng: Rng, budget: int, spent: list[SearchNode]) -> None:
        self.graph = graph_of(board)
        self.rng = rng
        self.budget = budget
        self.spent = spent
        self._free_one()
        self.root = Route(SearchNode(board.copy(), self.graph))
        self.best = self.root
        """The end of the line that Pac-Man would follow now."""
        self.layers: dict[int, list[Route]] = {}
        """Routes that have not been expanded, by their clocks."""
        self.layer = 0
        self.batch = [self.root]
        """Those chosen from the present layer, the best last."""
        self.ways: list[Direction] = []
        """The ways still to try from the last of `batch`, once it has been begun."""
        self.longest_loss: Route | None = None
        """Of the lines that die, the longest."""
        self.settled = False
        """Whether `best` clears the level, or every line dies."""

    def grow(self) -> int:
        """Add one route. Returns the frames simulated, or 0 if no more routes are needed."""
        if not self.batch:
            if self.settled or self.best.clock - self.root.clock >= _HORIZON:
                return 0
            self._choose_batch()
            if self.settled:
                return 0
        parent = self.batch[-1]
        if not self.ways:
            self.ways = list(choices(parent.node().board, self.graph)[::-1])
        self._free_one()
        route = parent.then(self.ways.pop(), self.rng)
        if not self.ways:
            self._retire(self.batch.pop())
        if route.alive:
            layer = max(self.layer + 1, route.clock // _LAYER_FRAMES)
            self.layers.setdefault(layer, []).append(route)
        else:
            self._retire(route)
            if self.longest_loss is None or route.clock > self.longest_loss.clock:
                self.longest_loss = route
        return len(route.inputs)

    def _choose_batch(self) -> None:
        """Take the best of the next layer, or back up to the latest one that has routes left.

        The beam is narrow until it has a safe lead, and then as wide as the budget can keep up.
        """
        if not self.layers:
            self.best = self.longest_loss or self.root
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
        passed_over: list[Route] = []
        for route in routes:
            board = route.node().board
            if self.settled or len(ends) == width or ends.count(route.addresses[-1]) == _SAME_TILE:
                passed_over.append(route)
            elif cleared(board):
                self.best, self.settled = route, True
            elif (key := state_hash(board, board.dots_eaten)) in seen:
                self._retire(route)
            else:
                seen.add(key)
                ends.append(route.addresses[-1])
                self.batch.insert(0, route)
        self._reserve(passed_over)
        while self.settled and self.batch:
            self._retire(self.batch.pop())

    def _reserve(self, routes: list[Route]) -> None:
        """Keep an even sample of them: the cheapest alone are alike, and would die alike."""
        for rank, route in enumerate(routes):
            if rank * _RESERVE % len(routes) >= _RESERVE:
                self._retire(route)
            else:
                self.layers.setdefault(self.layer, []).append(route)

    def _free_one(self) -> None:
        if self.spent:
            self.spent.pop()

    def _retire(self, route: Route) -> None:
        self.spent.append(route.take_node())

    def line(self) -> list[Route]:
        """The routes from the root to the best, the last first."""
        routes: list[Route] = []
        route = self.best
        while route.parent is not None:
            routes.append(route)
            route = route.parent
        return routes

    def commit(self) -> None:
        """Make the best line's first route the root, and drop all that do not lead on from it."""
        self.root = self.line()[-1]
        self.root.parent = None
        self._prune(self.root)

    def close(self) -> None:
        self._prune(None)

    def _prune(self, root: Route | None) -> None:
        if self.batch and _origin(self.batch[-1]) is not root:
            self.ways = []
        self.batch = self._leading_from(root, self.batch)
        for layer in list(self.layers):
            self.layers[layer] = self._leading_from(root, self.layers[layer])
            if not self.layers[layer]:
                del self.layers[layer]
        if self.longest_loss is not None and _origin(self.longest_loss) is not root:
            self.longest_loss = None

    def _leading_from(self, root: Route | None, routes: list[Route]) -> list[Route]:
        kept: list[Route] = []
        for route in routes:
            if _origin(route) is root:
                kept.append(route)
            else:
                self._retire(route)
        return kept


def _origin(route: Route) -> Route:
    while route.parent is not None:
        route = route.parent
    return route
