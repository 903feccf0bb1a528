"""Storage that is full, blocked or slow, and the restart after days of uptime."""

import errno
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from types import SimpleNamespace

import pytest

from cabinet.frontend.launch import Launch
from cabinet.frontend.saves.files import Files
from cabinet.frontend.saves.folder import Folder, latest_game, open_home, save_new_file
from tests.frontend.saves.memory_storage import MemoryStorage
from tests.frontend.saves.playing import (
    add_finished_games,
    files,
    open_game,
    play_as,
    replays,
    saved,
    top_ten,
)


@pytest.fixture
def disk():
    return MemoryStorage()


def test_a_full_disk_deletes_nothing_says_so_and_saves_when_there_is_room(open_cabinet, disk):
    cabinet = add_finished_games(open_cabinet(storage=disk, lives=1), 60)
    before, disk.is_full = dict(disk.texts), True
    assert play_as(cabinet, "pac").shows("Not saved")
    assert (disk.texts, ["Storage is full" in line for line in cabinet.reports]) == (before, [True])
    disk.is_full = False
    assert not cabinet.update(70).shows("Not saved")
    assert top_ten(open_cabinet(storage=disk)) == [("PAC", 70)]


def test_quit_asks_first_if_anything_would_be_lost(open_cabinet, disk):
    disk.is_full = True
    cabinet = open_cabinet(storage=disk).choose("Settings", "Volume")
    assert (cabinet.choose("Quit").title, cabinet.tap("enter").has_quit) == ("Quit?", False)
    disk.is_full = False
    assert cabinet.choose("Quit").has_quit


def test_a_delete_spares_a_file_that_has_changed_since_it_was_seen(disk):
    disk.texts["games/a.replay"] = "seen"
    saves = Files(disk, print)
    seen = saves.head("games/a.replay").stamp
    disk.texts["games/a.replay"] = "newer"
    assert (saves.delete("games/a.replay", seen), list(disk.texts.values())) == (False, ["newer"])


def test_a_save_that_waited_for_room_does_not_overwrite_another_cabinets(open_cabinet, disk):
    first = saved(open_cabinet(storage=disk).play().update(60))
    second = open_cabinet(storage=disk).answer("Continue")
    disk.is_full = True
    first.tap("up").update(60).app.pause()
    disk.is_full = False
    second.tap("right").update(60).app.save()
    first.app.save()
    played = sorted(str(each.timeline.replay) for each in (first, second))
    assert replays(open_cabinet(storage=disk)) == played


def test_blocked_storage_is_not_called_empty_and_games_last_until_the_end(open_cabinet, disk):
    disk.is_blocked = True
    cabinet = open_cabinet(storage=disk, level=2).choose("My games")
    assert cabinet.shows("Storage cannot be read")
    board = cabinet.close_menu().play().update(200).tap("p").board
    cabinet.play().update(150)
    open_game(cabinet, cabinet.library.games()[1]).answer("Continue")
    assert cabinet.wait().board == board


def test_a_home_that_is_a_file_is_reported_and_left_alone(open_cabinet, home):
    home.write_text("not a folder")
    cabinet = open_cabinet().play().update(200)
    assert (str(home) in cabinet.reports[0], home.read_text()) == (True, "not a folder")
    assert top_ten(cabinet) == [("1UP", 70)]


def test_play_goes_on_while_the_disk_is_busy_and_nothing_is_lost(open_cabinet, disk):
    disk_is_ready = Event()
    with ThreadPoolExecutor(1) as writer:
        writer.submit(disk_is_ready.wait)
        try:
            cabinet = open_cabinet(storage=disk, writer=writer, lives=1)
            play_as(cabinet, "pac").choose("Settings", "Volume")
            assert disk.texts == {}
        finally:
            disk_is_ready.set()
        cabinet.app.save()
    again = open_cabinet(storage=disk)
    assert (top_ten(again), again.ui.options.volume) == ([("PAC", 70)], 8)
    assert len(disk.games()) == 1


