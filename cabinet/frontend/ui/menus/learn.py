"""The best game, the lessons and the coach."""

from cabinet.frontend.coach.menu import open_coach
from cabinet.frontend.play.checkpoints import timeline_of
from cabinet.frontend.play.current_game import CurrentGame
from cabinet.frontend.ui.lessons import LESSONS
from cabinet.frontend.ui.screens.lesson import LessonScreen
from cabinet.frontend.ui.screens.menu import Item, Page, back_item
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.frontend.ui.screens.watch import WatchScreen
from cabinet.pilot import best_game


def learn_page(ui: Ui, current: CurrentGame) -> Page:
    items = [
        Item(
            "WATCH THE BEST GAME",
            lambda _: ui.stack.push(WatchScreen(ui, current, timeline_of(best_game()))),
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
