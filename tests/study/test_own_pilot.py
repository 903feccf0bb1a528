"""A user's pilot in a study, found beside the study's file and played in worker processes."""

import sys

import pytest

pytest.importorskip("matplotlib")
pytest.importorskip("networkx")
pytest.importorskip("scipy")

from cabinet import Replay
from cabinet.cli import main
from cabinet.study import journal, plots

PILOT = """from cabinet import Switch

def Steer(board):
    assert board.frame < {last}, "lost"
    return Switch.LEFT
"""


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.setattr(plots, "every", lambda plan, games: ())
    monkeypatch.setattr(sys, "path", [*sys.path])
    text = 'games = 1\nmax_seconds = 8\nvary.pilot = ["greedy", "studied:Steer"]'
    (tmp_path / "study.toml").write_text(text)

    def study(last):
        (tmp_path / "studied.py").write_text(PILOT.format(last=last))
        try:
            return main(["study", str(tmp_path / "study.toml"), "-o", str(tmp_path), "--jobs", "1"])
        finally:
            del sys.modules["studied"]

    return study


def test_a_pilot_that_raises_shows_its_traceback_and_frame_and_its_game_is_saved(
    study, tmp_path, capsys
):
    assert study(last=500) == 1
    errors = capsys.readouterr().err
    assert 'studied.py", line 4, in Steer' in errors
    assert "AssertionError: lost\nThe pilot studied:Steer failed on frame 500." in errors
    assert len(Replay.load(tmp_path / "game-2.replay")) == 500
    assert len(journal.read(tmp_path)) == 1


def test_only_the_games_of_an_edited_pilot_are_played_again(study, tmp_path, capsys):
    assert study(last=9_999) == study(last=9_999) == study(last=99_999) == 0
    said = capsys.readouterr().out
    assert (
        said.index("(2 played now)") < said.index("(0 played now)") < said.index("(1 played now)")
    )
    assert "\n2,studied:Steer,0," in (tmp_path / "games.csv").read_text()
