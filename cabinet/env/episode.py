"""One episode: how it starts, its board, and a record of its input that is cheap to keep."""

import os
from array import array
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Final

from numpy.random import Generator

from cabinet.board import Settings, either
from cabinet.game import Game
from cabinet.mazes import STYLES, generate
from cabinet.mazes.names import find
from cabinet.replay import MAX_FRAMES, Replay

_OPTIONS: Final = ("settings", "level", "rules", "maze")
_MAZE_SEEDS: Final = 1_000_000


@dataclass(frozen=True)
class EpisodeOptions:
    """What each episode is played with."""

    settings: Settings
    styles: tuple[str, ...] = ()
    """If there are any, each episode has a new maze in one of them."""

    def changed(self, options: dict[str, Any]) -> "EpisodeOptions":
        """These options with some replaced. A dict of settings or rules changes only its fields."""
        if unknown := options.keys() - set(_OPTIONS):
            raise ValueError(f"there is no option {min(unknown)!r}: use {either(_OPTIONS)}")
        settings, level, rules, maze = map(options.get, _OPTIONS)
        styles = self.styles
        if isinstance(settings, dict):
            settings = replace(self.settings, **settings)
        elif settings is None:
            settings = self.settings
        elif not isinstance(settings, Settings):
            raise ValueError(f"settings must be a Settings or a dict, not {settings!r:.40}")
        if isinstance(rules, dict):
            rules = replace(settings.rules, **rules)
        if maze is not None:
            styles = STYLES if maze == "random" else tuple(s for s in STYLES if s == maze)
        if isinstance(maze, str | os.PathLike):
            maze = None if styles else find(os.fspath(maze))
        named: dict[str, Any] = {"level": level, "rules": rules, "maze": maze}
        changes = {name: value for name, value in named.items() if value is not None}
        return EpisodeOptions(replace(settings, **changes), styles)

    def start(self, rng: Generator) -> Game:
        """A game on its first frame of play. It is shared, so play on a copy."""
        settings = self.settings
        if self.styles:
            style = self.styles[rng.integers(len(self.styles))]
            settings = replace(settings, maze=generate(int(rng.integers(_MAZE_SEEDS)), style))
        if "random" in settings.rules.characters:
            seed = (settings.rules.seed + int(rng.integers(2**32))) % 2**32
            settings = replace(settings, rules=replace(settings.rules, seed=seed))
        return _started(settings)


@lru_cache(maxsize=8)
def _started(settings: Settings) -> Game:
    return Game.start(settings)


class Episode:
    """Whoever steps `board` must hold `held`, and call `hold` to change it."""

    def __init__(self, start: Game, frame_limit: int) -> None:
        self.board = start.board.copy()
        self.held = 0
        self.first_frame = self.board.frame
        self.last_frame = min(self.first_frame + frame_limit, MAX_FRAMES)
        """The board goes no further than this."""
        self._opening = start.replay
        self._changes = array("L")
        """For each change of switches, its frame times 256, plus the new switches."""

    def hold(self, switches: int, frame: int) -> None:
        """Record that these switches are held from this frame on."""
        self.held = switches
        self._changes.append(frame << 8 | switches)

    def replay(self) -> Replay:
        replay, held, since = self._opening.copy(), 0, self.first_frame
        for change in (*self._changes, self.board.frame << 8):
            replay.append(held, (change >> 8) - since)
            held, since = change & 255, change >> 8
        return replay

    def copy(self) -> "Episode":
        twin = object.__new__(Episode)
        vars(twin).update(vars(self), board=self.board.copy(), _changes=self._changes[:])
        return twin
