"""The board for visitors: coins, start buttons and sticks. Only a long press opens the menu."""

from typing import Final

from cabinet.board.hardware import screen
from cabinet.frontend.actions import Action, Held, Press, Steer
from cabinet.frontend.canvas import Canvas
from cabinet.frontend.pacing import FPS
from cabinet.frontend.screens.board_screen import BoardScreen
from cabinet.frontend.screens.title import draw_hints

LONG_PRESS: Final = 5 * FPS


class KioskScreen(BoardScreen):
    _held_for = 0

    def press(self, press: Press) -> None:
        match press:
            case Steer():
                self._current.session.steer(press)
            case Action.COIN if not self._current.is_free_play:
                self._current.coin()
            case Action.START1 | Action.CONFIRM | Action.PLAY_OR_PAUSE:
                self._start(1)
            case Action.START2:
                self._start(2)

    def update(self, frames: int, held: Held) -> None:
        is_held = Action.MENU in held.actions or {Action.START1, Action.START2} <= held.actions
        self._held_for = self._held_for + frames if is_held else 0
        if self._held_for >= LONG_PRESS:
            self._held_for = 0
            self._open_menu()
        else:
            # Practice that the owner began in the menu cannot be ended from here.
            self._current.session.playback.frozen = False
            super().update(frames, held)

    def _draw_over_board(self, canvas: Canvas) -> None:
        current = self._current
        board = current.session.board
        super()._draw_over_board(canvas)
        if not board.in_game and not board.credits:
            hint = "PRESS START" if current.is_free_play else "INSERT COIN"
            draw_hints(canvas, board, [hint], hint)
        if current.is_free_play and not current.session.is_running:
            canvas.text(16, 280, "FREE PLAY", screen.WHITE)
