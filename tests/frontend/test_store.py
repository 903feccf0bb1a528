"""Choices and high scores in cabinet.json. The scores are recordings of our own play."""

import errno
import json
import subprocess
import sys

import pytest

from cabinet import Phase, Rules, Settings
from cabinet.frontend.saves import folder
from tests.desktop import ROOT
from tests.frontend.memory_storage import MemoryStorage

VERSION_1 = """{"version": 1, "choices": {"lives": 5, "bonus": null, "volume": 3, "picture": "crt"},
"scores": {"lives 5, bonus none, normal": 12340, "lives 3, bonus none, hard": 500}}"""


def write(home, content):
    home.mkdir(exist_ok=True)
    path = home / "cabinet.json"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def shown_high_score(cabinet):
    return cabinet.update(5).row_of_tiles(1)[11:17].strip()


def score_70(cabinet):
    return cabinet.until(lambda board: board.score >= 70).update(60)


def is_whole(cabinet):
    scores = sorted(record.score for record in cabinet.store.records.all().values())
    return (scores, cabinet.board.settings.lives, cabinet.store.option("picture")) == (
        [500, 12340],
        5,
        "crt",
    )


def test_a_high_score_outlasts_a_kill_and_the_deletion_of_its_game(open_cabinet):
    score_70(open_cabinet().play())
    after = open_cabinet()
    assert shown_high_score(after) == "70"
    after.current.delete(after.library.games()[0].name)
    assert shown_high_score(open_cabinet()) == "70"


@pytest.mark.parametrize(
    "settings", [{"lives": 5}, {"rules": Rules(speed_up=True)}, {"rules": Rules(ghosts=2)}]
)
def test_a_score_is_kept_for_the_settings_and_rules_it_was_made_with(open_cabinet, settings):
    score_70(open_cabinet(**settings).play())
    assert shown_high_score(open_cabinet()) == ""
    assert shown_high_score(open_cabinet(**settings)) == "70"


@pytest.mark.parametrize("name", ["r", "b", "-", "=", ",", ".", "n", "o"])
def test_a_game_that_uses_practice_or_the_pilot_sets_no_high_score(open_cabinet, name):
    cabinet = score_70(open_cabinet().play().tap(name, "enter"))
    assert shown_high_score(cabinet) == shown_high_score(open_cabinet()) == ""


def test_a_game_from_a_later_level_and_the_demo_set_none(open_cabinet):
    score_70(open_cabinet(level=2).play())
    assert open_cabinet().update(2500).store.records.all() == {}


def test_the_next_game_counts_again(open_cabinet):
    cabinet = open_cabinet(lives=1).play().tap("r")
    cabinet.until(lambda board: board.phase is Phase.ROLL_CALL)
    assert shown_high_score(score_70(cabinet.play())) == "70"


def test_two_cabinets_never_lower_the_score_or_undo_each_others_choices(open_cabinet):
    better, worse = open_cabinet(), open_cabinet()
    better.store.choose("volume", 2)
    score_70(better.play())
    worse.store.choose("ghost_marks", True)
    worse.play().until(lambda board: board.score == 10).app.save()
    later = open_cabinet()
    assert (later.store.option("volume"), later.store.option("ghost_marks")) == (2, True)
    assert shown_high_score(later) == "70"


def test_cabinets_saving_at_the_very_same_time_lose_nothing(open_cabinet, home):
    script = """
import sys, pathlib
from cabinet.formats.state_json import Record
from cabinet.frontend.saves.folder import Folder
from cabinet.frontend.saves.storage import Faults
from cabinet.frontend.saves.store import Store
folder = Folder(pathlib.Path(sys.argv[1]))
store = Store(folder, Faults(folder, print))
for score in range(1, 61):
    name = f"{sys.argv[2]} {score}"
    store.offer(name, Record(name, score, initials="ABC"))
    while store.has_changes:
        store.flush()
"""
    both = [subprocess.Popen([sys.executable, "-c", script, home, name], cwd=ROOT) for name in "ab"]
    assert [process.wait(60) for process in both] == [0, 0]
    assert len(open_cabinet().store.records.all()) == 120


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_1_file_opens_whole_however_an_editor_saved_it(open_cabinet, home, encoding):
    write(home, VERSION_1.replace("\n", "\r\n").encode(encoding))
    cabinet = open_cabinet()
    assert (is_whole(cabinet), shown_high_score(cabinet), cabinet.reports) == (True, "12340", [])
    cabinet.tap("m").app.save()
    assert is_whole(open_cabinet())


