"""What people do to their saves with a file manager or an editor, and between two cabinets."""

import shutil

import pytest

from cabinet.formats.saved_game import Status
from tests.frontend.saves.memory_storage import MemoryStorage
from tests.frontend.saves.playing import (
    STORED,
    files,
    lose,
    open_game,
    play_and_sign,
    sign,
    top_ten,
)

RELEASE = STORED / "release-1.1"


def comment(path):
    path.write_text(text := path.read_text() + "# note the second corner\n")
    return text


def with_a_short_retry(cabinet):
    """Returns the retry. Continue offers a later game."""
    cabinet.play().update(200).agree("b").tap("up").update(60)
    cabinet.choose("NEW GAME").answer("NEW GAME")
    sign(cabinet, "pac").update(200).app.save()
    (retry,) = cabinet.library.clutter()
    return retry


def test_comments_travel_in_an_export_though_the_game_was_played_on(open_cabinet, home):
    open_cabinet().play().update(200).app.save()
    text = comment(files(home)[0])
    export = open_cabinet().tap("enter").wait_for_seek().tap("up").update(60).saves.export()
    there = open_cabinet(storage=(disk := MemoryStorage()))
    counts = [there.app.import_export(export, "it") for _ in range(2)]
    assert (list(disk.games().values()).count(text), len(disk.games())) == (1, 2)
    assert [(each.added, each.extended, each.known) for each in counts] == [(1, 0, 0), (0, 0, 1)]


@pytest.mark.parametrize("change", ["comment", "copy"])
def test_clear_out_spares_a_retry_that_the_player_has_commented_or_copied(
    open_cabinet, home, change
):
    path = home / with_a_short_retry(open_cabinet()).file
    comment(path) if change == "comment" else shutil.copy(path, path.with_stem("nice escape"))
    before, cabinet = files(home), open_cabinet().choose("MY GAMES", "CLEAR OUT")
    assert (cabinet.shows("COPIED OR EDITED"), cabinet.title) == (True, "MY GAMES")
    assert files(home) == before


def test_delete_names_the_comments_and_the_high_score_of_an_unfinished_game(open_cabinet, home):
    open_cabinet().play().update(200).app.save()
    comment(files(home)[0])
    cabinet = open_cabinet()
    open_game(cabinet, cabinet.unfinished()).answer("DELETE")
    assert cabinet.shows("HIGH SCORE OF 70") and cabinet.shows("COMMENTS")


@pytest.mark.parametrize("which", [0, 1])
def test_delete_does_not_name_a_score_that_a_fork_keeps(open_cabinet, which):
    open_cabinet().play().update(200).agree("n").app.save()
    sign(open_cabinet().update(), "pac").app.save()
    one, two = (open_cabinet().tap("enter").wait_for_seek() for _ in range(2))
    for cabinet, way in ((one, "up"), (two, "right")):
        cabinet.tap(way).update(60).app.save()
    cabinet = open_cabinet()
    assert not open_game(cabinet, cabinet.library.games()[which]).answer("DELETE").shows("PAC 70")
    assert top_ten(cabinet.answer("DELETE IT")) == [("PAC", 70)]


def test_a_retry_that_is_kept_while_the_question_stands_is_not_cleared_out(open_cabinet, home):
    retry = with_a_short_retry(open_cabinet())
    asking, other = open_cabinet().choose("MY GAMES", "CLEAR OUT"), open_cabinet()
    open_game(other, retry).answer("KEEP").app.save()
    assert asking.answer("DELETE THEM").shows("STILL HERE")
    assert (home / retry.file).exists()


def test_keep_stays_off_when_the_retry_is_played_on(open_cabinet):
    retry, cabinet = with_a_short_retry(open_cabinet()), open_cabinet()
    open_game(cabinet, retry).answer("KEEP").answer("CONTINUE").wait_for_seek().app.save()
    open_game(cabinet, cabinet.library.find(retry)).answer("KEEP").close_menu()
    cabinet.tap("up").update(60).app.save()
    assert not open_cabinet().library.find(retry).kept


def test_a_game_that_has_retries_is_offered_once_it_is_played_on(open_cabinet):
    open_cabinet().play().update(200).agree("b").tap("up").update(60).app.save()
    cabinet = sign(open_cabinet().update(), "pac")
    (game,) = cabinet.library.originals()
    open_game(cabinet, game).answer("CONTINUE").wait_for_seek().tap("up").update(60).app.save()
    assert open_cabinet().unfinished().id == game.id


def test_a_fork_is_offered_though_the_other_has_a_retry(open_cabinet):
    open_cabinet().play().update(100).app.save()
    one, two = (open_cabinet().tap("enter").wait_for_seek() for _ in range(2))
    one.tap("left").update(100).agree("b").tap("up").update(30).app.save()
    two.tap("right").update(200).app.save()
    assert open_cabinet().unfinished().score == two.board.score
    assert open_cabinet().unfinished().counts


