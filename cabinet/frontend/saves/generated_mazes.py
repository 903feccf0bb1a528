"""The generated mazes that have been played, each known by its style and seed."""

import re
from typing import Final, NamedTuple

from cabinet.board import Maze
from cabinet.frontend.saves.preferences import GENERATED_MAZE, Preferences
from cabinet.frontend.saves.top_ten import maze_code

_SEEDS: Final = 1_000_000


class GeneratedMaze(NamedTuple):
    style: str
    seed: int
    order: int = 0
    """A maze that was generated later has a higher number."""
    code: str = ""
    """A checksum of the maze's rows and zones."""

    @property
    def name(self) -> str:
        return f"{self.style} {self.seed}".capitalize()

    def make(self) -> Maze:
        from cabinet.mazes import generate  # Most runs never need it.

        return generate(self.seed, self.style)


class GeneratedMazes:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    def all(self) -> list[GeneratedMaze]:
        """The newest comes first."""
        stored = self._preferences.starting_with(GENERATED_MAZE).items()
        mazes = (GeneratedMaze(style, seed, order, code) for code, (style, seed, order) in stored)
        return sorted(mazes, key=lambda maze: -maze.order)

    def find(self, maze: Maze) -> GeneratedMaze | None:
        code = maze_code(maze)
        return next((each for each in self.all() if each.code == code), None)

    def with_names(self, key: str) -> str:
        """A top ten's key as a sentence, with a generated maze's name in place of its code."""

        def named(code: re.Match[str]) -> str:
            return next((maze.name for maze in self.all() if maze.code == code[0]), code[0])

        words = re.sub("(?<=maze )[0-9a-f]{8}", named, key).replace("_", " ")
        return f"{words.capitalize()}." if words else ""

    def add_random(self) -> Maze:
        import random

        from cabinet.mazes import STYLES

        return self.add(random.choice(STYLES), random.randrange(_SEEDS))

    def add(self, style: str, seed: int) -> Maze:
        maze = GeneratedMaze(style, seed).make()
        order = 1 + max((each.order for each in self.all()), default=0)
        self._preferences.store(GENERATED_MAZE + maze_code(maze), [style, seed, order])
        return maze
