"""What version 2 adds to a replay's settings: other rules, and another maze."""

from dataclasses import replace
from functools import lru_cache
from typing import Final

from cabinet.board import ARCADE_MAZE, ARCADE_RULES, MAZE_HEIGHT, MAZE_WIDTH, Maze, Rules
from cabinet.formats.files import quoted
from cabinet.formats.rules_text import RULE_NAMES, parse_rule, rule_words

NAMES: Final = (*RULE_NAMES, "maze")

# In a replay `#` starts a comment, so a wall is another letter.
_WALL: Final = "X"
_CELLS: Final = f"{_WALL}-.o_"


@lru_cache(maxsize=8)
def lines(maze: Maze, rules: Rules) -> str:
    """A line for each rule that is not the arcade's, then one for each row of another maze."""
    text = "".join(f"{name} {word}\n" for name, word in rule_words(rules).items())
    if maze != ARCADE_MAZE:
        text += "".join(f"maze {row.replace('#', _WALL)}\n" for row in maze.rows)
    return text


class Variant:
    """Gathers those lines again. Each fault is a ValueError.

    The maze may have any shape: whatever a board could play, a replay can hold.
    """

    def __init__(self) -> None:
        self.rules = ARCADE_RULES
        self._named: set[str] = set()
        self._rows: list[str] = []

    def take(self, words: list[str]) -> None:
        name, *given = (word.lower() for word in words)
        if name == "maze":
            self._take_row(" ".join(given).replace(_WALL.lower(), _WALL))
            return
        rules = replace(self.rules, **{name: parse_rule(name, " ".join(given))})
        if name in self._named and rules != self.rules:
            raise ValueError(f"{name} is set twice, the second time to {quoted(' '.join(given))}")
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
        return Maze(tuple(self._rows)) if self._rows else ARCADE_MAZE
