"""Maze files in our own format. Expected places are counted from the edits."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cabinet.board import ARCADE_MAZE, Maze
from cabinet.mazes import MazeError, generate, load, parse, save, why_unplayable
from tests.mazes.drawn import ARCADE, HALL, edited

SPACED = ARCADE.replace("_", " ")
ROWS = ARCADE.splitlines(keepends=True)


def every_error(text):
    with pytest.raises(MazeError) as caught:
        parse(text)
    return [error.cause.rsplit(": ", 1)[0] for error in caught.value.every]


@pytest.mark.parametrize(
    "saved",
    [
        ARCADE.encode(),
        ARCADE.rstrip().encode(),
        ARCADE.replace("\n", "\r\n").encode("utf-8-sig"),
        ARCADE.replace("\n", "\r").encode(),
        ARCADE.encode("utf-16"),
        ARCADE.upper().encode(),
        ARCADE.replace("\n", " \t\n").encode(),
        ARCADE.replace("\n", "\n\n").encode(),
        ARCADE.replace("...", "\N{HORIZONTAL ELLIPSIS}").encode(),
        f"\n  Cabinet-Maze\t1  # mine\n\n{ARCADE}\n\n".encode(),
        "".join("    " + row for row in ROWS).encode(),
        SPACED.encode(),
        SPACED.replace(" ", "\N{NO-BREAK SPACE}").encode(),
        "\n".join(row.rstrip() for row in SPACED.splitlines()).encode(),
    ],
    ids=range(14),
)
def test_a_maze_as_editors_save_it_reads_like_a_clean_one(saved, tmp_path):
    (tmp_path / "maze.txt").write_bytes(saved)
    assert load(tmp_path / "maze.txt") == ARCADE_MAZE


def test_a_corridor_of_spaces_from_side_to_side_survives_trimming():
    rows = HALL.splitlines()
    assert parse("\n".join([rows[0], "", *rows[2:]])).rows[1] == "_" * 28


def test_a_file_that_release_1_wrote_is_still_the_maze_of_its_style_and_seed():
    assert load(Path(__file__).parent / "release-1.0.0.txt") == generate(482113, "tunnels")


def test_a_sealed_pocket_and_a_maze_full_of_energizers_stay_as_they_are_written():
    pocket = HALL.replace("#########__________#########", "##____###__________#########")
    assert parse(pocket).rows == parse("cabinet-maze 1\n" + pocket).rows == tuple(pocket.split())
    feast = ARCADE.replace(".", "o")
    assert parse("cabinet-maze 1\n" + feast).rows == tuple(feast.split())


def test_a_maze_that_came_from_no_file_can_be_checked():
    assert why_unplayable(generate(1)) is None
    assert why_unplayable(Maze(("#" * 28,) * 31)).startswith("row 12, column 10: missing house")


def test_a_saved_maze_has_a_version_and_no_spaces(tmp_path):
    save(parse(SPACED), tmp_path / "maze.txt")
    assert (tmp_path / "maze.txt").read_text() == "cabinet-maze 1\n" + ARCADE


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (edited({(5, 27): "##"}), ["row 6, column 29: wrong size"]),
        ("".join([*ROWS[:12], ROWS[12][1:], *ROWS[13:]]), ["row 13, column 28: wrong size"]),
        (edited({(2, 3): "x"}), ["row 3, column 4: unknown character 'x'"]),
        (edited({(10, 2): "."}), ["row 11, column 3: unreachable dot"]),
        (edited({(1, 3): "#"}), ["row 2, column 3: dead end", "row 2, column 5: dead end"]),
        (edited({(5, 0): "_"}), ["row 6, column 1: one-sided tunnel"]),
        (
            edited({(14, 10): "_"}),
            ["row 15, column 11: dead end", "row 15, column 11: missing house"],
        ),
        (edited({(17, 12): "."}), ["row 18, column 13: missing house"]),
        (edited({(2, 3): "-"}), ["row 3, column 4: stray door"]),
        (edited({(0, 6): "_"}), ["row 1, column 7: gap in the outer wall"]),
        (
            edited({(23, 13): "##"}),
            ["row 24, column 14: blocked start", "row 24, column 15: blocked start"],
        ),
        (
            edited({(5, 0): "_", (6, 0): "_", (5, 27): "_", (6, 27): "_"}),
            [f"row {row}, column {col}: wide tunnel" for row in (6, 7) for col in (1, 28)],
        ),
        (ARCADE.replace(".", "_").replace("o", "_"), ["row 24, column 14: no dots"]),
    ],
    ids=lambda value: value[0].split(": ")[1] if isinstance(value, list) else "",
)
def test_an_error_is_named_with_its_row_and_column(text, expected):
    assert every_error(text) == expected


def test_a_house_that_is_walled_in_is_an_error():
    walls = {(row, col): "#" for row in (9, 10) for col in (12, 15)}
    walls |= {(row, col): "#" for row in (18, 19) for col in (9, 18)}
    walls |= {(14, 7): "##", (14, 19): "##"}
    assert "row 12, column 14: unreachable house" in every_error(edited(walls))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "<maze>:1: wrong size"),
        ("cabinet-maze 3\n" + ARCADE, "<maze>:1: version 3 is newer"),
        ("\ncabinet-maze one\n" + ARCADE, "<maze>:2: bad version 'one'"),
        ("cabinet-replay 1\n20 -\n", "<maze>:1: not a maze"),
        (ARCADE * 80, "<maze>: the file is larger than the limit of 64 KB"),
    ],
    ids=range(5),
)
def test_what_is_no_maze_is_refused_in_one_line(text, message):
    with pytest.raises(MazeError) as caught:
        parse(text)
    assert str(caught.value).startswith(message)


@pytest.mark.slow
@given(st.dictionaries(st.integers(0, len(ARCADE) - 1), st.sampled_from(["", *"#.o_- \t\nx"])))
def test_any_damage_gives_a_playable_maze_or_an_error(damage):
    try:
        maze = parse("".join(damage.get(at, letter) for at, letter in enumerate(ARCADE)))
    except MazeError as error:
        assert error.every
    else:
        assert why_unplayable(maze) is None


def test_a_maze_of_energizers_alone_needs_no_version_line():
    rows = tuple(row.replace(".", "o") for row in ARCADE_MAZE.rows)
    assert parse("\n".join(rows)).rows == rows
