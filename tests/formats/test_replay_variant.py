"""Replays of other mazes and rules. The stored text is written out here, not recorded."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet import Game, Maze, Replay, ReplayError, Rules, Settings, Switch, mazes, trace
from cabinet.cli import main
from cabinet.cli.options import settings_from
from tests.mazes.drawn import ARCADE, HALL, edited

ROWS = [f"maze {row.replace('#', 'X')}\n" for row in HALL.splitlines()]
HEADER = "cabinet-replay 2\n"
RULES = Rules(2, ("pinky", "random"), 7, 110, 90, 1.5, 0, False)
STORED = f"""{HEADER}lives 5
ghosts 2
characters pinky random pinky random
seed 7
ghost_speed 110
pacman_speed 90
fright_seconds 1.5
scatter_seconds 0
up_bug false
{"".join(ROWS)}20 -
"""


def test_version_2_holds_the_maze_and_every_rule():
    replay = Replay(Settings(lives=5, maze=mazes.parse(HALL), rules=RULES), [(20, Switch.NONE)])
    assert str(replay) == STORED
    assert Replay.parse(STORED) == replay


def test_an_arcade_game_is_still_version_1():
    arcade = Settings(lives=5, maze=mazes.parse(ARCADE), rules=Rules())
    assert str(Replay(arcade)) == "cabinet-replay 1\nlives 5\n"
    assert str(Replay(Settings(rules=Rules(ghosts=3)))) == HEADER + "ghosts 3\n"


@pytest.mark.parametrize(
    "text",
    [
        STORED.upper(),
        STORED.lower(),
        STORED.replace("\n", "\t# a comment\r\n\r\n"),
        STORED.replace("pinky random pinky random", "pinky, random"),
    ],
    ids=range(4),
)
def test_version_2_as_people_type_it_reads_like_a_clean_one(text):
    assert Replay.parse(text) == Replay.parse(STORED)


@pytest.mark.parametrize("seconds", [1 / 3, 1e-7, 600.0])
def test_a_time_comes_back_exactly(seconds):
    replay = Replay(Settings(rules=Rules(fright_seconds=seconds)))
    assert Replay.parse(str(replay)) == replay


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("cabinet-replay 1\nghosts 2\n", 2, "needs the first line 'cabinet-replay 2'"),
        (HEADER + "ghosts 9\n", 2, "ghosts must be a whole number from 0 to 4, not 9"),
        (HEADER + "fright_seconds nan\n", 2, "fright_seconds must be a number"),
        (HEADER + "up_bug\n", 2, "up_bug must be true or false"),
        (HEADER + "characters sue\n", 2, "not 'sue'"),
        (HEADER + "ghosts 1\nghosts 2\n", 3, "ghosts is set twice"),
        (HEADER + "gosts 1\n", 2, "unknown setting 'gosts'"),
        (HEADER + "1 -\nghosts 1\n", 3, "comes after a run"),
        (HEADER + "maze " + "#" * 28, 2, "not 0: write X for a wall"),
        (HEADER + "maze " + "W" * 28, 2, "no cell 'w'"),
        (HEADER + "".join(ROWS[1:]) + "lives 5\n1 -\n", 31, "31 rows, not 30"),
        (HEADER + "".join(ROWS * 2), 33, "this is one more"),
    ],
    ids=range(12),
)
def test_an_error_in_the_maze_or_the_rules_names_its_line(text, line, cause):
    with pytest.raises(ReplayError) as caught:
        Replay.parse(text)
    assert caught.value.line == line
    assert cause in caught.value.cause


def test_a_replay_with_fewer_ghosts_matches_its_own_trace(tmp_path):
    game = Game.start(Settings(maze=mazes.generate(3), rules=RULES))
    game.hold(Switch.LEFT, 300)
    written = io.StringIO()
    trace.write(game.replay, written)
    assert written.getvalue().endswith(",normal" + "," * 8 + "\n")
    (tmp_path / "game.csv").write_text(written.getvalue())
    assert trace.compare(Replay.parse(str(game.replay)), tmp_path / "game.csv") is None


@pytest.mark.slow
@settings(max_examples=10)
@given(
    st.sampled_from(["#########.", "_________o", ".", "#-.o_", "##._"]),
    st.randoms(use_true_random=True),
)
def test_even_a_senseless_maze_plays_and_comes_back(cells, rng):
    maze = Maze(tuple("".join(rng.choices(cells, k=28)) for _ in range(31)))
    game = Game.start(Settings(maze=maze))
    for _ in range(100):
        game.hold(Switch(rng.randrange(16)), 20)
    again = Game.from_replay(Replay.parse(str(game.replay)))
    assert trace.row(again.board) == trace.row(game.board)


@pytest.mark.parametrize("command", [["play"], ["solve", "-o", "unused"]])
def test_play_and_solve_take_a_maze_and_refuse_a_bad_one(command, tmp_path, monkeypatch, capsys):
    asked = []
    stored = Settings(maze=mazes.generate(1))
    monkeypatch.setattr(
        f"cabinet.cli.{command[0]}.run", lambda args: asked.append(settings_from(args, stored)) or 0
    )
    file = tmp_path / "maze.txt"
    file.write_text(HALL)
    assert main([*command, "--maze", str(file)]) == main([*command, "--maze", "arcade"]) == 0
    assert asked == [Settings(maze=mazes.parse(HALL)), Settings()]
    file.write_text(edited({(5, 0): "_"}))
    assert main([*command, "--maze", str(file)]) == 2
    assert f"{file}:6: row 6, column 1: one-sided tunnel" in capsys.readouterr().err
