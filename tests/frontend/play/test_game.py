"""Whole visits to a game. Expected values follow from docs/guide/playing.md."""

import pytest

from cabinet import Game, Phase, Replay, Settings
from cabinet.frontend.input.actions import Action, Choose
from cabinet.frontend.input.bindings import GROUPS
from cabinet.frontend.launch import Launch
from cabinet.frontend.play.game import GameScreen
from cabinet.frontend.play.result import ResultScreen
from cabinet.frontend.ui.panel import Figure
from cabinet.pilot import best_game, make_pilot
from tests.rig import REACTION


def top_ten(cabinet):
    return [(e.name, e.score.points) for e in cabinet.library.top_ten(cabinet.arcade.top_ten_key)]


PRESS = {
    "keys": lambda cabinet: cabinet.tap("enter"),
    "pad": lambda cabinet: cabinet.tap("pad a"),
    "pad's start": lambda cabinet: cabinet.tap("pad start"),
    "touch": lambda cabinet: cabinet.send(Choose(0)),
}


@pytest.mark.slow
@pytest.mark.parametrize("device", PRESS)
def test_five_games_in_a_row_take_one_press_each(open_cabinet, device):
    cabinet = open_cabinet(lives=1).update(REACTION)
    for _ in range(5):
        PRESS[device](cabinet)
        assert isinstance(cabinet.top, GameScreen)
        assert cabinet.lose().labels[:3] == ["Play again", "Review", "Practise"]
    assert [name for name, _ in top_ten(cabinet)] == ["1UP"] * 5


def test_the_result_is_deaf_for_half_a_second_and_then_waits(open_cabinet):
    cabinet = open_cabinet(lives=1).play().until(lambda board: board.phase is Phase.GAME_OVER)
    result = cabinet.top
    cabinet.tap(*["enter", "down", "esc", "e", "t", "f2", "1"] * 4)
    assert (cabinet.top, cabinet.panel.cursor) == (result, 0)
    assert cabinet.update(5000).send(Action.TAP).top is result
    assert "GAME  OVER" in cabinet.row_of_tiles(20)


def test_the_result_gives_the_score_the_place_and_the_best(open_cabinet):
    cabinet = open_cabinet(lives=1).play().swipe("right").lose()
    first = cabinet.board.points
    assert Figure("A new record!", f"{first}", is_record=True) in cabinet.panel.words
    second = cabinet.play().swipe("right").lose().board.points
    assert (second, cabinet.shows("record")) == (first, False)
    assert cabinet.shows("number 2 in the top ten") and cabinet.shows(f"Best: {first}")


def test_no_practice_key_does_anything_in_a_game(open_cabinet):
    plain, pressed = open_cabinet().tap("enter"), open_cabinet().tap("enter")
    actions = [*GROUPS["Practice"], Action.TAKE_OVER, Action.REVIEW, Action.NEW_GAME]
    keys = [pressed.ui.input.name(action) for action in actions]
    for _ in range(40):
        pressed.tap(*keys, "enter", "pad b")
        plain.update(len(keys) + 2)
    assert pressed.timeline.replay == plain.timeline.replay
    assert pressed.lose().board.points == plain.lose().board.points == top_ten(pressed)[0][1]


def test_a_moving_game_shows_one_button_and_a_paused_one_four(cabinet):
    assert cabinet.touch("Play").labels == ["Pause"]
    assert cabinet.send(Action.TAP).labels == ["Pause"]
    assert cabinet.touch("Pause").labels == ["Resume", "Practise from here", "Mute", "Menu"]
    assert (cabinet.row_of_tiles(2).strip(), cabinet.draw().marks) == ("PAUSED", [])
    assert cabinet.update(60).send(Action.TAP).is_paused
    assert not cabinet.swipe("left").is_paused


@pytest.mark.parametrize("first", [Choose(0), Action.TAP])
def test_a_double_click_on_the_title_only_starts_a_game(cabinet, first):
    cabinet.update(REACTION).send(first).update(8).send(first)
    assert cabinet.labels == ["Pause"]


