"""Pictures and clips of a replay, made without a display."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Final

import pyxel

from cabinet.board import Board
from cabinet.frontend.canvas import HEIGHT, WIDTH
from cabinet.host.pacing import FPS
from cabinet.host.video import Video
from cabinet.host.xray import XRay

CLIP_STEP: Final = 3
"""Frames to a picture. A GIF counts in hundredths of a second, and three frames are just five."""


class Camera:
    """It starts Pyxel, so a process can have only one."""

    def __init__(self, xray: str | None, clip_frames: int = 0) -> None:
        seconds = clip_frames // FPS + 1 if clip_frames else 0
        os.environ["SDL_AUDIODRIVER"] = "dummy"
        pyxel.init(WIDTH, HEIGHT, fps=FPS // CLIP_STEP, capture_sec=seconds, headless=True)
        self._video = Video()
        self._xray = XRay()
        self._view = xray

    def _draw(self, board: Board, explain: bool) -> None:
        self._video.picture(board.picture())
        if self._view is not None:
            self._xray.draw(board, self._view, explain=explain)

    def still(self, board: Board, scale: int) -> bytes:
        """A PNG."""
        self._draw(board, explain=True)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "still.png")
            pyxel.screen.save(str(path), scale)
            return path.read_bytes()

    def clip(self, boards: Iterable[Board], scale: int) -> bytes:
        """A GIF, of boards that are `CLIP_STEP` frames apart. Pyxel films it in real time."""
        for board in boards:
            self._draw(board, explain=False)
            pyxel.flip()
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "clip.gif")
            pyxel.screencast(str(path), scale)
            return path.read_bytes()
