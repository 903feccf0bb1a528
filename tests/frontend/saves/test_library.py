"""Saved games, My games and the top ten. Scores are recordings of our own play."""

import shutil
from itertools import count, permutations

import pytest

from cabinet import Game, Phase, Replay, Rules
from cabinet.formats.saved_game import Status, read_info
from cabinet.frontend.launch import Launch
from cabinet.frontend.saves.games import LoadedGame, find_games
from tests.frontend.saves.memory_storage import MemoryStorage
from tests.frontend.saves.playing import (
    FAST,
    add_finished_games,
    contents,
    export_of,
    files,
    lose,
    name,
    open_game,
    play_as,
    replays,
    resume,
    saved,
    take_in,
    top_ten,
)


def test_each_game_is_an_ordinary_replay_of_its_own(open_cabinet, home):
    cabinet = open_cabinet(lives=1, level=2).update(100)
    scores = [lose(cabinet.play().tap(way)).board.score for way in ("left", "right")]
    ends = [Game.from_replay(Replay.load(path)).board for path in files(home)]
    assert [(end.phase, end.score) for end in ends] == [(Phase.GAME_OVER, each) for each in scores]
    assert cabinet.library.unfinished() is None


def test_a_games_file_alone_brings_its_score_and_initials(open_cabinet, home):
    play_as(open_cabinet(lives=1), "pac")
    shutil.rmtree(home / "preferences")
    assert [path for path in home.rglob("*") if path.is_file()] == files(home)
    assert top_ten(open_cabinet()) == [("PAC", 70)]


def test_the_games_depend_on_the_files_alone_and_not_on_their_order(open_cabinet, home):
    saved(open_cabinet().play().update(60))
    texts = {"early": files(home)[0].read_text()}
    for way in ("up", "right"):
        disk = MemoryStorage({"games/a.replay": texts["early"]})
        saved(resume(open_cabinet(storage=disk)).tap(way).update(60))
        texts[way] = disk.texts["games/a.replay"]
    texts["copy"] = texts["up"]
    infos = [read_info(text, file, hash(text)) for file, text in texts.items()]
    (games,) = {
        tuple(find_games(order, lambda info: LoadedGame(info, texts[info.file])))
        for order in permutations(infos)
    }
    assert sorted(game.file for game in games) == ["right", "up"]
    assert sorted(file for game in games for file in game.copies) == ["copy", "early"]


def test_a_start_reads_no_game_whole_even_if_the_folder_has_been_copied(open_cabinet, monkeypatch):
    add_finished_games(open_cabinet(storage=(disk := MemoryStorage())), 3)
    disk.texts |= {file.replace("/", "/backup/"): text for file, text in disk.texts.items()}
    monkeypatch.setattr(disk, "read", lambda file, _: pytest.fail(file))
    assert [len(game.copies) for game in open_cabinet(storage=disk).library.games()] == [1] * 3


def test_deleting_asks_first_and_names_the_score_that_goes_too(open_cabinet, home):
    cabinet = play_as(open_cabinet(lives=1), "pac")
    open_game(cabinet, cabinet.library.games()[0]).answer("Delete")
    assert cabinet.shows("number 1 in the top ten, PAC")
    assert len(files(home)) == len(cabinet.tap("enter").library.games()) == 1
    cabinet.answer("Delete", "Delete it").update(200)
    assert (files(home), top_ten(cabinet)) == ([], [])


def test_a_game_that_was_played_on_while_the_question_stood_is_not_deleted(open_cabinet, home):
    player, other = open_cabinet().play().update(60), open_cabinet()
    open_game(other, other.library.games()[0]).answer("Delete")
    saved(player.update(60))
    assert other.answer("Delete it").shows("still here") and len(files(home)) == 1


def test_no_game_goes_however_many_there_are_or_whatever_the_clock_says(open_cabinet, home):
    add_finished_games(open_cabinet(), 120)
    yesterday = count(1_700_000_000)
    cabinet = open_cabinet(lives=1, level=2, now=lambda: next(yesterday))
    saved(lose(lose(cabinet.play()).play()).play().update(100))
    assert len(files(home)) == 123
    assert open_cabinet().library.games()[0].frame == cabinet.board.frame


@pytest.mark.parametrize("change", [shutil.move, shutil.copy])
def test_a_renamed_or_copied_game_is_in_the_top_ten_once(open_cabinet, home, change):
    cabinet = play_as(open_cabinet(lives=1), "pac")
    change(files(home)[0], home / "games" / "my best é.replay")
    for each in (cabinet.update(200), open_cabinet()):
        assert (top_ten(each), len(each.library.games())) == ([("PAC", 70)], 1)


def test_deleting_a_game_deletes_its_copies_and_says_so(open_cabinet, home):
    play_as(open_cabinet(lives=1), "pac")
    shutil.copy(files(home)[0], home / "games" / "copy.replay")
    cabinet = open_cabinet()
    assert open_game(cabinet, cabinet.library.games()[0]).answer("Delete").shows("All 2 of its")
    cabinet.answer("Delete it")
    assert files(home) == []


