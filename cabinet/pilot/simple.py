"""The two pilots that never look ahead."""

from typing import Final

from cabinet.board import DOT, ENERGIZER, Board, Direction, Place, Switch, Tile
from cabinet.mazes.graph import (
    DIRECTIONS,
    FAR,
    ON_SCREEN,
    WALL,
    MazeGraph,
    Table,
    graph_of,
    visible_tiles,
)
from cabinet.mazes.stepping import SWITCHES, onward
from cabinet.pilot.rng import Rng

_OUT: Final = Place.OUT
_RETHINK_FRAMES: Final = 16
_WARY_TILES: Final = 8
"""A ghost further than this from a tile does not bar it."""
_MARGIN_TILES: Final = 2
_SAFE_FRIGHT: Final = 60
"""With fewer half-steps of fright than this left, a blue ghost counts as a threat."""


class _Steering:
    """Chooses a direction on each new tile, and holds it."""

    def __init__(self, seed: int) -> None:
        self._rng = Rng(seed)
        self._address = WALL
        self._frame = -1
        self._since = 0
        self._switch = Switch.NONE
        self._addresses: list[int] = []

    @property
    def plan(self) -> tuple[Tile, ...]:
        return visible_tiles(self._addresses)

    def __call__(self, board: Board, /) -> Switch:
        if not board.steerable:
            self._addresses = []
            return Switch.NONE
        address, frame = board.pacman.address, board.frame
        if (
            address != self._address
            or frame != self._frame + 1
            or frame >= self._since + _RETHINK_FRAMES
        ):
            direction = self._choose(board, graph_of(board))
            self._switch = Switch(0 if direction is None else SWITCHES[direction._value_])
            self._address, self._since = address, frame
        self._frame = frame
        return self._switch

    def _choose(self, board: Board, graph: MazeGraph) -> Direction | None:
        raise NotImplementedError


class RandomPilot(_Steering):
    """Takes any turn at a junction, and never turns back."""

    def _choose(self, board: Board, graph: MazeGraph) -> Direction | None:
        ways = onward(board, graph)
        return ways[self._rng.below(len(ways))]


class GreedyPilot(_Steering):
    """Makes for the nearest dot or blue ghost, over tiles that Pac-Man reaches before any threat.

    With nothing to eat that way, it makes for the tile that is furthest from a threat. The seed
    breaks ties.
    """

    def _choose(self, board: Board, graph: MazeGraph) -> Direction | None:
        start, ram = board.pacman.address, board.video_ram
        safe = board.fright.half_steps_left >= _SAFE_FRIGHT
        threats: list[Table] = []
        blue: list[int] = []
        for ghost in board.ghosts:
            if not ghost.eyes and ghost.place is _OUT:
                if ghost.blue and safe:
                    blue.append(ghost.address)
                else:
                    threats.append(graph.steps_to(ghost.address))

        first = self._rng.below(4)
        came_from = {start: WALL}
        reached = [(start, 0)]
        goal, safest = start, -1
        for address, steps in reached:
            code = ram[address]
            edible = (code == DOT or code == ENERGIZER) and ON_SCREEN[address]
            if steps and (edible or address in blue):
                goal = address
                break
            clearance = _clearance(threats, address)
            if steps and clearance > safest:
                goal, safest = address, clearance
            for turn in range(4):
                neighbour = graph.links[address][(first + turn) & 3]
                if neighbour != WALL and neighbour not in came_from:
                    ahead = _clearance(threats, neighbour)
                    fleeing = not steps and ahead > clearance
                    if fleeing or ahead > min(steps + _MARGIN_TILES, _WARY_TILES):
                        came_from[neighbour] = address
                        reached.append((neighbour, steps + 1))

        self._addresses = []
        while goal != start:
            self._addresses.insert(0, goal)
            goal = came_from[goal]
        return DIRECTIONS[graph.links[start].index(self._addresses[0])] if self._addresses else None


def _clearance(threats: list[Table], address: int) -> int:
    """The steps between an address and the nearest threat."""
    clearance = FAR
    for steps in threats:
        clearance = min(clearance, steps[address])
    return clearance
