"""The random mazes that the menu has dealt, each known by its style and seed."""

import random
from typing import Final, NamedTuple

from cabinet.board import Maze
from cabinet.frontend.saves.records import maze_code
from cabinet.frontend.saves.store import Store

CHOICE: Final = "dealt_mazes"
_SEEDS: Final = 1_000_000
_MOST_WITHOUT_A_SCORE: Final = 30


class DealtMaze(NamedTuple):
    style: str
    seed: int
    code: str
    """It tells the maze without making it again."""

    @property
    def name(self) -> str:
        return f"{self.style} {self.seed}".upper()

    def make(self) -> Maze:
        from cabinet.mazes import generate  # Most runs never need it.

        return generate(self.seed, self.style)


class DealtMazes:
    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> list[DealtMaze]:
        """The newest comes first."""
        ours, others = self._store.choice(CHOICE, []), self._store.stored_choice(CHOICE, [])
        return list(dict.fromkeys(DealtMaze(*each) for each in (*ours, *others)))

    def with_names(self, key: str) -> str:
        """A top ten's key in capitals, with a dealt maze's name in place of its code."""
        for maze in self.all():
            key = key.replace(f"maze {maze.code}", f"maze {maze.name}")
        return key.replace("_", " ").upper()

    def find(self, maze: Maze) -> DealtMaze | None:
        code = maze_code(maze)
        return next((each for each in self.all() if each.code == code), None)

    def deal(self) -> Maze:
        from cabinet.mazes import STYLES

        return self.add(random.choice(STYLES), random.randrange(_SEEDS))

    def add(self, style: str, seed: int) -> Maze:
        """A maze that has a score is never forgotten."""
        maze = DealtMaze(style, seed, "").make()
        newest = DealtMaze(style, seed, maze_code(maze))
        self._store.refresh()
        keys = " ".join({record.settings for record in self._store.records.all().values()})
        mazes = [newest, *(each for each in self.all() if each != newest)]
        forgotten = [each for each in mazes if each.code not in keys][_MOST_WITHOUT_A_SCORE:]
        self._store.choose(CHOICE, [list(each) for each in mazes if each not in forgotten])
        self._store.flush()
        return maze
