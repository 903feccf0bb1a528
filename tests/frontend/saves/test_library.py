"""Saved games, My games and the top ten. Scores are recordings of our own play."""

import shutil
from itertools import count

import pytest

from cabinet import Game, Phase, Replay, Rules
from cabinet.formats.saved_game import Status
from cabinet.frontend.launch import Launch
from tests.frontend.saves.playing import (
    FAST,
    add_finished_games,
    contents,
    files,
    lose,
    open_game,
    play_and_sign,
    replays,
    sign,
    top_ten,
)
from tests.recordings import recording


def test_each_game_is_an_ordinary_replay_of_its_own(open_cabinet, home):
    cabinet = open_cabinet(lives=1, level=2).update(100)
    scores = [lose(cabinet.play().tap(way)).board.score for way in ("left", "right")]
    ends = [Game.from_replay(Replay.load(path)).board for path in files(home)]
    assert [(end.phase, end.score) for end in ends] == [(Phase.GAME_OVER, each) for each in scores]
    assert cabinet.unfinished() is None


def test_a_games_file_alone_brings_its_score_and_initials(open_cabinet, home):
    play_and_sign(open_cabinet(lives=1), "pac")
    shutil.rmtree(home / "preferences")
    assert [path for path in home.rglob("*") if path.is_file()] == files(home)
    assert top_ten(open_cabinet()) == [("PAC", 70)]


def test_deleting_asks_first_and_names_the_score_that_goes_too(open_cabinet, home):
    cabinet = play_and_sign(open_cabinet(lives=1), "pac")
    open_game(cabinet, cabinet.library.games()[0]).answer("DELETE")
    assert "no. 1 in the top ten: PAC 70" in cabinet.app.panel().lines[0]
    assert len(files(home)) == len(cabinet.tap("enter").library.games()) == 1
    cabinet.answer("DELETE", "DELETE IT").update(200)
    assert (files(home), top_ten(cabinet), cabinet.high_score()) == ([], [], 0)


def test_a_game_that_was_played_on_while_the_question_stood_is_not_deleted(open_cabinet, home):
    player = open_cabinet().play().update(60)
    other = open_cabinet()
    open_game(other, other.library.games()[0]).answer("DELETE")
    player.update(60).app.save()
    assert other.answer("DELETE IT").shows("STILL HERE") and len(files(home)) == 1


def test_no_game_goes_however_many_there_are_or_whatever_the_clock_says(open_cabinet, home):
    add_finished_games(open_cabinet(), 120)
    yesterday = count(1_700_000_000)
    cabinet = open_cabinet(lives=1, level=2, now=lambda: next(yesterday))
    lose(lose(cabinet.play()).play()).play().update(100).app.save()
    assert len(files(home)) == 123
    assert open_cabinet().library.games()[0].frame == cabinet.board.frame


@pytest.mark.parametrize("change", [shutil.move, shutil.copy])
def test_a_renamed_or_copied_game_is_in_the_top_ten_once(open_cabinet, home, change):
    cabinet = play_and_sign(open_cabinet(lives=1), "pac")
    change(files(home)[0], home / "games" / "my best é.replay")
    for each in (cabinet.update(200), open_cabinet()):
        assert (top_ten(each), len(each.library.games())) == ([("PAC", 70)], 1)


def test_deleting_a_game_deletes_its_copies_and_says_so(open_cabinet, home):
    play_and_sign(open_cabinet(lives=1), "pac")
    shutil.copy(files(home)[0], home / "games" / "copy.replay")
    cabinet = open_cabinet()
    assert open_game(cabinet, cabinet.library.games()[0]).answer("DELETE").shows("ALL 2 OF ITS")
    cabinet.answer("DELETE IT")
    assert files(home) == []


def test_an_eleventh_score_comes_back_when_a_better_one_is_deleted(open_cabinet):
    cabinet = play_and_sign(open_cabinet(lives=1), "low")
    (low,) = cabinet.library.games()
    for points in range(1000, 1010):
        better = cabinet.library.new_game(low.settings)._replace(status=Status.OVER)
        best = cabinet.library.save(
            better._replace(scores=(low.scores[0]._replace(points=points),)), Replay()
        )
    assert ("LOW", 70) not in top_ten(cabinet)
    cabinet.library.delete(best)
    assert top_ten(cabinet)[-1] == ("LOW", 70)


