"""Turns a player's steering into the joystick's switches for each frame."""

from typing import Final

from cabinet.board import Board, Direction, Phase, Switch
from cabinet.frontend.input.actions import Steer

ASSIST_FRAMES: Final = 20
"""How long a tap waits for its corner."""


class Stick:
    """Callers set `held` to the newest direction that is down, and `push` each press."""

    def __init__(self) -> None:
        self.held: Direction | None = None
        self._swipe: Direction | None = None
        self._tap: Direction | None = None
        self._frames_left = 0
        self._turned_in: tuple[int, int] | None = None

    @property
    def direction(self) -> Direction | None:
        return self._tap or self._swipe or self.held

    def push(self, steer: Steer) -> None:
        """A swipe stays held until the next push, or until `release`."""
        self._tap = steer.direction
        self._swipe = steer.direction if steer.is_swipe else None
        self._frames_left = ASSIST_FRAMES
        self._turned_in = None

    def release(self) -> None:
        self._tap = self._swipe = None

    def read(self, board: Board, assist: bool) -> Switch:
        """The stick for the board's next frame. Every press lasts at least one frame."""
        if board.dying:
            self.release()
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
        """Hold a tap until Pac-Man has left the corner, or an older key would undo the turn."""
        pacman = board.pacman
        if pacman.heading is self._tap and self._turned_in is None:
            self._turned_in = pacman.tile
        if self._turned_in not in (None, pacman.tile) or not self._frames_left:
            self._tap = None
        # While the board holds Pac-Man still, no corner can come or go.
        elif board.phase is Phase.PLAY and not board.showing_ghost_points:
            self._frames_left -= 1
