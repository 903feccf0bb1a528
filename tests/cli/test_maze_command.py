"""`cabinet maze check`, `new` and `arcade`. Expected places are counted from the edits."""

from pathlib import Path

import pytest

from cabinet import Settings
from cabinet.cli import main
from cabinet.mazes import generate, load
from cabinet.mazes.names import find
from tests.mazes.drawn import ARCADE, edited

TYPED = Path(__file__).parents[1] / "formats" / "maze" / "typed"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check(text, *flags):
    Path("mine.txt").write_text(text)
    return main(["maze", "check", "mine.txt", *flags])


def test_check_says_in_a_line_what_it_inferred_and_writes_our_own_format(capsys):
    assert check((TYPED / "chars-3-numbers.txt").read_text(), "-o", "ours.txt") == 0
    assert capsys.readouterr().out.splitlines() == [
        "mine.txt: inferred the maze on lines 1 to 31, rows in brackets, commas between cells; "
        "wall '1', dot '0', energizer '3', empty '2'; the house is redrawn",
        "mine.txt: no errors (dots: 238, energizers: 4)",
    ]
    assert Path("ours.txt").read_text().split() == ["cabinet-maze", "1", *generate(106).rows]


def test_check_says_when_a_maze_is_the_arcades_or_nearly(capsys):
    for text in (ARCADE, edited({(23, 13): ".."}), edited({(1, 13): ".."})):
        assert check(text) == 0
    exact, other_dots, other_walls = capsys.readouterr().out.splitlines()
    assert exact.endswith("it is the arcade's maze")
    assert other_dots.endswith("it has the arcade's walls and zones")
    assert other_walls.endswith("at row 2, column 14 and 1 more, so it has no no-turn zones")


def test_check_lists_the_zones_of_a_maze_that_sets_its_own(capsys):
    assert check(ARCADE + "no_turn_zone row 6 columns 9-11") == 0
    assert capsys.readouterr().out.splitlines()[1:] == [
        "mine.txt: no-turn zones: row 6 columns 9-11",
        "mine.txt: slow zones: row 15 columns 1-5, row 15 columns 24-28",
    ]


def test_check_names_each_kind_of_error_once_and_marks_them_all_on_a_picture(capsys):
    assert check("cabinet-maze 1\n" + edited({(2, 3): "x", (5, 0): "_", (10, 2): "..."})) == 2
    causes, picture = capsys.readouterr().err.split("\n\n")
    assert [line.split(": ")[:3] for line in causes.splitlines()] == [
        ["mine.txt:4", "row 3, column 4", "unknown character 'x'"],
        ["mine.txt:7", "row 6, column 1", "one-sided tunnel"],
        ["mine.txt:12", "row 11, column 3", "unreachable dot"],
    ]
    assert causes.endswith("(and 2 more)")
    assert [line for line in picture.splitlines() if "!" in line] == [
        " 3 #.#!##.#####.##.#####.####.#  <--",
        " 6 !..........................#  <--",
        "11 ##!!!#.#####_##_#####.######  <--",
    ]


@pytest.mark.slow
def test_new_prints_what_it_would_write(capsys):
    new = ["maze", "new", "--seed", "7", "--style", "tunnels"]
    assert main(new) == main([*new, "-o", "mine.txt"]) == 0
    assert capsys.readouterr().out == Path("mine.txt").read_text()
    assert load("mine.txt") == generate(7, "tunnels")


def test_the_arcades_maze_is_written_out_for_editing(capsys):
    assert main(["maze", "arcade"]) == 0
    assert capsys.readouterr().out == "cabinet-maze 1\n" + ARCADE


@pytest.mark.parametrize(
    "command",
    ["new --seed 1 -o", "arcade -o", "check mine.txt -o", "stats --graphml"],
)
def test_a_file_that_was_there_is_kept(command, capsys):
    if "graphml" in command:
        pytest.importorskip("networkx")
    Path("mine.txt").write_text(ARCADE)
    assert main(["maze", *command.split(), "mine.txt"]) == 0
    assert Path("mine.txt").read_text() != Path("mine.old-1.txt").read_text() == ARCADE
    assert "kept as" in capsys.readouterr().err


@pytest.mark.slow
def test_a_style_and_a_seed_name_a_maze_unless_a_file_has_that_name():
    assert find("tunnels-7") == find("TUNNELS 7") == generate(7, "tunnels")
    Path("tunnels-7").write_text(ARCADE)
    assert find("tunnels-7") == find("Arcade") == Settings().maze