def test_an_eleventh_score_comes_back_when_a_better_one_is_deleted(open_cabinet):
    cabinet = play_as(open_cabinet(lives=1), "low")
    (low,) = cabinet.library.games()
    for points in range(1000, 1010):
        better = cabinet.library.new_game(low.settings)._replace(status=Status.OVER)
        scores = (low.scores[0]._replace(points=points),)
        best = cabinet.library.save(better._replace(scores=scores), Replay())
    assert ("LOW", 70) not in top_ten(cabinet)
    cabinet.library.delete([best])
    assert top_ten(cabinet)[-1] == ("LOW", 70)


@pytest.mark.parametrize(
    "other",
    [
        {"lives": 5},
        {"level": 2},
        {"rules": Rules(speed_up=True)},
        {"launch": Launch(options={"game_speed": 90})},
    ],
)
def test_a_score_outlasts_a_kill_and_belongs_to_its_settings_level_and_speed(open_cabinet, other):
    open_cabinet(**other).play().update(200)
    best = [
        c.library.high_score(c.arcade.top_ten_key) for c in (open_cabinet(), open_cabinet(**other))
    ]
    assert best == [0, 70]


def test_a_game_has_the_remembered_name_from_its_first_save(open_cabinet):
    play_as(open_cabinet(lives=1), "pac")
    open_cabinet(lives=1).play().tap("right").update(100)
    assert [initials for initials, _ in top_ten(open_cabinet())] == ["PAC", "PAC"]


def test_practice_its_marks_and_the_autopilot_are_saved_apart_and_set_no_score(open_cabinet):
    saved(open_cabinet(launch=Launch(pilot="random")).update(400))
    cabinet = open_cabinet().choose("Practice", "Practise level 1").tap("left").update(400)
    saved(cabinet.touch("Mark"))
    library = open_cabinet().update(500, FAST).library
    assert (library.played(), library.top_tens(), library.unfinished()) == ([], {}, None)
    kinds = [(each.status, each.autopilot) for each in library.practice()]
    assert kinds == [(Status.MARK, False), (Status.STOPPED, False), (Status.STOPPED, True)]


def test_two_windows_that_continue_one_game_each_keep_theirs(open_cabinet):
    first = saved(open_cabinet().play().update(60))
    second = resume(open_cabinet()).tap("right")
    for _ in range(2):
        saved(first.tap("up").update(60))
        saved(second.tap("right").update(60))
    assert replays(open_cabinet()) == sorted(str(each.timeline.replay) for each in (first, second))


@pytest.mark.parametrize("where", ["a second tab", "an import"])
@pytest.mark.parametrize("is_over", [False, True])
def test_a_paused_game_that_is_played_further_elsewhere_goes_on_from_there(
    open_cabinet, home, where, is_over
):
    here = open_cabinet(lives=1).play().update(100)
    here.app.pause()
    there = open_cabinet(storage=None if where == "a second tab" else MemoryStorage())
    take_in(there, export_of(here))
    resume(there).tap("down").update(100)
    saved(lose(there) if is_over else there)
    if where == "an import":
        take_in(here, export_of(there))
    points = there.library.games()[0].points
    assert points > here.board.score
    assert here.tap("up").wait().shows("played further")
    if is_over:
        assert here.labels[0] == "Play"
    else:
        assert (here.is_paused, here.board) == (True, there.board)
        points = lose(here.tap("up")).board.score
    assert (top_ten(saved(here)), len(files(home))) == ([("1UP", points)], 1)


def test_a_second_window_sees_the_others_game_and_high_score(open_cabinet):
    idle = open_cabinet()
    open_cabinet().play().update(200)
    assert (idle.update(200).library.unfinished().score, top_ten(idle)) == (70, [("1UP", 70)])


@pytest.mark.parametrize("where", ["here", "in another window"])
def test_a_name_that_is_changed_in_mid_game_stays(open_cabinet, home, where):
    player = open_cabinet(lives=1).play().update(100)
    player.app.pause()
    other = player if where == "here" else open_cabinet()
    name(open_game(other, other.library.games()[0]), "bob").close_menu()
    lose(player.tap("left"))
    assert (top_ten(open_cabinet()), len(files(home))) == ([("BOB", 70)], 1)


def test_a_change_to_an_old_game_in_a_large_library_is_seen_in_the_end(open_cabinet):
    idle = add_finished_games(open_cabinet(), 220)
    other = open_cabinet()
    other.library.rewrite(other.library.games()[-1]._replace(kept=True))
    saved(other)
    assert idle.tap("esc").update(200, FAST).library.games()[-1].kept


def test_a_paused_game_whose_file_has_gone_is_saved_again(open_cabinet, home):
    paused = open_cabinet().play().update(200).tap("esc").update()
    files(home)[0].unlink()
    assert paused.choose("Quit").has_quit
    assert open_cabinet().library.unfinished().score == 70


def test_looking_at_games_writes_nothing(open_cabinet, home):
    play_as(open_cabinet(lives=1), "pac")
    before, cabinet = contents(home), open_cabinet()
    saved(open_game(cabinet, cabinet.library.games()[0]).answer("Watch").update(200))
    assert contents(home) == before
