"""The screen that waits for a key or pad button to bind to an action."""

from typing import Final

from cabinet.board import screen
from cabinet.frontend.input.actions import Action, Held, Press
from cabinet.frontend.input.bindings import MENU_KEY, TABLE, Bindings, full_label
from cabinet.frontend.ui import font
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Button
from cabinet.frontend.ui.screens.base import Screen
from cabinet.frontend.ui.screens.confirm import confirm
from cabinet.frontend.ui.screens.frame import draw_frame
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.render import palette
from cabinet.render.monitor import FPS

_WAIT: Final = 8 * FPS
"""Any pad button might be the wanted one, so a pad cancels by waiting this long."""


def use_bindings(ui: Ui, bindings: Bindings) -> None:
    ui.controls.bindings = bindings
    ui.preferences.bindings = bindings.changes


class RebindScreen(Screen):
    buttons = (Button(Action.BACK, "Cancel"),)

    def __init__(self, ui: Ui, action: Action) -> None:
        self._ui = ui
        self._action = action
        self._frames_left = _WAIT

    def intercept(self, button: str) -> bool:
        if not button.startswith("WHEEL"):
            self._ui.stack.pop()
            if button != MENU_KEY:
                self._bind(button)
        return True

    def press(self, press: Press) -> None:
        self._ui.stack.pop()

    def update(self, frames: int, held: Held) -> None:
        self._frames_left -= frames
        if self._frames_left <= 0:
            self._ui.stack.pop()

    def draw(self, canvas: Canvas) -> None:
        draw_frame(canvas, full_label(self._action))
        font.large_centred(canvas, 110, "PRESS A KEY", screen.YELLOW)
        font.large_centred(canvas, 124, "OR A PAD BUTTON", screen.YELLOW)
        font.centred(canvas, 150, TABLE[self._action].help.upper(), palette.WHITE)
        way_out = f"TO CHANGE NOTHING, PRESS {MENU_KEY} OR WAIT {self._frames_left // FPS + 1}"
        font.centred(canvas, 246, way_out, palette.PEACH)

    def _bind(self, button: str) -> None:
        ui = self._ui
        rebound = ui.controls.bindings.rebound(self._action, button)
        owners = " and ".join(map(full_label, ui.controls.bindings.clashes(self._action, button)))
        if not rebound.keeps_menu_reachable():
            ui.notices.say(f"{button} OPENS THE MENU: GIVE THE MENU ANOTHER BUTTON FIRST")
        elif owners:
            clash = f"{button} is used for {owners}, which would lose it."
            confirm(
                ui,
                "ALREADY IN USE",
                clash,
                "LEAVE IT",
                "TAKE IT",
                lambda: use_bindings(ui, rebound),
            )
        else:
            use_bindings(ui, rebound)
