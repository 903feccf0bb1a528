"""Images with the X-ray, drawn by a Pyxel that has no display."""

import os
import signal
from collections.abc import Iterable, Iterator
from contextlib import chdir
from pathlib import Path

import pyxel
from PIL.Image import Image

from cabinet.board import Board
from cabinet.frontend.xray.marks import draw_xray
from cabinet.host.video import Video
from cabinet.render import images
from cabinet.render.monitor import HEIGHT, WIDTH
from cabinet.render.resources import Resources


def _start_pyxel() -> None:
    """`pyxel.init` changes the working directory and takes over two signals. Undo both."""
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    with chdir(Path.cwd()):
        pyxel.init(WIDTH, HEIGHT, headless=True, capture_sec=0)
    for number, handler in handlers.items():
        signal.signal(number, handler)


def xray_images(
    boards: Iterable[Board], view: str, resources: Resources, *, explain: bool
) -> Iterator[Image]:
    """An image of each board. This uses up the process's `pyxel.init`."""
    _start_pyxel()
    video = Video(resources)
    for board in boards:
        video.picture(board.picture())
        draw_xray(video, board, view, is_still=explain)
        yield images.from_pixels(bytes(pyxel.screen.data_ptr()), resources)
