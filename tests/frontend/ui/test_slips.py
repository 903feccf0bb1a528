"""Mistakes that a new user makes, none of which may cost a game."""

import pytest

from cabinet import Game, Phase, Settings, Switch
from cabinet.frontend import options
from cabinet.frontend.input.actions import Action, Choose, Click
from cabinet.frontend.launch import Launch
from cabinet.frontend.play.timeline import Timeline
from cabinet.frontend.ui.lessons import LESSONS
from cabinet.frontend.ui.screens.play import PlayScreen
from cabinet.pilot import best_game


@pytest.fixture
def playing(cabinet):
    """A game of 70 points, saved by nothing but time."""
    return cabinet.play().update(200)


def is_still_on(cabinet, session):
    return cabinet.session is session and session.is_running and session.counts_for_high_score


def comes_back(open_cabinet, score=70):
    cabinet = open_cabinet().tap("enter").wait_for_seek()
    return cabinet.is_paused and cabinet.board.score == score


def test_after_a_kill_the_title_offers_the_game_and_one_press_brings_it_back(playing, open_cabinet):
    again = open_cabinet().update(10)
    assert again.texts()[:2] == ["PRESS ENTER TO CONTINUE", "SCORE 70  LEVEL 1"]
    assert again.tap("esc").app.panel().rows[0][:3] == ("CONTINUE", None, "SCORE 70  LEVEL 1")
    again.tap("esc", "enter").wait_for_seek()
    assert 0 <= playing.board.frame - again.board.frame <= 60
    assert Game.from_replay(playing.session.timeline.replay, again.board.frame).board == again.board


def test_a_continued_game_looks_paused_and_steering_starts_it(playing, open_cabinet):
    again = open_cabinet().tap("enter").wait_for_seek()
    frame = again.update(100).board.frame
    assert again.shows("PAUSED") and not again.shows("FRAME")
    assert again.row_of_tiles(1).split()[0] == "70"
    again.tap("up")
    assert (again.board.frame, again.last_switches) == (frame + 1, Switch.UP)
    assert again.session.counts_for_high_score


def test_a_double_tap_after_a_reload_leaves_the_game_paused(playing, open_cabinet):
    again = open_cabinet().touch(Click(100, 100)).update(8).touch(Click(102, 99)).wait_for_seek()
    assert (again.is_paused, again.board.score) == (True, 70)


@pytest.mark.parametrize("y", range(58, 230, 8))
def test_a_double_click_on_the_board_only_opens_the_menu(playing, y):
    session = playing.session
    playing.click(100, y).update(8).click(100, y)
    assert (playing.title, playing.has_quit) == ("CABINET", False)
    assert is_still_on(playing, session)


def test_a_key_held_from_before_the_menu_opened_does_not_move_its_cursor(playing):
    playing.press("down")
    playing.update(5).tap("esc").update(100)
    assert playing.app.panel().cursor == 0
    assert isinstance(playing.tap("enter").top, PlayScreen)


def test_a_nudged_mouse_does_not_redirect_enter(playing):
    session = playing.session
    playing.tap("esc")
    for x in (100, 101):
        playing.mouse = (x, playing.row_y("NEW GAME"))
        playing.update()
    assert isinstance(playing.tap("enter").top, PlayScreen)
    assert is_still_on(playing, session)


@pytest.mark.parametrize("way_out", ["RESUME", "esc"])
@pytest.mark.parametrize("answer", ["enter", "esc"])
def test_a_changed_level_asks_and_then_waits_for_the_next_game(playing, way_out, answer):
    session = playing.session
    playing.choose("LEVEL")
    playing.tap("esc") if way_out == "esc" else playing.answer("RESUME")
    assert playing.title == "LEAVE THIS GAME?"
    assert isinstance(playing.tap(answer).top, PlayScreen)
    assert is_still_on(playing, session)
    assert isinstance(playing.tap("esc", "esc").top, PlayScreen)
    assert playing.tap("left").lose().tap("esc", "esc").play().board.level == 2


def test_a_new_game_asks_first_and_the_old_one_stays_in_the_library(playing):
    session = playing.session
    assert is_still_on(playing.choose("NEW GAME").tap("enter"), session)
    assert playing.choose("NEW GAME").answer("NEW GAME").title == "YOUR INITIALS"
    playing.tap("esc").update(100)
    assert (playing.board.in_game, playing.board.score) == (True, 0)
    playing.choose("MY GAMES", "     70  LEVEL 1", "CONTINUE").answer("CONTINUE THAT ONE")
    assert playing.wait_for_seek().board == session.board


def test_enter_once_too_often_after_a_lesson_and_then_steering(playing):
    session = playing.session
    playing.choose("WATCH AND LEARN", next(iter(LESSONS)))
    for _ in range(30):
        playing.tap("enter").update(3)
    playing.tap("up", "left", "down")
    assert is_still_on(playing, session)


def test_steering_in_the_best_game_moves_through_it_and_takes_nothing_over(playing, open_cabinet):
    session = playing.session
    playing.choose("WATCH AND LEARN", "WATCH THE BEST GAME").update(300)
    playing.tap("right", "left", "down").swipe("left").update(100)
    assert is_still_on(playing, session)
    assert (len(playing.library.games()), comes_back(open_cabinet)) == (1, True)


def test_the_autopilots_game_neither_replaces_nor_hides_the_players(playing, open_cabinet):
    pilot = open_cabinet(launch=Launch(pilot="greedy")).until(lambda board: board.score > 200)
    assert (len(pilot.library.games()), comes_back(open_cabinet)) == (2, True)


