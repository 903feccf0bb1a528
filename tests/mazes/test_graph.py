"""The maze as a graph. Expected values are counted on the arcade's maze, or worked out here."""

import heapq
from itertools import pairwise

import pytest

from cabinet import Game, Settings
from cabinet.board import Direction, Maze
from cabinet.mazes.graph import START, MazeGraph, graph_of
from tests.pilot.mazes import changed

ARCADE = MazeGraph()


def test_the_arcade_has_300_tiles_34_junctions_and_54_corridors():
    assert (len(ARCADE.tiles), len(ARCADE.junctions), len(ARCADE.corridors)) == (300, 34, 54)
    assert (len(ARCADE.dots), ARCADE.dead_ends) == (244, ())


def test_junctions_and_dots_are_the_nodes_and_the_edges_make_21_loops():
    assert set(ARCADE.nodes) == {*ARCADE.junctions, *ARCADE.dots}
    assert len(ARCADE.edges) - len(ARCADE.nodes) + 1 == 21


@pytest.mark.parametrize("edges", [ARCADE.edges, ARCADE.corridors])
def test_every_step_of_the_maze_lies_on_exactly_one_edge(edges):
    steps = sorted(sorted(step) for edge in edges for step in pairwise(edge.tiles))
    assert steps == sorted([a, b] for a in ARCADE.tiles for b in ARCADE.neighbours(a) if a < b)


def test_the_tunnel_joins_the_sides():
    assert ARCADE.path((1, 17), (26, 17)) == ((1, 17), (0, 17), (27, 17), (26, 17))
    assert ARCADE.distance((6, 17), (21, 17)) == 13


def test_distances_are_those_of_dijkstra_over_the_weighted_edges():
    found, waiting = {}, [(0, (1, 4))]
    while waiting:
        distance, node = heapq.heappop(waiting)
        if node not in found:
            found[node] = distance
            for start, end, length, _ in ARCADE.edges:
                if node in (start, end):
                    heapq.heappush(waiting, (distance + length, end if node == start else start))
    assert found == {node: ARCADE.distance((1, 4), node) for node in ARCADE.nodes}
    for node, distance in found.items():
        path = ARCADE.path((1, 4), node)
        assert (path[0], path[-1], len(path)) == ((1, 4), node, distance + 1)
        assert all(b in ARCADE.neighbours(a) for a, b in pairwise(path))


def test_a_walled_off_stretch_has_dead_ends_and_no_path():
    graph = MazeGraph(changed({(2, 32): "#", (6, 32): "#"}))
    assert graph.dead_ends == ((1, 32), (3, 32), (5, 32), (7, 32))
    assert (graph.distance((1, 4), (4, 32)), graph.path((1, 4), (4, 32))) == (None, ())


def test_a_bare_ring_is_one_edge_from_a_tile_to_itself():
    ring = {(col, row): "_" for col in (1, 2, 3) for row in (4, 5, 6) if (col, row) != (2, 5)}
    graph = MazeGraph(changed(ring, Maze(("#" * 28,) * 31)))
    assert [edge[:3] for edge in graph.edges] == [((1, 4), (1, 4), 8)]


def test_a_wall_is_refused_as_an_end():
    with pytest.raises(ValueError, match=r"\(0, 4\) is not an open tile"):
        ARCADE.distance((0, 4), (1, 4))


def test_exits_and_neighbours_go_by_direction():
    assert ARCADE.exits((6, 4)) == (Direction.RIGHT, Direction.DOWN, Direction.LEFT)
    assert ARCADE.neighbour((0, 17), Direction.LEFT) == (27, 17)
    assert ARCADE.neighbour((6, 4), Direction.UP) is None


def test_a_straight_run_ends_at_a_junction_or_a_corner():
    assert ARCADE.straight(START, Direction.LEFT) == ((13, 26), (12, 26))
    assert ARCADE.straight((3, 4), Direction.LEFT) == ((3, 4), (2, 4), (1, 4))
    assert ARCADE.straight((5, 17), Direction.LEFT)[-1] == (21, 17)


def test_a_straight_run_round_a_tunnel_with_no_turning_ends_after_one_lap():
    graph = MazeGraph(changed({(col, 4): "_" for col in range(28)}, Maze(("#" * 28,) * 31)))
    assert len(graph.straight((5, 4), Direction.RIGHT)) == 28


def test_a_boards_graph_has_the_tunnels_four_tiles_off_the_screen():
    graph = graph_of(Game.start().board)
    assert set(graph.tiles) == {*ARCADE.tiles, (-2, 17), (-1, 17), (28, 17), (29, 17)}
    assert graph.distance((0, 17), (27, 17)) == 5


def test_on_level_256_the_boards_graph_leads_to_the_nine_hidden_dots():
    board = Game.start(Settings(level=256)).board
    tiles = [(col, row) for col, row in graph_of(board).distances(START) if 0 <= col < 28]
    assert sum(board.cell(*tile).tile in (0x10, 0x14) for tile in tiles) == 114 + 9
