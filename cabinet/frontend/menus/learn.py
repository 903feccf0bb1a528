"""The best game, the lessons and the coach."""

from cabinet.frontend.current_game import CurrentGame
from cabinet.frontend.screens.menu import Item, Page, back_item
from cabinet.frontend.screens.ui import Ui
from cabinet.frontend.screens.watch import WatchScreen
from cabinet.frontend.timeline import Timeline
from cabinet.pilot import best_game


def learn_page(ui: Ui, current: CurrentGame) -> Page:
    items = [
        Item(
            "WATCH THE BEST GAME",
            lambda _: ui.stack.push(WatchScreen(ui, current, Timeline(best_game()))),
            "The highest score that there can be, found by the solver.",
        ),
        back_item(ui),
    ]
    return Page("WATCH AND LEARN", items)
