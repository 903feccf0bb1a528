"""What each episode is played with: the options, and what is drawn afresh for it."""

import os
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Final

from numpy.random import Generator

from cabinet.board import Maze, Rules, Settings
from cabinet.formats.files import StrPath
from cabinet.game import Game
from cabinet.mazes import STYLES, generate
from cabinet.mazes.names import find

_OPTIONS: Final = ("settings", "level", "rules", "maze")
_MAZE_SEEDS: Final = 1_000_000


@dataclass(frozen=True)
class Options:
    settings: Settings
    styles: tuple[str, ...] = ()
    """If there are any, each episode has a new maze in one of them."""

    def changed(self, options: dict[str, Any]) -> "Options":
        if unknown := options.keys() - set(_OPTIONS):
            raise ValueError(
                f"there is no option {min(unknown)!r}; there are {', '.join(_OPTIONS)}"
            )
        return self._changed(*map(options.get, _OPTIONS))

    def _changed(
        self,
        settings: Settings | dict[str, Any] | None = None,
        level: int | None = None,
        rules: Rules | dict[str, Any] | None = None,
        maze: Maze | StrPath | None = None,
    ) -> "Options":
        """A dict changes only the fields that it names."""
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
        return Options(replace(settings, **changes), styles)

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
