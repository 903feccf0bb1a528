"""The best game, the lessons and the coach."""

from cabinet.frontend.current_game import CurrentGame
from cabinet.frontend.lessons import LESSONS
from cabinet.frontend.screens.coach_menu import open_coach
from cabinet.frontend.screens.lesson import LessonScreen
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
            "The highest score that there can be.",
        ),
        Item(
            "PATTERN COACH",
            lambda _: open_coach(ui),
            "Learn a route that clears a level every time.",
        ),
        *(_lesson_item(ui, label) for label in LESSONS),
        back_item(ui),
    ]
    return Page("WATCH AND LEARN", items)


def _lesson_item(ui: Ui, label: str) -> Item:
    return Item(
        label,
        lambda _: ui.stack.push(LessonScreen(ui, LESSONS[label]())),
        "A minute of pictures and plain words. Your game waits.",
    )
