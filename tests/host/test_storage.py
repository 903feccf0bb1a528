"""Saved state, through the real host."""

import errno
import json
import subprocess
import sys
from pathlib import Path

import pytest

from cabinet import Phase, Replay
from cabinet.host import shelf
from tests import pixels
from tests.recordings import recording

FACTORY = "lives 3, bonus 10000, normal"
VERSION_1 = """{"version": 1, "choices": {"lives": 5, "bonus": null, "volume": 3, "picture": "crt"},
"scores": {"lives 5, bonus none, normal": 12340}}"""


def scores(home):
    path = home / "cabinet.json"
    return json.loads(path.read_text())["scores"] if path.exists() else {}


def store(home, content, name="cabinet.json"):
    home.mkdir(exist_ok=True)
    (home / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return home / name


def shown_high_score(cabinet):
    cabinet.update(5)
    cabinet.draw()
    return pixels.read(11, 1, 6)[0].strip()


def score_70(cabinet):
    cabinet.until(lambda board: board.score == 70)
    cabinet.update(60)


def test_a_high_score_is_on_disk_within_a_second_and_shows_after_a_restart(open_cabinet, home):
    score_70(open_cabinet().play())
    assert scores(home) == {FACTORY: 70}
    assert shown_high_score(open_cabinet()) == "70"


def test_a_score_is_kept_for_the_settings_it_was_made_with(open_cabinet):
    score_70(open_cabinet(lives=5).play())
    assert shown_high_score(open_cabinet()) == ""
    assert shown_high_score(open_cabinet(lives=5)) == "70"


@pytest.mark.parametrize("name", ["r", "minus", "equals", "comma", "period", "n", "o"])
def test_a_game_that_bends_time_or_uses_the_pilot_sets_no_high_score(cabinet, home, name):
    cabinet.play().tap(name, "return")
    cabinet.until(lambda board: board.score >= 70)
    cabinet.update(60)
    assert (scores(home), shown_high_score(cabinet)) == ({}, "")


def test_a_game_from_a_later_level_sets_none(open_cabinet, home):
    score_70(open_cabinet(level=2).play())
    assert scores(home) == {}


def test_the_demo_and_a_watched_replay_set_none(cabinet, home):
    cabinet.update(2000)
    cabinet.app.watch(recording(2))
    score_70(cabinet)
    assert scores(home) == {}


def test_the_next_game_counts_again(open_cabinet, home):
    cabinet = open_cabinet(lives=1).play()
    cabinet.tap("r")
    cabinet.until(lambda board: board.phase is Phase.ROLL_CALL)
    score_70(cabinet.play())
    assert list(scores(home).values()) == [70]


def test_two_cabinets_never_lower_the_score_or_undo_each_others_choices(open_cabinet, home):
    better, worse = open_cabinet(), open_cabinet()
    better.app.set_option("volume", 2)
    score_70(better.play())
    worse.app.set_option("ghost_marks", True)
    worse.play().until(lambda board: board.score == 10)
    worse.app.save()
    assert scores(home) == {FACTORY: 70}
    later = open_cabinet().app.store
    assert (later.option("volume"), later.option("ghost_marks")) == (2, True)


def test_cabinets_saving_at_the_very_same_time_lose_nothing(home):
    script = """
import sys, pathlib
from cabinet.host.shelf import Folder
from cabinet.host.storage import Store
store = Store(Folder(pathlib.Path(sys.argv[1])), print)
for score in range(1, 61):
    store.offer_score(f"{sys.argv[2]} {score}", score)
    store.flush()
while store._dirty:
    store.flush()
"""
    root = Path(__file__).parents[2]
    both = [subprocess.Popen([sys.executable, "-c", script, home, name], cwd=root) for name in "ab"]
    assert [process.wait(60) for process in both] == [0, 0]
    assert len(scores(home)) == 120


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_1_file_opens_whole_however_an_editor_saved_it(open_cabinet, home, encoding):
    store(home, VERSION_1.replace("\n", "\r\n").encode(encoding))
    cabinet = open_cabinet()
    assert (shown_high_score(cabinet), cabinet.app.audio.volume) == ("12340", 3)
    assert (cabinet.board.settings.lives, cabinet.reports) == (5, [])


@pytest.mark.parametrize(
    "damage",
    ["", "{", "[]", b"\xff\x00\x80", '{"version": "1"}', "[" * 9000, " " * 2_000_000],
    ids=range(7),
)
def test_a_damaged_file_is_kept_aside_and_reported_and_the_game_goes_on(open_cabinet, home, damage):
    kept = store(home, damage).read_bytes()
    cabinet = open_cabinet()
    cabinet.update()
    assert "DAMAGED" in cabinet.app.notices.showing
    score_70(cabinet.play())
    assert (home / "cabinet.json.damaged-1").read_bytes() == kept
    assert scores(home) == {FACTORY: 70}
    assert len(cabinet.reports) == 1
    assert "cabinet.json: damaged" in cabinet.reports[0]


def test_what_is_sound_in_a_damaged_file_is_saved(open_cabinet, home):
    store(home, VERSION_1.replace('"volume": 3', '"volume": "loud"'))
    assert "'volume' has a bad value" in open_cabinet().reports[0]
    again = open_cabinet()
    assert (shown_high_score(again), again.app.audio.volume, again.reports) == ("12340", 7, [])


@pytest.mark.parametrize(
    ("name", "text"),
    [("cabinet.json", '{"version": 2, "x": 1}'), ("last-game.replay", "cabinet-replay 99\n")],
)
def test_a_newer_version_is_never_overwritten(open_cabinet, home, name, text):
    path = store(home, text, name)
    cabinet = open_cabinet()
    score_70(cabinet.play())
    cabinet.choose("WATCH AND LEARN", "WATCH THE LAST GAME")
    assert path.read_text() == text
    assert len(cabinet.reports) == 1
    assert "newer" in cabinet.reports[0]


def test_a_read_only_folder_gives_one_warning(open_cabinet, monkeypatch):
    def refuse(path, *_, **__):  # Permissions do not stop root, as which CI may run.
        raise OSError(errno.EROFS, "Read-only file system", str(path))

    monkeypatch.setattr(shelf, "write_atomic", refuse)
    cabinet = open_cabinet()
    score_70(cabinet.play())
    cabinet.update(200)
    assert len(cabinet.reports) == 1
    assert "Read-only file system" in cabinet.reports[0]
    assert shown_high_score(cabinet) == "70"


def test_a_home_that_is_a_file_gives_one_warning(open_cabinet, home):
    home.write_text("not a folder")
    cabinet = open_cabinet()
    score_70(cabinet.play())
    assert (len(cabinet.reports), home.read_text()) == (1, "not a folder")


def test_a_recording_that_cannot_be_saved_is_reported_once(open_cabinet, tmp_path):
    cabinet = open_cabinet(record=tmp_path / "gone" / "game.replay")
    cabinet.update(200)
    assert len(cabinet.reports) == 1
    (tmp_path / "gone").mkdir()
    cabinet.app.save()
    assert len(Replay.load(tmp_path / "gone" / "game.replay")) == 200
