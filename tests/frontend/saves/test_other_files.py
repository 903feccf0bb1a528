"""What people do to their saves by hand. A file that is not Cabinet's is never changed."""

import shutil

import pytest

from cabinet import Replay
from cabinet.frontend.launch import Launch
from tests.frontend.saves.memory_storage import MemoryStorage
from tests.frontend.saves.playing import (
    OWN_REPLAY,
    contents,
    files,
    lose,
    name,
    open_game,
    play_as,
    replays,
    resume,
    saved,
    top_ten,
)


def put(home, content):
    (home / "games").mkdir(parents=True, exist_ok=True)
    (path := home / "games" / "mine.replay").write_bytes(content)
    return path


def change(home, edit):
    (path,) = files(home)
    path.write_text(text := edit(path.read_text()), "utf-8")
    return path, text


def commented(text):
    return text + "# note the second corner\n"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_players_replay_is_listed_and_played_on_but_stays_as_it_is(open_cabinet, home, encoding):
    path = put(home, content := OWN_REPLAY.encode(encoding))
    cabinet = open_cabinet().update(20)
    (game,) = cabinet.library.practice()
    assert (game.score, cabinet.library.unfinished(), top_ten(cabinet)) == (70, None, [])
    saved(open_game(cabinet, game).answer("Practise from here").tap("up").update(60))
    assert (path.read_bytes(), cabinet.reports) == (content, [])
    assert [Replay.load(new) for new in files(home) if new != path] == [cabinet.timeline.replay]
    assert game in open_cabinet().library.practice(), "its description is cached"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_game_that_its_player_has_commented_counts_on_in_a_new_file(open_cabinet, home, encoding):
    saved(open_cabinet(lives=1).play().update(200))
    (path,) = files(home)
    path.write_text(commented(path.read_text()), encoding, newline="\r\n")
    content = path.read_bytes()
    after = name(lose(resume(open_cabinet()).tap("up")), "pac")
    assert (path.read_bytes(), len(files(home)), after.reports) == (content, 2, [])
    assert (top_ten(open_cabinet()), len(open_cabinet().library.games())) == ([("PAC", 250)], 1)


def test_a_name_can_be_changed_without_rewriting_a_commented_game(open_cabinet, home):
    play_as(open_cabinet(lives=1), "pac")
    (path, text), cabinet = change(home, commented), open_cabinet()
    assert name(open_game(cabinet, cabinet.library.games()[0]), "bob").shows("BOB")
    assert (path.read_text(), top_ten(open_cabinet())) == (text, [("BOB", 70)])
    assert cabinet.answer("Delete").shows("comments or edits of yours")


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text + "100 up\n",
        lambda text: text + "nonsense\n",
        lambda text: text.replace("255 -", "255 up") + "9 up\n",
        lambda text: text[:-3],
    ],
    ids=["added to", "added to badly", "changed", "cut"],
)
def test_an_edited_copy_never_takes_the_place_of_the_intact_game(open_cabinet, home, edit):
    played = saved(open_cabinet(lives=1).play().update(200))
    copy = put(home, content := edit(files(home)[0].read_text()).encode())
    cabinet = resume(open_cabinet())
    assert (cabinet.is_paused, cabinet.board) == (True, played.board)
    lose(cabinet.tap("up"))
    assert (top_ten(open_cabinet()), copy.read_bytes()) == ([("1UP", 250)], content)


@pytest.mark.slow
def test_a_game_cut_short_at_any_point_is_reported_and_left_as_it_is(open_cabinet):
    storage = MemoryStorage()
    saved(open_cabinet(storage=storage).play().tap("up").update(30).tap("right").update(30))
    ((file, whole),) = storage.games().items()
    for cut in range(len(whole) - 1):
        storage = MemoryStorage({file: whole[:cut]})
        cabinet = open_cabinet(storage=storage).update(2)
        if cabinet.library.unfinished():
            saved(resume(cabinet).tap("left"))
        assert (storage.texts[file], len(cabinet.reports)) == (whole[:cut], 1), cut
        assert not cabinet.arcade.is_running


@pytest.mark.parametrize("edit", [lambda text: text[:-4], lambda t: t.replace("start1", "-")])
def test_a_damaged_games_score_stands_and_it_goes_on_as_practice(open_cabinet, home, edit):
    saved(open_cabinet().play().update(100).tap("right").update(100))
    before, (path, text) = top_ten(open_cabinet()), change(home, edit)
    assert saved(resume(open_cabinet())).title == "Practice"
    cabinet = open_cabinet()
    assert (top_ten(cabinet), cabinet.library.unfinished()) == (before, None)
    assert (path.read_text(), len(cabinet.library.games())) == (text, 1)


