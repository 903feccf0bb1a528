"""Laying dots in a maze that has only walls and paths."""

from collections.abc import Iterator, Set

from cabinet.board import DX, DY, MAZE_WIDTH, Maze, Tile
from cabinet.formats.maze.grid import RING, ROWS, STARTS, as_rows, by_tile, mirror


def with_dots(maze: Maze) -> Maze:
    """Dots go everywhere but the start, the tunnels and the straight ways out of the ring.

    An energizer goes near each corner, unless the maze has energizers already.
    """
    paths = set(maze.tiles("_o"))
    bare = set(STARTS)
    for tile in (*RING, *((col, row) for col in (-1, MAZE_WIDTH) for row in ROWS)):
        for way in range(4):
            bare.update(_straight(tile, DX[way], DY[way], paths))
    dotted = paths - bare
    energizers = maze.tiles("o") or _energizers(dotted, paths)
    cells = by_tile(maze.rows) | dict.fromkeys(dotted, ".") | dict.fromkeys(energizers, "o")
    return Maze(as_rows(cells))


def _straight(tile: Tile, across: int, down: int, paths: Set[Tile]) -> Iterator[Tile]:
    """The tiles that lie on from one, up to the first turning."""
    col, row = tile[0] + across, tile[1] + down
    while (col, row) in paths:
        if (col + down, row + across) in paths or (col - down, row - across) in paths:
            return
        yield col, row
        col, row = col + across, row + down


def _energizers(dotted: Set[Tile], paths: Set[Tile]) -> Iterator[Tile]:
    """The tile nearest to each of four goals, in an upright corridor if there is one."""
    upright = [(x, y) for x, y in dotted if paths.isdisjoint([(x - 1, y), (x + 1, y)])]
    for goal in (ROWS[3], ROWS[-4]):
        left = [(t[0] + abs(t[1] - goal), t, t) for t in upright or dotted]
        right = [(mirror(t)[0] + abs(t[1] - goal), mirror(t), t) for t in upright or dotted]
        yield from (min(side)[2] for side in (left, right) if side)
