"""Generated mazes. All are properties but the fingerprints, which record our own output."""

import hashlib
import subprocess
import sys
from pathlib import Path

import pytest

from cabinet.board import Maze, walls
from cabinet.formats.maze.grid import ROWS, as_rows
from cabinet.mazes import STYLES, MazeGraph, generate, why_unplayable
from cabinet.mazes.generator import is_biconnected

ROOT = Path(__file__).parents[2]
SEEDS = range(15)


@pytest.fixture(scope="module", params=STYLES)
def mazes(request):
    return [generate(seed, request.param) for seed in SEEDS]


def square(col, row):
    return {(col, row), (col + 1, row), (col, row + 1), (col + 1, row + 1)}


@pytest.mark.slow
def test_a_new_maze_has_no_errors_and_differs_from_the_others(mazes):
    assert [why_unplayable(maze) for maze in mazes] == [None] * len(mazes)
    assert len(set(mazes)) == len(mazes)


def test_a_new_maze_is_mirrored_with_an_energizer_in_each_quarter(mazes):
    for maze in mazes:
        assert all(row == row[::-1] for row in maze.rows)
        left = [row[:14] for row in maze.rows]
        assert "".join(left[:11]).count("o") == "".join(left[18:]).count("o") == 1
        assert "".join(maze.rows).count("o") == 4


def test_corridors_are_one_tile_wide_and_walls_at_least_two_thick(mazes):
    for maze in mazes:
        tiles = set(maze.tiles(".o_"))
        assert not any(square(*tile) <= tiles for tile in tiles)
        for col, row in {(col, row) for col in range(28) for row in ROWS} - tiles:
            corners = [(col - across, row - down) for across in (0, 1) for down in (0, 1)]
            assert any(square(*corner).isdisjoint(tiles) for corner in corners)


@pytest.mark.slow
def test_no_wall_needs_the_pieces_for_thin_walls(mazes):
    thin = {*range(walls.BAR_END, walls.BAR_CROSS + 1), *range(walls.BAR, walls.BAR_TEE + 4)}
    for maze in mazes:
        assert thin.isdisjoint(tile for row in walls.wall_tiles(maze.rows) for tile in row)


def test_no_tile_is_a_choke_point(mazes):
    networkx = pytest.importorskip("networkx")
    for maze in mazes:
        graph = MazeGraph(maze)
        assert networkx.is_biconnected(
            networkx.Graph({t: graph.neighbours(t) for t in graph.tiles})
        )


def test_two_loops_that_share_one_tile_or_none_are_not_biconnected():
    def with_second_loop(col, row):
        return MazeGraph(Maze(as_rows(dict.fromkeys(square(5, 5) | square(col, row), "_"))))

    assert is_biconnected(with_second_loop(6, 5))
    assert not is_biconnected(with_second_loop(6, 6))
    assert not is_biconnected(with_second_loop(10, 10))


@pytest.mark.slow
def test_the_styles_do_not_overlap_in_what_they_are_named_for():
    def counts(style, count):
        return [count(MazeGraph(generate(seed, style))) for seed in range(6)]

    def junctions(graph):
        return len(graph.junctions)

    def tunnels(graph):
        return sum(col == 0 for col, _ in graph.tiles)

    assert max(counts("corridors", junctions)) < min(counts("classic", junctions))
    assert max(counts("classic", junctions)) < min(counts("junctions", junctions))
    assert max(counts("classic", tunnels)) < min(counts("tunnels", tunnels))


def test_a_seed_names_the_same_maze_in_every_release():
    prints = {
        style: hashlib.sha256("".join(generate(1, style).rows).encode()).hexdigest()[:8]
        for style in STYLES
    }
    assert prints == {
        "classic": "3cf2e69c",
        "corridors": "5b779eb2",
        "junctions": "5b849647",
        "tunnels": "651e7940",
    }


def test_an_unknown_style_is_refused_with_the_known_ones():
    with pytest.raises(ValueError, match="classic, corridors, junctions, tunnels, not 'long'"):
        generate(1, "long")


@pytest.mark.slow
def test_making_and_checking_a_maze_need_only_the_standard_library(tmp_path):
    """`-S` leaves out site-packages."""
    file = str(tmp_path / "maze.txt")
    for words in (["new", "--seed", "1", "-o", file], ["check", file]):
        subprocess.run(
            [sys.executable, "-S", "-m", "cabinet", "maze", *words], check=True, cwd=ROOT
        )
    stats = [sys.executable, "-S", "-m", "cabinet", "maze", "stats"]
    done = subprocess.run(stats, capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 2
    assert "needs networkx" in done.stderr
