"""`cabinet trace`. Expected values come from the board's traces."""

import lzma
import os
import subprocess
import sys
from pathlib import Path

import pytest

from cabinet import Replay
from cabinet.cli import main

ROOT = Path(__file__).parents[2]
REPLAY = str(ROOT / "tests/traces/02-hands-off.replay")
TRACE = str(ROOT / "tests/traces/02-hands-off.csv.xz")
MATCH = "no difference\ncompared 3,363 of 4,558 frames, in 26 of 26 columns\n"


def test_it_prints_a_row_for_each_frame_that_every_divides(capsys):
    assert main(["trace", REPLAY, "--every", "100"]) == 0
    frames = [line.split(",")[0] for line in capsys.readouterr().out.splitlines()]
    assert frames == ["frame", *map(str, range(0, len(Replay.load(REPLAY)), 100))]


def test_a_match_exits_0(capsys):
    assert main(["trace", REPLAY, "--against", TRACE]) == 0
    assert capsys.readouterr().out == MATCH


def test_its_own_output_is_a_trace(tmp_path, capsys):
    main(["trace", REPLAY])
    (tmp_path / "own.csv").write_text(capsys.readouterr().out)
    assert main(["trace", REPLAY, "--against", str(tmp_path / "own.csv")]) == 0


def test_a_difference_is_printed_and_exits_1(tmp_path, capsys):
    (tmp_path / "wrong.csv").write_text("frame,lives\n400,5\n")
    assert main(["trace", REPLAY, "--against", str(tmp_path / "wrong.csv")]) == 1
    assert capsys.readouterr().out.startswith("frame 400, lives: expected 5, got 3\n")


def test_a_cut_off_trace_exits_1_unless_it_is_called_partial(tmp_path, capsys):
    (tmp_path / "cut.csv").write_text("frame,lives\n400,3\n")
    command = ["trace", REPLAY, "--against", str(tmp_path / "cut.csv")]
    assert (main(command), main([*command, "--partial"])) == (1, 0)
    assert capsys.readouterr().out.splitlines() == [
        "frame 401: the trace ends at frame 400, but the game goes on to 4557",
        "compared 1 of 4,558 frames, in 1 of 26 columns",
        "no difference",
        "compared 1 of 4,558 frames, in 1 of 26 columns",
    ]


@pytest.mark.parametrize("comments", [0, 30_000])
def test_an_error_on_the_last_line_is_found_before_any_row_is_printed(tmp_path, capsys, comments):
    path = tmp_path / "bad.replay"
    path.write_text("cabinet-replay 1\n5 up\n" + ("#" * 50 + "\n") * comments + "5 jump\n")
    assert main(["trace", str(path)]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert err.startswith(f"{path}:{comments + 3}: unknown switch 'jump'")


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/stdin")
def test_a_replay_may_come_down_a_pipe():
    command = [sys.executable, "-m", "cabinet", "trace", "/dev/stdin", "--against", TRACE]
    out = subprocess.check_output(command, input=Path(REPLAY).read_bytes(), cwd=ROOT)
    assert out.decode() == MATCH


@pytest.mark.parametrize(("name", "unpack"), [("out.csv", bytes), ("out.csv.xz", lzma.decompress)])
def test_an_output_file_holds_what_would_be_printed(tmp_path, capsys, name, unpack):
    main(["trace", REPLAY, "--every", "50"])
    printed = capsys.readouterr().out
    path = tmp_path / name
    path.write_text("old")
    assert main(["trace", REPLAY, "--every", "50", "-o", str(path)]) == 0
    assert unpack(path.read_bytes()).decode() == printed
    assert (tmp_path / name.replace("out", "out.old-1")).read_text() == "old"
