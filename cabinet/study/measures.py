"""A maze as a graph, and its measures.

The nodes are the tiles that Pac-Man can reach, so the house is left out. A tunnel's visible ends
are one step apart.
"""

from __future__ import annotations

from functools import lru_cache
from io import BytesIO
from itertools import pairwise
from typing import NamedTuple

import networkx as nx

from cabinet.board.maze import Maze
from cabinet.mazes.tiles import START, Tile, neighbours, open_tiles, reachable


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


def graph_of(maze: Maze) -> nx.Graph[Tile]:
    tiles = reachable(START[0], open_tiles(maze.rows))
    graph: nx.Graph[Tile] = nx.Graph()
    graph.add_nodes_from(sorted(tiles))
    graph.add_edges_from((tile, other) for tile in graph for other in neighbours(tile, tiles))
    return graph


def junctions_of(graph: nx.Graph[Tile]) -> list[Tile]:
    return [tile for tile in graph if len(graph[tile]) > 2]


def corridors_of(graph: nx.Graph[Tile]) -> list[list[Tile]]:
    """Each path from a junction to the next, with both its ends."""
    corridors: list[list[Tile]] = []
    walked_back: set[tuple[Tile, Tile]] = set()
    for junction in junctions_of(graph):
        for first in graph[junction]:
            if (junction, first) not in walked_back:
                path = [junction, first]
                while len(graph[path[-1]]) == 2:
                    path.append(next(tile for tile in graph[path[-1]] if tile != path[-2]))
                walked_back.add((path[-1], path[-2]))
                corridors.append(path)
    return corridors


@lru_cache(maxsize=1024)
def measure(maze: Maze) -> Measures:
    """Lengths are in steps of one tile. The dots include the energizers."""
    graph = graph_of(maze)
    corridors = corridors_of(graph)
    tiles = len(graph)
    distances = [
        steps for _, row in nx.all_pairs_shortest_path_length(graph) for steps in row.values()
    ]
    return Measures(
        tiles=tiles,
        junctions=len(junctions_of(graph)),
        corridors=len(corridors),
        independent_loops=graph.number_of_edges() - tiles + 1,
        diameter=max(distances),
        mean_distance=round(sum(distances) / (tiles * (tiles - 1)), 2),
        longest_corridor=max(map(len, corridors)) - 1,
        shortest_cycle=int(nx.girth(graph)),
        cut_vertices=len(set(nx.articulation_points(graph))),
        tunnels=sum(col == 0 for col, _ in graph),
        dots=sum(maze.rows[row][col] in ".o" for col, row in graph),
    )


def graphml(maze: Maze) -> bytes:
    """A node for each tile, named `row,column` from 1, and on each edge its corridor's number."""
    graph = graph_of(maze)
    names = {(col, row): f"{row + 1},{col + 1}" for col, row in graph}
    named: nx.Graph[str] = nx.Graph()
    for (col, row), name in names.items():
        holds = {".": "dot", "o": "energizer", "_": "nothing"}[maze.rows[row][col]]
        junction = len(graph[col, row]) > 2
        named.add_node(name, row=row + 1, column=col + 1, holds=holds, junction=junction)
    for number, corridor in enumerate(corridors_of(graph), 1):
        named.add_edges_from(pairwise(names[tile] for tile in corridor), corridor=number)
    file = BytesIO()
    nx.write_graphml(named, file)
    return file.getvalue()
