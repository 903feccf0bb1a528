"""A maze as a graph."""

from itertools import pairwise
from typing import NamedTuple

from cabinet.board import ARCADE_MAZE, MAZE_HEIGHT, MAZE_WIDTH, TOP_ROW, Maze, address_of
from cabinet.pilot.roads import DELTAS, FAR, SHUT, Roads, Tile, tile_of


class Edge(NamedTuple):
    """A stretch of corridor. Two may join the same ends, and one may end where it starts."""

    start: Tile
    end: Tile
    length: int
    """In steps of one tile."""
    tiles: tuple[Tile, ...]
    """From start to end, both included."""


class MazeGraph:
    """Junctions and dots are nodes, and the corridors between them are weighted edges.

    Tiles are (column, row) on the screen. A tunnel's two visible ends are one step apart, and the
    house is left out. Any maze will do, also one with dead ends or parts that are cut off.
    """

    def __init__(self, maze: Maze = ARCADE_MAZE) -> None:
        rows = range(TOP_ROW, TOP_ROW + MAZE_HEIGHT)
        self.tiles: tuple[Tile, ...] = tuple(
            (col, row) for row in rows for col in range(MAZE_WIDTH) if maze.is_open(col, row)
        )
        """Every tile that can be stood on, in reading order."""
        self._cells = {tile: address_of(*tile) for tile in self.tiles}
        self._roads = Roads(
            {
                cell: [
                    self._cells.get(((col + across) % MAZE_WIDTH, row + down), SHUT)
                    for across, down in DELTAS
                ]
                for (col, row), cell in self._cells.items()
            }
        )
        self.junctions = tuple(tile for tile in self.tiles if len(self.neighbours(tile)) > 2)
        self.dead_ends = tuple(tile for tile in self.tiles if len(self.neighbours(tile)) < 2)
        self.dots = tuple(
            (col, row) for col, row in self.tiles if maze.rows[row - TOP_ROW][col] in ".o"
        )
        """Energizers included."""
        self.nodes, self.edges = self._join({*self.junctions, *self.dead_ends, *self.dots})
        self.corridors = self._join({*self.junctions, *self.dead_ends})[1]
        """The edges from junction to junction, or to a dead end, as if there were no dots."""

    def neighbours(self, tile: Tile) -> tuple[Tile, ...]:
        """The tiles one step away: right, down, left, up."""
        return tuple(tile_of(cell) for cell in self._roads.links[self._cell(tile)] if cell != SHUT)

    def distance(self, start: Tile, goal: Tile) -> int | None:
        """The steps of a shortest path, or None if there is no path."""
        steps = self._roads.to(self._cell(goal))[self._cell(start)]
        return None if steps == FAR else steps

    def path(self, start: Tile, goal: Tile) -> tuple[Tile, ...]:
        """The tiles of a shortest path, both ends included, or none if there is no path."""
        return tuple(map(tile_of, self._roads.path(self._cell(start), self._cell(goal))))

    def _cell(self, tile: Tile) -> int:
        if tile not in self._cells:
            raise ValueError(f"{tile} is not an open tile of this maze")
        return self._cells[tile]

    def _join(self, nodes: set[Tile]) -> tuple[tuple[Tile, ...], tuple[Edge, ...]]:
        """The edges between these nodes. A ring with no node on it gets one, at its first tile."""
        edges: list[Edge] = []
        walked: set[tuple[Tile, Tile]] = set()
        for start in sorted(self.tiles, key=lambda tile: tile not in nodes):
            for second in self.neighbours(start):
                if (start, second) in walked:
                    continue
                nodes.add(start)
                tiles = [start, second]
                while tiles[-1] not in nodes:
                    tiles += [tile for tile in self.neighbours(tiles[-1]) if tile != tiles[-2]]
                for step in pairwise(tiles):
                    walked |= {step, step[::-1]}
                edges.append(Edge(start, tiles[-1], len(tiles) - 1, tuple(tiles)))
        return tuple(tile for tile in self.tiles if tile in nodes), tuple(edges)
