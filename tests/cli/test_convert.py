"""`cabinet convert`, and the other commands on a recording that MAME wrote."""

import subprocess
import sys
from pathlib import Path

import pytest

from cabinet import Game, Replay
from cabinet.cli import main

ROOT = Path(__file__).parents[2]
RECORDING = ROOT / "tests" / "formats" / "mame" / "upright-two.inp"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


def test_a_game_goes_either_way_by_the_outputs_ending(capsys):
    assert main(["convert", str(RECORDING), "-o", "game.replay"]) == 0
    assert main(["convert", "game.replay", "-o", "GAME.INP"]) == 0
    assert capsys.readouterr().out == (
        "game.replay: 3,139 frames\nGAME.INP: 3,139 frames, for MAME's set pacman\n"
    )
    replay = Replay.load(RECORDING)
    assert Path("game.replay").read_text() == str(replay)
    assert Path("GAME.INP").read_bytes() == replay.to_mame()


def test_converting_a_recording_onto_itself_keeps_the_original():
    Path("game.inp").write_bytes(RECORDING.read_bytes())
    assert main(["convert", "game.inp", "-o", "game.inp"]) == 0
    assert Path("game.old-1.inp").read_bytes() == RECORDING.read_bytes()


@pytest.mark.parametrize(
    ("output", "line"),
    [
        ("out.inp", "mine.replay: MAME cannot play a staged game: it starts at power-on"),
        ("out.csv", "out.csv: the name must end in .replay, .pattern, or .inp for MAME"),
    ],
)
def test_a_refusal_is_one_line_and_writes_nothing(output, line, capsys):
    Game.stage().replay.save("mine.replay")
    assert main(["convert", "mine.replay", "-o", output]) == 2
    assert capsys.readouterr() == ("", line + "\n")
    assert [path.name for path in Path().iterdir()] == ["mine.replay"]


def test_trace_and_shot_take_a_recording():
    assert main(["trace", str(RECORDING), "--against", str(RECORDING.with_suffix(".csv.xz"))]) == 0
    assert main(["shot", str(RECORDING), "--frame", "900", "-o", "shot.png"]) == 0
    assert Path("shot.png").read_bytes().startswith(b"\x89PNG")


def test_a_command_says_once_that_a_recording_is_cut_short(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    Path("cut.inp").write_bytes(RECORDING.read_bytes()[:9000])
    code = "from cabinet.cli import main; raise SystemExit(main(['trace', 'cut.inp']))"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    frames = done.stdout.count("\n") - 1
    line = f"cut.inp: the recording is cut short, and only its first {frames:,} frames open\n"
    assert (done.returncode, done.stderr) == (0, line)
