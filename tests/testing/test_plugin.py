"""The plug-in, in pytest runs of a project of its own. Expected values follow from the manual."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from cabinet import Game, Replay, Switch

ROOT = Path(__file__).parents[2]
GOLDEN = """
from cabinet import Switch

def test_walk(stage, golden_trace):
    game = stage(pacman=((6, 8), "right"))
    game.hold(Switch.RIGHT, 20)
    game.hold(Switch.{then}, 20)
    golden_trace(game)
"""
REPEATED = """
import pytest

def test_plain(game, golden_trace):
    golden_trace(game)

class TestWalks:
    @pytest.mark.parametrize(("way", "frames"), [("left", 1), ("left", 2)])
    def test_walk(self, stage, golden_trace, way, frames):
        game = stage()
        game.hold(way, frames)
        golden_trace(game)
"""
AS_PYTEST_REPEAT_DOES = """
import pytest

@pytest.fixture
def __pytest_repeat_step_number(request):
    return request.param

@pytest.hookimpl(trylast=True)
def pytest_generate_tests(metafunc):
    metafunc.fixturenames.append("__pytest_repeat_step_number")
    metafunc.parametrize("__pytest_repeat_step_number", [0, 1], indirect=True, ids=["1-2", "2-2"])
"""
BROKEN = """
from cabinet import Game, Switch

def test_plain():
    mine = Game.stage(mode="chase", pacman=((21, 4), "up"), pinky=((6, 26), "up"))
    assert mine.hold(Switch.NONE, 2).ghost("pinky").target == (21, 0)

def test_waiting_in_vain(stage):
    stage(level=2).hold(Switch.NONE, 5, until=lambda board: board.dying)

def test_only_a_board():
    board = Game.stage(level=3).board
    assert board.level == 4

def test_impossible(stage):
    stage(pacman=((0, 4), "up"))

def test_no_frame_yet(stage):
    assert stage(level=5).board.lives == 0

def test_a_ruined_game(game):
    game.board = None
    assert False

def test_no_name():
    assert Game.stage(level=6).board.level == 7

def test_nothing_to_do_with_cabinet():
    assert 1 == 2
"""


@pytest.fixture
def run(tmp_path):
    """Runs pytest on one file, with no plug-in but ours."""
    project = tmp_path / "my project"
    project.mkdir()

    def run_pytest(source, *flags):
        (project / "test_mine.py").write_text(source)
        environment = {
            **os.environ,
            "PYTHONPATH": str(ROOT),
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
            "PYTHONDONTWRITEBYTECODE": "1",
        }
        command = [sys.executable, "-m", "pytest", "-q", "-p", "cabinet.testing.plugin", *flags]
        done = subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)
        assert done.stderr == ""
        return done.stdout

    run_pytest.project = project
    return run_pytest


def examples(page):
    text = next((ROOT / "docs").rglob(page)).read_text("utf-8")
    return "\n".join(re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL))


def opened(report, folder):
    """The board at which the report's command opens the window."""
    words = shlex.split(re.search("cabinet watch .*", report)[0])
    frames = int(words[4]) + 1 if words[3:4] == ["--frame"] else 0
    return Game.from_replay(Replay.load(folder / words[2]), frames).board


@pytest.mark.slow
def test_the_manuals_tests_pass_as_they_are_printed(run):
    report = run(examples("cookbook.md") + examples("staging.md"), "--cabinet-update")
    assert "14 passed" in report
    assert report.count("golden trace written: ") == 1


def test_a_run_that_does_not_use_cabinet_imports_only_the_plugin(run):
    source = """
import sys

def test_failure():
    assert False

def test_modules():
    ours = sorted(name for name in sys.modules if name.startswith("cabinet"))
    assert ours == ["cabinet", "cabinet.testing", "cabinet.testing.plugin"]
"""
    assert "1 failed, 1 passed" in run(source)


@pytest.mark.slow
def test_a_golden_trace_is_written_on_request_and_a_change_shows_its_first_frame(run):
    golden = run.project / "golden" / "test_mine" / "test_walk.csv"
    assert str(golden) in run(GOLDEN.format(then="RIGHT"), "--cabinet-update")
    stored = golden.read_bytes()

    report = run(GOLDEN.format(then="LEFT"))
    assert "the golden trace differs at frame 20, pacman_x: expected 68, got 66" in report
    assert " 8 ## . . . . .    @< . . ." in report
    board = opened(report, run.project)
    assert (board.frame, board.pacman.x) == (21, 66)
    assert golden.read_bytes() == stored


@pytest.mark.slow
def test_a_golden_trace_serves_every_repeat_of_its_test(run):
    run(REPEATED, "--cabinet-update")
    written = sorted(run.project.glob("golden/*/*"))
    assert len(written) == 3
    (run.project / "conftest.py").write_text(AS_PYTEST_REPEAT_DOES)
    assert run(REPEATED, "--cabinet-update").startswith("......  ")
    assert sorted(run.project.glob("golden/*/*")) == written


@pytest.mark.slow
@pytest.mark.parametrize("flags", [(), ("-p", "xdist.plugin", "-n", "1", "-p", "no:cacheprovider")])
def test_a_failure_shows_its_games_and_the_command_that_opens_each(run, flags, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(run.project.parent))
    report = run(BROKEN, *flags)
    failures = re.split("\n_+ test_.*", report)[1:]
    plain, waiting, board, impossible, no_frame, ruined, no_name, other = failures

    assert "Cabinet: mine, as frame 1 ends" in plain
    assert re.search(r"P pinky +tile \(6, 26\).* up +chase, target \(17, 0\)", plain)
    game = Game.stage(mode="chase", pacman=((21, 4), "up"), pinky=((6, 26), "up"))
    assert opened(plain, run.project) == game.hold(Switch.NONE, 2)

    assert waiting.count("Cabinet: ") == 1
    assert opened(waiting, run.project) == Game.stage(level=2).hold(Switch.NONE, 5)
    assert ("level 3" in board, "cabinet watch" in board) == (True, False)
    assert opened(no_frame, run.project) == Game.stage(level=5).board
    assert re.findall("- Cabinet: (.*?),", no_name) == ["the game"]
    assert "that is a wall" in impossible
    assert "The game could not be shown: AttributeError" in ruined
    assert "- Cabinet" not in impossible + other
