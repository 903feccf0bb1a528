"""Saved games. Each folder in stored/ is as a release wrote it, and must never be edited."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cabinet import Game, Phase, Replay, Settings
from cabinet.formats.saved_game import Status
from cabinet.frontend.input.actions import Action
from cabinet.frontend.saves import retention
from cabinet.mazes import generate
from tests.frontend.memory_storage import MemoryStorage
from tests.recordings import recording

RELEASED = Path(__file__).parent / "stored" / "version-1"


def files(home):
    return sorted((home / "games").glob("*.replay"))


def add_short_games(cabinet, count):
    finished = Game.start().replay
    template = cabinet.library.add(finished)._replace(status=Status.OVER)
    for _ in range(count):
        name, saved = cabinet.library.new_name(), cabinet.library.now()
        cabinet.library.save(template._replace(name=name, saved=saved), finished, None)
        cabinet.library.flush()


def test_each_game_is_an_ordinary_replay_of_its_own(open_cabinet, home):
    cabinet = open_cabinet(lives=1, level=2).update(3000)
    scores = [cabinet.play().tap(way).lose().board.score for way in ("left", "right")]
    ends = [Game.from_replay(Replay.load(path)).board for path in files(home)]
    assert [(end.phase, end.score) for end in ends] == [(Phase.GAME_OVER, each) for each in scores]
    assert all(game.start < 20 for game in cabinet.library.games())
    assert cabinet.current.unfinished() is None


def test_the_list_shows_a_game_to_watch_keep_or_delete(open_cabinet, home):
    cabinet = open_cabinet(lives=1, level=2).play().lose()
    score = cabinet.board.score
    row = cabinet.choose("MY GAMES").app.panel().rows[1]
    assert (row.label.split(), row.detail[:4]) == ([str(score), "LEVEL", "2"], "2027")
    viewer = cabinet.answer(row.label, "WATCH").wait_for_seek().top
    cabinet.until(lambda _: not viewer.timeline.has_future)
    assert viewer.timeline.board.score == score
    cabinet.tap("pad b").answer("KEEP")
    assert open_cabinet().library.games()[0].kept
    cabinet.answer("DELETE").tap("enter")
    assert len(files(home)) == 1
    cabinet.answer("DELETE", "DELETE IT").update(200)
    assert (files(home), cabinet.labels) == ([], ["TOP TEN", "BACK"])


def test_short_games_push_out_neither_the_unfinished_the_record_the_kept_nor_the_long(open_cabinet):
    storage = MemoryStorage()
    open_cabinet(storage=storage, lives=1).play().lose()
    open_cabinet(storage=storage, level=2).play().app.save()
    cabinet = open_cabinet(storage=storage, lives=1, level=2).play().lose()
    cabinet.library.keep(cabinet.session.game.info.name, True)
    cabinet.library.add(recording(7))
    precious = {game.name for game in cabinet.library.games()}
    add_short_games(cabinet, 2 * retention.KEPT_OF_EACH_KIND)
    left = {game.name for game in open_cabinet(storage=storage).library.games()}
    assert (len(precious), precious - left) == (4, set())
    assert retention.ALWAYS_KEPT <= len(left - precious) <= retention.KEPT_OF_EACH_KIND + 1


def test_a_rewind_keeps_the_game_as_it_counted(cabinet):
    cabinet.play().update(300)
    before = cabinet.session.timeline.replay.copy()
    cabinet.tap("b", "right", "f").update(100)
    practice, original = cabinet.library.games()
    assert cabinet.library.load(original.name)[1] == before
    assert (practice.status, original.status) == (Status.UNFINISHED, Status.PRACTICE)
    cabinet.tap("b", "f").update(100)
    assert len(cabinet.library.games()) == 2


def test_a_long_rewind_in_practice_keeps_what_it_would_replace(cabinet):
    replay = recording(7)
    replay.truncate(9000)
    cabinet.library.add(replay)
    replay = cabinet.tap("enter").wait_for_seek().tap("enter").top.replay.copy()
    cabinet.press("r")
    cabinet.until(lambda board: board.frame < 4000).release("r")
    cabinet.update(100)
    assert replay in [cabinet.library.load(game.name)[1] for game in cabinet.library.games()]


def test_two_windows_that_continue_one_game_each_keep_theirs(open_cabinet):
    first = open_cabinet().play().update(60)
    second = open_cabinet().tap("enter").wait_for_seek()
    for _ in range(2):
        first.tap("up").update(60).app.save()
        second.tap("right").update(60).app.save()
    last = open_cabinet().library
    saved = [last.load(game.name)[1] for game in last.games()]
    assert saved == [second.session.timeline.replay, first.session.timeline.replay]


def test_a_second_window_sees_the_others_game_and_high_score(open_cabinet):
    idle = open_cabinet()
    open_cabinet().play().update(200)
    assert idle.update(200).shows("SCORE 70")
    assert idle.row_of_tiles(1).split() == ["00", "70"]


def test_the_released_files_open_whole_and_the_last_game_moves_into_the_library(open_cabinet, home):
    shutil.copytree(RELEASED, home)
    open_cabinet().app.save()
    cabinet = open_cabinet()
    assert cabinet.current.settings == Settings(lives=5, bonus=None, maze=generate(7, "tunnels"))
    assert (cabinet.store.option("volume"), cabinet.store.option("picture")) == (3, "crt")
    assert sorted((r.score, bool(r.game)) for r in cabinet.store.records.all().values()) == [
        (40, False),
        (40, True),
    ]
    assert [Replay.load(path) for path in files(home)] == [
        Replay.load(RELEASED / "last-game.replay")
    ]
    cabinet.tap("enter").wait_for_seek()
    assert (cabinet.board.frame, cabinet.session.counts_for_high_score) == (476, True)
    assert (cabinet.reports, (home / "last-game.replay").exists()) == ([], False)


def test_the_released_last_game_stays_while_it_cannot_be_copied(open_cabinet):
    storage = MemoryStorage()
    storage.texts["last-game.replay"] = (RELEASED / "last-game.replay").read_text()
    storage.capacity = 10
    assert open_cabinet(storage=storage).current.unfinished().score == 40
    assert list(storage.texts) == ["last-game.replay"]


@pytest.mark.parametrize("name", ["games/mine.replay", "last-game.replay"])
def test_a_damaged_game_is_kept_aside_and_goes_on_from_before_the_damage(open_cabinet, home, name):
    (home / "games").mkdir(parents=True)
    text = f"{Game.start().replay}100 left\n5 sideways\n"
    (home / name).write_text(text)
    cabinet = open_cabinet().choose("MY GAMES", "     70  LEVEL 1", "CONTINUE").wait_for_seek()
    assert (cabinet.board.score, (home / f"{name}.damaged-1").read_text()) == (70, text)
    assert [": damaged (line " in line for line in cabinet.reports] == [True]


@pytest.mark.parametrize("content", [b"", b"\xff\x00\x80" * 500, b"cabinet-replay 1\n# cabinet-"])
def test_a_game_damaged_while_it_is_played_is_not_overwritten(cabinet, home, content):
    cabinet.play().update(60).app.save()
    (path,) = files(home)
    path.write_bytes(content)
    cabinet.update(120).app.save()
    assert path.read_bytes() == content
    assert [Replay.load(new) for new in files(home) if new != path] == [cabinet.top.replay]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_game_saved_again_by_an_editor_opens_as_it_was(open_cabinet, home, encoding):
    before = open_cabinet().play().update(200)
    before.app.save()
    (path,) = files(home)
    path.write_text(path.read_text(), encoding, newline="\r\n")
    after = open_cabinet().tap("enter").wait_for_seek().update(200).tap("up").update(100)
    assert (after.session.counts_for_high_score, after.reports) == (True, [])
    assert after.board.frame == before.board.frame + 101


@pytest.mark.parametrize("text", ["cabinet-replay 99\n", "cabinet-replay 1\n# cabinet-game 9 {}\n"])
@pytest.mark.parametrize("name", ["games/new.replay", "last-game.replay"])
def test_a_newer_releases_game_is_left_alone(open_cabinet, home, name, text):
    (home / "games").mkdir(parents=True)
    (home / name).write_text(text)
    cabinet = open_cabinet().update(400).play().update(100)
    assert ((home / name).read_text(), len(cabinet.reports)) == (text, 1)
    assert "newer" in cabinet.reports[0]


def test_when_only_the_game_does_not_fit_the_message_says_so_and_it_is_saved_later(open_cabinet):
    storage = MemoryStorage()
    storage.capacity, maze = 1000, generate(1)
    cabinet = open_cabinet(storage=storage, maze=maze).play().update(300)
    score = cabinet.board.score
    assert [line.split("; ")[1] for line in cabinet.reports] == ["this game cannot be saved"]
    assert open_cabinet(storage=storage, maze=maze).current.high_score() == score > 0
    storage.capacity = None
    cabinet.app.pause()
    assert open_cabinet(storage=storage).current.unfinished().score == score


def test_full_storage_gives_up_old_ordinary_games_for_the_one_in_play(open_cabinet):
    storage = MemoryStorage()
    cabinet = open_cabinet(storage=storage)
    add_short_games(cabinet, 40)
    storage.capacity = sum(map(len, storage.texts.values()))
    cabinet.play().update(200)
    assert (cabinet.reports, len(cabinet.library.games()) >= retention.ALWAYS_KEPT) == ([], True)


def test_blocked_storage_is_not_called_empty_and_games_last_until_the_end(open_cabinet):
    storage = MemoryStorage()
    storage.is_blocked = True
    cabinet = open_cabinet(storage=storage).choose("MY GAMES")
    assert cabinet.shows("STORAGE CANNOT BE READ")
    board = cabinet.close_menu().play().update(200).tap("esc").board
    cabinet.answer("NEW GAME", "NEW GAME").update(100)
    cabinet.choose("MY GAMES", "     70  LEVEL 1", "CONTINUE").answer("CONTINUE THAT ONE")
    assert cabinet.wait_for_seek().board == board


@pytest.mark.parametrize("remark", ["", "# " + "long " * 400 + "\n"], ids=["plain", "long remark"])
def test_any_replay_put_in_the_folder_is_listed_and_keeps_its_remarks(open_cabinet, home, remark):
    (home / "games").mkdir(parents=True)
    text = f"{remark}{Game.start().replay}100 left  # my best corner\n"
    (path := home / "games" / "mine.replay").write_text(text)
    for cabinet in (open_cabinet(), open_cabinet()):
        (game,) = cabinet.library.games()
        assert (game.score, game.kept, cabinet.current.unfinished()) == (70, True, None)
    assert set(path.read_text().splitlines()) > set(text.splitlines())
    assert path.read_text().count("cabinet-game") == 1


def test_a_game_edited_so_that_it_is_over_is_no_longer_offered(open_cabinet, home):
    open_cabinet().play().app.save()
    (path,) = files(home)
    path.write_text(path.read_text().replace("start1", "-"))
    cabinet = open_cabinet().tap("enter").wait_for_seek()
    assert cabinet.shows("THAT GAME IS OVER") and cabinet.current.unfinished() is None


def test_version_2_and_its_games_open_whole(open_cabinet, home):
    shutil.copytree(RELEASED.with_name("version-2"), home)
    cabinet = open_cabinet()
    assert cabinet.ui.controls.bindings.action("I") is Action.UP
    assert {record.initials for record in cabinet.store.records.all().values()} == {"PAC", ""}
    assert [(game.status, game.kept) for game in cabinet.library.games()] == [
        (Status.UNFINISHED, False),
        (Status.OVER, True),
    ]
    assert cabinet.tap("enter").wait_for_seek().session.counts_for_high_score
    assert (cabinet.board.score, cabinet.reports) == (70, [])


def test_retries_of_one_game_push_out_no_other_game(open_cabinet, monkeypatch):
    monkeypatch.setattr(retention, "ALWAYS_KEPT", 1)
    monkeypatch.setattr("cabinet.frontend.saves.library.KEPT_OF_EACH_KIND", 2)
    cabinet = open_cabinet(lives=1, level=2).play().lose().play().lose()
    played = {game.name for game in cabinet.library.games()}
    for _ in range(5):
        cabinet.tap("b", "f").lose()
    assert played < {game.name for game in cabinet.library.games()}
    assert len(cabinet.library.games()) < 7


def test_a_rewind_and_a_restart_still_keep_the_game_to_its_end(open_cabinet):
    before = open_cabinet().play().tap("up").update(500)
    end = before.board.copy()
    before.tap("b", "b").app.save()
    after = open_cabinet().tap("enter").wait_for_seek().tap("left").update(60)
    original = after.library.games()[-1]
    assert (original.frame, original.score) == (end.frame, end.score)


def test_a_game_in_hand_that_another_window_deletes_is_saved_again(open_cabinet):
    paused = open_cabinet().play().update(200).tap("esc")
    other = open_cabinet()
    other.current.delete(other.library.games()[0].name)
    assert paused.answer("QUIT").has_quit
    assert open_cabinet().current.unfinished().score == 70


def test_a_game_that_cannot_be_saved_says_so_for_as_long_as_it_is_true(open_cabinet):
    storage = MemoryStorage()
    storage.capacity = 0
    cabinet = open_cabinet(storage=storage).play().update(700)
    assert "NOT SAVED" in cabinet.texts()
    assert cabinet.choose("NEW GAME").shows("CANNOT BE SAVED, SO")
    assert not cabinet.choose("QUIT").tap("enter").has_quit
    storage.capacity = None
    assert "NOT SAVED" not in cabinet.close_menu().update(60).texts()


def test_a_write_that_fails_on_the_writers_thread_is_reported_and_made_later(open_cabinet):
    storage = MemoryStorage()
    with ThreadPoolExecutor(1) as writer:
        cabinet = open_cabinet(storage=storage, writer=writer, level=2).play()
        storage.capacity = 0
        assert "NOT SAVED" in cabinet.update(200).texts()
        storage.capacity = None
        assert "NOT SAVED" not in cabinet.update(120).texts()
    assert open_cabinet(storage=storage).current.unfinished().score == cabinet.board.score > 0
