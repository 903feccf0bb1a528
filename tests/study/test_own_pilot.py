"""Users' pilots in a study: found beside the study's file, and played in worker processes."""

import csv
import sys

import pytest

pytest.importorskip("matplotlib")
pytest.importorskip("networkx")
pytest.importorskip("scipy")

from cabinet import Replay
from cabinet.cli import main
from cabinet.study import plots, runner
from cabinet.study.plan import load

pytestmark = pytest.mark.slow

RAISES = 'def pilot(board):\n    assert board.frame < 500, "lost"\n    return "left"\n'
LOOPS = "def pilot(board):\n    while True:\n        try: board.copy()\n        except: pass\n"
PLAYS = 'def pilot(board):\n    print("thinking")\n    return "left"\n'
# Each file, and how its game fails.
CLASS = {
    "ann": (PLAYS, ""),
    "bob": (RAISES, "line 2: AssertionError: lost, on frame 500"),
    "Zoë B-2": ("def pilot(board):\n    sum(iter(int, 1))\n", "line 2: out of time"),
    "dee": ("def pilot(board)\n", "line 1: SyntaxError"),
    "eve": ("def steer(board): pass\n", "eve.py has no 'pilot'"),
    "fay": ("class Odd(Exception):\n    __str__ = None\nraise Odd", "line 3: class.fay.Odd"),
    "gus": ("import os\nos._exit(3)\n", "it ended its process, with exit code 3"),
}
TOURNAMENT = 'vary.pilot = ["greedy", "class/*.py:pilot"]'


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.setattr(plots, "every", lambda study: ())
    monkeypatch.setattr(sys, "path", [*sys.path])
    (tmp_path / "class").mkdir()

    def study(line, *flags, **files):
        for name, text in files.items():
            (tmp_path / "class" / f"{name}.py").write_text(text)
        file = tmp_path / "study.toml"
        file.write_text(f"games = 1\nmax_seconds = 8\npilot_seconds = 1\n{line}")
        return main(["study", str(file), "-o", str(tmp_path), *(flags or ("--jobs", "1"))])

    return study


def table(path):
    rows = csv.DictReader(path.read_text("utf-8").splitlines())
    return {row["pilot"].removeprefix("class/").removesuffix(".py:pilot"): row for row in rows}


def test_a_tournament_goes_on_past_every_kind_of_failure_and_ranks_the_pilots(
    study, tmp_path, capfd
):
    assert study(TOURNAMENT, **{name: text for name, (text, _) in CLASS.items()}) == 0
    games, ranking = table(tmp_path / "games.csv"), table(tmp_path / "ranking.csv")
    said, report = capfd.readouterr().out, (tmp_path / "report.md").read_text("utf-8")
    assert list(ranking)[:2] == ["greedy", "ann"]
    assert (games["ann"]["failure"], ranking["ann"]["failed"]) == ("", "0")
    for name, (_, cause) in list(CLASS.items())[1:]:
        assert all(cause in text for text in (games[name]["failure"], said, report))
        assert (games[name]["score"], games[name]["deaths"]) == ("0", "3")
        assert (ranking[name]["rank"], ranking[name]["failed"]) == ("3", "1")
    assert "thinking" not in said


def test_the_next_run_plays_only_an_edited_pilots_games_and_those_that_failed(study, capsys):
    assert study(TOURNAMENT, ann=PLAYS, bob=RAISES) == study(TOURNAMENT) == 0
    assert study(TOURNAMENT, ann=PLAYS + "\n", bob=PLAYS) == study(TOURNAMENT) == 0
    lines = [line for line in capsys.readouterr().out.splitlines() if "played now" in line]
    assert [line.partition("(")[2][0] for line in lines] == ["3", "1", "2", "0"]


@pytest.mark.parametrize("flags", [(), ("--replay", "1")])
def test_a_lone_pilot_that_raises_stops_with_its_traceback_and_its_game_is_saved(
    study, tmp_path, capsys, flags
):
    assert study('pilot = "class.bob:pilot"', *flags, bob=RAISES) == 1
    errors = capsys.readouterr().err
    assert 'bob.py", line 2, in pilot' in errors
    assert "AssertionError: lost\nThe pilot class.bob:pilot failed on frame 500." in errors
    assert len(Replay.load(tmp_path / "game-1.replay")) == 500
    assert runner.read_journal(tmp_path) == {}


def test_a_lone_pilot_that_loops_is_named(study, capsys):
    assert study('pilot = "class.cy:pilot"', cy=LOOPS) == 1
    last = capsys.readouterr().err.splitlines()[-1]
    assert last.startswith("The pilot class.cy:pilot failed: ")
    assert "out of time" in last


def test_reading_a_study_runs_no_pilots_code_since_that_may_never_return(study, tmp_path):
    for name in ("__init__", "ann"):
        (tmp_path / "class" / f"{name}.py").write_text("raise KeyboardInterrupt")
    (tmp_path / "study.toml").write_text('pilot = "class.ann:pilot"')
    assert load(tmp_path / "study.toml").trials[0][1].pilot_digest
