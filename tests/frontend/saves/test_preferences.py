"""Options, settings and progress."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

from cabinet import Maze, Settings
from cabinet.frontend.launch import Launch
from tests.desktop import ROOT


def put(home, name, content):
    (home / "preferences").mkdir(parents=True, exist_ok=True)
    (path := home / "preferences" / f"{name}.json").write_bytes(content)
    return path


def test_cabinets_that_save_at_the_very_same_time_lose_nothing(open_cabinet):
    def work(name):
        cabinet = open_cabinet()
        for number in range(40):
            cabinet.preferences.set_progress(f"{name}/{number}", number)
            cabinet.update()

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(work, "ab"))
    preferences = open_cabinet().preferences
    assert [preferences.progress(f"{name}/{n}") for name in "ab" for n in range(40)] == [
        *range(40)
    ] * 2


def test_two_cabinets_keep_each_others_options_and_generated_mazes(open_cabinet):
    first, second = open_cabinet(), open_cabinet()
    first.choose("Settings", "Volume").answer("Maze")
    second.choose("Settings", "Ghost marks").answer("Maze")
    later = open_cabinet()
    assert (later.ui.options.volume, later.ui.options.ghost_marks) == (8, True)
    assert len(later.saves.generated_mazes.all()) == len(second.saves.generated_mazes.all()) == 2


def test_a_flag_sets_an_option_for_one_run_and_the_menu_can_change_it(open_cabinet):
    cabinet = open_cabinet(launch=Launch(options={"volume": 2})).update()
    assert (cabinet.ui.options.volume, open_cabinet().ui.options.volume) == (
        2,
        7,
    )
    cabinet.choose("Settings", "Volume")
    assert cabinet.ui.options.volume == open_cabinet().ui.options.volume == 3


def test_a_maze_comes_back_with_its_zones(open_cabinet):
    maze = Maze(
        [row.replace(".", "_", place == 1) for place, row in enumerate(Settings().maze.rows)]
    )
    cabinet = open_cabinet()
    cabinet.arcade.choose("maze", maze)
    cabinet.app.save()
    assert open_cabinet().arcade.settings.maze == maze != maze.neutral()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_preference_reads_however_an_editor_saved_it(open_cabinet, home, encoding):
    put(home, "lives", '{"version": 1,\r\n"value": 5}'.encode(encoding))
    assert open_cabinet().board.settings == Settings(lives=5)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("lives", b""),
        ("lives", b"\xff\x00\x80"),
        ("lives", b"[" * 9000),
        ("lives", b'{"version": 1, "value": true}'),
        ("volume", b'{"version": 1, "value": 11}'),
        ("maze", json.dumps({"version": 1, "value": ["#" * 28] * 31}).encode()),
    ],
    ids=range(6),
)
def test_a_damaged_preference_is_kept_aside_and_costs_no_other(open_cabinet, home, name, content):
    path = put(home, name, content)
    put(home, "difficulty", b'{"version": 1, "value": "hard"}')
    first, again = open_cabinet(), open_cabinet()
    assert first.board.settings == Settings(difficulty="hard")
    assert (len(first.reports), again.reports) == (1, [])
    assert path.with_name(f"{path.name}.damaged-1").read_bytes() == content


def test_a_newer_releases_preference_is_never_overwritten(open_cabinet, home):
    path = put(home, "volume", content := b'{"version": 2, "value": [1, 2]}')
    cabinet = open_cabinet().choose("Settings", "Volume").update()
    assert (path.read_bytes(), ["newer" in line for line in cabinet.reports]) == (content, [True])


def test_any_name_is_stored_in_the_file_that_release_1_2_gave_it(open_cabinet, home):
    cabinet, name = open_cabinet(), "a/b.c 100% ~é_-"
    cabinet.preferences.set_progress(name, 1)
    cabinet.app.save()
    stem = quote(f"progress {name}", safe=" ").replace(".", "%2E")
    assert [path.name for path in (home / "preferences").iterdir()] == [f"{stem}.json"]
    assert open_cabinet().preferences.progress(name) == 1


@pytest.mark.slow
def test_an_ordinary_start_imports_nothing_that_only_an_upgrade_or_an_export_needs(home):
    script = """
import pathlib, sys, tests.rig
tests.rig.Cabinet(pathlib.Path(sys.argv[1])).play()
print(*sys.modules)
"""
    loaded = subprocess.check_output(
        [sys.executable, "-c", script, str(home)], cwd=ROOT, text=True
    ).split()
    assert [
        name
        for name in loaded
        if re.search(r"^cabinet.*(migration|export|cabinet_json|recorder)", name)
    ] == []
