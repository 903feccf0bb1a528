"""A paused game, with its score in view. Steering starts it again."""

from cabinet.board import screen
from cabinet.formats.saved_game import GameInfo
from cabinet.frontend.input.actions import Action, Click, Device, Press, Steer
from cabinet.frontend.play.current_game import CurrentGame
from cabinet.frontend.play.seek import Seek
from cabinet.frontend.play.timeline import is_running
from cabinet.frontend.ui import font
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Button, Panel
from cabinet.frontend.ui.saved_games import load_game
from cabinet.frontend.ui.screens.base import Screen
from cabinet.frontend.ui.screens.initials import ask_for_initials
from cabinet.frontend.ui.screens.progress import ProgressScreen
from cabinet.frontend.ui.screens.strip import keep_score_in_view
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.render import palette


class PauseScreen(Screen):
    """It is always pushed directly over the play screen."""

    def __init__(self, ui: Ui, current: CurrentGame) -> None:
        self._ui = ui
        self._current = current
        self._play = ui.stack.top

    @property
    def player(self) -> int | None:
        return self._play.player

    def press(self, press: Press) -> None:
        if isinstance(press, Click) or press in (Action.CONFIRM, Action.PLAY_OR_PAUSE):
            self._ui.stack.pop()
        elif press in (Action.MENU, Action.NEW_GAME, Action.XRAY, Action.MARK, Action.COIN):
            self._play.press(press)
        elif isinstance(press, Steer) or press in (Action.FREEZE, Action.JUMP_BACK):
            self._ui.stack.pop()
            self._play.press(press)

    def draw(self, canvas: Canvas) -> None:
        self._play.draw(canvas)
        keep_score_in_view(canvas, self._current.session.board)
        level = self._current.session.board.level
        how = "SWIPE" if self._ui.controls.device is Device.TOUCH else "STEER"
        # In the arcade's side boxes, where no actor can be hidden.
        for x, large, small in ((0, str(level), "LEVEL"), (184, how, "TO GO ON")):
            large_y, small_y = (112, 123) if x else (120, 112)
            canvas.rect(x, 110, 40, 20, palette.BLACK)
            canvas.text(x + 20 - 4 * len(large), large_y, large, screen.YELLOW)
            canvas.small_text(x + 21 - 2 * len(small), small_y, small, palette.WHITE)
        canvas.rect(86, 16, 52, 8, palette.BLACK)
        font.large_centred(canvas, 16, "PAUSED", screen.YELLOW)

    def panel(self) -> Panel:
        return Panel(buttons=(Button(Action.CONFIRM, "Go on"), Button(Action.MENU, "Menu")))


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

    ui.stack.push(ProgressScreen(ui, Seek(timeline, len(loaded.replay)), arrive))
