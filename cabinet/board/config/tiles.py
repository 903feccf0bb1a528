"""A maze as a set of tiles. Here a tile is a column and a row of the maze itself, both from 0."""

from collections.abc import Sequence, Set
from typing import Final

from cabinet.board.config.maze import ARCADE_MAZE, MAZE_WIDTH

Tile = tuple[int, int]

HOUSE: Final = {
    (col, row): ARCADE_MAZE.rows[row][col] for row in range(11, 18) for col in range(9, 19)
}
"""The cells that every maze shares: the house, and the ring round it with the READY! line."""
RING: Final = frozenset(tile for tile, cell in HOUSE.items() if cell == "_")
HOUSE_WALL: Final = frozenset(
    (col, row) for col, row in HOUSE.keys() - RING if col in (10, 17) or row == 16
)
"""Its sides and its floor. The door is in its top."""
GHOST_START: Final = (13, 11)
START: Final = ((13, 23), (14, 23))
"""Pac-Man starts between these two."""


def open_tiles(rows: Sequence[str]) -> set[Tile]:
    return {
        (col, row)
        for row, cells in enumerate(rows)
        for col, cell in enumerate(cells)
        if cell not in "#-"
    }


def mirror(tile: Tile) -> Tile:
    return MAZE_WIDTH - 1 - tile[0], tile[1]


def neighbours(tile: Tile, tiles: Set[Tile]) -> list[Tile]:
    """Those of `tiles` that are one step away. A tunnel's two ends are neighbours."""
    col, row = tile
    around = (
        ((col + 1) % MAZE_WIDTH, row),
        (col, row + 1),
        ((col - 1) % MAZE_WIDTH, row),
        (col, row - 1),
    )
    return [other for other in around if other in tiles]


def reachable(start: Tile, tiles: Set[Tile]) -> set[Tile]:
    found = {start}
    frontier = [start]
    while frontier:
        for tile in neighbours(frontier.pop(), tiles):
            if tile not in found:
                found.add(tile)
                frontier.append(tile)
    return found


def is_biconnected(tiles: Set[Tile]) -> bool:
    """Whether the tiles are connected, and stay so whichever one is blocked (Tarjan's test)."""
    root = min(tiles)
    order = {root: 0}
    lowest = {root: 0}
    path = [(root, neighbours(root, tiles))]
    while True:
        tile, untried = path[-1]
        if untried:
            other = untried.pop()
            if other in order:
                lowest[tile] = min(lowest[tile], order[other])
            else:
                order[other] = lowest[other] = len(order)
                path.append((other, neighbours(other, tiles)))
        elif len(path) <= 2:
            # The root's first branch has to reach everything.
            return len(order) == len(tiles)
        else:
            path.pop()
            parent = path[-1][0]
            if lowest[tile] >= order[parent]:
                return False
            lowest[parent] = min(lowest[parent], lowest[tile])
