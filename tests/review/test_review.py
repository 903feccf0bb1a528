"""`cabinet.review.review`. Claims are checked by playing replays, not against our own output."""

from functools import cache
from pathlib import Path

import pytest

from cabinet import Game, Phase, Replay, Rules, Settings, Switch, mazes
from cabinet.review import review, words
from cabinet.review.death import analyse
from cabinet.timeline import Timeline
from cabinet.work import finish
from tests.review.checks import any_steering_survives, board_at, check_review, deaths_in
from tests.review.peer import beam_last_escape
from tests.review.people import noisy_game, play_noisily

pytestmark = pytest.mark.slow

TESTS = Path(__file__).parents[1]
ODD_GHOSTS = ("pinky:ahead=-3", "inky:doubles=clyde", "random", "blinky:ahead=7:shy=3")
GAMES = {
    "arcade": lambda: noisy_game(1),
    "two players": lambda: noisy_game(2, Settings(lives=1, level=5), players=2),
    "another maze": lambda: noisy_game(3, Settings(lives=2, level=5, maze=mazes.generate(3))),
    "level 256": lambda: noisy_game(4, Settings(lives=2, level=256)),
    "speed-up": lambda: noisy_game(5, Settings(lives=1, level=9, rules=Rules(speed_up=True))),
    "odd ghosts": lambda: noisy_game(6, Settings(level=21, rules=Rules(characters=ODD_GHOSTS))),
    "staged": lambda: play_noisily(Game.stage(level=7, mode="chase", lives=1, blinky=None), 7),
}


@cache
def reviewed(name):
    replay = GAMES[name]().replay
    return replay, review(replay)


def hands_off(game):
    game.hold(Switch.NONE, until=lambda board: board.dying)
    return game


@pytest.mark.parametrize("name", GAMES)
def test_every_escape_replays_alive_and_every_reason_is_the_ghosts_own(name):
    replay, found = reviewed(name)
    assert found.deaths and all(death.escape for death in found.deaths)
    check_review(replay, found)


@pytest.mark.parametrize("name", GAMES)
def test_the_levels_points_add_up_to_each_players_score(name):
    replay, found = reviewed(name)
    scores = board_at(replay, len(replay)).points_by_player
    assert found.scores == [scores]
    for player, score in enumerate(scores, 1):
        assert sum(level.points for level in found.levels if level.player == player) == score


def test_no_steering_at_all_gets_away_one_frame_after_the_last_escape():
    near = [d for name in GAMES for d in reviewed(name)[1].deaths if d.frame - d.last_escape < 9]
    assert len(near) > 3
    for death in near:
        assert not any_steering_survives(death.board(death.last_escape + 1), death.frame + 120)


def test_the_last_escape_is_no_sooner_than_a_plain_beam_search_finds():
    for death in reviewed("arcade")[1].deaths:
        assert death.last_escape >= beam_last_escape(death)


def test_clearing_the_level_is_an_escape():
    """Pac-Man stands in a corner between two ghosts, and the last dot is in the next tile."""
    game = Game.stage(
        pacman=((1, 32), "left"),
        blinky=((1, 29), "down"),
        pinky=((4, 32), "left"),
        dots=[(2, 32)],
        mode="chase",
    )
    found = review(hands_off(game).replay)
    check_review(game.replay, found)
    assert Game.from_replay(found.deaths[0].escape).board.phase is Phase.CLEARED


def test_a_trap_too_large_for_the_budget_still_has_an_escape(monkeypatch):
    monkeypatch.setattr("cabinet.review.escape._BUDGET", 20)
    game = Game.stage(
        pacman=((13, 32), "left"), blinky=((1, 29), "down"), pinky=((17, 32), "left"), mode="chase"
    )
    found = review(hands_off(game).replay)
    check_review(game.replay, found)
    assert found.deaths[0].escape is not None


def test_where_no_escape_is_found_it_does_not_say_that_there_was_none():
    game = hands_off(Game.stage(pacman=((4, 32), "left"), blinky=((4, 32), "right")))
    (death,) = review(game.replay).deaths
    assert (death.frame, death.last_escape, death.escape, death.mistake) == (1, None, None, None)
    assert "may have been one" in words.details(death)["Last escape"]
    assert "could have seen" in words.TIPS[death.theme]


def test_a_replay_that_stops_in_mid_death_has_that_death():
    replay = hands_off(Game.start()).replay
    assert [death.frame for death in review(replay).deaths] == [len(replay)]
    replay.truncate(len(replay) - 1)
    assert review(replay).deaths == []


def test_a_ghost_that_arrives_as_the_last_dot_goes_takes_no_life():
    for pixel in range(8):
        game = Game.stage(
            level=5,
            pacman=((5, 32), "left", (pixel, 4)),
            blinky=((4, 32), "right", (0, 4)),
            dots=[(4, 32)],
        )
        board = game.hold(Switch.LEFT, until=lambda board: not board.steerable)
        if board.dying and not board.dots_left:
            found = review(game.replay)
            assert (found.deaths, found.levels[0].cleared) == ([], True)
            return
    pytest.fail("no start has Pac-Man caught in the frame of the last dot")


def test_the_demos_death_is_no_ones():
    game = Game()
    game.hold(Switch.NONE, 6000, until=lambda board: board.dying)
    for replay in (game.replay, Replay()):
        found = review(replay)
        assert (found.deaths, found.levels, found.scores) == ([], [], [])


def test_each_game_of_a_replay_has_its_own_deaths_and_levels():
    game = Game.start(Settings(lives=1, level=21))
    game.hold(Switch.LEFT, until=lambda board: not board.in_game)
    while not game.board.in_game:
        game.step(game.board.switches_to_start())
    game.hold(Switch.RIGHT, until=lambda board: board.dying)
    found = review(game.replay)
    assert (
        [death.game for death in found.deaths] == [level.game for level in found.levels] == [1, 2]
    )
    assert [(level.points,) for level in found.levels] == found.scores


def test_a_recording_of_mames_has_the_deaths_that_stepping_it_shows():
    replay = Replay.load(TESTS / "formats/mame/upright-two.inp")
    timeline = Timeline(replay)
    finish(timeline.explore())
    found = [(c.frame, c.player, c.level, c.ghost) for c in timeline.deaths]
    assert found == deaths_in(replay)
    assert {player for _, player, _, _ in found} == {1, 2}


def test_the_work_comes_in_slices_of_at_most_a_few_hundred_frames(monkeypatch):
    from cabinet.board import machine

    timeline, steps, slices = Timeline(reviewed("two players")[0]), [], []
    finish(timeline.explore())
    step = machine.Board.step
    monkeypatch.setattr(machine.Board, "step", lambda *args: steps.append(step(*args)))
    for catch in timeline.deaths:
        for _ in analyse(timeline, catch):
            slices.append(len(steps))
            steps.clear()
    assert 0 < max(slices) <= 400


def test_anything_but_a_replay_is_refused_in_plain_words():
    with pytest.raises(TypeError, match=r"such as game\.replay, not Game"):
        review(Game())
