"""Putting a game in hand: a new one, or a saved one."""

from collections.abc import Callable

from cabinet.formats.saved_game import GameInfo
from cabinet.frontend.play.current_game import CurrentGame
from cabinet.frontend.play.seek import Seek
from cabinet.frontend.play.timeline import is_running
from cabinet.frontend.ui.saved_games import load_game, unfinished_game
from cabinet.frontend.ui.screens.initials import ask_for_initials
from cabinet.frontend.ui.screens.loading import LoadingScreen
from cabinet.frontend.ui.screens.ui import Ui


def start_new_game(
    ui: Ui, current: CurrentGame, players: int = 1, then: Callable[[], None] = lambda: None
) -> None:
    """Leave the running game, or the one that Continue offers, for good. Its initials are first."""

    def play() -> None:
        current.play(players)
        then()

    ui.stack.close_all()
    if (game := unfinished_game(ui, current)) is not None:
        ui.saves.autosave.leave(game)
    current.leave()
    if not ask_for_initials(ui, current, then=play):
        play()


def continue_game(ui: Ui, current: CurrentGame, game: GameInfo) -> None:
    """Bring a saved game back, paused. Until it is ready, the game in hand stays in hand."""
    if (loaded := load_game(ui, game)) is None:
        return
    timeline = ui.saves.autosave.timeline_of(loaded)

    def arrive() -> None:
        timeline.seek(loaded.info.frame if loaded.info.date else len(loaded.replay))
        if not is_running(timeline.board):  # The file has been edited.
            ui.library.mark_as_over(loaded.info)
            ui.notices.say("THAT GAME IS OVER")
            return
        current.resume(ui.saves.autosave.attempt_at(loaded, timeline))
        ui.stack.close_all()
        ui.stack.top.pause()
        if not ui.is_kiosk:
            ask_for_initials(ui, current)

    ui.stack.push(LoadingScreen(ui, Seek(timeline, len(loaded.replay)), arrive))
