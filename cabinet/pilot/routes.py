"""A route: one corridor's worth of play on a copy of the board, and what it is worth."""

from typing import Final

from cabinet.board import Board, Direction, Place
from cabinet.mazes.graph import FAR, FRUIT_ADDRESS, WALL
from cabinet.mazes.stepping import SearchNode, cleared, onward
from cabinet.pilot.rng import Rng

_OUT: Final = Place.OUT
_MOST_TILES: Final = 4
"""A longer corridor is taken in parts, so that Pac-Man can turn back in it."""

# Costs. A dot must outweigh cutting a run of dots in two, or Pac-Man might never start on one. The
# last of a run must outweigh the walk to the next, or Pac-Man would hover beside it for ever.
_DOT: Final = 300
_RUN_OF_DOTS: Final = 240
_TILE_TO_A_DOT: Final = 8
_FRAME: Final = 1
_NOISE: Final = 120
"""The most that chance adds to the worth of a route with dots, so that seeds differ."""
_PULL: Final = 2000
"""How much a fruit or a blue ghost draws Pac-Man from close by."""
_TILE_TO_A_PRIZE: Final = 100
_PRIZE: Final = 2400
"""An eaten ghost or fruit, beside its points. It outweighs the pull, so Pac-Man does not hover."""


class Route:
    """It holds its board only until the search has gone on from it, or given it up."""

    __slots__ = ("addresses", "alive", "bonus", "clock", "cost", "end", "inputs", "parent")

    def __init__(self, end: SearchNode, parent: "Route | None" = None) -> None:
        self.end: SearchNode | None = end
        self.parent = parent
        self.clock = end.clock
        self.inputs = bytes(end.inputs)
        self.alive = not end.board.dying
        self.addresses: tuple[int, ...] = ()
        """Where it leads, tile by tile."""
        self.bonus: int = 0 if parent is None else parent.bonus
        """The worth of ghosts, fruit and noise, on this route and those before it."""
        self.cost = 0

    def node(self) -> SearchNode:
        assert self.end is not None
        return self.end

    def take_node(self) -> SearchNode:
        node, self.end = self.node(), None
        return node

    def then(self, direction: Direction, rng: Rng) -> "Route":
        """Go on in a direction to the next junction or energizer. Into a wall, stand a moment."""
        start = self.node()
        node = start.branch()
        node.parent = None
        board = node.board
        addresses = _follow_corridor(node, direction)
        route = Route(node, self)
        route.addresses = addresses
        dots = board.dots_eaten - start.board.dots_eaten
        prize = board.points - start.board.points - 10 * dots
        if prize >= 100:
            route.bonus += _PRIZE + prize
        if dots:
            route.bonus += rng.below(_NOISE)
        route.cost = _cost(node) - route.bonus + rng.below(_TILE_TO_A_DOT)
        return route


def _follow_corridor(node: SearchNode, direction: Direction) -> tuple[int, ...]:
    board, graph = node.board, node.graph
    address = board.pacman.address
    addresses: list[int] = []
    for _ in range(_MOST_TILES):
        standing, fright = graph.links[address][direction._value_] == WALL, _fright(board)
        alive = node.step(direction)
        address = board.pacman.address
        addresses.append(address)
        ways = onward(board, graph)
        if not alive or standing or len(ways) > 1 or _fright(board) > fright or cleared(board):
            break
        direction = ways[0]
    return tuple(addresses)


def _fright(board: Board) -> int:
    return board.fright.half_steps_left if board.energized else 0


def _cost(node: SearchNode) -> int:
    board, graph = node.board, node.graph
    address = board.pacman.address
    cost = _FRAME * node.clock + _RUN_OF_DOTS * node.dot_runs - _DOT * board.dots_eaten
    to_dot = graph.steps_to_nearest_dot(board.video_ram, address)
    if to_dot != FAR:
        cost += _TILE_TO_A_DOT * to_dot
    if board.fruit:
        cost -= max(0, _PULL - _TILE_TO_A_PRIZE * graph.steps_to(FRUIT_ADDRESS)[address])
    if board.energized:
        steps = graph.around(address)[1]
        nearest = FAR
        for ghost in board.ghosts:
            if ghost.blue and not ghost.eyes and ghost.place is _OUT:
                nearest = min(nearest, steps[ghost.address])
        if 16 * nearest < _fright(board):
            cost -= max(0, _PULL - _TILE_TO_A_PRIZE * nearest)
    return cost