@pytest.mark.parametrize("settings", [{"lives": 5}, {"rules": Rules(speed_up=True)}])
def test_a_high_score_outlasts_a_kill_and_belongs_to_its_settings(open_cabinet, settings):
    open_cabinet(**settings).play().update(200)
    assert (open_cabinet().high_score(), open_cabinet(**settings).high_score()) == (0, 70)


@pytest.mark.parametrize("key", ["r", "b", "-", "=", ",", ".", "n", "o"])
def test_practice_and_the_pilot_set_no_high_score(open_cabinet, key):
    cabinet = open_cabinet().play().tap(key, "enter").until(lambda board: board.score >= 70)
    assert cabinet.update(60).high_score() == open_cabinet().high_score() == 0


def test_a_game_from_a_later_level_and_the_demo_set_none(open_cabinet):
    lose(open_cabinet(level=2, lives=1).play())
    assert top_ten(open_cabinet().update(500, FAST)) == []


def test_a_game_in_play_is_not_in_the_top_ten_until_it_is_left(open_cabinet):
    cabinet = open_cabinet().play().update(200)
    assert top_ten(cabinet) == top_ten(open_cabinet()) == []
    sign(cabinet.choose("NEW GAME").answer("NEW GAME"), "pac")
    assert top_ten(open_cabinet()) == [("PAC", 70)]


def test_a_game_that_is_passed_over_at_the_title_is_left_for_good(open_cabinet):
    open_cabinet().play().update(200)
    cabinet = open_cabinet()
    cabinet.saves.autosave.leave(cabinet.unfinished())
    sign(cabinet.update(), "pac")
    assert (top_ten(open_cabinet()), open_cabinet().unfinished()) == ([("PAC", 70)], None)


@pytest.mark.parametrize("then", ["game over", "new game", "quit", "kill"])
def test_after_a_rewind_initials_are_asked_for_once_practice_is_done(open_cabinet, then):
    cabinet = open_cabinet(lives=1).play().until(lambda board: board.dying)
    cabinet.agree("b").tap("f").update(60)
    assert not cabinet.top.is_menu
    if then == "game over":
        lose(cabinet)
    elif then == "new game":
        cabinet.choose("NEW GAME").answer("NEW GAME")
    else:
        cabinet = cabinet.choose("QUIT") if then == "quit" else open_cabinet().update()
    sign(cabinet, "pac")
    assert (top_ten(open_cabinet()), cabinet.has_quit) == ([("PAC", 70)], then == "quit")
    assert not open_cabinet().update().top.is_menu


def test_a_new_game_during_game_over_asks_for_initials_first(open_cabinet):
    cabinet = open_cabinet(lives=1).play().until(lambda board: board.phase is Phase.GAME_OVER)
    sign(cabinet.choose("NEW GAME"), "pac").until(lambda board: board.in_game)
    assert top_ten(open_cabinet()) == [("PAC", 70)]


@pytest.mark.parametrize("ending", ["esc", "time-out", "kill"])
@pytest.mark.parametrize(("keys", "shown"), [("", "AAA"), ("ze", "ZEA")])
def test_the_letters_on_the_screen_are_the_ones_stored(open_cabinet, ending, keys, shown):
    cabinet = lose(open_cabinet(lives=1).play()).update().tap(*keys)
    if ending != "kill":
        cabinet.tap("esc") if ending == "esc" else cabinet.update(400, FAST)
        assert not cabinet.title.endswith("INITIALS")
    assert top_ten(open_cabinet()) == [(shown, 70)]


def test_a_rewind_keeps_the_game_as_it_was_and_lists_the_retry_under_it(cabinet):
    before = cabinet.play().update(300).session.timeline.replay.copy()
    cabinet.agree("b").tap("right").update(100).agree("b").tap("f").update(100)
    retry, original = cabinet.library.games()
    assert cabinet.library.load(original).replay == before
    assert (cabinet.library.originals(), cabinet.unfinished()) == ([original], None)
    assert "1 RETRY" in cabinet.choose("MY GAMES").app.panel().rows[2].detail
    assert open_game(cabinet, cabinet.library.games()[0]).title == f"{retry.score} POINTS"