def test_a_file_reaches_the_disk_before_it_replaces_the_old_one(home, monkeypatch):
    folder, seen = Folder(home), []
    folder.write("games/a.replay", "old")
    monkeypatch.setattr(os, "fsync", lambda _: seen.append(folder.read("games/a.replay", 99)))
    folder.write("games/a.replay", "new")
    assert seen == ["old\n", "new\n"][: 1 if os.name == "nt" else 2], "the file, then its folder"


def test_on_macos_both_the_file_and_its_folder_are_synced_in_full(home, monkeypatch):
    calls, folder = [], Folder(home)
    folder.write("games/a.replay", "old")
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _, command: calls.append(command))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(sys, "platform", "darwin")
    folder.write("games/a.replay", "new")
    assert calls == [51, 51][: 1 if os.name == "nt" else 2]


def test_a_file_for_the_player_never_replaces_another(home):
    paths = [save_new_file("game.inp", content) for content in (b"one", b"two")]
    assert [(path.name, path.read_bytes()) for path in paths] == [
        ("game.inp", b"one"),
        ("game-2.inp", b"two"),
    ]


class FullFolder(Folder):
    def write(self, name, text):
        raise OSError(errno.ENOSPC, "No space left on device")


def test_what_a_full_disk_refuses_at_exit_is_taken_in_at_a_later_start(
    open_cabinet, home, tmp_path
):
    (spare := tmp_path / "spare").mkdir()
    places = [tmp_path / "missing", spare]
    first = open_cabinet(storage=FullFolder(home, places)).play().update(200)
    first.app.save()
    open_cabinet(storage=FullFolder(home, places)).app.save()
    (stash,) = spare.iterdir()
    assert os.name == "nt" or stash.stat().st_mode & 0o077 == 0
    assert open_cabinet(storage=Folder(tmp_path / "another home", places)).library.games() == []
    open_cabinet(storage=Folder(home, places)).update(5)
    assert (open_cabinet().library.unfinished().frame, list(spare.iterdir())) == (
        first.board.frame,
        [],
    )


def test_a_game_whose_file_is_read_only_goes_on_in_another(open_cabinet, home, monkeypatch):
    open_cabinet().play().update(100).app.save()
    (path,) = files(home)
    before, access = path.read_bytes(), os.access
    monkeypatch.setattr(os, "access", lambda p, mode: p != path and access(p, mode))  # Root too.
    cabinet = open_cabinet().answer("Continue").tap("up").update(300)
    cabinet.app.save()
    (game,) = open_cabinet().library.games()
    assert (game.frame, path.read_bytes(), cabinet.reports) == (cabinet.board.frame, before, [])
    assert len(files(home)) == 2


def test_a_game_that_is_moved_into_a_folder_keeps_its_place(open_cabinet, home):
    cabinet = play_as(open_cabinet(lives=1), "pac")
    (home / "games" / "best" / "2027").mkdir(parents=True)
    files(home)[0].rename(moved := home / "games" / "best" / "2027" / "mine.replay")
    assert top_ten(cabinet.update(200)) == top_ten(open_cabinet()) == [("PAC", 70)]
    assert latest_game() == moved


def test_a_start_removes_what_killed_writes_left_and_nothing_else(home):
    names = ["games/.a.replay.0123abcd.tmp", "preferences/.b.json.0123abcd.tmp", "games/.mine.tmp"]
    for name in names:
        Folder(home).write(name, "x")
        os.utime(home / name, (0, 0))
    Folder(home).write("games/.in-progress.replay.0123abcd.tmp", "x")
    open_home()
    left = sorted(path.name for path in home.rglob("*.tmp"))
    assert left == [".in-progress.replay.0123abcd.tmp", ".mine.tmp"]


def test_a_restart_on_a_full_disk_keeps_the_scores_and_the_running_game(
    open_cabinet, home, tmp_path
):
    before = open_cabinet(storage=FullFolder(home, [tmp_path]), lives=1)
    play_as(before, "pac").play().update(100)
    launch = Launch(handover=before.app.handover())
    after = open_cabinet(storage=FullFolder(home, [tmp_path]), launch=launch).wait().update()
    assert (top_ten(after), after.board) == (top_ten(before), before.board)
    assert after.saves.has_unsaved
