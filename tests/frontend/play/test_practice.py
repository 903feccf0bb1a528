"""Rewind, freeze, speed, marks, the X-ray and the autopilot, on the player's own game."""

import pytest

from cabinet import Game, Phase, Switch
from cabinet.frontend.input.actions import Action


def test_held_rewind_goes_back_to_the_start_of_the_game_and_play_goes_on(cabinet):
    cabinet.play().update(300).press("r")
    cabinet.update(20)
    frames = [cabinet.update().board.frame for _ in range(300)]
    assert frames == sorted(frames, reverse=True)
    assert (frames[-1], cabinet.board.in_game) == (cabinet.session.attempt.start, True)
    cabinet.release("r")
    assert len(cabinet.update(10).session.timeline.replay) == cabinet.board.frame == frames[-1] + 10


def test_frozen_the_game_steps_one_frame_either_way(cabinet):
    there = cabinet.play().update(20).tap("f").board.copy()
    cabinet.update(30).agree(",").tap(",", "pad lb").update()
    assert cabinet.board.frame == there.frame - 3
    assert cabinet.tap(".", ".", "pad rb").board == there
    cabinet.tap("right", ".")
    assert (cabinet.board.frame, cabinet.last_switches) == (there.frame + 1, Switch.RIGHT)


@pytest.mark.parametrize(("keys", "frames"), [("-", 20), ("---", 10), ("==", 160)])
def test_half_quarter_and_four_times_speed(cabinet, keys, frames):
    before = cabinet.play().tap(*keys).board.frame
    assert cabinet.update(40).board.frame - before == frames


def test_a_mark_can_be_retried_even_after_rewinding_past_it_and_playing_on(cabinet):
    marked = cabinet.play().update(60).tap("f", "k").board.copy()
    cabinet.choose("PRACTICE", "BACK THREE SECONDS").answer("REWIND").tap("right", "f")
    for _ in range(2):
        assert cabinet.update(400).tap("f", "l").board == marked
        assert Game.from_replay(cabinet.session.timeline.recording()).board == marked
        cabinet.tap("f")


def test_retry_with_no_mark_says_so_and_costs_nothing(cabinet):
    assert cabinet.play().tap("l").shows("MARK A MOMENT FIRST")
    assert cabinet.session.counts_for_high_score


@pytest.mark.parametrize(("lives", "wait"), [(3, 20), (3, 300), (1, 20), (1, 3000)])
def test_back_three_seconds_after_a_death_lands_three_seconds_before_it(open_cabinet, lives, wait):
    cabinet = open_cabinet(lives=lives, level=2).play().until(lambda board: board.dying)
    caught = cabinet.board.frame
    cabinet.update(wait).choose("PRACTICE", "BACK THREE SECONDS")
    assert cabinet.board.steerable and 165 <= caught - cabinet.board.frame <= 195
    assert cabinet.tap("f", "up").update(60).library.games()[0].status == "unfinished"


def test_a_death_hints_at_rewinding_in_the_words_of_the_device(cabinet):
    assert not cabinet.play().shows("REWIND")
    assert cabinet.until(lambda board: board.dying).shows("HOLD R TO REWIND")
    assert cabinet.swipe("up").shows("TAP REWIND")
    assert cabinet.usable == ["Menu", "Rewind", "Pause"]
    cabinet.touch(Action.JUMP_BACK).answer("REWIND")
    assert cabinet.usable == ["Menu", "Mark", "Rewind", "Go on", "New game"]


def test_the_level_can_be_skipped_even_during_ready(cabinet):
    cabinet.tap("enter").update(60).choose("PRACTICE", "SKIP THE LEVEL")
    assert cabinet.until(lambda board: board.level == 2, limit=400).board.phase is not Phase.PLAY


def test_the_strip_shows_only_in_practice_and_its_keys_can_be_clicked(cabinet):
    assert cabinet.play().update(20).texts() == []
    frame = cabinet.tap("f").board.frame
    assert cabinet.shows(f"LEVEL 1 FRAME {frame - 1} FROZEN x1")
    x, y, *_ = next(each for each in cabinet.draw().words if each[3] == "BACK")
    assert cabinet.click(x, y).answer("STEP BACK").board.frame == frame - 1
    assert not cabinet.update(30).click(100, 150).session.playback.frozen


def test_a_game_that_no_longer_counts_does_not_count_after_a_restart_either(open_cabinet):
    before = open_cabinet().play().tap("r").update(200).tap("b")
    before.app.save()
    after = open_cabinet().tap("enter").wait_for_seek()
    assert (after.board, after.session.counts_for_high_score) == (before.board, False)


def test_the_menu_offers_the_best_pilot_first_with_a_line_on_each(cabinet):
    cabinet.go_to("PRACTICE", "AUTOPILOT")
    rows = [cabinet.tap("right").app.panel().rows[cabinet.app.panel().cursor] for _ in range(4)]
    assert [row.value for row in rows] == ["SEARCH", "GREEDY", "RANDOM", "OFF"]
    assert len({row.help for row in rows}) == 4
    assert not cabinet.close_menu().update(100).board.in_game


@pytest.mark.parametrize("back", ["o", "left"])
def test_a_key_hands_the_stick_to_the_autopilot_and_takes_it_back(cabinet, back):
    cabinet.current.pilot_name = "greedy"
    cabinet.tap("o").until(lambda board: board.in_game and board.dots_eaten > 20, limit=900)
    assert cabinet.tap(back).session.practice.pilot is None


def test_one_ghost_can_be_picked_by_key_or_menu_at_no_cost(cabinet):
    cabinet.play().update(100)
    views = [cabinet.tap(name).ui.view.xray for name in "xggxx"]
    assert views == ["all", "blinky", "pinky", None, "pinky"]
    cabinet.choose("PRACTICE", "X-RAY")
    assert (cabinet.ui.view.xray, cabinet.session.counts_for_high_score) == ("inky", True)


def test_past_the_longest_replay_going_back_does_nothing(cabinet, monkeypatch):
    monkeypatch.setattr("cabinet.frontend.play.timeline.MAX_FRAMES", 500)
    frame = cabinet.play().until(lambda board: board.dying).board.frame
    assert cabinet.agree("b").board.frame == frame


def test_a_speed_key_between_games_does_nothing(cabinet):
    assert cabinet.tap("-").play().session.counts_for_high_score


def test_a_paused_score_past_a_million_is_whole(cabinet):
    cabinet.add_game(Game.stage(score=999_990).replay)
    cabinet.tap("enter").wait_for_seek().tap("left").update(100).app.pause()
    assert str(cabinet.board.points) in cabinet.texts() and cabinet.board.points > 10**6
