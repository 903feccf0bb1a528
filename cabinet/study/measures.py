"""A maze's measures, and its graph for other tools.

Only the tiles that Pac-Man can reach count, so the house and sealed pockets are left out. A
tunnel's visible ends are one step apart.
"""

from __future__ import annotations

from functools import cache
from io import BytesIO
from itertools import pairwise
from typing import Final, NamedTuple

import networkx as nx

from cabinet.board import TOP_ROW, Maze, Tile
from cabinet.formats.maze.grid import by_tile
from cabinet.mazes.graph import START, Edge, MazeGraph

_HOLDS: Final = {".": "dot", "o": "energizer", "_": "nothing"}


class Measures(NamedTuple):
    tiles: int
    junctions: int
    corridors: int
    independent_loops: int
    diameter: int
    mean_distance: float
    longest_corridor: int
    shortest_cycle: int
    cut_vertices: int
    tunnels: int
    dots: int


def playable_graph(maze: Maze) -> MazeGraph:
    return MazeGraph(maze).part_with(START)


def tile_graph(graph: MazeGraph) -> nx.Graph[Tile]:
    return nx.Graph([step for corridor in graph.corridors for step in pairwise(corridor.tiles)])


@cache
def measure(maze: Maze) -> Measures:
    """Lengths are in steps of one tile. The dots include the energizers."""
    graph = playable_graph(maze)
    steps, tiles = tile_graph(graph), len(graph.tiles)
    distances = [distance for tile in graph.tiles for distance in graph.distances(tile).values()]
    return Measures(
        tiles=tiles,
        junctions=len(graph.junctions),
        corridors=len(graph.corridors),
        independent_loops=steps.number_of_edges() - tiles + 1,
        diameter=max(distances),
        mean_distance=round(sum(distances) / (tiles * (tiles - 1)), 2),
        longest_corridor=max(corridor.length for corridor in graph.corridors),
        shortest_cycle=int(nx.girth(steps)),
        cut_vertices=len(set(nx.articulation_points(steps))),
        tunnels=sum(col == 0 for col, _ in graph.tiles),
        dots=len(graph.dots),
    )


def graphml(maze: Maze, nodes: str = "tiles") -> bytes:
    """The graph whose nodes are the `tiles`, the junctions and `dots`, or the `junctions` alone.

    A node is named `row,column`, counted from 1. Two edges may join the same nodes.
    """
    graph, cells = playable_graph(maze), by_tile(maze.rows)
    corridor_of = {
        frozenset(step): number
        for number, corridor in enumerate(graph.corridors, 1)
        for step in pairwise(corridor.tiles)
    }
    steps = [Edge(a, b, 1, (a, b)) for edge in graph.corridors for a, b in pairwise(edge.tiles)]
    edges = {"tiles": steps, "dots": graph.edges, "junctions": graph.corridors}[nodes]
    written: nx.MultiGraph[Tile] = nx.MultiGraph()
    for key, (start, end, length, tiles) in enumerate(edges):
        written.add_edge(start, end, key, length=length, corridor=corridor_of[frozenset(tiles[:2])])
    names = {}
    for tile, facts in written.nodes(data=True):
        row, column = tile[1] - TOP_ROW + 1, tile[0] + 1
        facts.update(row=row, column=column, holds=_HOLDS[cells[tile]])
        facts.update(junction=tile in graph.junctions)
        names[tile] = f"{row},{column}"
    file = BytesIO()
    nx.write_graphml(nx.relabel_nodes(written, names), file)
    return file.getvalue()
