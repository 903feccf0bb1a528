"""`cabinet solve`: its files, its pilots and being stopped. Scores are the arcade's rules."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from cabinet import Game, Phase, Replay, Settings, Switch
from cabinet.cli import main
from cabinet.pilot.solver import Solver, attempt
from tests.desktop import wait_for

MINE = """
from cabinet import Switch

def idle(board):
    return Switch.NONE

def divides(board):
    return Switch.LEFT if board.frame < 400 else 1 / 0
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "solve_pilots.py").write_text(MINE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield tmp_path
    sys.modules.pop("solve_pilots", None)


def refusal(path, capsys, *flags):
    before = path.read_bytes()
    assert main(["solve", "-o", str(path), *flags]) == 2
    assert path.read_bytes() == before
    return capsys.readouterr().err


def test_a_file_that_is_not_the_solvers_is_refused_and_left_alone(tmp_path, capsys):
    path = tmp_path / "mine.replay"
    game = Game.start()
    game.hold(Switch.LEFT, 100)
    game.replay.save(path)
    assert refusal(path, capsys) == (
        f"{path}: this replay was not left by the solver; name another file\n"
    )
    path.write_text("my shopping list\n")
    assert refusal(path, capsys).startswith(f"{path}:1: ")


def test_going_on_with_other_settings_is_refused(tmp_path, capsys):
    path = tmp_path / "begun.replay"
    Solver(Settings(lives=5)).replay.save(path)
    assert "other settings" in refusal(path, capsys, "--lives", "3")


def test_an_output_that_cannot_be_written_is_refused_before_any_search(tmp_path, capsys):
    assert main(["solve", "-o", str(tmp_path / "no" / "such.replay")]) == 2
    assert main(["solve", "-o", str(tmp_path)]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 2


@pytest.mark.slow
def test_going_on_keeps_a_file_that_holds_more_than_the_game(folder, capsys, monkeypatch):
    monkeypatch.setattr(attempt, "_SWEEP_WIDTH", 4)
    settings = Settings(level=21)
    begun = str(Solver(settings).replay) + "# My notes.\n"
    (folder / "game.replay").write_text(begun)
    for levels in ("1", "2"):
        assert main(["solve", "-o", "game.replay", "--levels", levels, "--tries", "1"]) == 0
    assert [file.read_text() for file in folder.glob("game.old*")] == [begun]
    assert capsys.readouterr().err.count("is kept as") == 1


def test_a_pilot_plays_a_new_game_to_its_end_and_the_old_file_is_kept(folder, capsys):
    (folder / "game.replay").write_text("my shopping list")
    assert main(["solve", "-o", "game.replay", "--pilot", "solve_pilots:idle"]) == 0
    board = Game.from_replay(Replay.load("game.replay")).board
    # With no stick, Pac-Man runs left over seven dots to the wall.
    assert (board.phase, board.score) == (Phase.GAME_OVER, 70)
    assert capsys.readouterr().out.endswith("70 points, with 0 levels cleared\n")
    assert (folder / "game.old-1.replay").read_text() == "my shopping list"


@pytest.mark.slow
def test_a_pilot_that_nothing_can_catch_is_stopped_after_ten_minutes(folder):
    assert main(["solve", "-o", "g", "--pilot", "solve_pilots:idle", "--ghosts", "0"]) == 0
    assert len(Replay.load("g")) == Game.start().board.frame + 10 * 60 * 60


def test_a_pilot_that_raises_shows_its_traceback_and_frame_and_the_game_is_saved(folder, capsys):
    assert main(["solve", "-o", "game.replay", "--pilot", "solve_pilots:divides"]) == 1
    said = capsys.readouterr().err
    assert "1 / 0" in said and "on frame 400" in said and "is in game.replay" in said
    assert len(Replay.load("game.replay")) == 400


def test_a_pilot_that_cannot_be_found_gets_one_line_and_no_file_is_made(folder, capsys):
    assert main(["solve", "-o", "game.replay", "--pilot", "solve_pilots:clever"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert line.endswith("solve_pilots.py has no 'clever'")
    assert not (folder / "game.replay").exists()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and a pseudo-terminal")
@pytest.mark.parametrize(("number", "send"), [(signal.SIGINT, "killpg"), (signal.SIGTERM, "kill")])
def test_a_signal_ends_every_process_and_leaves_a_file_to_go_on_from(tmp_path, number, send):
    path = tmp_path / "game.replay"
    terminal, standard_error = os.openpty()
    command = [sys.executable, "-m", "cabinet", "solve", "-o", path, "--jobs", "2"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=standard_error, start_new_session=True
    ) as solve:
        wait_for(path.exists, "the file")
        # Where Linux lists them, wait for both workers and Python's resource tracker.
        children = Path(f"/proc/{solve.pid}/task/{solve.pid}/children")
        wait_for(lambda: not children.exists() or len(children.read_text().split()) > 2, "workers")
        getattr(os, send)(solve.pid, number)
        # The workers hold standard output too, so this waits for the last of them.
        assert solve.communicate(timeout=60)[0] == b""
    assert solve.returncode == 128 + number
    assert os.read(terminal, 10_000).strip() == b"Stopped. Give the same command to go on."
    assert list(tmp_path.iterdir()) == [path]
    assert Solver(Replay.load(path)).has_more(1)
    os.close(terminal)
    os.close(standard_error)
