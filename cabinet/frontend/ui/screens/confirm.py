"""A question that is asked before anything ends or goes. The cursor starts on the safe answer."""

from collections.abc import Callable, Sequence

from cabinet.frontend.input.actions import Action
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
    *,
    is_destructive: bool = False,
    shortcut: Action | None = None,
) -> None:
    def answer(act: Callable[[], None]) -> None:
        ui.stack.pop()
        act()

    items = [
        Item(no, lambda _: answer(otherwise)),
        Item(yes, lambda _: answer(then), is_destructive=is_destructive),
    ]
    lines = tuple(explanation.splitlines())
    open_page(ui, lambda: Page(title, items, lines, lambda: answer(otherwise), shortcut))


def confirm_ending_score(
    ui: Ui, current: CurrentGame, action: Action, yes: str, then: Callable[[], None]
) -> None:
    """Ask before practice stops a score from counting. With none at stake, call `then` at once."""
    session = current.session
    points = session.board.points_by_player
    if not session.has_score_at_stake:
        then()
        return

    def agree() -> None:
        session.stop_counting()
        then()

    session.pause(for_stepping=session.is_stepping)
    scores = f"Your {points[0]} points" if len(points) == 1 else f"Both scores, {_both(points)},"
    explanation = (
        f"{scores} stand. What comes after is practice, and does not count for the top ten."
    )
    if key := ui.controls.name(action):
        explanation += f"\n{key} also says yes."
    confirm(ui, f"{yes}?", explanation, "KEEP SCORING", yes, agree, shortcut=action)


def _both(points: Sequence[int]) -> str:
    return " and ".join(map(str, points))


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
    points = _both(board.points_by_player)
    explanation = f"{reason}Your game has {points} points on level {board.level}. {fate}"
    confirm(ui, "LEAVE THIS GAME?", explanation, "KEEP PLAYING", yes, then, otherwise)
