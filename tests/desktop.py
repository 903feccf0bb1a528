"""A real window on a virtual X display, worked by real key presses."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from cabinet import Game, Replay

ROOT = Path(__file__).parents[1]
CABINET = (sys.executable, "-m", "cabinet")
_TOOLS = ("Xvfb", "openbox", "xdotool")


def wait_for(find, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return found


@contextmanager
def _running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(10)
            process.kill()


@contextmanager
def virtual_display(size="800x600"):
    """Gives the display's name."""
    if missing := [tool for tool in _TOOLS if not shutil.which(tool)]:
        pytest.skip(f"a real window needs {', '.join(missing)}")
    quiet = {"stderr": subprocess.DEVNULL, "stdout": subprocess.PIPE}
    screen = ("-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset")
    with _running("Xvfb", "-displayfd", "1", *screen, **quiet) as server:
        name = f":{int(server.stdout.readline())}"
        env = os.environ | {"DISPLAY": name}
        with _running("openbox", env=env, **quiet):
            ask = ["xdotool", "get_num_desktops"]
            wait_for(lambda: not subprocess.run(ask, env=env, **quiet).returncode, "openbox")
            yield name


class Window:
    def __init__(self, process, env):
        self.process = process
        self._env = env
        self.id = wait_for(self._find, "the window")
        self.xdotool("windowactivate", "--sync", self.id)

    def _find(self):
        assert self.process.poll() is None, self.process.stderr.read()
        return self.xdotool("search", "--onlyvisible", "--pid", str(self.process.pid)).strip()

    def xdotool(self, *words):
        options = {"env": self._env, "capture_output": True, "text": True, "timeout": 30}
        return subprocess.run(["xdotool", *words], **options).stdout


@contextmanager
def open_window(display, *arguments, command=CABINET, cwd=ROOT, **variables):
    env = os.environ | {"DISPLAY": display} | variables
    env = {name: value for name, value in env.items() if value and name != "SDL_VIDEODRIVER"}
    options = {"env": env, "cwd": cwd, "stderr": subprocess.PIPE, "text": True}
    with _running(*command, *map(str, arguments), **options) as process:
        yield Window(process, env)


def wait_in_recording(path, condition, what):
    """Wait until something holds at the end of a recording that is still being made."""

    def find():
        board = Game.from_replay(Replay.load(path)).board if path.exists() else None
        return board if board and condition(board) else None

    return wait_for(find, what)
