"""One game of a study, checked against its own replay."""

from pathlib import Path

import pytest

from cabinet import Board, Game, Replay
from cabinet.study.plan import load
from cabinet.study.trial import Trial, play


def trial(seed=0, levels=1, max_seconds=600, **values):
    return Trial(tuple(({"pilot": "greedy"} | values).items()), seed, levels, max_seconds)


def test_a_seed_changes_the_game_and_the_same_seed_does_not():
    games = [play(trial(seed, max_seconds=20)) for seed in (0, 0, 1, 2, 3)]
    assert games[0] == games[1]
    ends = [Game.from_replay(replay).board for _, replay in games[1:]]
    assert len({(board.pacman.x, board.pacman.y, board.score) for board in ends}) == 4


@pytest.mark.parametrize("levels", [1, 3])
def test_without_ghosts_every_level_is_cleared_and_every_dot_counted(levels):
    outcome, _ = play(trial(levels=levels, ghosts=0))
    assert (outcome.levels, outcome.dots, outcome.deaths) == (levels, 244 * levels, ())
    assert outcome.score >= 2600 * levels
    assert not outcome.cut_off


def test_the_seed_reaches_random_ghosts_and_leaves_an_arcade_game_the_arcades():
    assert trial(7, characters=("random",) * 4).settings().rules.seed == 7
    assert str(play(trial(7, max_seconds=1))[1]).startswith("cabinet-replay 1\n")


def test_a_game_that_runs_out_of_time_is_cut_off():
    outcome, _ = play(trial(max_seconds=3))
    assert (outcome.frames, outcome.levels, outcome.cut_off) == (180, 0, True)


def test_each_death_is_where_and_when_the_replay_shows_it():
    outcome, replay = play(trial(pilot="random", style="corridors", characters=("pinky",) * 4))
    assert len(outcome.deaths) == 3
    assert not outcome.cut_off
    replay = Replay.parse(str(replay))
    board = Board(replay.settings)
    for death in outcome.deaths:
        for switches in replay.frames(board.frame, death.frame + 1):
            was_dying = board.dying
            board.step(switches)
        assert (was_dying, board.dying) == (False, True)
        assert board.pacman.tile == (death.column - 1, death.row + 2)
        assert board.ghost(death.killer).tile == board.pacman.tile
        assert death.character == "pinky"
    assert Game.from_replay(replay).board.score == outcome.score


def test_the_worked_study_still_plays_as_its_page_reports():
    """A recording of our own output. If it changes, run that study again and rewrite the page."""
    games = load(Path(__file__).parents[2] / "docs" / "study.toml").trials
    assert len(games) == 72 * 50
    assert play(games[50][1])[0][:3] == (2800, 1, 3981)
