"""A board together with the replay of all that was fed to it: the handle for tests and scripts."""

from collections.abc import Callable

from cabinet.board import Board, Phase, Settings, Switch
from cabinet.replay import Replay

_PATIENCE = 3600


class Game:
    """A board that is recorded from power-on. Read `board`, and feed it through the game."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.board = Board(settings)
        self.replay = Replay(self.board.settings)

    @classmethod
    def start(cls, settings: Settings | None = None, *, players: int = 1) -> "Game":
        """Power on, put in coins, press start, and run up to and including play's first frame."""
        if players not in (1, 2):
            raise ValueError(f"players must be 1 or 2, not {players!r}")
        game = cls(settings)
        while not game.board.in_game:
            game.step(game.board.switches_to_start(players))
        game.hold(Switch.NONE, until=lambda board: board.phase is Phase.PLAY)
        return game

    @classmethod
    def from_replay(cls, replay: Replay, frames: int | None = None) -> "Game":
        """Play a replay, or its first so many frames, ready to go on from there."""
        game = cls(replay.settings)
        game.replay = replay.copy()
        if frames is not None:
            game.replay.truncate(frames)
        for switches in game.replay:
            game.board.step(switches)
        return game

    def step(self, switches: Switch = Switch.NONE) -> None:
        """Run one frame."""
        self.replay.append(switches)
        self.board.step(switches)

    def hold(
        self,
        switches: Switch,
        frames: int | None = None,
        *,
        until: Callable[[Board], object] | None = None,
    ) -> Board:
        """Hold switches for so many frames, or until something holds after one. Gives the board.

        With `until`, `frames` is a limit (a minute by default), and reaching it a TimeoutError.
        """
        if frames is None:
            if until is None:
                raise TypeError("hold() needs a number of frames, or until=")
            frames = _PATIENCE
        for _ in range(frames):
            self.step(switches)
            if until is not None and until(self.board):
                return self.board
        if until is not None:
            raise TimeoutError(f"the condition did not hold within {frames} frames")
        return self.board

    def __copy__(self) -> "Game":
        return self.copy()

    def copy(self) -> "Game":
        """An independent branch, with its own board and replay."""
        twin = Game(self.board.settings)
        twin.board, twin.replay = self.board.copy(), self.replay.copy()
        return twin
