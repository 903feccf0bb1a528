"""Shortest ways between cells, in the form that a search can afford to ask at every step.

A cell is a tile's index in `Board.video_ram`, and a way is a `Direction`'s value.
"""

from functools import lru_cache
from typing import Final

from cabinet.board import Board, Direction, TileCode, address_of

Tile = tuple[int, int]
"""A column and a row of the screen."""

Table = tuple[int, ...]
"""A tuple, because the garbage collector soon stops looking into one that holds only numbers."""

COLUMNS: Final = 28
# An actor's position wraps, so these are all the tiles that it can be on. Four columns are off the
# screen, in the tunnel.
_TILES: Final = {address_of(col, row): (col, row) for col in range(-2, 30) for row in range(2, 34)}
CELLS: Final = max(_TILES) + 1
_ON_SCREEN: Final = [cell in _TILES and 0 <= _TILES[cell][0] < COLUMNS for cell in range(CELLS)]
DELTAS: Final = [direction.delta for direction in Direction]

SHUT: Final = -1
FAR: Final = 999
"""The distance between cells with no way between them."""

DOT: Final[int] = TileCode.DOT.value
ENERGIZER: Final[int] = TileCode.ENERGIZER.value
START: Final = address_of(13, 26)
_WALLS_ONLY: Final = bytes([int(tile >= TileCode.FIRST_WALL) for tile in range(256)])


def tile_of(cell: int) -> Tile:
    return _TILES[cell]


class Roads:
    """A directed graph of cells, with a step of one tile for each edge.

    `links[cell][direction]` is the cell that a step leads to, or SHUT. Distances are worked out
    when they are first asked for, and kept.
    """

    def __init__(self, links: dict[int, list[int]]) -> None:
        self.links = [[SHUT] * 4] * CELLS
        self.ways: list[list[int]] = [[]] * CELLS
        """By cell, the directions that are open."""
        self._back = [[SHUT] * 4] * CELLS
        for cell, ends in links.items():
            self.links[cell] = ends
            self.ways[cell] = [way for way in range(4) if ends[way] != SHUT]
            self._back[cell] = [SHUT] * 4
        for cell, ends in links.items():
            for way in self.ways[cell]:
                self._back[ends[way]][way] = cell
        self._to: list[Table | None] = [None] * CELLS
        self._around: list[tuple[Table, Table] | None] = [None] * CELLS

    def to(self, goal: int) -> Table:
        """By cell, the steps from there to a goal."""
        steps = self._to[goal]
        if steps is None:
            steps = self._to[goal] = _spread(self._back, goal)[1]
        return steps

    def around(self, start: int) -> tuple[Table, Table]:
        """The cells within reach, nearest first, and by cell the steps from the start."""
        found = self._around[start]
        if found is None:
            found = self._around[start] = _spread(self.links, start)
        return found

    def path(self, start: int, goal: int) -> list[int]:
        """The cells of a shortest way, both ends included, or none if there is no way."""
        steps = self.to(goal)
        if steps[start] == FAR:
            return []
        cells = [start]
        while cells[-1] != goal:
            here = cells[-1]
            cells.append(next(c for c in self.links[here] if c != SHUT and steps[c] < steps[here]))
        return cells

    def to_nearest_dot(self, ram: bytes, start: int) -> int:
        """The steps to the nearest dot or energizer on a screen, or FAR."""
        cells, steps = self.around(start)
        for cell in cells:
            tile = ram[cell]
            if (tile == DOT or tile == ENERGIZER) and cell != start and on_screen(cell):
                return steps[cell]
        return FAR


def on_screen(cell: int) -> bool:
    return _ON_SCREEN[cell]


def _spread(links: list[list[int]], origin: int) -> tuple[Table, Table]:
    """A breadth-first search."""
    steps = [FAR] * CELLS
    steps[origin] = 0
    cells = [origin]
    for cell in cells:
        for neighbour in links[cell]:
            if neighbour != SHUT and steps[neighbour] == FAR:
                steps[neighbour] = steps[cell] + 1
                cells.append(neighbour)
    return tuple(cells), tuple(steps)


def _steps_from(walls: bytes, cell: int) -> list[int]:
    """Where the stick can take Pac-Man. In the tunnel's mouth it is left or right, wall or no."""
    col, row = tile_of(cell)
    in_mouth = not 0 < col < COLUMNS - 1
    ends = [SHUT] * 4
    for way, (across, down) in enumerate(DELTAS):
        ahead = address_of(col + across, row + down)
        if across if in_mouth else not walls[ahead]:
            wraps = not 2 <= row + down < 34
            ends[way] = address_of(col, row + down - 32 * down) if wraps else ahead
    return ends


@lru_cache(maxsize=8)
def _roads_between(walls: bytes, origin: int) -> Roads:
    links: dict[int, list[int]] = {}
    waiting = [origin]
    while waiting:
        cell = waiting.pop()
        if cell != SHUT and cell not in links:
            links[cell] = _steps_from(walls, cell)
            waiting += links[cell]
    return Roads(links)


def roads_of(board: Board) -> Roads:
    """Pac-Man's roads, read from the screen as the board reads them, so also on level 256."""
    walls = board.video_ram.translate(_WALLS_ONLY)
    roads = _roads_between(walls, START)
    cell = board.pacman.address
    return roads if roads.ways[cell] else _roads_between(walls, cell)


def shown(cells: list[int]) -> tuple[Tile, ...]:
    """The tiles of those cells that are on the screen."""
    return tuple([tile_of(cell) for cell in cells if on_screen(cell)])
