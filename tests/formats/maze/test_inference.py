"""Mazes as other projects type them. Each is one of our own, typed again, and must come back."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet import Maze, Settings
from cabinet.mazes import STYLES, MazeError, generate, load, parse
from cabinet.mazes.files import check_file
from tests.mazes.drawn import ARCADE, HALL, edited
from tests.mazes.retyping import retyped

TYPED = Path(__file__).parent / "typed"
ARCADE_MAZE = Settings().maze
ROWS = ARCADE.splitlines()


def spelt(cells, text=ARCADE):
    """With other symbols for wall, dot, energizer, empty and door."""
    return text.translate(dict(zip(map(ord, "#.o_-"), cells, strict=True)))


def each(form, text=ARCADE, gap=""):
    return "".join(form.format(gap.join(row)) + "\n" for row in text.splitlines())


def refusal(text):
    with pytest.raises(MazeError) as caught:
        parse(text)
    return caught.value


NUMBERS = spelt("10324")
BOXES = edited(
    {(row, col): " " * 5 for row in (10, 11, 12, 16, 17, 18) for col in (0, 23)}
    | {(3, 3): "  ", (3, 8): "   ", (3, 17): "   ", (3, 23): "  "}
)
# Nodes are + with a dot and n without; paths without dots are - and |; walls are pieces.
NODES = """\
0111111111111781111111111110
1+....+.....+33+.....+....+1
1.2332.23332.33.23332.2332.1
1p3XX3.3XXX3.33.3XXX3.3XX3p1
1.2332.23332.22.23332.2332.1
1+....+..+..+..+..+..+....+1
1.2332.22.23333332.22.2332.1
1.2332.33.23399332.33.2332.1
1+....+33+..+33+..+33+....+1
011116.39332|33|23393.611110
XXXXX1.39332|22|23393.1XXXXX
XXXXX1.33n--n--n--n33.1XXXXX
XXXXX1.33|455==554|33.1XXXXX
111116.22|5XXXXXX5|22.611111
n-----+--n5XXXXXX5n--+-----n
111116.22|5XXXXXX5|22.611111
XXXXX1.33|45555554|33.1XXXXX
XXXXX1.33n--------n33.1XXXXX
XXXXX1.33|23333332|33.1XXXXX
011116.22|23399332|22.611110
1+....+..+..+33+..+..+....+1
1.2332.23332.33.23332.2332.1
1.2393.23332.22.23332.3932.1
1P.+33+..+..+--+..+..+33+.P1
832.33.22.23333332.22.33.237
732.22.33.23399332.33.22.238
1+.+..+33+..+33+..+33+..+.+1
1.2333399332.33.2339933332.1
1.2333333332.22.2333333332.1
1+..........+..+..........+1
0111111111111111111111111110
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "seed"),
    [
        ("house-1-hollow.txt", 101),
        ("house-2-no-door.txt", 102),
        ("chars-1-pipes-36-rows.txt", 104),
        ("chars-3-numbers.txt", 106),
        ("berkeley-1-full-size.lay", 107),
        ("titled.txt", 108),
        ("walls-and-paths.txt", 111),
        ("blank-walls.txt", 112),
    ],
)
def test_a_sample_reads_as_the_maze_that_it_was_typed_from(name, seed):
    assert load(TYPED / name) == generate(seed)


def test_the_arcades_paths_and_dots_are_the_arcades_maze():
    assert load(TYPED / "lookalike-1-blank-side-boxes.txt") == ARCADE_MAZE
    assert parse("cabinet-maze 1\n" + BOXES.replace(" ", "_")) == ARCADE_MAZE


