"""A board together with the replay of all that was fed to it: the handle for tests and scripts."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from types import EllipsisType
from typing import Any, Final

from cabinet.board import (
    Board,
    Direction,
    Maze,
    Phase,
    Rules,
    Settings,
    Switch,
    SwitchLike,
    Tile,
    given_or_factory,
    switch_bits,
)
from cabinet.replay import Replay, frame_count

_Position = tuple[Tile, Direction | str] | tuple[Tile, Direction | str, tuple[int, int]]
_Ghost = _Position | str | EllipsisType | None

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
        if game.board.in_game and game.board.players < players:
            raise ValueError("the game is staged for one player")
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
        pacman: _Position | EllipsisType = ...,
        blinky: _Ghost = ...,
        pinky: _Ghost = ...,
        inky: _Ghost = ...,
        clyde: _Ghost = ...,
        mode: str | None = None,
        wave: int | None = None,
        wave_left: int | None = None,
        dots: int | Iterable[Tile] | None = None,
        fright: int | bool = False,
        fruit: int | bool = False,
        lives: int | None = None,
        score: int | None = None,
        after_death: bool = False,
        eyes: str | Collection[str] = (),
        blue: str | Collection[str] | None = None,
        ghosts_eaten: int | None = None,
        house: Mapping[str, int] | None = None,
        players: int | None = None,
        player: int | None = None,
        other: Mapping[str, int] | None = None,
    ) -> "Game":
        """A game in the middle of play, at frame 0. Anything impossible is a ValueError.

        With nothing staged, its frame 0 is the frame of play that `start` ends with.

        `level`, `maze` and `rules` replace those of `settings`. An actor is a tile, a direction
        and perhaps a pixel within the tile; one that is not given is where a level starts it. A
        ghost may also be "leaving" or "entering" the house, or None to leave it out of the game.

        `mode` is "scatter" or "chase", and `wave` is 1 to 8. `dots` are those left, as a count or
        as tiles. `wave_left`, `fright` and `fruit` are frames left, and for the last two `True`
        is their full time. `eyes` and `blue` name ghosts, and `ghosts_eaten` counts those eaten on
        this energizer.

        With `after_death` the house goes by its shared counter. `house` sets its counters: "pinky",
        "inky", "clyde", "shared" and "idle". In a game for two `players`, it is `player`'s turn,
        and `other` has the waiting player's "level", "dots", "lives" and "score".
        """
        from cabinet.board import ACTORS, Staging

        if pacman is None:
            raise ValueError("pacman cannot be None: only a ghost can be left out")
        actors = dict(zip(ACTORS, (pacman, blinky, pinky, inky, clyde), strict=True))
        situation: dict[str, Any] = {
            **{name: given for name, given in actors.items() if given is not ...},
            **{"mode": mode, "wave": wave, "wave_left": wave_left, "fright": fright},
            **{"dots": dots, "fruit": fruit, "lives": lives, "score": score},
            **{"eyes": eyes, "blue": blue, "ghosts_eaten": ghosts_eaten, "house": house},
            **{"players": players, "player": player, "other": other},
        }
        staging = Staging(**situation, after_death=after_death)
        named = {"level": level, "maze": maze, "rules": rules, "staging": staging}
        changes: dict[str, Any] = {name: new for name, new in named.items() if new is not None}
        settings = replace(given_or_factory(settings), **changes)
        if left_out := [name for name, given in actors.items() if given is None]:
            rules = replace(settings.rules, without=(*settings.rules.without, *left_out))
            settings = replace(settings, rules=rules)
        return cls(settings)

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
        new = object.__new__(type(self))
        new.board, new.replay = self.board.copy(), self.replay.copy()
        return new