def test_a_rewind_of_over_a_minute_in_a_retry_keeps_that_retry_too(cabinet):
    replay = recording(7)
    replay.truncate(9000)
    cabinet.add_game(replay)
    cabinet.tap("enter").wait_for_seek().agree("b").tap("f").update(10)
    retry = cabinet.session.timeline.replay.copy()
    cabinet.session.go_back(4000)
    assert {str(replay), str(retry)} < set(replays(cabinet.update(100)))


def test_a_rewind_and_a_restart_still_keep_the_game_to_its_end(open_cabinet):
    before = open_cabinet(level=2).play().tap("up").update(500)
    end = before.board.copy()
    before.agree("b").tap("b").app.save()
    after = open_cabinet().tap("enter").wait_for_seek().tap("left").update(60)
    original = after.library.games()[-1]
    assert (original.frame, original.score) == (end.frame, end.score)


def test_clear_out_asks_and_takes_only_short_retries_and_the_autopilots_games(open_cabinet):
    open_cabinet(launch=Launch(pilot="random")).update(100).app.save()
    cabinet = lose(open_cabinet(lives=1, level=2).play())
    for _ in range(3):
        lose(cabinet.agree("b").tap("f"))
    kept, *_, original, _ = cabinet.library.games()
    open_game(cabinet, kept).answer("KEEP").choose("MY GAMES", "CLEAR OUT")
    assert cabinet.app.panel().lines[0].startswith("2 retries of under a minute and 1 game by the")
    assert len(cabinet.tap("enter").library.games()) == 5
    cabinet.answer("CLEAR OUT", "DELETE THEM")
    assert [game.id for game in open_cabinet().library.games()] == [kept.id, original.id]


def test_two_windows_that_continue_one_game_each_keep_theirs(open_cabinet):
    first = open_cabinet().play().update(60)
    second = open_cabinet().tap("enter").wait_for_seek()
    for _ in range(2):
        first.tap("up").update(60).app.save()
        second.tap("right").update(60).app.save()
    played = sorted(str(each.session.timeline.replay) for each in (first, second))
    assert replays(open_cabinet()) == played


def test_a_second_window_sees_the_others_game_and_high_score(open_cabinet):
    idle = open_cabinet()
    open_cabinet().play().update(200)
    assert (idle.update(200).unfinished().score, idle.high_score()) == (70, 70)


def test_initials_that_another_window_changes_are_seen_and_never_overwritten(open_cabinet):
    first = play_and_sign(open_cabinet(lives=1), "aaa")
    (stale,), second = first.library.games(), open_cabinet(lives=1)
    second.choose("MY GAMES", "TOP TEN").tap("enter").answer("ENTER INITIALS").tap(*"bob", "enter")
    first.library.keep(stale, True)
    assert top_ten(first.update()) == top_ten(open_cabinet()) == [("BOB", 70)]


def test_a_change_to_an_old_game_in_a_large_library_is_seen_in_the_end(open_cabinet):
    add_finished_games(idle := open_cabinet(), 220)
    other = open_cabinet()
    other.library.keep(other.library.games()[-1], True)
    other.app.save()
    assert idle.tap("esc").update(200, FAST).library.games()[-1].kept


def test_a_game_in_hand_whose_file_has_gone_is_saved_again(open_cabinet, home):
    paused = open_cabinet().play().update(200).tap("esc").update()
    files(home)[0].unlink()
    assert paused.answer("QUIT").has_quit
    assert open_cabinet().unfinished().score == 70


def test_looking_at_games_writes_nothing(open_cabinet, home):
    play_and_sign(open_cabinet(lives=1), "pac")
    before, cabinet = contents(home), open_cabinet()
    open_game(cabinet, cabinet.library.games()[0]).answer("WATCH").update(200).app.save()
    assert contents(home) == before


def test_my_games_shows_a_page_at_a_time(cabinet):
    add_finished_games(cabinet, 120)
    assert len(cabinet.choose("MY GAMES").labels) == 54
    assert len(cabinet.move_to("PAGE").tap("left").labels) == 24
