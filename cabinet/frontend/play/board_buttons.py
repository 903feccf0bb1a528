"""The board's coin, start and skip switches, each held for as long as the board needs."""

from collections import deque
from typing import Final

from cabinet.board import Board, Phase, Switch
from cabinet.frontend.play.timeline import is_running

# The board counts a coin on reading open, open, closed, closed.
_COIN_PULSE: Final = (Switch.COIN, Switch.COIN, Switch.NONE, Switch.NONE)
_FIRST_COIN_FRAME: Final = 4
_START_FRAMES: Final = 4
"""Long enough for a credit to bring up the start screen, which then reads the button."""


class BoardButtons:
    def __init__(self) -> None:
        self._coins: deque[Switch] = deque()
        self._start = Switch.NONE
        self._start_frames = 0
        self._players = 0
        self._skip = False

    @property
    def busy(self) -> bool:
        return bool(self._coins or self._start or self._players or self._skip)

    @property
    def coins_waiting(self) -> int:
        """The coins that the board has yet to count."""
        return (len(self._coins) + 1) // len(_COIN_PULSE)

    def coin(self) -> None:
        self._coins += _COIN_PULSE

    def start(self, players: int) -> None:
        self._start = Switch.START2 if players == 2 else Switch.START1
        self._start_frames = _START_FRAMES

    def play(self, players: int = 1) -> None:
        """Start a game, putting in whatever coins it takes."""
        self._players = players

    def skip(self) -> None:
        self._skip = True

    def read(self, board: Board) -> Switch:
        if not self.busy:
            return Switch.NONE
        switches = self._start
        if self._coins:
            if board.frame >= _FIRST_COIN_FRAME:
                switches |= self._coins.popleft()
        elif self._players and not board.in_game:
            switches |= board.switches_to_start(self._players)
        elif self._start and not board.coins_pending:
            self._start_frames -= 1
            if not self._start_frames:
                self._start = Switch.NONE
        if is_running(board):
            self._players = 0
        if self._skip and (board.phase is Phase.PLAY or not board.in_game):
            self._skip = False
            if board.in_game:
                switches |= Switch.SKIP
        return switches
