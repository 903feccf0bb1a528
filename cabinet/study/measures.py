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

from cabinet.board import TOP_ROW, Maze
from cabinet.board.config.tiles import START, Tile, open_tiles, reachable
from cabinet.mazes import MazeGraph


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


def corridors_of(maze: Maze) -> list[list[Tile]]:
    """Each path from a junction to the next, with both its ends. Sealed pockets are left out."""
    roamed = reachable(START[0], open_tiles(maze.rows))
    paths = ([(col, row - TOP_ROW) for col, row in e.tiles] for e in MazeGraph(maze).corridors)
    return [path for path in paths if path[0] in roamed]


def graph_of(corridors: list[list[Tile]]) -> nx.Graph[Tile]:
    """Each edge has its corridor's number."""
    graph: nx.Graph[Tile] = nx.Graph()
    for number, corridor in enumerate(corridors, 1):
        graph.add_edges_from(pairwise(corridor), corridor=number)
    return graph


def junctions_of(graph: nx.Graph[Tile]) -> list[Tile]:
    return [tile for tile in graph if len(graph[tile]) > 2]


@lru_cache(maxsize=1024)
def measure(maze: Maze) -> Measures:
    """Lengths are in steps of one tile. The dots include the energizers."""
    corridors = corridors_of(maze)
    graph = graph_of(corridors)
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
    graph = graph_of(corridors_of(maze))
    for (col, row), facts in graph.nodes(data=True):
        holds = {".": "dot", "o": "energizer", "_": "nothing"}[maze.rows[row][col]]
        facts.update(row=row + 1, column=col + 1, holds=holds, junction=len(graph[col, row]) > 2)
    named = nx.relabel_nodes(graph, {(col, row): f"{row + 1},{col + 1}" for col, row in graph})
    file = BytesIO()
    nx.write_graphml(named, file)
    return file.getvalue()
