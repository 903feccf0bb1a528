"""The `human` render mode.

The window is another process, `cabinet.host.viewer`. Pyxel opens one window a process and can
never close it, and it takes over the signals and the working directory of the process it is in.
"""

import os
import pickle
import subprocess
import sys
import time
import weakref
from contextlib import suppress
from pathlib import Path
from typing import Final

from cabinet.board import Board
from cabinet.render.monitor import FPS

_MOST_BEHIND: Final = 0.1
"""Seconds that are made up for after an agent has been slow."""


class Window:
    """Once it has been closed, or if there is no display, frames go by unseen and at full speed."""

    def __init__(self) -> None:
        paths = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
        self._viewer = subprocess.Popen(
            [sys.executable, "-P", "-m", "cabinet.host.viewer"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))},
        )
        self.close = weakref.finalize(self, _end, self._viewer)
        assert self._viewer.stdout is not None
        self._viewer.stdout.readline()  # It writes one when the window is open.
        self._due = 0.0

    def show(self, board: Board) -> None:
        """Wait until the next frame is due, and show this as that frame."""
        if self._viewer.poll() is not None:
            return
        now = time.perf_counter()
        self._due = max(self._due + 1 / FPS, now - _MOST_BEHIND)
        time.sleep(max(self._due - now, 0))
        assert self._viewer.stdin is not None
        with suppress(OSError):
            pickle.dump((board.picture(), board.voices), self._viewer.stdin)
            self._viewer.stdin.flush()


def _end(viewer: "subprocess.Popen[bytes]") -> None:
    viewer.kill()
    with suppress(OSError):
        viewer.communicate()
