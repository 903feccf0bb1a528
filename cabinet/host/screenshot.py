"""Images with the X-ray, drawn by a Pyxel that has no display."""

import os
import signal
from collections.abc import Iterable, Iterator
from contextlib import chdir
from pathlib import Path
from typing import Final

import pyxel
from PIL.Image import Image

from cabinet.board import GHOST_NAMES, Board
from cabinet.explain import moves
from cabinet.frontend.xray.marks import draw_xray
from cabinet.frontend.xray.words import verb
from cabinet.host.lettering import text_width, write
from cabinet.host.video import Video
from cabinet.render import images, palette
from cabinet.render.monitor import HEIGHT, WIDTH
from cabinet.render.resources import Resources

_ARROWS: Final = {"UP": "↑", "LEFT": "←", "DOWN": "↓", "RIGHT": "→"}


def _start_pyxel() -> None:
    """`pyxel.init` changes the working directory and takes over two signals. Undo both."""
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    with chdir(Path.cwd()):
        pyxel.init(WIDTH, HEIGHT, headless=True, capture_sec=0)
    for number, handler in handlers.items():
        signal.signal(number, handler)


def _caption(video: Video, board: Board, view: str) -> None:
    """Each ghost's next move, above or below its own corner of the maze."""
    for name, move in moves(board).items():
        if view in ("all", name):
            seat, shade = GHOST_NAMES.index(name), palette.GHOSTS[name]
            arrow = f" {_ARROWS[move.direction.name]}" if move.direction is not None else ""
            words = f"{name.title()} {verb(board.ghost(name), move)}{arrow}"
            left = 0 if seat % 2 else WIDTH // 2
            top, height = (HEIGHT - 16, 16) if seat // 2 else (15, 9)
            video.rect(left, top, WIDTH // 2, height, palette.BLACK)
            x = 2 if seat % 2 else WIDTH - 2 - text_width(words)
            write(video.image, x, top + (height - 7) // 2, words, palette.WHITE)
            write(video.image, x, top + (height - 7) // 2, name.title(), shade)


def xray_images(
    boards: Iterable[Board], view: str, resources: Resources, *, explain: bool
) -> Iterator[Image]:
    """An image of each board. `explain` adds the next moves. This uses up `pyxel.init`."""
    _start_pyxel()
    video = Video(resources)
    for board in boards:
        video.picture(board.picture())
        draw_xray(video, board, view, is_still=explain)
        if explain:
            _caption(video, board, view)
        yield images.from_pixels(bytes(pyxel.screen.data_ptr()), resources)
