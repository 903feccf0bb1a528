"""The frame round every command: usage, errors, signals and pipes."""

import io
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from cabinet import Settings
from cabinet.cli import main
from cabinet.cli.options import settings_from
from tests.desktop import wait_for

ROOT = Path(__file__).parents[2]
WHOLE_GAME = str(ROOT / "tests/traces/18-whole-game.replay")
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and devices")


def start(*words, stdout=subprocess.PIPE):
    command = [sys.executable, "-m", "cabinet", *words]
    return subprocess.Popen(command, stdout=stdout, stderr=subprocess.PIPE, cwd=ROOT)


def test_help_lists_the_commands(capsys):
    assert main(["--help"]) == 0
    assert {"play", "shot", "trace", "grid"} <= set(capsys.readouterr().out.split())


@pytest.mark.parametrize(("words", "level"), [([], 1), (["--level", "5"], 5), (["play"], 1)])
def test_with_no_command_it_plays(monkeypatch, words, level):
    asked = []
    monkeypatch.setattr("cabinet.cli.play.run", lambda args: asked.append(settings_from(args)) or 0)
    assert main(words) == 0
    assert asked == [Settings(level=level)]


def test_the_version_is_one_line(capsys):
    assert main(["--version"]) == 0
    (line,) = capsys.readouterr().out.splitlines()
    assert line.startswith("cabinet ")


@pytest.mark.slow
def test_playing_imports_no_other_command():
    code = (
        "import sys, cabinet.cli as c, cabinet.cli.play as p; p.run = lambda args: 0; c.main([]);"
        "print([name for name in c._COMMANDS if f'cabinet.cli.{name}' in sys.modules])"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "['play']\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "packages"),
    [
        ("shot best --frame 1 -o a.png", "pillow"),
        ("pattern draw --level 1 -o a.png", "pillow"),
        ("maze stats", "networkx matplotlib scipy tqdm"),
        ("study s.toml -o results", "networkx matplotlib scipy tqdm"),
        ("web", "pyxel==2.9.9"),
    ],
)
def test_a_command_that_lacks_a_package_says_what_to_install(tmp_path, line, packages):
    (tmp_path / "s.toml").write_text("games = 1")
    done = subprocess.run(
        [sys.executable, "-S", "-m", "cabinet", *line.split()],  # -S hides every package.
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert done.stderr.endswith(f"Run: {sys.executable} -m pip install {packages}\n")
    assert [path.name for path in tmp_path.iterdir()] == ["s.toml"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["tarce"], "invalid choice: 'tarce'"),
        (["trace"], "REPLAY"),
        (["trace", "x", "--every", "0"], "--every: must be a whole number, 1 or more, not 0"),
        (["trace", "x", "--ev", "2"], "unrecognized arguments: --ev"),
        (["trace", "no\nsuch.replay"], r"no\nsuch.replay: "),
        (["trace", str(ROOT)], f"{ROOT}: "),
    ],
)
def test_a_mistake_gets_one_line_and_exit_code_2(capsys, words, message):
    assert main(words) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert err.count("\n") == 1
    assert message in err


@posix
@pytest.mark.slow
def test_a_closed_pipe_ends_the_command_quietly():
    with start("trace", WHOLE_GAME) as process:
        assert process.stdout.readline().startswith(b"frame,")
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


@posix
@pytest.mark.slow
def test_ctrl_c_ends_the_command_quietly():
    # A test run that was started in the background would hand down an ignored SIGINT.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with start("trace", WHOLE_GAME) as process:
        signal.signal(signal.SIGINT, before)
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1] == b""
    assert process.returncode == 130


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.slow
def test_a_full_disk_gets_one_line():
    with Path("/dev/full").open("w") as full, start("trace", WHOLE_GAME, stdout=full) as process:
        assert process.stderr.read().splitlines() == [b"cabinet: No space left on device"]
    assert process.returncode == 2


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@pytest.mark.slow
def test_a_signal_leaves_the_old_file_and_no_half_file(tmp_path, name):
    number, path = getattr(signal, name), tmp_path / "out.csv"
    path.write_text("old")
    before = signal.signal(number, signal.SIG_DFL)
    with start("trace", WHOLE_GAME, "-o", str(path)) as process:
        signal.signal(number, before)
        wait_for(lambda: process.poll() is not None or list(tmp_path.glob(".*.tmp")), "the draft")
        process.send_signal(number)
        assert process.communicate() == (b"", b"")
    assert process.returncode == 128 + number
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out.csv", "old")]


def test_the_signal_handlers_are_put_back(capsys):
    before = signal.getsignal(signal.SIGTERM)
    main(["--version"])
    assert signal.getsignal(signal.SIGTERM) == before


@posix
@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("trace tests/traces/02-hands-off.replay >&-", 0),
        ("maze new --seed 1 >&-", 0),
        ("grid <&- >&-", 0),
        ("trace missing.replay 2>&-", 2),
        ("trace missing.replay 2</dev/null", 2),
    ],
)
@pytest.mark.slow
def test_a_closed_stream_gives_no_traceback(line, code):
    command = ["sh", "-c", f'exec "$0" -m cabinet {line}', sys.executable]
    done = subprocess.run(command, capture_output=True, cwd=ROOT)
    assert (done.returncode, done.stdout, done.stderr) == (code, b"", b"")


def test_a_character_that_the_output_cannot_encode_is_escaped(monkeypatch):
    out = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.setattr("sys.stdout", out)
    monkeypatch.setattr("cabinet.cli.play.run", lambda args: print("迷.replay", end="") or 0)
    assert main([]) == 0
    assert out.buffer.getvalue() == rb"\u8ff7.replay"
