"""The Controls page, made from the table of bindings, and the wait for a new key or button."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from cabinet.frontend.context import Ui
from cabinet.frontend.input.actions import Action, Device, Held
from cabinet.frontend.input.bindings import (
    GROUPS,
    MENU_KEY,
    TABLE,
    Bindings,
    button_name,
    full_label,
)
from cabinet.frontend.ui.panel import Panel, Text
from cabinet.frontend.ui.screen import Control, Screen
from cabinet.render import palette
from cabinet.render.monitor import FPS

_WAIT: Final = 8 * FPS
"""Any pad button might be the wanted one, so a pad cancels by waiting this long."""


def open_controls(ui: Ui) -> None:
    def words() -> list[Text]:
        if ui.input.device is Device.TOUCH:
            return [Text("Swipe anywhere to steer. One swipe lasts until the next.")]
        return [Text("Either player's keys steer, except for two at a cocktail table.")]

    presets = [
        _preset(ui, "Default controls", Bindings(), "Undoes every change."),
        _preset(ui, "MAME layout", Bindings.mame(), "What arcade encoders send."),
    ]
    ui.stack.open_menu(
        "Controls",
        lambda: presets + [_row(ui, each, group) for group in GROUPS for each in GROUPS[group]],
        words,
    )


def _use(ui: Ui, bindings: Bindings) -> None:
    ui.input.bindings = bindings
    ui.preferences.store("bindings", bindings.changes)


def _row(ui: Ui, action: Action, group: str) -> Control:
    bindings = ui.input.bindings
    names = [button_name(key) for key in bindings.buttons(action, Device.KEYS)[:2]]
    if pad := bindings.name(action, Device.PAD):
        names.append(f"pad {pad}")
    return Control(
        TABLE[action].label,
        lambda: ui.stack.push(RebindScreen(ui, action)),
        detail=", ".join(names) or "No key",
        help=f"{TABLE[action].help} Choose it to change it.",
        group=group,
    )


def _preset(ui: Ui, label: str, bindings: Bindings, help: str) -> Control:
    def use() -> None:
        _use(ui, bindings)
        ui.notices.say(f"{label} in use.")

    def ask() -> None:
        if ui.input.bindings.changes in ({}, Bindings.mame().changes):
            use()
        else:
            ui.stack.confirm(f"{label}?", "Your own changes would go.", "Keep mine", label, use)

    return Control(label, ask, help=help)


class RebindScreen(Screen):
    def __init__(self, ui: Ui, action: Action) -> None:
        self._ui = ui
        self._action = action
        self._frames_left = _WAIT

    def controls(self) -> Sequence[Control]:
        return [self._ui.stack.back("Cancel")]

    def panel(self) -> Panel:
        way_out = f"To change nothing, press Esc or wait {self._frames_left // FPS + 1} s."
        words = Text("Press a key or a pad button.", palette.YELLOW), Text(way_out, palette.GREY)
        return Panel(full_label(self._action), words)

    def intercept(self, button: str) -> bool:
        self._ui.stack.pop()
        if button != MENU_KEY:
            self._bind(button)
        return True

    def update(self, frames: int, held: Held) -> None:
        self._frames_left -= frames
        if self._frames_left <= 0:
            self._ui.stack.pop()

    def _bind(self, button: str) -> None:
        ui, name = self._ui, button_name(button)
        rebound = ui.input.bindings.rebound(self._action, button)
        owners = " and ".join(map(full_label, ui.input.bindings.clashes(self._action, button)))
        if not rebound.keeps_menu_reachable():
            ui.notices.say(f"{name} opens the menu. Give the menu another button first.")
        elif owners:
            cost = f"{name} is used for {owners}, which would lose it."
            ui.stack.confirm(
                "Already in use", cost, "Leave it", "Take it", partial(_use, ui, rebound)
            )
        else:
            _use(ui, rebound)
