"""The random mazes that the menu has dealt, each known by its style and seed."""

import random
import re
from typing import Final, NamedTuple

from cabinet.board import Maze
from cabinet.frontend.saves.preferences import Preferences
from cabinet.frontend.saves.top_ten import maze_code

_SEEDS: Final = 1_000_000


class DealtMaze(NamedTuple):
    style: str
    seed: int
    order: int = 0
    """A maze that was dealt later has a higher number."""
    code: str = ""
    """A checksum of the maze's rows and zones."""

    @property
    def name(self) -> str:
        return f"{self.style} {self.seed}".capitalize()

    def make(self) -> Maze:
        from cabinet.mazes import generate  # Most runs never need it.

        return generate(self.seed, self.style)


class DealtMazes:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    def all(self) -> list[DealtMaze]:
        """The newest comes first."""
        mazes = filter(None, map(self._get, self._preferences.dealt_maze_codes()))
        return sorted(mazes, key=lambda maze: -maze.order)

    def find(self, maze: Maze) -> DealtMaze | None:
        return self._get(maze_code(maze))

    def with_names(self, key: str) -> str:
        """A top ten's key as a sentence, with a dealt maze's name in place of its code."""

        def named(found: re.Match[str]) -> str:
            maze = self._get(found[0])
            return found[0] if maze is None else maze.name

        words = re.sub("(?<=maze )[0-9a-f]{8}", named, key).replace("_", " ")
        return f"{words.capitalize()}." if words else ""

    def deal(self) -> Maze:
        from cabinet.mazes import STYLES

        return self.add(random.choice(STYLES), random.randrange(_SEEDS))

    def add(self, style: str, seed: int) -> Maze:
        maze = DealtMaze(style, seed).make()
        order = 1 + max((each.order for each in self.all()), default=0)
        self._preferences.set_dealt_maze(maze_code(maze), style, seed, order)
        return maze

    def _get(self, code: str) -> DealtMaze | None:
        found = self._preferences.dealt_maze(code)
        return None if found is None else DealtMaze(*found, code)