def test_a_double_tap_on_pause_does_not_resume(cabinet):
    assert cabinet.play().touch("Pause").update(8).send(Choose(0)).is_paused


def test_the_sides_keep_still_while_pacman_moves(cabinet):
    panel = cabinet.play().panel
    cabinet.until(lambda board: cabinet.panel != panel or board.dying)
    assert cabinet.panel == panel


def test_a_continued_game_is_on_show_at_once_and_paused(open_cabinet):
    first = open_cabinet(lives=1).play().lose().play().update(200)
    first.app.save()
    again = open_cabinet(lives=1).until(lambda board: board.phase is Phase.GAME_OVER).update(130)
    assert again.labels[:2] == ["Play", "Continue"]
    again.answer("Continue").update(600)
    assert (again.is_paused, again.board) == (True, first.board)
    assert again.draw().shown.sprites == first.board.picture(steady=True).sprites
    assert len(again.tap("left").lose().library.played()) == 2


def test_enter_plays_the_level_that_was_asked_for_whatever_is_saved(open_cabinet):
    open_cabinet(level=256).play().update(100).app.save()
    cabinet = open_cabinet(level=5)
    assert cabinet.labels[:2] == ["Play", "Continue"]
    assert cabinet.tap("enter").board.level == 5
    assert cabinet.update(100).tap("p", "pad b").library.unfinished().level == 5
    assert [game.level for game in cabinet.library.played()] == [5, 256]


def test_a_game_from_another_level_has_its_own_top_ten(open_cabinet):
    assert len(top_ten(open_cabinet(level=5, lives=1).play().lose())) == 1
    assert top_ten(open_cabinet(lives=1)) == []


def test_a_slower_speed_lasts_and_has_its_own_top_ten(open_cabinet):
    cabinet = open_cabinet(lives=1).choose("Settings").tap(*["left"] * 9)
    assert cabinet.value("Speed") == "50%"
    cabinet = open_cabinet(lives=1).play()
    frame = cabinet.board.frame
    assert cabinet.update(100).board.frame == frame + 50
    cabinet.choose("Settings").tap(*["right"] * 9).close_menu().app.save()
    cabinet = open_cabinet(lives=1).answer("Continue").tap("enter")
    frame = cabinet.board.frame
    assert cabinet.update(100).board.frame == frame + 50
    assert cabinet.lose().library.top_tens().keys() == {"lives 1, bonus 10000, normal, speed 50%"}


def test_a_score_takes_the_remembered_name_and_the_result_changes_it(open_cabinet):
    cabinet = open_cabinet(lives=1).play().lose().answer("Change name")
    cabinet.tap("a", "n", "x", "backspace", "n", "enter")
    assert isinstance(cabinet.top, ResultScreen) and cabinet.shows("ANN")
    assert [name for name, _ in top_ten(open_cabinet(lives=1).play().lose())] == ["ANN", "ANN"]


def test_erase_erases_and_cancel_changes_nothing(open_cabinet):
    cabinet = open_cabinet(lives=1).play().lose().touch("Change name", "Erase")
    assert cabinet.panel.words[1].letters == "1U "
    cabinet.touch("Erase", "Erase", "J", "O", "OK", "Change name", "Z", "Cancel")
    assert top_ten(cabinet)[0][0] == "JO"


def test_a_name_can_be_entered_by_pad(open_cabinet):
    cabinet = open_cabinet(lives=1).play().lose().answer("Change name")
    cabinet.tap("pad d-pad up", "pad a", "pad d-pad down", "pad a", "pad a")
    assert (top_ten(cabinet)[0][0], cabinet.title) == ("2TP", "Game over")


def test_two_players_are_told_who_is_next_and_each_has_a_name(open_cabinet):
    cabinet = open_cabinet(lives=1).answer("Two players").until(lambda board: board.steerable)
    assert cabinet.panel.words[0][:2] == ("1UP is playing:", "Player 1")
    assert cabinet.until(lambda b: b.dying).panel.words[0][:2] == ("2UP is next:", "Player 2")
    cabinet.lose().answer("Player 2's name").tap("b", "o", "b", "enter")
    cabinet.answer("Play again")
    assert (cabinet.board.players, cabinet.arcade.game.names) == (2, ["1UP", "BOB"])