@pytest.mark.parametrize("content", [b"", b"\xff\x00\x80" * 500, b"cabinet-replay 1\n# cabinet-"])
def test_a_game_damaged_while_it_is_played_is_not_overwritten(cabinet, home, content):
    saved(cabinet.play().update(60))
    (path,) = files(home)
    path.write_bytes(content)
    saved(cabinet.update(120))
    assert path.read_bytes() == content
    assert [Replay.load(new) for new in files(home) if new != path] == [cabinet.timeline.replay]


def test_a_game_that_is_renamed_while_it_is_played_goes_on_under_that_name(cabinet, home):
    saved(cabinet.play().update(60))
    files(home)[0].rename(path := home / "games" / "mine.replay")
    saved(cabinet.update(120))
    assert (files(home), replays(cabinet)) == ([path], [str(cabinet.timeline.replay)])


def test_a_file_that_holds_no_game_is_listed_so_that_it_can_be_deleted(open_cabinet, home):
    put(home, b"shopping list")
    cabinet = open_cabinet().update(5)
    open_game(cabinet, cabinet.library.games()[0]).answer("Delete", "Delete it")
    assert (files(home), ["not a replay" in line for line in cabinet.reports]) == ([], [True])


@pytest.mark.parametrize("text", ["cabinet-replay 99\n", "cabinet-replay 1\n# cabinet-game 9 {}\n"])
def test_a_newer_releases_game_is_left_alone(open_cabinet, home, text):
    path = put(home, text.encode())
    cabinet = open_cabinet().update(400).play().update(100)
    assert (contents(home)[path], len(cabinet.library.games())) == (text.encode(), 1)
    assert ["newer" in line for line in cabinet.reports] == [True]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"saved":', '"saved":NaN,"x":'),
        ('"score":70', '"score":"70"'),
        ('"score":70', '"score":-1'),
        ('"date":"', '"date":"\\ud800'),
        ('"1UP"', "[]"),
        ('"1UP"', "BOB"),
        ('[[70,1,"1UP"]]', "[7]"),
        ('{"id"', '{"file":"games/other.replay","id"'),
        ('{"id"', '{"speed":0,"id"'),
        ('"date"', '"id":"","date"'),
    ],
)
def test_a_game_with_a_bad_description_is_reported_and_is_still_a_replay(
    open_cabinet, home, old, new
):
    saved(open_cabinet().play().update(200))
    path, text = change(home, lambda text: text.replace(old, new))
    cabinet = open_cabinet().update(20)
    assert [(game.score, game.scores) for game in cabinet.library.games()] == [(70, ())]
    assert (["description" in line for line in cabinet.reports], path.read_text()) == ([True], text)


@pytest.mark.parametrize("how", ["commented", "copied"])
def test_clear_out_spares_what_the_player_has_commented_or_copied(open_cabinet, home, how):
    saved(open_cabinet(launch=Launch(pilot="random")).update(100))
    (path,) = files(home)
    change(home, commented) if how == "commented" else shutil.copy(path, path.with_stem("nice"))
    before, cabinet = files(home), open_cabinet().choose("Practice", "Clear out")
    assert (cabinet.shows("copied or edited"), files(home)) == (True, before)


@pytest.mark.parametrize("which", [0, 1])
def test_forks_share_a_score_that_they_both_have_and_its_name(open_cabinet, which):
    saved(open_cabinet().play().update(200))
    one, two = resume(open_cabinet()).tap("left"), resume(open_cabinet()).tap("left")
    saved(one.update(5).tap("right"))
    saved(two.update(9))
    cabinet = open_cabinet()
    name(open_game(cabinet, cabinet.library.games()[which]), "pac")
    assert (len(cabinet.library.games()), top_ten(cabinet)) == (2, [("PAC", 70)])
    assert not cabinet.answer("Delete").shows("top ten")
    assert top_ten(cabinet.answer("Delete it")) == [("PAC", 70)]


def test_a_name_in_capitals_is_still_a_game(open_cabinet, home):
    play_as(open_cabinet(lives=1), "pac")
    files(home)[0].rename(home / "games" / "BEST.REPLAY")
    assert top_ten(open_cabinet()) == [("PAC", 70)]


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: "# One of many notes on this game.\n" * 100 + text,
        lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"),
    ],
    ids=["a page of notes above it", "pasted from a web page"],
)
def test_a_harmless_edit_leaves_a_games_score(open_cabinet, home, edit):
    play_as(open_cabinet(lives=1), "pac")
    change(home, edit)
    cabinet = open_cabinet()
    assert cabinet.library.load(cabinet.library.games()[0]).damage == ""
    assert top_ten(cabinet) == [("PAC", 70)]
