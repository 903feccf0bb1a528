"""Corridors for the search to follow through the open right half of level 256."""

from itertools import pairwise

from cabinet.board import MAZE_WIDTH, Tile, address_of
from cabinet.mazes.graph import DIRECTIONS, WALL, MazeGraph
from cabinet.patterns.route import opposite, to_wall


def lanes(graph: MazeGraph, dots: tuple[Tile, ...]) -> MazeGraph:
    """A part of a graph that still reaches every dot, and has far fewer junctions.

    It keeps the corridors and the runs of dots. Of the open ground it keeps only straight lines:
    onward from each corridor, and both ways through each lone dot.
    """
    # At the screen's edges the stick works only sideways, and some steps cannot be retraced.
    inside = [tile for tile in graph.tiles if 0 < tile[0] < MAZE_WIDTH - 1]
    steps: set[tuple[Tile, Tile]] = set()
    for tile in inside:
        is_lone_dot = tile in dots and set(graph.neighbours(tile)).isdisjoint(dots)
        for way, neighbour in zip(graph.exits(tile), graph.neighbours(tile), strict=True):
            if is_lone_dot or not _is_open_ground(graph, tile):
                steps.update(pairwise(to_wall(graph, tile, way)))
            elif tile in dots and neighbour in dots:
                steps.add((tile, neighbour))
    steps = {(a, b) for a, b in steps if a in inside and b in inside and a in graph.neighbours(b)}
    steps |= {(b, a) for a, b in steps}
    while True:
        starts = [a for a, _ in steps]
        stubs = {tile for tile in starts if starts.count(tile) == 1 and tile not in dots}
        if not stubs:
            break
        steps = {step for step in steps if stubs.isdisjoint(step)}
    links = {address_of(*tile): [WALL] * 4 for tile in starts}
    for a, b in steps:
        way = next(way for way in DIRECTIONS if graph.neighbour(a, way) == b)
        links[address_of(*a)][way.value] = address_of(*b)
    return MazeGraph(graph.maze, links)


def _is_open_ground(graph: MazeGraph, tile: Tile) -> bool:
    """Whether a tile is one of a square of four."""
    for way, beside in pairwise([*DIRECTIONS, DIRECTIONS[0]]):
        here: Tile | None = tile
        for step in (way, beside, opposite(way), opposite(beside)):
            here = here and graph.neighbour(here, step)
        if here == tile:
            return True
    return False
