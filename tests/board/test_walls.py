"""Wall pieces. Expected values follow from the maze's shape; none is a recording."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet.art.picture import read_pictures
from cabinet.art.sheets import SOURCES, tiles
from cabinet.board import ARCADE_MAZE
from cabinet.board.config import walls
from cabinet.board.config.walls import wall_tiles

ARCADE = list(ARCADE_MAZE.rows)
TILES = tiles(read_pictures(SOURCES))


def turns(code):
    return set(range(code, code + 4))


def changed(cells):
    grid = [list(row) for row in ARCADE]
    for col, row, letter in cells:
        grid[row][col] = letter
    return ["".join(row) for row in grid]


def line_pixels(rows):
    return {
        (8 * col + x, 8 * row + y)
        for row, codes in enumerate(wall_tiles(rows))
        for col, code in enumerate(codes)
        if code in TILES
        for y, line in enumerate(TILES[code].rows)
        for x, pen in enumerate(line)
        if pen == "#"
    }


def loose_ends(rows):
    """Pixels of a line with fewer than two neighbours, other than at the screen's sides."""
    pixels = line_pixels(rows)
    return [
        (x, y)
        for x, y in pixels
        if 0 < x < 223
        and sum((x + dx, y + dy) in pixels for dx in (-1, 0, 1) for dy in (-1, 0, 1)) < 3
    ]


def test_the_outer_edge_the_side_boxes_and_the_house_have_a_double_line():
    codes = wall_tiles(ARCADE)
    edge, boxes, house = [(5, 0), (0, 4), (27, 4), (9, 30)], [(2, 9), (5, 11), (2, 13)], [(10, 14)]
    assert {codes[row][col] for col, row in edge + boxes + house} <= turns(walls.DOUBLE)
    assert {codes[row][col] for col in (0, 27) for row in (0, 30)} == turns(walls.DOUBLE_CORNER)


def test_blocks_have_a_single_line_even_where_they_join_the_outer_wall():
    codes = wall_tiles(ARCADE)
    assert {codes[2][3], codes[3][2], codes[2][13], codes[24][1]} <= turns(walls.SINGLE)


def test_the_house_has_square_corners_and_a_door_between_two_jambs():
    codes = wall_tiles(ARCADE)
    assert {codes[row][col] for col in (10, 17) for row in (12, 16)} == turns(walls.HOUSE_CORNER)
    assert codes[12][12:16] == [walls.JAMB_LEFT, 0xCE, 0xCF, walls.JAMB_RIGHT]


def test_the_arcades_walls_are_the_same_in_a_mirror():
    pixels = line_pixels(ARCADE)
    assert pixels == {(223 - x, y) for x, y in pixels}


@pytest.mark.parametrize("tunnel", [None, 1, 5, 8, 20, 29])
def test_no_line_has_a_loose_end_wherever_the_tunnel_is(tunnel):
    rows = changed([(col, tunnel, "_") for col in (0, 27)] if tunnel else [])
    assert loose_ends(rows) == []


def test_a_wall_one_cell_thick_is_a_bar():
    codes = wall_tiles(["......", ".###..", ".#....", "....#.", "......"])
    assert codes[1][1:4] == [walls.BAR_ELBOW + 1, walls.BAR + 1, walls.BAR_END + 3]
    assert (codes[2][1], codes[3][4]) == (walls.BAR_END, walls.BAR_POST)


CHANGES = st.tuples(st.integers(0, 27), st.integers(0, 30), st.sampled_from("##._o"))


@pytest.mark.slow
@settings(max_examples=25)
@given(st.lists(CHANGES) | st.lists(CHANGES, min_size=300))
def test_in_any_maze_a_wall_shows_a_piece_just_when_it_touches_an_open_cell(changes):
    rows = changed(changes)
    for row, codes in enumerate(wall_tiles(rows)):
        for col, code in enumerate(codes):
            near = "".join(
                line[max(col - 1, 0) : col + 2] for line in rows[max(row - 1, 0) : row + 2]
            )
            if rows[row][col] == "-":
                assert code in (0xCE, 0xCF)
            elif rows[row][col] != "#":
                assert code == 0x40
            elif near.strip("#-"):
                assert code >= 0xC0
                assert "#" in "".join(TILES[code].rows)
            else:
                assert code == 0xFC
