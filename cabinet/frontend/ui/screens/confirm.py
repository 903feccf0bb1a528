"""A question that is asked before anything ends or goes. The cursor starts on the safe answer."""

from collections.abc import Callable

from cabinet.frontend.play.current_game import CurrentGame
from cabinet.frontend.ui.screens.menu import Item, Page, open_page
from cabinet.frontend.ui.screens.ui import Ui


def confirm(
    ui: Ui,
    title: str,
    explanation: str,
    no: str,
    yes: str,
    then: Callable[[], None],
    otherwise: Callable[[], None] = lambda: None,
) -> None:
    def answer(act: Callable[[], None]) -> None:
        ui.stack.pop()
        act()

    items = [Item(no, lambda _: answer(otherwise)), Item(yes, lambda _: answer(then))]
    open_page(ui, lambda: Page(title, items, (explanation,), lambda: answer(otherwise)))


def confirm_leaving_game(
    ui: Ui,
    current: CurrentGame,
    yes: str,
    then: Callable[[], None],
    otherwise: Callable[[], None] = lambda: None,
    *,
    reason: str = "",
) -> None:
    """Ask before leaving a running game. With no game running, call `then` at once."""
    if not current.session.is_running:
        then()
        return
    board = current.session.board
    ui.saves.flush()
    fate = "It will stay under My games."
    if ui.saves.has_unsaved:
        fate = "It cannot be saved, so it will stay under My games only until you quit."
    explanation = f"{reason}Your game has {board.points} points on level {board.level}. {fate}"
    confirm(ui, "LEAVE THIS GAME?", explanation, "KEEP PLAYING", yes, then, otherwise)
