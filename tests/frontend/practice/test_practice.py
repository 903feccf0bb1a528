"""Practice, through the real frontend. Expected values follow from docs/guide/practice.md."""

import pytest

from cabinet import Board, Direction, Game, Replay, Switch
from cabinet.frontend.input.actions import Scrub
from cabinet.frontend.launch import Launch
from cabinet.frontend.practice.screen import PracticeScreen
from tests.recordings import recording


@pytest.fixture
def practice(cabinet):
    """Opened from a game's pause, some seconds into play."""
    return cabinet.play().update(200).tap("p", "t")


@pytest.fixture
def watching(cabinet):
    cabinet.app.watch(recording(8))
    return cabinet.update(400)


def settle(cabinet):
    return cabinet.wait().until(lambda _: not cabinet.shows("Seeking"))


@pytest.mark.slow
def test_the_game_that_practice_came_from_waits_untouched(practice, home):
    game = practice.arcade.board.copy()
    practice.app.save()
    (file,) = (home / "games").iterdir()
    before = file.read_bytes()
    practice.tap("b", "right").update(100).tap("n", "o").update(600).touch("Leave").app.save()
    assert (practice.is_paused, practice.board, file.read_bytes()) == (True, game, before)
    assert len(practice.tap("left").lose().library.played()) == 1


@pytest.mark.slow
def test_practice_is_listed_apart_and_is_in_no_top_ten(cabinet):
    cabinet.choose("Practice", "Practise level 1").tap("o").update(600).tap("f")
    points = cabinet.board.points
    cabinet.touch("Leave")
    assert f"{points} points, level 1" in cabinet.labels
    assert (cabinet.library.top_tens(), cabinet.library.played()) == ({}, [])
    assert "Continue" not in cabinet.close_menu().labels


def test_steering_at_any_frame_of_a_replay_plays_on_from_there(watching):
    frame = watching.board.frame
    assert watching.shows("Watching") and watching.library.games() == []
    watching.tap("right").update(99).touch("Pause")
    ours, theirs = watching.timeline.replay, recording(8)
    assert list(ours.frames(0, frame)) == list(theirs.frames(0, frame))
    assert (next(ours.frames(frame)), len(ours)) == (Switch.RIGHT, watching.board.frame)
    assert Game.from_replay(ours).board == watching.board
    watching.touch("More", "Back to the original")
    assert (watching.timeline.replay, watching.board.frame) == (theirs, frame)


def test_a_held_rewind_goes_back_to_the_games_start_and_waits_there(practice):
    practice.tap("right").update(50).press("r")
    practice.update(400).release("r")
    assert practice.update(50).board.frame == practice.timeline.game_start
    assert practice.tap("left").update(9).board.frame == practice.timeline.game_start + 10


def test_a_step_on_retraces_a_step_back(practice):
    board = practice.board.copy()
    assert practice.tap(",", ",").update(9).board.frame == board.frame - 2
    assert practice.tap(".", ".").update(9).board == board


def test_at_the_slowest_speed_steering_chooses_the_next_step(practice):
    frame = practice.tap("-", "-", "-", "right").update(30).board.frame
    assert (practice.value("Speed"), frame) == ("Steps", practice.arcade.board.frame)
    assert practice.touch("Step on").last_switches == Switch.RIGHT
    assert practice.update(30).board.frame == frame + 1


@pytest.mark.slow
@pytest.mark.parametrize(("keys", "frames"), [("-", 10), ("--", 5), ("=", 80), ("==-", 20)])
def test_half_quarter_and_four_times_speed(watching, keys, frames):
    frame = watching.tap(*keys).board.frame
    assert watching.update(20).board.frame == frame + frames


def test_going_back_after_a_death_lands_three_seconds_before_it(practice):
    caught = practice.tap("enter").until(lambda board: board.dying).board.frame
    assert 168 <= caught - practice.update(150).tap("b").update(60).board.frame <= 192


def test_practice_from_a_result_begins_before_the_last_death(open_cabinet):
    cabinet = open_cabinet(lives=1).play().lose()
    death = cabinet.timeline.deaths[-1].frame
    assert cabinet.answer("Practise").update(60).board.frame == death - 180
    assert cabinet.tap("esc").answer("Leave practice").title == "Game over"


def test_marks_outlast_rewinds_new_play_and_a_restart(practice, open_cabinet):
    first = practice.tap("k").board.copy()
    second = practice.tap("right").update(90).tap("f", "k").board.copy()
    practice.tap("b", "b", "up").update(100)
    assert practice.tap("l").update(30).board == second
    practice.app.save()
    for row, board in enumerate([second, first]):
        again = open_cabinet().choose("Practice")
        marks = [i for i, each in enumerate(again.panel.buttons) if each.group == "Marks"]
        again.tap(*["down"] * marks[row], "enter").answer("Practise from here")
        assert (len(marks), again.board) == (2, board)
        assert again.tap("down").update(20).tap("l").board == board


