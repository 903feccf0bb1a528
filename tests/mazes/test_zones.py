"""Zones are part of a maze, and by default follow its walls."""

import hashlib
import shutil
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cabinet import Board, Game, Maze, Replay, Rules, Settings, Switch
from cabinet.board import ARCADE_MAZE, terrain
from cabinet.formats.maze.text import text_of
from cabinet.formats.maze_lines import maze_from_lines, maze_to_lines
from cabinet.mazes import MazeError, generate, load, parse
from cabinet.mazes.files import parse_link
from cabinet.pilot import best_game
from cabinet.web.link import read_fragment
from tests.mazes.drawn import ARCADE, edited
from tests.rig import Cabinet

STORED = Path(__file__).parent / "stored"
ONE_DOT_LESS = Maze(edited({(1, 1): "_"}).split())
OTHER_WALLS = Maze(edited({(1, 13): ".."}).split())
RELEASED_GAME = Replay.load(STORED / "one-dot-less.replay")
RELEASED_POSITIONS = "8c42ed2995b4"
"""Of that game in release 1.1.0, which recorded it. It has eaten ghosts, and their eyes."""


def positions(settings, inputs):
    """A checksum of where every actor is in every frame."""
    board, checksum = Board(settings), hashlib.sha256()
    for switches in inputs:
        board.step(switches)
        checksum.update(repr([(a.x, a.y) for a in (board.pacman, *board.ghosts)]).encode())
    return checksum.hexdigest()[:12]


def test_a_dot_that_is_never_met_changes_nothing_that_ghosts_or_eyes_do():
    """The best game's first ghosts are eaten by then. The dot moves, so the counts are the same."""
    inputs = list(islice(best_game(), 2600))
    moved = Maze(edited({(1, 1): "_", (14, 0): "."}).split())
    arcade = positions(Settings(), inputs)
    assert positions(Settings(maze=moved), inputs) == arcade
    assert positions(Settings(maze=replace(moved, no_turn=())), inputs) != arcade


@pytest.mark.parametrize(
    "text",
    [
        edited({(1, 1): "_"}),
        "cabinet-maze 1\n" + edited({(1, 1): "_"}),
        "cabinet-maze 1\n" + edited({(1, 1): "_", (11, 1): "____"}),
        ARCADE.replace(".", "o"),
    ],
    ids=["bare", "version 1", "sealed pocket", "energizers"],
)
def test_the_arcades_walls_have_its_zones_and_quirks_with_any_dots(text):
    maze = parse(text)
    assert terrain(Game.start(Settings(maze=maze)).board) == terrain(Game.start().board)
    assert maze.arcade_quirks


def test_other_walls_have_slow_tunnels_and_nothing_else():
    assert OTHER_WALLS.neutral() == OTHER_WALLS
    assert (OTHER_WALLS.no_turn, OTHER_WALLS.slow) == ((), ARCADE_MAZE.slow)
    assert not OTHER_WALLS.arcade_quirks


def test_a_ghost_in_anyones_no_turn_zone_goes_straight_on():
    def turns_up(maze):
        game = Game.stage(
            maze=maze, rules=Rules(ghosts=1), blinky=((14, 8), "left"), pacman=((12, 4), "right")
        )
        game.hold(Switch.NONE, until=lambda board: board.ghosts[0].tile in ((12, 7), (11, 8)))
        return game.board.ghosts[0].tile == (12, 7)

    assert turns_up(OTHER_WALLS)
    assert not turns_up(parse(text_of(OTHER_WALLS) + "no_turn_zone row 6 columns 12-14"))


def test_the_board_has_a_mazes_own_zones_in_every_life():
    maze = load(STORED / "version-2.maze")
    assert maze.no_turn == tuple((col, 14) for col in range(11, 17))
    assert maze.slow == ((1, 5), (1, 6), (1, 7))
    game = Game.start(Settings(maze=maze))
    for lives in (3, 2):
        game.hold(Switch.NONE, until=lambda board, n=lives: board.lives == n and board.steerable)
        assert terrain(game.board)[:2] == (maze.no_turn, maze.slow)


def zones(*rows):
    return st.none() | st.sets(st.tuples(st.sampled_from([3, 4, 5, 24]), st.sampled_from(rows)))


