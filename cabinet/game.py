"""A board together with the replay of all that was fed to it: the handle for tests and scripts."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Final

from cabinet.board import (
    Board,
    Direction,
    Maze,
    Phase,
    Rules,
    Settings,
    Staging,
    Switch,
    SwitchLike,
    given_or_factory,
    switch_bits,
)
from cabinet.replay import Replay, frame_count

_Pair = tuple[int, int]
_Position = tuple[_Pair, Direction | str] | tuple[_Pair, Direction | str, _Pair]

_DEFAULT_LIMIT: Final = 3600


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
        if players == 2 and game.board.in_game:
            raise ValueError("a staged game has one player")
        while not game.board.in_game:
            game.step(game.board.switches_to_start(players))
        game.hold(Switch.NONE, until=lambda board: board.phase is Phase.PLAY)
        return game

    @classmethod
    def stage(
        cls,
        settings: Settings | None = None,
        *,
        level: int | None = None,
        maze: Maze | None = None,
        rules: Rules | None = None,
        pacman: _Position | None = None,
        blinky: _Position | None = None,
        pinky: _Position | None = None,
        inky: _Position | None = None,
        clyde: _Position | None = None,
        mode: str | None = None,
        wave: int | None = None,
        wave_left: int | None = None,
        dots: int | Iterable[_Pair] | None = None,
        fright: int | bool = False,
        fruit: int | bool = False,
        lives: int | None = None,
        score: int | None = None,
        after_death: bool = False,
    ) -> "Game":
        """A game in the middle of play, at frame 0. Anything impossible is a ValueError.

        `level`, `maze` and `rules` replace those of `settings`. An actor is a tile, a direction
        and perhaps a pixel within the tile; one that is not named is where a level starts it.
        `mode` is "scatter" or "chase", and `wave` is 1 to 8. `dots` are those left, as a count or
        as tiles. `wave_left`, `fright` and `fruit` are frames left, and for the last two `True`
        is their full time. With `after_death` the house goes by its shared counter.
        """
        situation: dict[str, Any] = {
            **{"pacman": pacman, "blinky": blinky, "pinky": pinky, "inky": inky, "clyde": clyde},
            **{"mode": mode, "wave": wave, "wave_left": wave_left, "fright": fright},
            **{"dots": dots, "fruit": fruit, "lives": lives, "score": score},
        }
        staging = Staging(**situation, after_death=after_death)
        named = {"level": level, "maze": maze, "rules": rules, "staging": staging}
        changes: dict[str, Any] = {name: new for name, new in named.items() if new is not None}
        return cls(replace(given_or_factory(settings), **changes))

    @classmethod
    def from_replay(cls, replay: Replay, frames: int | None = None) -> "Game":
        """Play a replay, or its first `frames` frames, ready to go on from there."""
        game = cls(replay.settings)
        game.replay = replay.copy()
        if frames is not None:
            game.replay.truncate(frames)
        for switches in game.replay:
            game.board.step(switches)
        return game

    def step(self, switches: SwitchLike = Switch.NONE) -> None:
        """Run one frame. A direction or its name means the stick."""
        self.replay.append(switches)
        self.board.step(switches)

    def hold(
        self,
        switches: SwitchLike,
        frames: int | None = None,
        *,
        until: Callable[[Board], object] | None = None,
    ) -> Board:
        """Hold switches for `frames` frames, or until `until(board)` is true. Returns the board.

        With `until`, `frames` is a limit (a minute by default), and reaching it a TimeoutError.
        """
        held = switch_bits(switches)
        if frames is None:
            if until is None:
                raise TypeError("hold() needs a number of frames, or until=")
            frames = _DEFAULT_LIMIT
        for _ in range(frame_count(frames)):
            self.step(held)
            if until is not None and until(self.board):
                return self.board
        if until is not None:
            raise TimeoutError(f"the condition did not hold within {frames} frames")
        return self.board

    def __repr__(self) -> str:
        return f"<Game with {self.board!r}>"

    def _repr_png_(self) -> bytes | None:
        """The picture that a notebook shows."""
        return self.board._repr_png_()

    def __copy__(self) -> "Game":
        return self.copy()

    def copy(self) -> "Game":
        """An independent branch, with its own board and replay."""
        twin = object.__new__(type(self))
        twin.board, twin.replay = self.board.copy(), self.replay.copy()
        return twin
