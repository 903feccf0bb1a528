"""The shipped set, the daily puzzle, and the search that makes them."""

import datetime
import json
import zlib
from collections import Counter
from dataclasses import replace

import pytest

from cabinet import Board, Direction, Game, Place
from cabinet.cli import main
from cabinet.formats.header import NewerVersion
from cabinet.mazes import graph_of
from cabinet.puzzles import Theme, daily, make, named, shipped
from cabinet.puzzles.puzzle import FRAMES_TO_SURVIVE, SHIPPED, unpack
from tests.review.people import Beginner


def test_there_are_over_500_in_under_150_kb_of_every_theme_and_of_many_grades():
    puzzles = shipped()
    assert len(puzzles) >= 500 and SHIPPED.stat().st_size <= 150_000
    assert [each.number for each in puzzles] == list(range(1, len(puzzles) + 1))
    assert len({each.text for each in puzzles}) == len(puzzles)
    themes = Counter(each.theme for each in puzzles)
    assert set(themes) == {
        *("energizer", "tunnel", "no-turn-zone", "pincer", "reversal", "outrun", "oncoming"),
        *("blinky", "pinky", "inky", "clyde"),
    }
    assert min(themes.values()) >= 9
    assert {each.rating // 200 for each in puzzles} >= {3, 4, 5, 6, 7}


@pytest.mark.slow
def test_every_solution_takes_the_one_safe_way_from_a_junction_and_gets_away():
    levels = set()
    for puzzle in shipped():
        solution = puzzle.solution
        board = Board(solution.settings)
        levels.add(board.level)
        graph, junction = graph_of(board), board.pacman.tile
        assert set(puzzle.odds) == set(graph.exits(junction)) and len(puzzle.odds) >= 3
        *others, best = sorted(puzzle.odds.values())
        assert best >= 0.85 and max(others) <= 0.2
        assert all(each.place is Place.OUT and 0 <= each.tile[0] < 28 for each in board.ghosts)
        tiles = []
        for switches in solution:
            board.step(switches)
            tiles.append(board.pacman_tile)
        assert next(t for t in tiles if t != junction) == graph.neighbour(junction, puzzle.answer)
        assert not board.dots_left or (board.frame > FRAMES_TO_SURVIVE and board.steerable)
    assert len(levels) >= 12


@pytest.mark.slow
def test_the_answer_holds_for_a_player_that_the_search_does_not_know():
    fates = {True: [], False: []}
    for puzzle in shipped()[::12]:
        start = Board(puzzle.replay.settings)
        for way in puzzle.odds:
            board, player = start.copy(), Beginner(puzzle.number, delay=18)
            while board.steerable and board.frame < FRAMES_TO_SURVIVE:
                switches = player(board)
                board.step(way if board.frame < 18 else switches)
            fates[way is puzzle.answer].append(not board.dying)
    assert sum(fates[True]) / len(fates[True]) > 0.75
    assert sum(fates[False]) / len(fates[False]) < 0.25


@pytest.mark.slow
def test_the_command_makes_the_start_of_the_shipped_set_again(tmp_path, capsys):
    games, file = shipped()[0].seed + 1, tmp_path / "set.zlib"
    assert main(["puzzle", "--make", str(file), "--games", str(games), "--jobs", "1"]) == 0
    made = unpack(file.read_bytes())
    assert made == tuple(each for each in shipped() if each.seed < games)
    assert f"{len(made)} puzzle" in capsys.readouterr().out


@pytest.mark.slow
def test_any_other_part_of_the_set_is_made_again_from_its_seed():
    last = shipped()[-1]
    assert last.seed < make.GAMES and replace(last, number=0) in make.find(last.seed)


def test_a_daily_puzzle_has_a_position_an_answer_a_solution_and_a_theme():
    puzzle = daily(datetime.date(2027, 1, 31))
    board = Game.from_replay(puzzle.replay).board
    assert board.steerable and board.pacman.tile in graph_of(board).junctions
    assert isinstance(puzzle.answer, Direction) and isinstance(puzzle.theme, Theme)
    assert puzzle.solution.settings == puzzle.replay.settings
    assert next(puzzle.solution.frames(len(puzzle.replay))) == puzzle.answer.switch


def test_every_cabinet_has_the_same_puzzle_on_a_date_and_none_comes_twice_in_a_year():
    first = datetime.date(2027, 1, 1)
    numbers = [daily(first + datetime.timedelta(days)).number for days in range(365)]
    assert len(set(numbers)) == 365
    assert numbers[:3] == [538, 539, 540]  # A recording of our own output.
    assert daily() == daily(datetime.date.today())


def test_a_puzzle_is_named_by_its_number_or_its_date():
    assert named("12") is shipped()[11] and named("Daily") == daily()
    assert named("2027-01-31") == daily(datetime.date(2027, 1, 31))


@pytest.mark.parametrize("word", ["0", "99999", "9" * 5000, "2027-02-30", "tomorrow", "²", ""])
def test_the_command_refuses_any_other_name_in_one_line(word, capsys):
    assert main(["puzzle", word]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert "puzzle must be daily, a date such as 2027-01-31, or a number from 1 to" in line


def test_a_set_from_a_newer_cabinet_is_refused():
    with pytest.raises(NewerVersion):
        unpack(zlib.compress(json.dumps({"cabinet-puzzles": 2}).encode()))
