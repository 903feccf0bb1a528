"""The board for visitors: coins, start buttons and sticks. Only a long press opens the menu."""

from typing import Final

from cabinet.board import screen
from cabinet.frontend.input.actions import Action, Held, Press, Steer
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.screens.board_screen import BoardScreen
from cabinet.frontend.ui.screens.title import draw_hints
from cabinet.render.monitor import FPS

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
        session = self._current.session
        both_starts = {Action.START1, Action.START2} <= held.actions
        is_held = both_starts or Action.MENU in held.actions
        self._held_for = self._held_for + frames if is_held else 0
        # On free play the owner's press has also started a game, which waits and is then dropped.
        # It is too short to have been saved.
        is_unplayed = session.is_running and not any(session.board.points_by_player)
        if self._held_for >= LONG_PRESS:
            self._held_for = 0
            if is_unplayed and self._current.is_free_play:
                self._current.power_on()
            self._open_menu()
        elif not (both_starts and is_unplayed):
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
