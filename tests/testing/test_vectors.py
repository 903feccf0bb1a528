"""The vectors. Expected values come from the stand-alone checker, which follows the manual."""

import json
import re
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

from cabinet.cli import main
from cabinet.testing import vectors

DOCS = Path(__file__).parents[2] / "docs"
CHECKER = DOCS / "check_vectors.py"
STORED = Path(__file__).parent / "stored"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("vectors") / "new" / "folder"
    assert main(["vectors", "-o", str(path)]) == 0
    return path


@pytest.fixture(scope="module")
def files(folder):
    return {path.stem: json.loads(path.read_text()) for path in folder.iterdir()}


def check(folder):
    """Isolated and without site-packages, the checker could not import Cabinet if it tried."""
    command = [sys.executable, "-I", "-S", CHECKER, folder]
    done = subprocess.run(command, capture_output=True, text=True)
    return done.returncode, done.stdout


@pytest.mark.slow
def test_the_checker_passes_every_case(folder, files):
    cases = sum(len(file["cases"]) for file in files.values())
    assert check(folder) == (0, f"{cases} cases passed, 0 failed\n")


def test_a_stored_file_of_each_version_still_means_the_same():
    assert {json.loads(path.read_text())["version"] for path in STORED.iterdir()} == {1, 2}
    assert check(STORED) == (0, "21 cases passed, 0 failed\n")


def test_the_checker_fails_a_folder_without_cases(tmp_path):
    assert check(tmp_path)[0] == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("right", "wrong", "behaviours"),
    [
        ('col -= lead if pacman.direction == "up" else 0', "pass", "pinky-target inky-target"),
        ('"blinky"].next_tile', '"blinky"].tile', "inky-target"),
        ("pacman.tile) < 64", "pacman.tile) <= 64", "clyde-target"),
        ('"inky": (27, 34)', '"inky": (27, 35)', "scatter-targets"),
        ("min(ways,", "min(reversed(ways),", "ties"),
        ("row in (14, 26)", "row in (14,)", "no-turn-zones"),
        ("ghost.reverse = True", "pass", "reversals eyes"),
        ("pacman.x += (pacman.x % 8 < 3) - (pacman.x % 8 > 3)", "pass", "cornering"),
        ("else (2, self.score", "else (0, self.score", "dot-pause house-counters level-256"),
        ("(7, self.score + 50)", "(6, self.score + 50)", "dot-pause"),
        ('"ghost": ("2AAA5555", "6AAAD555"', '"ghost": ("2AAA5555", "55555555"', "speeds"),
        ("0 <= col <= 4", "0 <= col <= 3", "tunnel"),
        ("(20, 30, 40, 120)", "(19, 30, 40, 120)", "elroy"),
        ("(60, 50, 0, 0)", "(61, 50, 0, 0)", "house-counters"),
        ("(720, 600, 240, 1)", "(722, 600, 240, 1)", "fright"),
        ("-= not self.energized", "-= 1", "waves"),
        ("in (70, 170)", "in (70, 171)", "fruit"),
        ("(self.energized or ghost.eyes)", "self.energized", "eyes"),
        ("return 13, 14", "return 14, 14", "eyes"),
        ("16 * sideways", "14 * sideways", "eyes"),
        ("244 - self.dots_eaten", "sum(map(list(self.maze.values()).count, '.o'))", "level-256"),
        ("g.tile == self.pacman.tile", "distance(g.tile, self.pacman.tile) < 2", "collisions"),
    ],
)
def test_a_clone_with_one_wrong_rule_fails_that_rules_file(files, right, wrong, behaviours):
    source = CHECKER.read_text()
    assert source.count(right) == 1
    clone = {"__name__": "clone"}
    exec(source.replace(right, wrong), clone)
    failed = {
        name
        for name, file in files.items()
        for case in file["cases"]
        if json.loads(json.dumps(clone["play"](file["maze"], case))) != case["expected"]
    }
    assert failed == set(behaviours.split())


def test_each_file_is_small_and_has_cases_with_names_of_their_own(folder, files):
    assert len(files) >= 12
    for name, file in files.items():
        assert (file["behaviour"], file["version"]) == (
            name,
            2 if name in ("eyes", "level-256") else 1,
        )
        assert len({case["name"] for case in file["cases"]}) == len(file["cases"]) > 1
        assert (folder / f"{name}.json").stat().st_size < 25_000


def test_cases_on_either_side_of_a_limit_have_different_results(files):
    pairs = [
        (one["expected"], other["expected"])
        for file in files.values()
        for one, other in pairwise(file["cases"])
        if re.search(r"after \d+ frames|dot \d+$", one["name"])
        and one["name"].rpartition(",")[0] == other["name"].rpartition(",")[0]
    ]
    assert len(pairs) > 15
    assert all({**one, "dots_eaten": 0} != {**other, "dots_eaten": 0} for one, other in pairs)


def test_the_manual_names_every_file_and_field_and_shows_a_real_case(files):
    manual = (DOCS / "reference" / "vectors.md").read_text("utf-8")
    cases = [case for file in files.values() for case in file["cases"]]
    fields = {name for case in cases for name in (*case["initial"], *case["expected"])}
    unnamed = {name for name in (*files, *fields) if f"`{name}`" not in manual}
    assert unnamed == {"blinky", "pinky", "inky", "clyde"}
    shown = json.loads(re.search("```json(.*?)```", manual, re.DOTALL)[1])
    real = files["pinky-target"]
    assert shown == {**real, "cases": real["cases"][:1], "maze": real["maze"][:2]}


@pytest.mark.slow
def test_a_second_run_gives_the_same_bytes_and_keeps_a_file_that_was_edited(folder, tmp_path):
    (tmp_path / "ties.json").write_text("mine")
    assert main(["vectors", "-o", str(tmp_path)]) == 0
    written = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert written.pop("ties.old-1.json") == b"mine"
    assert written == {name: (folder / name).read_bytes() for name in vectors.files()}


def test_a_file_in_place_of_the_folder_is_refused_in_a_line(tmp_path, capsys):
    (tmp_path / "file").write_text("mine")
    assert main(["vectors", "-o", str(tmp_path / "file")]) == 2
    assert capsys.readouterr().err.endswith("file: is a file, and the vectors need a folder\n")
