"""The lines of a replay that give other rules, another maze, and its zones."""

from dataclasses import replace
from functools import lru_cache
from typing import Final

from cabinet.board import ARCADE_MAZE, ARCADE_RULES, MAZE_HEIGHT, MAZE_WIDTH, Maze, Rules
from cabinet.formats import maze_lines
from cabinet.formats.files import quoted

NAMES: Final[tuple[str, ...]] = (*Rules.parameters, "maze", *maze_lines.NAMES)

# In a replay `#` starts a comment, so a wall is another letter.
_WALL: Final = "X"
_CELLS: Final = f"{_WALL}-.o_"


@lru_cache(maxsize=8)
def lines(maze: Maze, rules: Rules) -> str:
    """A line for each rule that is not the arcade's, then another maze's rows, then its zones."""
    text = "".join(f"{name} {word}\n" for name, word in rules.changes().items())
    if maze.rows != ARCADE_MAZE.rows:
        text += "".join(f"maze {row.replace('#', _WALL)}\n" for row in maze.rows)
    zones = maze_lines.zone_lines(maze, maze_lines.stored_maze(maze.rows))
    return text + "".join(f"{line}\n" for line in zones)


class Variant:
    """Reads those lines. Each error is a ValueError.

    The maze may have any shape: whatever a board could play, a replay can hold.
    """

    def __init__(self) -> None:
        self.rules = ARCADE_RULES
        self._named: set[str] = set()
        self._rows: list[str] = []
        self._zones = maze_lines.ZoneLines()

    def take(self, words: list[str]) -> None:
        name, *given = (word.lower() for word in words)
        if name == "maze":
            self._take_row(" ".join(given).replace(_WALL.lower(), _WALL))
        elif name in maze_lines.NAMES:
            self._zones.take(name, " ".join(given))
        else:
            self._take_rule(name, " ".join(given))

    def _take_rule(self, name: str, given: str) -> None:
        rules = replace(self.rules, **{name: Rules.parameters[name].parse(given)})
        if name in self._named and rules != self.rules:
            raise ValueError(f"{name} is set twice, the second time to {quoted(given)}")
        self._named.add(name)
        self.rules = rules

    def _take_row(self, row: str) -> None:
        if len(self._rows) == MAZE_HEIGHT:
            raise ValueError(f"a maze has {MAZE_HEIGHT} rows, and this is one more")
        how = f"write {_WALL} for a wall and _ for an empty cell"
        if unknown := set(row) - set(_CELLS):
            raise ValueError(f"a maze has no cell {quoted(min(unknown))}: {how}")
        if len(row) != MAZE_WIDTH:
            raise ValueError(f"a maze's row has {MAZE_WIDTH} cells, not {len(row)}: {how}")
        self._rows.append(row.replace(_WALL, "#"))

    def maze(self) -> Maze:
        if 0 < len(self._rows) < MAZE_HEIGHT:
            raise ValueError(f"a maze has {MAZE_HEIGHT} rows, not {len(self._rows)}")
        return self._zones.applied_to(maze_lines.stored_maze(self._rows or ARCADE_MAZE.rows))
