"""The wait while a long game is played through to where it is wanted."""

from collections.abc import Callable

from cabinet.board import screen
from cabinet.frontend.input.actions import Action, Held, Press
from cabinet.frontend.play.seek import Seek
from cabinet.frontend.ui import font
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Button
from cabinet.frontend.ui.screens.base import Screen
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.render import palette
from cabinet.render.monitor import HEIGHT, WIDTH


def draw_progress(canvas: Canvas, ui: Ui, seek: Seek, doing: str) -> None:
    canvas.rect(0, 0, WIDTH, HEIGHT, palette.BLACK)
    canvas.rect_outline(24, 116, 176, 56, palette.BLUE)
    font.large_centred(canvas, 124, f"{doing} {int(100 * seek.progress):2}%", screen.YELLOW)
    canvas.rect(36, 140, 152, 6, palette.DARK_GREY)
    canvas.rect(36, 140, int(152 * seek.progress), 6, palette.YELLOW)
    key = ui.controls.name(Action.MENU)
    words = f"LEVEL {seek.timeline.board.level}" + (f"   {key} STOPS" if key else "")
    font.centred(canvas, 156, words, palette.WHITE)


class LoadingScreen(Screen):
    """Closes and calls `then` when the seek is done. Cancelling it changes nothing."""

    buttons = (Button(Action.BACK, "Stop"),)

    def __init__(self, ui: Ui, seek: Seek, then: Callable[[], None]) -> None:
        self._ui = ui
        self._seek = seek
        self._then = then

    def press(self, press: Press) -> None:
        if press in (Action.MENU, Action.BACK):
            self._ui.stack.pop()

    def update(self, frames: int, held: Held) -> None:
        self._seek.continue_seek()
        if self._seek.is_done:
            self._ui.stack.pop()
            self._then()

    def draw(self, canvas: Canvas) -> None:
        draw_progress(canvas, self._ui, self._seek, "LOADING")
