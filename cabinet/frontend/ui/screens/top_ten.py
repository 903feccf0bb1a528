"""A top ten on show, after a game and in attract mode."""

import textwrap
from typing import Final

from cabinet.board import screen
from cabinet.frontend.input.actions import Action, Held, Press, Steer
from cabinet.frontend.saves.dealt_mazes import DealtMazes
from cabinet.frontend.ui import font
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Button, Panel
from cabinet.frontend.ui.screens.base import Screen
from cabinet.frontend.ui.screens.frame import draw_frame
from cabinet.frontend.ui.screens.initials import initials_of
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.render import palette
from cabinet.render.monitor import FPS

_TABLE_FRAMES: Final = 10 * FPS


def draw_top_ten(canvas: Canvas, ui: Ui, key: str, new: tuple[str, ...] = ()) -> None:
    """The records that are named in `new` stand out."""
    draw_frame(canvas, "TOP TEN")
    canvas.small_text(104, 56, "SCORE  LEVEL", palette.GREY)
    for place, (name, record) in enumerate(ui.store.records.table(key).items()):
        y, colour = 66 + 17 * place, screen.YELLOW if name in new else screen.WHITE
        canvas.text(10, y, f"{place + 1:2} {initials_of(record)}{record.score:8}", colour)
        canvas.text(128, y, f"{record.level or '':3}", screen.CYAN)
        canvas.small_text(168, y + 1, record.date[:10], palette.GREY)
    for place, line in enumerate(
        textwrap.wrap(DealtMazes(ui.store).with_names(key), 50, max_lines=4)
    ):
        font.centred(canvas, 236 + 7 * place, line, palette.PINK)


class TopTenScreen(Screen):
    """Any press closes it, and so does time."""

    def __init__(self, ui: Ui, key: str, new: tuple[str, ...]) -> None:
        self._ui = ui
        self._key = key
        self._new = new
        self._frames_left = _TABLE_FRAMES

    def press(self, press: Press) -> None:
        if not isinstance(press, Steer):
            self._ui.stack.pop()
        if press is Action.COIN:
            self._ui.stack.top.press(press)

    def update(self, frames: int, held: Held) -> None:
        self._frames_left -= frames
        if self._frames_left <= 0:
            self._ui.stack.pop()

    def draw(self, canvas: Canvas) -> None:
        draw_top_ten(canvas, self._ui, self._key, self._new)

    def panel(self) -> Panel:
        return Panel(buttons=(Button(Action.BACK, "Close"),))