HABITS = {
    "o for dots and O for energizers": each("['{}'],", spelt("XoO X", BOXES)),
    "O for dots and o for energizers": spelt("#Oo_-"),
    "a full stop for empty": spelt("#oO.-"),
    "a full stop for energizers": spelt("#o._-"),
    "a hyphen for empty": spelt("#.o-="),
    "a blank for dots": spelt("X *_-"),
    "zero for walls": each("[{}],", spelt("01423"), ", "),
    "numbers with nothing between": NUMBERS,
    "numbers in hexadecimal": each("{},", NUMBERS, ",").replace("1", "0x1F"),
    "a spreadsheet with empty cells": each(",{},,", BOXES.replace("_", " "), ",").replace(" ", ""),
    "one list": str([int(cell) for cell in NUMBERS if cell != "\n"]),
    "one list over many lines": "int m[] = {\n" + each("  {},", NUMBERS, ",") + "};",
    "one string": "maze = " + json.dumps(ARCADE),
    "one string without line ends": ARCADE.replace("\n", ""),
    "a long string that begins with its row": f'maze = """{ARCADE.rstrip()}"""',
    "a template string": f"const maze=`{ARCADE.rstrip()}`;",
    "a continued string": 'char *m = "\\\n' + each("{}\\n\\") + '";',
    "lines of data": each("100 DATA {}", NUMBERS, ","),
    "bytes for an assembler": each("  .byte {} ; a row", NUMBERS, ","),
    "a list in YAML": "maze:\n" + each("  - '{}'"),
    "emoji": spelt(["\U0001f7e6", "\u25ab\ufe0f", "\u26aa", "\u2b1b", "\U0001f6aa"]),
    "two characters to a cell": spelt(["██", " .", "()", "  ", "--"]),
    "three characters to a cell": spelt(["###", " . ", " O ", "   ", "---"]),
    "nodes and wall pieces": each("{}", ("X" * 28 + "\n") * 3 + NODES + ("X" * 28 + "\n") * 2, " "),
    "scores in the score rows": f"   1UP   HIGH SCORE   2UP\n     00\n\n{ARCADE}  C C\n",
    "a banner": f"{'#' * 40}\n# Cabinet maze, by me\n{'#' * 40}\n{ARCADE}",
    "a banner as wide as the maze": f"{'#' * 28}\n#{'MINE':^26}#\n{'#' * 28}\n\n{ARCADE}",
    "a comment between rows": "\n".join([*ROWS[:14], "// the tunnel", "; note", *ROWS[14:]]),
    "comments after rows": each("{}  # a row", BOXES),
    "every line trimmed at both ends": "\n".join(row.strip() for row in BOXES.splitlines()),
    "uneven indents": "\n".join(" " * (n % 5) + row for n, row in enumerate(ROWS)),
    "side boxes with no outline": edited({(row, 0): " " * 6 for row in range(9, 14)}),
    "rounded corners": edited({(row, col): " " for row in (0, 30) for col in (0, 27)}),
    "a blank tunnel beside blank boxes": re.sub("(?m)^_{6}|_{6}$", " " * 6, BOXES),
    "marked tunnels": edited({(14, 0): "T", (14, 27): "T"}),
    "READY! and every actor": edited({(17, 11): "READY!", (11, 13): "B", (23, 13): "PP"}),
    "ghosts on dots": edited({(1, 1): "G", (1, 26): "G", (29, 5): "G"}),
    "a fruit and an enemy on dots": edited({(5, 3): "$", (29, 5): "E"}),
    "P for energizers": spelt("|.P -"),
    "markers under a version line": "cabinet-maze 1\n" + edited({(23, 13): "P", (14, 12): "GGGG"}),
    "dots on the ring": spelt("%.o -", edited({(11, 9): "." * 10, (17, 9): "." * 10})),
    "dots in the side boxes": spelt("10324", BOXES.replace(" ", ".")),
}


@pytest.mark.slow
@pytest.mark.parametrize("habit", HABITS)
def test_the_arcades_maze_comes_back_from_each_habit(habit):
    assert parse(HABITS[habit]) == ARCADE_MAZE


@pytest.mark.parametrize("cells", ["%.o -", "10324", "X*@e="])
def test_halls_and_thin_walls_come_back_too(cells):
    assert parse(spelt(cells, HALL)) == Maze(tuple(HALL.split()))


def test_a_maze_may_have_no_tunnel():
    closed = edited({(14, 0): "######", (14, 22): "######"})
    assert parse(spelt("10324", closed)).rows == tuple(closed.split())


MAZES = [ARCADE_MAZE, *(generate(seed, style) for seed in range(3) for style in STYLES)]


@pytest.mark.slow
@settings(max_examples=150)
@given(st.sampled_from(MAZES), st.randoms(use_true_random=True))
def test_generated_mazes_come_back_from_random_legends_and_frames(maze, rng):
    assert parse(retyped(maze, rng)) == maze


def inferred(text, tmp_path):
    (tmp_path / "maze.txt").write_text(text)
    return check_file(tmp_path / "maze.txt").inferred


@pytest.mark.slow
@pytest.mark.parametrize("cells", ["10001", "01110", "#   #", "#   -", "X___X", " +++ ", "W000W"])
@pytest.mark.parametrize(
    "maze", [MAZES[0], MAZES[1], MAZES[4]], ids=["arcade", "classic", "tunnels"]
)
def test_walls_and_paths_get_the_dots_that_their_maze_was_made_with(maze, cells, tmp_path):
    text = spelt(cells, "\n".join(maze.rows))
    assert parse(text) == maze
    assert inferred(text, tmp_path)[-1].startswith("no dots are marked")


