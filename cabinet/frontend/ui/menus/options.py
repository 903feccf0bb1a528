"""The options: controls, sound and picture."""

from cabinet.frontend.saves.choices import OPTIONS
from cabinet.frontend.ui.menus.controls import controls_page
from cabinet.frontend.ui.screens.items import word
from cabinet.frontend.ui.screens.menu import Item, Page, back_item, link_item, turned
from cabinet.frontend.ui.screens.ui import Ui


def options_page(ui: Ui) -> Page:
    items = [
        link_item(ui, "CONTROLS", lambda: controls_page(ui), "See them, or change them."),
        _option(ui, "TURN ASSIST", "turn_assist", "An early tap waits for its corner."),
        _option(ui, "VOLUME", "volume"),
        _option(ui, "MUTE", "muted"),
        _option(ui, "LESS FLASHING", "reduced_flashing", "Nothing blinks or flashes."),
        _option(ui, "GHOST MARKS", "ghost_marks", "Tell the ghosts apart without colour."),
        link_item(ui, "SCREEN", lambda: _screen_page(ui), "Fullscreen, CRT, rotation, cocktail."),
        back_item(ui),
    ]
    return Page("OPTIONS", items)


def _screen_page(ui: Ui) -> Page:
    table = "In a game for two, the picture turns to player 2, who has the second stick."
    items = [
        _option(ui, "FULLSCREEN", "fullscreen"),
        _option(ui, "PICTURE", "picture"),
        _option(ui, "ROTATION", "rotation", "Degrees clockwise, for a monitor on its side."),
        _option(ui, "COCKTAIL", "cocktail", table),
        back_item(ui),
    ]
    return Page("SCREEN", items)


def _option(ui: Ui, label: str, name: str, help: str = "") -> Item:
    values = ui.platform.rotations if name == "rotation" else OPTIONS[name][1]
    value = ui.store.option(name) if ui.store.option(name) in values else values[0]

    def act(way: int) -> None:
        # The volume stops at its ends: one press must not go from silent to loudest.
        if name != "volume" or value + way in values:
            ui.store.choose(name, turned(values, value, way))

    return Item(label, act, help, word(value))