@pytest.mark.parametrize(
    "damaged",
    [
        VERSION_1[:-1],
        VERSION_1[1:],
        VERSION_1.replace("500}", "500,}"),
        VERSION_1.replace("12340,", "12340"),
        VERSION_1.replace('"volume": 3', '"volume": "loud"'),
        VERSION_1.replace('"volume": 3', '"volume": 3x"'),
        VERSION_1.replace('"version": 1, ', ""),
        VERSION_1.replace('"scores"', "scores"),
        VERSION_1 + VERSION_1[:40],
    ],
    ids=range(9),
)
def test_every_whole_entry_of_a_damaged_file_is_saved(open_cabinet, home, damaged):
    write(home, damaged)
    first, again = open_cabinet(), open_cabinet()
    assert is_whole(first) and is_whole(again)
    assert (len(first.reports), again.reports) == (1, [])
    assert (home / "cabinet.json.damaged-1").read_text() == damaged


@pytest.mark.parametrize(
    "damage",
    ["", "{", "[]", b"\xff\x00\x80", '{"version": "1"}', '"a":[' * 9000, " \n" * 3_000_000],
    ids=range(7),
)
def test_a_ruined_file_is_kept_aside_and_reported_and_the_game_goes_on(open_cabinet, home, damage):
    kept = write(home, damage).read_bytes()
    cabinet = open_cabinet().update()
    assert cabinet.shows("A DAMAGED SAVE WAS SET ASIDE")
    score_70(cabinet.play())
    assert (home / "cabinet.json.damaged-1").read_bytes() == kept
    assert ["cabinet.json: damaged" in line for line in cabinet.reports] == [True]


def test_a_stored_maze_that_cannot_be_played_is_set_aside(open_cabinet, home):
    text = json.dumps({"version": 1, "choices": {"maze": ["#" * 28] * 31, "lives": 5}})
    write(home, text)
    assert open_cabinet().board.settings == Settings(lives=5)
    assert (home / "cabinet.json.damaged-1").read_text() == text


def test_a_newer_version_is_never_overwritten(open_cabinet, home):
    path = write(home, text := '{"version": 3, "x": 1}')
    cabinet = score_70(open_cabinet().tap("m").play())
    cabinet.app.save()
    assert (path.read_text(), ["newer" in line for line in cabinet.reports]) == (text, [True])


def test_a_read_only_folder_gives_one_warning_for_each_thing_lost(open_cabinet, monkeypatch):
    def refuse(path, *_, **__):  # Permissions do not stop root, as which CI may run.
        raise OSError(errno.EROFS, "Read-only file system", str(path))

    monkeypatch.setattr(folder, "write_atomic", refuse)
    cabinet = score_70(open_cabinet().play())
    cabinet.update(200).app.save()
    assert [line.split(": ")[1] for line in cabinet.reports] == [
        "Read-only file system; this game cannot be saved",
        "Read-only file system; choices and the top ten cannot be saved",
    ]
    assert shown_high_score(cabinet) == "70"


def test_a_home_that_is_a_file_is_reported_and_left_alone(open_cabinet, home):
    home.write_text("not a folder")
    cabinet = score_70(open_cabinet().play())
    assert ("Not a directory" in cabinet.reports[0], home.read_text()) == (True, "not a folder")


def test_a_damaged_file_stays_in_place_while_what_is_whole_cannot_be_written(open_cabinet):
    storage = MemoryStorage()
    storage.texts["cabinet.json"], storage.capacity = VERSION_1[:-1], 0
    assert is_whole(open_cabinet(storage=storage)) and is_whole(open_cabinet(storage=storage))


def test_two_windows_keep_each_others_dealt_mazes(open_cabinet):
    for cabinet in (open_cabinet(), open_cabinet()):
        cabinet.choose("SETTINGS", "MAZE")
    assert len(open_cabinet().choose("SETTINGS", "EARLIER MAZES").labels) == 3
