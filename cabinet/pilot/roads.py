"""Shortest ways between cells, in the form that a search can afford to ask at every step."""

from functools import lru_cache
from typing import Final

from cabinet.board.config.maze import WIDTH
from cabinet.board.hardware.geometry import DX, DY, LEFT, NEXT_TO, RIGHT, look_up, wrap_x, wrap_y
from cabinet.board.hardware.screen import DOT, ENERGIZER, FIRST_WALL
from cabinet.board.rules.state import State

Tile = tuple[int, int]
"""A column and a row of the screen."""

CELLS: Final = len(NEXT_TO)
SHUT: Final = -1
FAR: Final = 999
"""The distance between cells with no way between them."""

START: Final = look_up(13, 26)
_WALLS_ONLY: Final = bytes([int(tile >= FIRST_WALL) for tile in range(256)])


def tile_of(cell: int) -> Tile:
    """Columns -2, -1, 28 and 29 are the tunnel's, off the screen."""
    col = 29 - (cell >> 5)
    return col + 32 if col < -2 else col, (cell & 31) + 2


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
        self._to: list[list[int] | None] = [None] * CELLS
        self._around: list[tuple[list[int], list[int]] | None] = [None] * CELLS

    def to(self, goal: int) -> list[int]:
        """By cell, the steps from there to a goal."""
        steps = self._to[goal]
        if steps is None:
            steps = self._to[goal] = _spread(self._back, goal)[1]
        return steps

    def around(self, start: int) -> tuple[list[int], list[int]]:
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

    def to_nearest_dot(self, memory: bytearray, start: int) -> int:
        """The steps to the nearest dot or energizer on a screen, or FAR."""
        cells, steps = self.around(start)
        for cell in cells:
            tile = memory[cell]
            if (tile == DOT or tile == ENERGIZER) and cell != start and on_screen(cell):
                return steps[cell]
        return FAR


def on_screen(cell: int) -> bool:
    return 64 <= cell < 960


def _spread(links: list[list[int]], origin: int) -> tuple[list[int], list[int]]:
    """A breadth-first search."""
    steps = [FAR] * CELLS
    steps[origin] = 0
    cells = [origin]
    for cell in cells:
        for neighbour in links[cell]:
            if neighbour != SHUT and steps[neighbour] == FAR:
                steps[neighbour] = steps[cell] + 1
                cells.append(neighbour)
    return cells, steps


def _steps_from(walls: bytes, cell: int) -> list[int]:
    """Where the stick can take Pac-Man. In the tunnel's mouth it is left or right, wall or no."""
    col, row = tile_of(cell)
    ends = [SHUT] * 4
    for way in range(4):
        in_mouth = not 0 < col < WIDTH - 1
        if way in (LEFT, RIGHT) if in_mouth else not walls[NEXT_TO[cell][way]]:
            x, y = wrap_x(8 * (col + DX[way])), wrap_y(8 * (row + DY[way]))
            ends[way] = look_up(x >> 3, y >> 3)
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


def roads_of(state: State) -> Roads:
    """Pac-Man's roads, read from the screen as the board reads them, so also on level 256."""
    walls = bytes(state.memory).translate(_WALLS_ONLY)
    roads = _roads_between(walls, START)
    cell = state.life.pacman.cell
    return roads if roads.ways[cell] else _roads_between(walls, cell)


def shown(cells: list[int]) -> tuple[Tile, ...]:
    """The tiles of those cells that are on the screen."""
    return tuple([tile_of(cell) for cell in cells if on_screen(cell)])
