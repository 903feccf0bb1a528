"""Steering a board along a route. This is the inner loop of checking and of searching."""

from typing import Final

from cabinet.board import MAZE_WIDTH, Board
from cabinet.patterns.route import FRUIT, Leg, Tile

# How a stretch of play ends.
GOES_ON: Final = 0
CLEARED: Final = 1
CAUGHT: Final = 2
ASTRAY: Final = 3
"""Pac-Man missed a turn, or stands still."""

_PATIENCE: Final = 2000
"""Frames. The longest corridor takes fewer, at the slowest speed and with every ghost eaten."""


class Watch:
    """Sees each frame that is played, and counts the fruits."""

    def __init__(self, points: int) -> None:
        self.points = points
        self.fruits = 0
        self.fruits_missed = 0
        self.fruit_age = 0
        """For how many frames the present fruit has been on show, or 0."""
        self.oldest_fruit = 0
        """The greatest age at which one was eaten."""
        self.ate_ghost = False

    def copy(self) -> "Watch":
        twin = Watch(self.points)
        twin.fruits = self.fruits
        twin.fruits_missed = self.fruits_missed
        twin.fruit_age = self.fruit_age
        twin.oldest_fruit = self.oldest_fruit
        twin.ate_ghost = self.ate_ghost
        return twin

    def see(self, board: Board) -> None:
        if board.fruit is not None:
            self.fruit_age += 1
        elif self.fruit_age:
            if board.points > self.points and board.pacman_tile[1] == FRUIT[1]:
                self.fruits += 1
                self.oldest_fruit = max(self.oldest_fruit, self.fruit_age)
            else:
                self.fruits_missed += 1
            self.fruit_age = 0
        self.points = board.points
        if board.eating_ghost:
            self.ate_ghost = True


class Driver:
    """Steps one board. `inputs`, if given, gets the switches of each frame."""

    def __init__(
        self, board: Board, watch: Watch | None = None, inputs: list[int] | None = None
    ) -> None:
        self.board = board
        self.watch = watch
        self.inputs = inputs

    def follow(self, leg: Leg, late: int = 0) -> int:
        """Play a leg, pressing its letter so many frames after entering its tile, or early."""
        ending = self.reach(leg.turn_tile, leg.heading_switch if late else leg.early_switch)
        while late and not ending:
            ending = self._step(leg.heading_switch)
            late -= 1
        if ending:
            return ending
        if leg.turn_tile != leg.junction:
            ending = self.reach(leg.junction, leg.switch)
        return ending or self._leave(leg)

    def reach(self, tile: Tile, switch: int) -> int:
        """Hold a switch until Pac-Man is in a tile."""
        board = self.board
        for _ in range(_PATIENCE):
            if board.pacman_tile == tile:
                return GOES_ON
            if ending := self._step(switch):
                return ending
        return ASTRAY

    def _leave(self, leg: Leg) -> int:
        board = self.board
        for _ in range(_PATIENCE):
            col, row = board.pacman_tile
            if (col, row) != leg.junction:
                return GOES_ON if (col % MAZE_WIDTH, row) == leg.exit else ASTRAY
            if ending := self._step(leg.switch):
                return ending
        return ASTRAY

    def _step(self, switch: int) -> int:
        board = self.board
        board.step(switch)
        if self.inputs is not None:
            self.inputs.append(switch)
        if self.watch is not None:
            self.watch.see(board)
        if board.steerable:
            return GOES_ON
        # In the frame of the last dot, a ghost's touch does no harm.
        return CAUGHT if board.dots_left else CLEARED
