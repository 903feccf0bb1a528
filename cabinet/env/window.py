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
from queue import SimpleQueue
from threading import Thread
from typing import IO, Final

from cabinet.board import Board
from cabinet.render.monitor import FPS

_MOST_BEHIND: Final = 0.1
"""Seconds that are made up for after an agent has been slow."""


class ViewerWindow:
    """The window. Once it is closed, or with no display, frames go by unseen at full speed."""

    def __init__(self) -> None:
        paths = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
        self._viewer = subprocess.Popen(
            [sys.executable, "-P", "-m", "cabinet.host.viewer"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))},
        )
        self._frames: SimpleQueue[bytes] = SimpleQueue()
        self.close = weakref.finalize(self, _end, self._viewer, self._frames)
        Thread(target=_send, args=(self._frames, self._viewer.stdin), daemon=True).start()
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
        if self._frames.empty():
            self._frames.put(pickle.dumps((board.picture(), board.voices)))


def _send(frames: SimpleQueue[bytes], pipe: IO[bytes]) -> None:
    """This runs on a thread, because a minimised window stops reading and the pipe blocks."""
    with suppress(OSError), pipe:
        for frame in iter(frames.get, b""):
            pipe.write(frame)
            pipe.flush()


def _end(viewer: "subprocess.Popen[bytes]", frames: SimpleQueue[bytes]) -> None:
    viewer.kill()
    viewer.wait()
    frames.put(b"")
    assert viewer.stdout is not None
    viewer.stdout.close()
