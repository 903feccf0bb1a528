"""The Controls pages, made from the table of bindings."""

from functools import partial
from typing import Final

from cabinet.frontend.input.actions import Action, Device
from cabinet.frontend.input.bindings import GROUPS, TABLE, Bindings
from cabinet.frontend.ui.screens.confirm import confirm
from cabinet.frontend.ui.screens.menu import Item, Page, back_item, open_page
from cabinet.frontend.ui.screens.rebind import RebindScreen, use_bindings
from cabinet.frontend.ui.screens.ui import Ui

_DETAIL: Final = 45
"""Characters that fit under a label."""
_TOUCH: Final = (
    "Tap to play. Swipe anywhere to steer: a swipe holds until the next.",
    "The buttons under the game pause, rewind, mark and retry.",
)
_STICKS: Final = ("Either player's keys steer, except for two at a cocktail table.",)


def controls_page(ui: Ui) -> Page:
    items = [
        *(_group_item(ui, title) for title in GROUPS),
        _preset(ui, "MAME LAYOUT", Bindings.mame(), "What arcade encoders send."),
        _preset(ui, "DEFAULT CONTROLS", Bindings(), "Undoes every change."),
        back_item(ui),
    ]
    return Page("CONTROLS", items, _TOUCH if ui.controls.device is Device.TOUCH else _STICKS)


def _group_item(ui: Ui, title: str) -> Item:
    device = Device.PAD if ui.controls.device is Device.PAD else Device.KEYS
    names = (ui.controls.bindings.name(action, device) for action in GROUPS[title])
    return Item(
        title,
        lambda _: open_page(ui, partial(_group_page, ui, title)),
        "See what each does, or change it.",
        detail="  ".join(filter(None, names))[:_DETAIL],
    )


def _group_page(ui: Ui, title: str) -> Page:
    return Page(title, [*(_action_item(ui, action) for action in GROUPS[title]), back_item(ui)])


def _action_item(ui: Ui, action: Action) -> Item:
    bindings, binding = ui.controls.bindings, TABLE[action]
    keys = " OR ".join(bindings.buttons(action, Device.KEYS)[:2]) or "NO KEY"
    pad = "".join(bindings.buttons(action, Device.PAD)[:1])
    if pad and binding.player is None:
        pad = f"PAD {bindings.name(action, Device.PAD)}"
    return Item(
        binding.label,
        lambda _: ui.stack.push(RebindScreen(ui, action)),
        f"{binding.help} Choose it to change it.",
        detail=f"{keys}    {pad}".strip()[:_DETAIL],
    )


def _preset(ui: Ui, label: str, bindings: Bindings, help: str) -> Item:
    def use() -> None:
        use_bindings(ui, bindings)
        ui.notices.say(f"{label} IN USE")

    def act(_: int) -> None:
        if ui.controls.bindings.changes in ({}, Bindings.mame().changes):
            use()
        else:
            warning = "Your own changes would go."
            confirm(ui, f"{label}?", warning, "KEEP MINE", label, use, is_destructive=True)

    return Item(label, act, help)
