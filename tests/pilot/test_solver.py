"""The solver and its command. Expected scores are worked out from the arcade's table of points."""

import pytest

from cabinet import Game, Phase, Replay, Settings
from cabinet.board import Rules
from cabinet.cli import main
from cabinet.pilot import best_game
from cabinet.pilot.solver import Solver, attempt, ceiling
from tests.pilot.mazes import changed, dots_only_on


def solved(start, levels=256, **options):
    solver = Solver(start)
    for _ in solver.solve(levels, **options):
        pass
    return solver


@pytest.mark.parametrize(
    ("level", "points"), [(1, 14_800), (17, 12_600), (18, 24_600), (21, 12_600), (256, 6310)]
)
def test_a_levels_ceiling_counts_dots_fruit_and_the_ghosts_that_turn_blue(level, points):
    assert ceiling(Game.start(Settings(level=level)).board) == points


@pytest.mark.slow
def test_the_command_scores_the_full_14800_on_level_1_and_then_has_nothing_to_do(tmp_path, capsys):
    path = tmp_path / "one.replay"
    words = ["solve", "-o", str(path), "--levels", "1", "--jobs", "1", "--lives", "5"]
    assert main(words) == 0
    board = Game.from_replay(Replay.load(path)).board
    assert (board.score, board.level, board.lives) == (14_800, 2, 6)
    assert "level   1  14,800 of 14,800" in capsys.readouterr().out

    assert list(Replay.load(path)) == list(best_game().frames(0, board.frame))

    saved = path.read_bytes()
    assert main(words) == 0
    assert path.read_bytes() == saved
    assert "holds 14,800 points, with 1 level cleared" in capsys.readouterr().out


@pytest.mark.slow
def test_on_level_256_each_life_eats_the_hidden_dots_until_the_game_is_over():
    solver = solved(Settings(level=256, lives=2))
    assert [(life.points, life.cleared) for life in solver.results] == [(6310, False), (90, False)]
    assert Game.from_replay(solver.replay).board.phase is Phase.GAME_OVER
    assert Solver(solver.replay).finished


@pytest.mark.slow
def test_a_game_is_the_same_in_one_go_in_two_or_on_two_cores():
    settings = Settings(level=20, maze=dots_only_on(32), rules=Rules(ghosts=1))
    whole = solved(settings, 2, tries=1)
    assert whole.levels_cleared == 2
    first = solved(settings, 1, tries=1).replay
    assert solved(first, 2, tries=1).replay == whole.replay
    assert solved(settings, 1, tries=2, jobs=2).replay == solved(settings, 1, tries=2).replay


@pytest.mark.slow
def test_a_pattern_serves_again_without_a_search(monkeypatch):
    searches = []
    monkeypatch.setattr(
        "cabinet.pilot.solver.make_attempt",
        lambda *given: searches.append(1) or attempt.make_attempt(*given),
    )
    solver = solved(Settings(level=21, rules=Rules(ghosts=1)), 4)
    assert solver.board.points == 4 * 12_600
    assert 0 < len(searches) < 4


@pytest.mark.slow
def test_where_no_ghost_can_be_caught_it_settles_for_the_best_line(monkeypatch):
    monkeypatch.setattr(attempt, "_HERD_FRAMES", 90)
    maze = changed({(1, 26): "o"}, dots_only_on(32))
    solver = solved(Settings(maze=maze, rules=Rules(ghosts=1, fright_seconds=0.02)), 1, tries=1)
    (life,) = solver.results
    assert life.cleared
    assert 26 * 10 + 50 <= life.points < life.ceiling