MAZES = st.builds(
    Maze,
    st.sampled_from([ARCADE_MAZE.rows, ONE_DOT_LESS.rows, OTHER_WALLS.rows]),
    no_turn=zones(8),
    slow=zones(4, 32),
    arcade_quirks=st.booleans(),
)


@pytest.mark.slow
@given(MAZES)
def test_zones_come_back_from_every_place_that_stores_a_maze(maze):
    assert parse(text_of(maze)) == parse_link(text_of(maze)) == maze
    assert maze_from_lines(maze_to_lines(maze)) == maze
    assert Replay.parse(str(Replay(Settings(maze=maze)))).settings.maze == maze


def test_only_a_maze_that_an_older_release_would_misread_needs_a_newer_version():
    def versions(maze):
        return text_of(maze).split()[1], str(Replay(Settings(maze=maze))).split()[1]

    assert versions(generate(1)) == ("1", "2")
    assert versions(ONE_DOT_LESS) == versions(replace(ARCADE_MAZE, slow=())) == ("2", "4")
    assert maze_to_lines(generate(1)) == list(generate(1).rows)


def test_a_released_game_with_other_dots_plays_on_without_zones_or_quirks():
    game_link, maze_link = (STORED / "one-dot-less.links").read_text().split()
    assert positions(RELEASED_GAME.settings, RELEASED_GAME) == RELEASED_POSITIONS
    assert str(RELEASED_GAME) == (STORED / "one-dot-less.replay").read_text()
    assert read_fragment(game_link) == RELEASED_GAME
    assert read_fragment(maze_link) == RELEASED_GAME.settings.maze
    assert maze_from_lines(ONE_DOT_LESS.rows) == RELEASED_GAME.settings.maze


def test_a_released_preference_and_saved_game_keep_that_maze_and_its_score(tmp_path):
    """Release 1.1.0 wrote the folder, with the actors at these pixels."""
    cabinet = Cabinet(shutil.copytree(STORED / "one-dot-less", tmp_path / "home"))
    assert cabinet.board.settings.maze == RELEASED_GAME.settings.maze
    assert cabinet.ui.library.high_score(cabinet.arcade.top_ten_key) == 160
    board = cabinet.answer("Continue").board
    assert board.settings.maze == RELEASED_GAME.settings.maze
    actors = [(actor.x, actor.y) for actor in (board.pacman, *board.ghosts)]
    assert actors == [(75, 116), (211, 66), (36, 68), (95, 138), (127, 138)]


@pytest.mark.parametrize("change", [{"no_turn": None}, {"arcade_quirks": True}])
def test_that_game_depends_on_having_neither(change):
    maze = replace(RELEASED_GAME.settings.maze, **change)
    assert positions(Settings(maze=maze), RELEASED_GAME) != RELEASED_POSITIONS


@pytest.mark.parametrize(
    "line",
    [
        "slow_zone row 2 columns 2-4",
        "  SLOW_ZONE:\tRow 2, Cols 4 to 2  # mine",
        "slow_zone rows 2-2 column 2 \u2013 4",
    ],
)
def test_a_zone_line_as_people_type_it_may_stand_before_or_after_the_rows(line):
    for text in (f"{line}\n{ARCADE}", ARCADE + line):
        assert parse(text).slow == ((1, 4), (2, 4), (3, 4))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("no_turn_zone 12 12", ":32: no_turn_zone must be none, or an area such as 'row 12"),
        ("slow_zone row 32 column 1", ":32: 'row 32 column 1' is outside the maze"),
        ("arcade_quirks maybe", ":32: arcade_quirks must be true or false"),
        ("slow_zone row 3 column 3", ":3: row 3, column 3: misplaced zone: this is a wall"),
        ("slow_zone row 18 column 14", ":18: row 18, column 14: misplaced zone: READY!"),
        ("slow_zone row 12 column 14", ":12: row 12, column 14: misplaced zone: a tile cannot"),
        ("no_turn_zone row 2 column 3", ":2: row 2, column 3: zone before a turn"),
    ],
)
def test_a_zone_that_cannot_work_is_refused(line, message):
    with pytest.raises(MazeError) as caught:
        parse(ARCADE + line)
    assert message in str(caught.value)


def test_a_zone_outside_the_maze_is_refused():
    with pytest.raises(ValueError, match=r"\(28, 17\) is outside the maze"):
        Maze(ARCADE_MAZE.rows, slow=[(28, 17)])
