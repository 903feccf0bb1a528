"""From what a person does to the switches of a frame: turn assist, and buttons held long enough."""

from collections import deque
from typing import Final

from cabinet.board import Board, Direction, Phase, Switch

ASSIST_FRAMES: Final = 20
# The board counts a coin on reading open, open, closed, closed.
_COIN_PULSE: Final = (Switch.COIN, Switch.COIN, Switch.NONE, Switch.NONE)
_FIRST_COIN_FRAME: Final = 4
_START_FRAMES: Final = 4
"""Long enough for a credit to bring up the start screen, which then reads the button."""


class Stick:
    """The stick. `held` is the newest direction that is down, and `push` tells of each press."""

    def __init__(self) -> None:
        self.held: Direction | None = None
        self._tap: Direction | None = None
        self._patience = 0
        self._turned_in: tuple[int, int] | None = None

    @property
    def direction(self) -> Direction | None:
        return self._tap or self.held

    def push(self, direction: Direction) -> None:
        self._tap = direction
        self._patience = ASSIST_FRAMES
        self._turned_in = None

    def forget(self) -> None:
        self._tap = None

    def read(self, board: Board, assist: bool) -> Switch:
        """The stick for the board's next frame. Every press is in at least one frame."""
        if not (assist and board.in_game and board.phase in (Phase.PLAY, Phase.GET_READY)):
            direction = self.direction
            self._tap = None
            return direction.switch if direction else Switch.NONE
        if self._tap is not None:
            self._follow_tap(board)
        direction = self.direction
        if direction is None and board.phase is Phase.PLAY:
            direction = board.pacman.heading
        return direction.switch if direction else Switch.NONE

    def _follow_tap(self, board: Board) -> None:
        """A turn is taken once he has left the corner. Until then an older key would undo it."""
        pacman = board.pacman
        if pacman.heading is self._tap and self._turned_in is None:
            self._turned_in = pacman.tile
        if self._turned_in not in (None, pacman.tile) or not self._patience:
            self._tap = None
        # While the board holds him still, no corner can come or go.
        elif board.phase is Phase.PLAY and not board.showing_ghost_points:
            self._patience -= 1


class Buttons:
    """Coin, start and skip. Each press is held until the board has had its chance to read it."""

    def __init__(self) -> None:
        self._coins: deque[Switch] = deque()
        self._start = Switch.NONE
        self._start_frames = 0
        self._players = 0
        self._skip = False

    @property
    def busy(self) -> bool:
        return bool(self._coins or self._start or self._players or self._skip)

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
        if board.in_game and board.phase is not Phase.GAME_OVER:
            self._players = 0
        if self._skip and (board.phase is Phase.PLAY or not board.in_game):
            self._skip = False
            if board.in_game:
                switches |= Switch.SKIP
        return switches
