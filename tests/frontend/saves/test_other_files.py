"""A file that is not Cabinet's, or is damaged, is used if it can be, and is never changed."""

import pytest

from cabinet import Replay
from cabinet.formats.saved_game import Status
from tests.frontend.saves.memory_storage import MemoryStorage
from tests.frontend.saves.playing import (
    OWN_REPLAY,
    contents,
    files,
    lose,
    open_game,
    play_and_sign,
    replays,
    top_ten,
)


def put(home, content):
    (home / "games").mkdir(parents=True, exist_ok=True)
    (path := home / "games" / "mine.replay").write_bytes(content)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_players_replay_is_listed_continued_and_rewound_but_stays_as_it_is(
    open_cabinet, home, encoding
):
    path = put(home, content := OWN_REPLAY.encode(encoding))
    cabinet = open_cabinet().update(5)
    (game,) = cabinet.library.games()
    assert (game.score, cabinet.unfinished(), top_ten(cabinet)) == (70, None, [])
    open_game(cabinet, game).answer("CONTINUE").wait_for_seek()
    cabinet.tap("up").update(60).agree("b").tap("f").update(60).app.save()
    assert (path.read_bytes(), cabinet.reports) == (content, [])
    assert [Replay.load(new) for new in files(home) if new != path] == [
        cabinet.session.timeline.recording()
    ]
    assert open_cabinet().library.originals() == [game], "its description is cached"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_game_that_its_player_has_commented_counts_on_in_a_new_file(open_cabinet, home, encoding):
    open_cabinet(lives=1).play().update(200).app.save()
    (path,) = files(home)
    path.write_text(path.read_text() + "# so far so good\n", encoding, newline="\r\n")
    content = path.read_bytes()
    after = open_cabinet().tap("enter").wait_for_seek().tap("up")
    lose(after).tap(*"pac", "enter")
    assert (path.read_bytes(), len(files(home)), after.reports) == (content, 2, [])
    assert (top_ten(open_cabinet()), len(open_cabinet().library.games())) == ([("PAC", 250)], 1)


def test_initials_can_be_changed_without_rewriting_a_commented_game(open_cabinet, home):
    play_and_sign(open_cabinet(lives=1), "pac")
    (path,) = files(home)
    path.write_text(text := path.read_text() + "# my best\n")
    cabinet = open_cabinet(lives=1).choose("MY GAMES", "TOP TEN").tap("enter")
    cabinet.answer("ENTER INITIALS").tap(*"bob", "enter")
    assert (path.read_text(), top_ten(open_cabinet())) == (text, [("BOB", 70)])


def test_a_game_cut_short_at_any_point_is_reported_and_left_as_it_is(open_cabinet):
    storage = MemoryStorage()
    open_cabinet(storage=storage).play().tap("up").update(30).tap("right").update(30).app.save()
    ((name, whole),) = storage.games().items()
    for cut in range(len(whole) - 1):
        storage = MemoryStorage({name: whole[:cut]})
        cabinet = open_cabinet(storage=storage).update(2)
        if cabinet.unfinished():
            cabinet.tap("enter").wait_for_seek().tap("left").app.save()
        assert (storage.texts[name], len(cabinet.reports)) == (whole[:cut], 1), cut
        assert not cabinet.session.counts_for_high_score


def test_a_cut_game_goes_on_from_before_the_damage_and_is_then_no_longer_offered(
    open_cabinet, home
):
    open_cabinet(lives=1, level=2).play().update(100).tap("right").update(100).app.save()
    (path,) = files(home)
    path.write_text(path.read_text()[:-4])
    cabinet = open_cabinet().tap("enter").wait_for_seek()
    assert cabinet.board.score == 70
    assert lose(cabinet.tap("up")).unfinished() is None


def test_a_cut_games_score_stands_and_is_signed_when_it_is_continued(open_cabinet, home):
    open_cabinet().play().update(200).app.save()
    (path,) = files(home)
    path.write_text(text := path.read_text()[:-4])
    open_cabinet().tap("enter").wait_for_seek().tap(*"pac")
    assert (top_ten(open_cabinet()), path.read_text()) == ([("PAC", 70)], text)


def test_a_whole_copy_hides_a_cut_one(open_cabinet, home):
    played = open_cabinet().play().update(200)
    played.app.save()
    put(home, files(home)[0].read_bytes()[:-3])
    assert replays(open_cabinet()) == [str(played.session.timeline.recording())]


@pytest.mark.parametrize("content", [b"", b"\xff\x00\x80" * 500, b"cabinet-replay 1\n# cabinet-"])
def test_a_game_damaged_while_it_is_played_is_not_overwritten(cabinet, home, content):
    cabinet.play().update(60).app.save()
    (path,) = files(home)
    path.write_bytes(content)
    cabinet.update(120).app.save()
    assert path.read_bytes() == content
    assert [Replay.load(new) for new in files(home) if new != path] == [
        cabinet.session.timeline.recording()
    ]


def test_a_file_that_holds_no_game_is_listed_so_that_it_can_be_deleted(open_cabinet, home):
    put(home, b"shopping list")
    cabinet = open_cabinet().update(5)
    open_game(cabinet, cabinet.library.games()[0]).answer("DELETE", "DELETE IT")
    assert (files(home), ["not a replay" in line for line in cabinet.reports]) == ([], [True])


def test_a_game_edited_so_that_it_is_over_is_no_longer_offered(open_cabinet, home):
    open_cabinet().play().app.save()
    (path,) = files(home)
    path.write_text(text := path.read_text().replace("start1", "-"))
    open_cabinet().tap("enter").wait_for_seek().update()
    assert [game.status for game in open_cabinet().library.games()] == [Status.OVER]
    assert path.read_text() == text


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
        ("[[70,1,null]]", "[[70,1,[]]]"),
        ("[[70,1,null]]", "[7]"),
        ('{"id"', '{"file":"games/other.replay","id"'),
    ],
)
def test_a_game_with_a_bad_description_is_still_a_replay(open_cabinet, home, old, new):
    open_cabinet().play().update(200).app.save()
    (path,) = files(home)
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    (game,) = open_cabinet().update(5).library.games()
    assert (game.score, game.scores) == (70, ())
