"""The wait while a replay is played through to find its deaths."""

from collections.abc import Callable
from typing import Final

from cabinet.board import screen
from cabinet.frontend.input.actions import Action, Held, Press
from cabinet.frontend.review.findings import Findings
from cabinet.frontend.ui import font
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Button, Panel
from cabinet.frontend.ui.screens.base import Screen
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.render import palette
from cabinet.render.monitor import HEIGHT, WIDTH

_SECONDS_PER_UPDATE: Final = 0.008


def wait_for_survey(
    ui: Ui,
    findings: Findings,
    then: Callable[[], None],
    is_enough: Callable[[], bool] = lambda: False,
) -> None:
    """Call `then` when the survey ends, or has found enough. The player can give up waiting."""
    if findings.is_surveyed or is_enough():
        then()
    else:
        ui.stack.push(WaitingScreen(ui, findings, then, is_enough))


class WaitingScreen(Screen):
    def __init__(
        self, ui: Ui, findings: Findings, then: Callable[[], None], is_enough: Callable[[], bool]
    ) -> None:
        self._ui = ui
        self._findings = findings
        self._then = then
        self._is_enough = is_enough

    def press(self, press: Press) -> None:
        if press in (Action.MENU, Action.BACK):
            self._ui.stack.pop()

    def update(self, frames: int, held: Held) -> None:
        self._findings.continue_survey(_SECONDS_PER_UPDATE)
        if self._findings.is_surveyed or self._is_enough():
            self._ui.stack.pop()
            self._then()

    def draw(self, canvas: Canvas) -> None:
        progress = self._findings.survey.progress
        canvas.rect(0, 0, WIDTH, HEIGHT, palette.BLACK)
        font.large_centred(canvas, 124, f"READING THE GAME {int(100 * progress):2}%", screen.YELLOW)
        canvas.rect(32, 140, 160, 6, palette.DARK_GREY)
        canvas.rect(32, 140, int(160 * progress), 6, palette.YELLOW)
        if key := self._ui.controls.name(Action.MENU):
            font.large_centred(canvas, 156, f"{key} STOPS", screen.WHITE)

    def panel(self) -> Panel:
        return Panel(buttons=(Button(Action.BACK, "Back"),))