def test_a_paused_game_that_is_renamed_and_then_deleted_stays_deleted(cabinet, home):
    cabinet.play().update(200).choose("MY GAMES").app.save()
    files(home)[0].rename(home / "games" / "mine.replay")
    cabinet.update(200).answer(cabinet.labels[-2], "DELETE", "DELETE IT")
    cabinet.close_menu().update(60).app.save()
    assert files(home) == []


def test_a_name_in_capitals_is_still_a_game(open_cabinet, home):
    play_and_sign(open_cabinet(lives=1), "pac")
    files(home)[0].rename(home / "games" / "BEST.REPLAY")
    assert top_ten(open_cabinet()) == [("PAC", 70)]


def test_a_slip_in_the_description_is_reported(open_cabinet, home):
    play_and_sign(open_cabinet(lives=1), "pac")
    (path,) = files(home)
    path.write_text(text := path.read_text().replace('"PAC"', "BOB"))
    cabinet = open_cabinet().update(9)
    assert (["description" in line for line in cabinet.reports], path.read_text()) == ([True], text)


def test_a_page_of_notes_above_a_game_leaves_its_score(open_cabinet, home):
    play_and_sign(open_cabinet(lives=1), "pac")
    (path,) = files(home)
    path.write_text("# One of many notes on this game.\n" * 100 + path.read_text())
    cabinet = open_cabinet()
    assert cabinet.library.load(cabinet.library.games()[0]).damage == ""
    assert top_ten(cabinet) == [("PAC", 70)]


def test_a_score_that_moves_up_into_the_top_ten_is_asked_for_its_initials(open_cabinet):
    cabinet = open_cabinet(lives=1)
    play_and_sign(cabinet, "pac")
    (first,) = cabinet.library.games()
    replay = cabinet.library.load(first).replay
    for number in range(9):
        cabinet.library.save(first._replace(id=f"game-{number}", file=""), replay)
    assert not lose(cabinet.play().tap("up")).title
    open_game(cabinet, first).answer("DELETE", "DELETE IT").close_menu().update()
    assert top_ten(sign(cabinet, "bob"))[-1] == ("BOB", 40)


def test_an_imported_score_with_no_initials_is_asked_for_them(open_cabinet):
    there = open_cabinet(storage=MemoryStorage()).play().update(200).agree("b")
    here = open_cabinet()
    here.app.import_export(there.saves.export(), "it")
    assert top_ten(sign(here.update(), "bob")) == [("BOB", 70)]


@pytest.mark.parametrize("when", ["before", "after"])
def test_copies_of_a_releases_games_add_no_score(open_cabinet, home, when):
    shutil.copytree(RELEASE / "home", home)
    expected = open_cabinet(storage=MemoryStorage())
    expected.app.import_export((RELEASE / "export.json").read_text("utf-8"), "it")
    if when == "after":
        open_cabinet()
    for number, path in enumerate(files(RELEASE / "home")):
        shutil.copy(path, home / "games" / f"{number} copy.replay")
    for _ in range(2):
        cabinet = open_cabinet()
        assert top_ten(cabinet) == top_ten(expected)
        assert len(cabinet.library.games()) == len(expected.library.games())


def test_a_copy_of_a_releases_game_is_hidden_by_the_game_played_on(open_cabinet, home):
    shutil.copytree(RELEASE / "home", home)
    cabinet = open_cabinet()
    game, before = cabinet.unfinished(), len(cabinet.library.games())
    cabinet.tap("enter").wait_for_seek().tap("up").update(60).app.save()
    shutil.copy(RELEASE / "home" / game.file, home / "games" / "0 backup.replay")
    assert len(open_cabinet().library.games()) == before


def test_a_releases_export_adds_nothing_to_its_renamed_games(open_cabinet, home):
    shutil.copytree(RELEASE / "home", home)
    for number, path in enumerate(files(home)):
        path.rename(path.with_stem(f"game {number}"))
    cabinet = open_cabinet()
    before = top_ten(cabinet), len(cabinet.library.games())
    cabinet.app.import_export((RELEASE / "export.json").read_text("utf-8"), "it")
    for each in (cabinet, open_cabinet()):
        assert (top_ten(each), len(each.library.games())) == before


def test_a_game_deleted_to_make_room_for_the_upgrade_stays_deleted(open_cabinet):
    paths = (path for path in (RELEASE / "home").rglob("*") if path.is_file())
    disk = MemoryStorage({p.relative_to(RELEASE / "home").as_posix(): p.read_text() for p in paths})
    disk.is_full = True
    cabinet = open_cabinet(storage=disk)
    game = next(g for g in cabinet.library.games() if g.status is Status.OVER and g.frames)
    open_game(cabinet, game).answer("DELETE", "DELETE IT")
    disk.is_full = False
    cabinet.update(200).app.save()
    assert top_ten(open_cabinet(storage=disk)) == top_ten(cabinet)