def test_dots_are_laid_in_a_lopsided_maze_and_round_energizers_that_are_marked():
    assert len(parse(spelt("10001", HALL)).tiles("o")) == 4
    assert parse(spelt("10301", HALL)).tiles("o") == parse(HALL).tiles("o")


NO_TUNNEL = edited({(14, 0): "######", (14, 22): "######"})


@pytest.mark.slow
@pytest.mark.parametrize("form", ["{}", "    {}", '"{}",', '" {} "', "[{}]"])
@pytest.mark.parametrize("cells", [" o*+ ", " .o_-", " 132 "])
@pytest.mark.parametrize("text", [ARCADE, NO_TUNNEL], ids=["tunnel", "none"])
def test_blanks_may_be_walls(text, cells, form):
    typed = each(form, spelt(cells, text))
    trimmed = "\n".join(line.rstrip() for line in typed.splitlines() if line.strip())
    assert parse(typed) == parse(trimmed) == parse(text)


def test_a_dot_that_is_added_under_a_marker_is_reported(tmp_path):
    on_dot, at_start = edited({(5, 3): "G"}), edited({(23, 13): "P"})
    assert "a dot is added under the marker at row 6, column 4" in inferred(on_dot, tmp_path)
    assert "added" not in " ".join(inferred(at_start, tmp_path))


DOTS_ALONE = spelt("01200")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (ARCADE + ARCADE, 32),
        (NUMBERS + spelt("10211"), 32),
        (DOTS_ALONE + DOTS_ALONE, 32),
        (f"walls\n{spelt('10001')}\ndots\n{DOTS_ALONE}", 35),
        (each("[{}],", spelt("10001") + DOTS_ALONE, ", "), 32),
    ],
    ids=range(5),
)
def test_a_file_with_two_grids_is_told_so(text, line):
    error = refusal(text)
    assert error.line == line
    assert "the file holds two grids" in error.cause


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ((TYPED / "berkeley-2-small.lay").read_text(), (11, 5)),
        ("level 1\n" + each("[{}],", "111\n101\n101\n111", ", "), (3, 4)),
        (each("{}", "#######\n#. # .#\n#.   .#\n#######", " "), (7, 4)),
        ("A title\n" + "\n".join(ROWS[:3] + ROWS[4:]), (28, 30)),
        ("\n".join(ROWS[:22] + ROWS[21:]), (28, 32)),
        (ARCADE + ROWS[0], (28, 32)),
        (each("#{}#"), (30, 31)),
        (each("{}#"), (29, 31)),
        ("\n".join(f'"{row[:14]}",' for row in ROWS), (14, 31)),
        ("\n".join(map("".join, zip(*ROWS, strict=True))), (31, 28)),
    ],
    ids=range(10),
)
def test_a_maze_of_another_size_gets_one_line_with_its_size(text, size):
    error = refusal(text)
    assert error.cause == "wrong size: {} \u00d7 {}; a maze is 28 \u00d7 31".format(*size)
    assert error.report == str(error)


HALVES = "\n".join(ROWS[:15]) + "\n" + "\n".join(ROWS[15:]).replace(".", "5")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (spelt("10324", HALVES), "is a dot or an empty path"),
        (spelt("#oO_-", HALVES.replace("5", "o")), "is a dot or an energizer"),
        (spelt("10324", edited({(5, 3): "77", (5, 23): "77"})), "is an energizer, as '"),
        (spelt("%.o -", edited({(5, 3): ","})), ":6: row 6, column 4: unknown character ','"),
        (f"{ARCADE}\nLevel 2\n{HALL}", ":34: a second maze begins here, after that on line 1"),
        ("Dear maze,\n", ":1: wrong size: there are no rows of cells"),
    ],
    ids=range(6),
)
def test_what_is_ambiguous_gets_its_one_cause(text, message):
    error = refusal(text)
    assert message in str(error)
    assert error.report == str(error)


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({(1, 3): "#"}, "row 2, column 3: dead end"),
        ({(5, 0): "_"}, "row 6, column 1: one-sided tunnel"),
        ({(0, 6): "."}, "row 1, column 7: gap in the outer wall"),
        ({(23, 13): "##"}, "row 24, column 14: blocked start"),
        ({(14, 0): "#", (14, 27): "#"}, "row 15, column 2: dead end"),
        ({(row, 10): "_" * 8 for row in range(12, 17)}, "row 13, column 11: missing house"),
    ],
    ids=lambda value: value.split(": ")[1] if isinstance(value, str) else "",
)
def test_a_real_error_is_not_inferred_away(change, error):
    for text in (
        spelt("%.o -", edited(change)),
        each("[{}],", spelt("10324", edited(change)), ","),
    ):
        assert refusal(text).cause.startswith(error)