def test_a_mark_ends_with_its_game(open_cabinet):
    cabinet = open_cabinet(lives=1, level=2).play().tap("k").lose().play().update(50)
    frame = cabinet.board.frame
    assert cabinet.tap("l").board.frame == frame + 1
    assert cabinet.shows("MARK A MOMENT FIRST")


def test_a_replays_settings_end_with_the_game_that_took_it_over(open_cabinet):
    cabinet = open_cabinet(launch=Launch(watch=Timeline(best_game()), frame=400)).wait_for_seek()
    assert cabinet.tap("t").board.settings.lives == 5
    assert cabinet.tap("left").lose().play().board.settings == Settings()


def test_speed_and_the_pilot_end_with_their_game(open_cabinet):
    cabinet = open_cabinet(lives=1, launch=Launch(pilot="random")).update(100).tap("=").lose()
    assert not cabinet.update(200).board.in_game
    cabinet.play()
    assert (cabinet.session.playback.speed, cabinet.session.practice.pilot) == (1, None)
    assert cabinet.session.counts_for_high_score


def test_a_new_game_does_not_inherit_the_speed_or_pilot_of_a_running_one(playing):
    playing.agree("-").tap("o").touch(Action.NEW_GAME).answer("NEW GAME")
    assert (playing.session.playback.speed, playing.session.practice.pilot) == (1, None)


def test_player_ones_swipe_does_not_steer_player_two(cabinet):
    cabinet.preferences[options.TURN_ASSIST] = False
    cabinet.choose("NEW GAME FOR TWO").update(300).swipe("right")
    cabinet.until(lambda board: board.player == 2 and board.phase is Phase.PLAY).update(5)
    assert cabinet.last_switches == Switch.NONE


@pytest.mark.parametrize("is_running", [False, True])
def test_a_pilot_chosen_together_with_a_level_plays_that_level(cabinet, is_running):
    if is_running:
        cabinet.play()
    cabinet.choose("LEVEL").answer("PRACTICE", "AUTOPILOT").tap("enter", "esc", "esc")
    if is_running:
        cabinet.answer("NEW GAME NOW")
    cabinet.until(lambda board: board.in_game and board.dots_eaten > 12, limit=700)
    assert (cabinet.board.level, cabinet.session.practice.pilot_name) == (2, "greedy")


def test_a_brush_of_the_rewind_key_costs_nothing_and_a_hold_says_what_stands(playing):
    assert playing.tap("r").update().shows("HOLD R TO REWIND")
    assert playing.session.counts_for_high_score and not playing.shows("COUNTS")
    playing.press("r")
    playing.update(150).release("r")
    assert playing.update().board.score < 70
    assert playing.update(300).shows("ONLY 70 COUNTS")


@pytest.mark.parametrize("is_dying", [False, True])
def test_no_single_press_gives_up_a_score_that_counts(playing, is_dying):
    session = playing.until(lambda board: board.dying or not is_dying).tap("k").session
    for action in Action:
        assert is_still_on(playing.touch(action).update(2), session), action
        playing.ui.stack.close_all()
        playing.swipe("left")


def test_the_question_says_what_stands_and_its_first_answer_keeps_the_score(playing):
    session = playing.session
    assert playing.touch(Action.JUMP_BACK).shows("YOUR 70 POINTS STAND")
    assert is_still_on(playing.touch(Choose(0)), session) and playing.is_paused


def test_a_flick_that_falls_short_at_game_over_starts_no_game(open_cabinet):
    cabinet = open_cabinet(lives=1, level=2).play().until(lambda b: b.phase is Phase.GAME_OVER)
    assert not cabinet.touch(Click(100, 200)).update(400).board.in_game


def test_enter_after_the_top_ten_starts_a_new_game_and_not_an_older_one(playing, open_cabinet):
    cabinet = open_cabinet(lives=1).tap("5").update(30).tap("1").until(lambda b: b.in_game).lose()
    cabinet.current.settings = Settings()
    assert cabinet.tap("esc", "enter").shows("PRESS ENTER TO PLAY")
    assert not cabinet.tap("enter").until(lambda board: board.steerable).is_paused
    assert (cabinet.board.score, cabinet.unfinished()) == (0, None)


@pytest.mark.parametrize("settings", [{"level": 256}, {"level": 1, "lives": 5}])
def test_enter_plays_what_the_title_names(playing, open_cabinet, settings):
    cabinet = open_cabinet(**settings).update(5)
    assert cabinet.shows("PRESS ENTER TO PLAY") and cabinet.tap("esc").labels[0] == "CONTINUE"
    cabinet.tap("esc", "enter").until(lambda board: board.steerable)
    assert cabinet.board.settings == Settings(**settings)


def test_a_new_game_in_place_of_continue_enters_the_old_score(playing, open_cabinet):
    cabinet = open_cabinet().tap("f2")
    assert cabinet.app.panel()[:2] == ("YOUR INITIALS", ("70  NO. 1",))
    assert cabinet.tap(*"abc", "enter").until(lambda board: board.in_game).board.score == 0


def test_losing_the_focus_pauses_and_saves(playing, open_cabinet):
    playing.app.pause()
    frame = playing.board.frame
    assert playing.update(100).board.frame == frame
    assert open_cabinet().tap("enter").wait_for_seek().board == playing.board