def test_playing_on_from_far_back_keeps_the_earlier_practice(open_cabinet):
    cabinet = open_cabinet(launch=Launch(pilot="greedy"), lives=5).tap("=").update(1100)
    reached = cabinet.tap("f").board.frame
    settle(cabinet.send(Scrub(0.1))).tap("left").update(30).app.save()
    assert sorted(game.frames for game in cabinet.library.practice())[1:] == [reached]


def test_the_level_can_be_skipped_even_during_ready(cabinet):
    cabinet.choose("Practice", "Practise level 1").tap("n")
    assert cabinet.until(lambda board: board.level == 2).board.lives == 3


def test_level_256_is_a_few_presses_away(cabinet):
    cabinet.choose("Practice").tap("down", "left", "up", "enter")
    assert cabinet.until(lambda board: board.steerable).board.level == 256
    assert cabinet.arcade.settings.level == 1


@pytest.mark.parametrize("back", ["o", "left"])
def test_a_key_hands_the_stick_to_the_autopilot_and_takes_it_back(practice, back):
    assert practice.tap("o").update(30).shows("Autopilot")
    assert practice.tap(back).shows("You are playing")


@pytest.mark.parametrize("launch", [Launch(xray="pinky"), Launch(pilot="greedy")])
def test_the_flags_for_the_xray_and_the_autopilot_open_practice(open_cabinet, launch):
    cabinet = open_cabinet(launch=launch, level=3).until(lambda board: board.points)
    assert (cabinet.title, cabinet.board.level) == ("Practice", 3)
    assert bool(cabinet.draw().marks) == (launch.xray is not None)


def test_the_xray_and_its_ghost_are_chosen_by_key_or_by_touch(practice):
    assert [practice.tap(key).value("X-ray") for key in "xgxx"] == [
        "All",
        "Blinky",
        "Off",
        "Blinky",
    ]
    assert practice.touch("X-ray").value("X-ray") == "Pinky"


def test_a_pad_reaches_every_control_through_the_menu(practice):
    labelled = {each.label for each in practice.top.controls() if each.when} - {"", "More", "Leave"}
    assert labelled <= set(practice.tap("pad back").labels)


def test_a_second_replay_takes_the_place_of_the_first(watching):
    watching.tap("esc").app.watch(recording(9))
    assert watching.update().timeline.replay == recording(9)
    assert watching.touch("Leave").labels[0] == "Play"


def test_the_slider_marks_deaths_and_a_key_goes_to_each(watching):
    watching.tap("f").until(lambda _: watching.timeline.explored == len(recording(8)))
    deaths = [each.frame for each in watching.timeline.deaths]
    assert len(watching.panel.slider.deaths) == len(deaths) > 2
    assert [watching.tap("h").wait().board.frame + 180 for _ in deaths] == deaths
    assert watching.tap("h").wait().shows("no more deaths")
    assert settle(watching.send(Scrub(0.5))).board.frame == round(len(recording(8)) / 2)


def test_the_best_games_next_death_is_found_without_playing_it_through(cabinet, monkeypatch):
    steps, step = [], Board.step
    monkeypatch.setattr(Board, "step", lambda *given: (steps.append(1), step(*given)))
    cabinet.choose("Learn", "The best game").tap("f", "h").wait()
    assert (cabinet.board.level, len(steps) < 20_000) == (256, True)
    assert cabinet.tap("v").wait().tap("v").wait().board.level == 255
    assert cabinet.tap("j", "right", "down", "enter").wait().board.level == 256


def test_a_level_that_the_game_never_reaches_is_said_to_be_missing(watching):
    assert watching.tap("j", "left").answer("Go").shows("never reaches level 256")


def test_a_long_seek_shows_its_progress_and_can_be_stopped(cabinet):
    cabinet.app.watch(Replay(runs=[(2_000_000, Switch.NONE)]))
    frame = cabinet.tap("f", "h").update(15).board.frame
    assert (cabinet.title, cabinet.labels) == ("Seeking", ["Stop"])
    assert isinstance(cabinet.tap("enter", "esc").top, PracticeScreen)
    assert cabinet.board.frame == frame


def test_a_staged_game_of_no_frames_is_shown_and_can_be_played(cabinet):
    cabinet.app.watch(Game.stage(pacman=((6, 8), Direction.RIGHT)).replay)
    assert cabinet.update(20).board.frame == 0
    assert cabinet.swipe("down").update(20).board.pacman.heading is Direction.DOWN


def test_at_the_end_of_a_replay_play_starts_it_again(open_cabinet):
    watching = open_cabinet(lives=1).play().lose()
    watching.app.watch(watching.timeline.replay.copy())
    settle(watching.send(Scrub(1))).tap("left")
    assert watching.shows("The end") and watching.shows("No game is running")
    assert watching.tap("enter").wait().update(5).board.points == 0


def test_a_recording_keeps_the_autopilots_game(open_cabinet, tmp_path):
    cabinet = open_cabinet(launch=Launch(pilot="greedy"), record=tmp_path / "a.replay").update(500)
    cabinet.app.save()
    assert Game.from_replay(Replay.load(tmp_path / "a.replay")).board == cabinet.board
