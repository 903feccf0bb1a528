"""A maze's measures. The arcade's counts are known ones, and the rest are counted on the maze."""

import pytest

from cabinet.board import ARCADE_MAZE
from cabinet.cli import main
from cabinet.mazes import parse
from tests.mazes.drawn import ARCADE, HALL, edited

networkx = pytest.importorskip("networkx")
pytest.importorskip("matplotlib")

from cabinet.study.measures import measure, playable_graph, tile_graph  # noqa: E402


def test_the_arcade_maze_has_34_junctions_54_corridors_and_21_loops():
    measures = measure(ARCADE_MAZE)
    assert measures[:4] == (300, 34, 54, 21)
    # Round a block of four by two; and from below the lower energizer, along the bottom row.
    assert (measures.shortest_cycle, measures.longest_corridor) == (16, 16)
    assert (measures.cut_vertices, measures.tunnels, measures.dots) == (0, 1, 244)


def test_a_sealed_pocket_is_no_part_of_the_graph():
    assert measure(parse(edited({(11, 0): "_____"}))) == measure(ARCADE_MAZE)


def test_distances_agree_with_networkxs_own():
    graph, measures = tile_graph(playable_graph(ARCADE_MAZE)), measure(ARCADE_MAZE)
    assert measures.diameter == networkx.diameter(graph)
    assert measures.mean_distance == round(networkx.average_shortest_path_length(graph), 2)


def test_a_maze_with_choke_points_has_cut_vertices_and_keeps_eulers_count():
    measures = measure(parse(HALL))
    # The shaft from the hall down to the ring (8), and the row that joins it to two loops.
    assert measures.cut_vertices == 8 + 15
    assert measures.shortest_cycle == 4
    assert measures.corridors - measures.junctions + 1 == measures.independent_loops


def test_stats_prints_the_measures_and_writes_the_graph_and_a_picture(tmp_path, capsys):
    graphml, picture = tmp_path / "maze.graphml", tmp_path / "maze.png"
    assert main(["maze", "stats", "--graphml", str(graphml), "--picture", str(picture)]) == 0
    assert "independent loops  21\n" in capsys.readouterr().out
    graph = networkx.read_graphml(graphml)
    assert (len(graph), graph.number_of_edges()) == (300, 320)
    assert len({number for *_, number in graph.edges(data="corridor")}) == 54
    assert graph.has_edge("15,1", "15,28")
    assert picture.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(("nodes", "counts"), [("dots", (250, 270)), ("junctions", (34, 54))])
def test_a_smaller_graph_has_the_same_distances_in_its_edges_lengths(nodes, counts, tmp_path):
    file = tmp_path / "maze.graphml"
    assert main(["maze", "stats", "--graphml", str(file), "--nodes", nodes]) == 0
    graph = networkx.read_graphml(file)
    assert (len(graph), graph.number_of_edges()) == counts
    assert graph.size(weight="length") == 320
    assert len({number for *_, number in graph.edges(data="corridor")}) == 54
    # Through the tunnel.
    assert networkx.shortest_path_length(graph, "15,7", "15,22", weight="length") == 13


def test_stats_never_writes_over_the_maze(tmp_path):
    file = tmp_path / "maze.txt"
    file.write_text(ARCADE)
    assert main(["maze", "stats", str(file), "--graphml", str(file)]) == 2
    assert file.read_text() == ARCADE
