"""The options: controls, sound and picture."""

from typing import Any

from cabinet.frontend import options
from cabinet.frontend.options import Option
from cabinet.frontend.ui.menus.controls import controls_page
from cabinet.frontend.ui.screens.items import word
from cabinet.frontend.ui.screens.menu import Item, Page, back_item, cycled, link_item
from cabinet.frontend.ui.screens.ui import Ui


def options_page(ui: Ui) -> Page:
    items = [
        link_item(ui, "CONTROLS", lambda: controls_page(ui), "See them, or change them."),
        *(_option_item(ui, option) for option in options.GENERAL),
        link_item(ui, "SCREEN", lambda: _screen_page(ui), "Fullscreen, rotation, cocktail."),
        back_item(ui),
    ]
    return Page("OPTIONS", items)


def _screen_page(ui: Ui) -> Page:
    return Page("SCREEN", [*(_option_item(ui, each) for each in options.SCREEN), back_item(ui)])


def _option_item(ui: Ui, option: Option[Any]) -> Item:
    values = ui.platform.rotations if option is options.ROTATION else option.values
    value = ui.preferences[option] if ui.preferences[option] in values else values[0]

    def act(way: int) -> None:
        if option.wraps or 0 <= values.index(value) + way < len(values):
            ui.preferences[option] = cycled(values, value, way)

    return Item(option.label, act, option.help, word(value), is_switch=isinstance(value, bool))