def test_the_browsers_back_pauses_and_then_goes_back_a_screen_at_a_time(cabinet):
    cabinet.play().update(100).app.back()
    assert cabinet.update().is_paused
    cabinet.touch("Menu", "Settings")
    titles = []
    while cabinet.app.can_go_back:
        cabinet.app.back()
        titles.append(cabinet.update().labels[0])
    assert (titles, cabinet.labels[1]) == (["Resume", "Resume", "Play"], "Continue")


def test_a_new_game_leaves_the_old_one_in_my_games(cabinet):
    points = cabinet.play().update(100).board.points
    cabinet.choose("New game")
    assert (cabinet.board.points, cabinet.labels) == (0, ["Pause"])
    cabinet.choose("My games", f"{points} points, level 1", "Continue")
    assert (cabinet.is_paused, cabinet.board.points) == (True, points)


def test_settings_are_for_the_next_game(cabinet):
    cabinet.play().choose("Settings", "Lives").close_menu().tap("enter")
    assert cabinet.update(10).board.settings.lives == 3
    assert cabinet.tap("p").play().board.settings.lives == 5


@pytest.mark.parametrize("coinage, credits", [("1/1", 3), ("1/2", 7), ("2/1", 1)])
def test_unspent_coins_stay_in_the_cabinet(open_cabinet, coinage, credits):
    cabinet = open_cabinet(coinage=coinage, lives=1).tap("5", "5", "5", "5", "1")
    assert cabinet.update(200).board.credits == credits
    assert cabinet.lose().play().board.credits == credits - 1


def test_one_recording_holds_every_game(open_cabinet, tmp_path):
    cabinet = open_cabinet(lives=1, record=tmp_path / "all.replay").update(100)
    cabinet.play().lose().play().update(50).tap("p", "t", "right").update(50).app.save()
    replay = Replay.load(tmp_path / "all.replay")
    assert Game.from_replay(replay).board == cabinet.arcade.board
    assert [each.kind for each in cabinet.arcade.timeline.milestones].count("game") == 2
    assert list(tmp_path.glob("*old*")) == []


def test_a_restart_hands_over_the_game_or_the_coins(open_cabinet):
    first = open_cabinet().play().update(100)
    again = open_cabinet(launch=Launch(handover=first.app.handover())).wait()
    assert (again.is_paused, again.board) == (True, first.board)
    handover = open_cabinet().tap("5", "5").app.handover()
    assert open_cabinet(launch=Launch(handover=handover)).update(100).board.credits == 2


def test_the_cabinet_is_idle_only_at_an_unused_title_with_no_credit(cabinet):
    assert not cabinet.update(3000).app.is_idle
    assert cabinet.update(700).app.is_idle
    assert not cabinet.tap("5").update(3700).app.is_idle


def test_a_still_board_always_shows_its_energizers(cabinet):
    cabinet.play()
    for _ in range(25):
        assert cabinet.tap("p").draw().shown.colours[28 * 6 + 1] == cabinet.board.cell(1, 6).colour
        cabinet.tap("p")


@pytest.mark.slow
def test_pace_compares_a_cleared_level_with_the_best_game_and_with_perfect(open_cabinet):
    best = best_game()
    best.truncate(8000)
    cabinet = open_cabinet(lives=5)
    cabinet.add_game(best)
    game, pilot = Game.start(Settings(lives=5)), make_pilot("greedy")
    while game.board.dots_left:
        game.step(pilot(game.board))
    cabinet.add_game(game.replay)
    cabinet.answer("Continue").tap("enter").until(lambda _: cabinet.shows("After level 1"))
    points = game.board.points
    assert cabinet.panel.words[1].rows == (
        ("You", f"{points:,}", ""),
        ("Your best", "14,800", f"{points - 14_800:,}"),
        ("Perfect", "14,800", f"{points - 14_800:,}"),
    )
    assert cabinet.shows("You missed")
    assert cabinet.until(lambda board: board.steerable).update().panel.words == ()
