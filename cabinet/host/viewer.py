"""A window that only shows and sounds the frames that its parent process sends it.

Standard input is a stream of pickles, each a picture and its voices. The window ends with it.
"""

import os
import pickle
import signal
import sys
import time
from collections import deque
from contextlib import suppress
from threading import Thread
from typing import Final

import pyxel

from cabinet.board import Picture, Voice
from cabinet.formats.files import InputError
from cabinet.host.audio import Audio
from cabinet.host.display import open_window
from cabinet.host.video import Video

_SILENT_AFTER: Final = 0.25
"""Seconds without a frame."""


def _receive(frames: "deque[tuple[float, Picture, tuple[Voice | None, ...]]]") -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            picture, voices = pickle.load(sys.stdin.buffer)
            frames.append((time.monotonic(), picture, voices))
    os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to act on.
    try:
        open_window()
    except InputError as error:
        sys.exit(str(error))
    video, audio = Video(), Audio()
    frames: deque[tuple[float, Picture, tuple[Voice | None, ...]]] = deque(maxlen=1)
    Thread(target=_receive, args=(frames,), daemon=True).start()
    print(flush=True)

    def update() -> None:
        if frames and time.monotonic() - frames[0][0] < _SILENT_AFTER:
            audio.update(frames[0][2])
        else:
            audio.silence()

    def draw() -> None:
        if frames:
            video.picture(frames[0][1])

    pyxel.run(update, draw)


if __name__ == "__main__":
    main()
