"""The replay viewer's menu, and its page for going to a level."""

from collections.abc import Callable

from cabinet.board import Settings
from cabinet.frontend.input.actions import Action, Device
from cabinet.frontend.play.playback import Playback
from cabinet.frontend.ui.screens.items import speed_item, xray_item
from cabinet.frontend.ui.screens.menu import Item, Page, back_item, cycled, open_page
from cabinet.frontend.ui.screens.ui import Ui


def open_watch_menu(ui: Ui, playback: Playback) -> None:
    def item(label: str, action: Action, help: str) -> Item:
        def act(_: int) -> None:
            ui.stack.pop()
            ui.stack.top.press(action)

        return Item(label, act, help)

    def page() -> Page:
        items = [
            Item("GO ON WATCHING", lambda _: ui.stack.pop()),
            item("GO TO A LEVEL", Action.GO_TO_LEVEL, "Any level that the game reaches."),
            item("NEXT DEATH", Action.NEXT_DEATH, "To three seconds before it."),
            item("REVIEW", Action.REVIEW, "Why each life was lost, and a way out."),
            item("TAKE OVER", Action.TAKE_OVER, "Play on from here. The replay stays as it is."),
            speed_item(playback),
            xray_item(ui),
            item("STOP WATCHING", Action.BACK, ""),
        ]
        verb = "Swipe" if ui.controls.device is Device.TOUCH else "Steer"
        how = f"{verb} sideways to skip five seconds, and up or down to skip a level."
        return Page("REPLAY", items, (how,))

    open_page(ui, page)


def open_level_page(ui: Ui, level: int, go_to_level: Callable[[int], None]) -> None:
    def change(by: int) -> None:
        nonlocal level
        level = cycled(Settings.parameters["level"].choices, level, by)

    def go(_: int) -> None:
        ui.stack.pop()
        go_to_level(level)

    def page() -> Page:
        items = [
            Item("LEVEL", change, "Before 1 comes 256.", str(level)),
            Item("BY TENS", lambda way: change(10 * way), value="10"),
            Item(f"GO TO LEVEL {level}", go),
            back_item(ui),
        ]
        return Page("GO TO A LEVEL", items)

    open_page(ui, page)
