"""What version 2 adds to a replay's settings: other rules, and another maze."""

from dataclasses import fields, replace
from functools import lru_cache
from typing import Any, Final

from cabinet.board.config.maze import ARCADE_MAZE, HEIGHT, WIDTH, Maze
from cabinet.board.config.rules import ARCADE_RULES, Rules
from cabinet.formats.files import quoted

_RULES: Final = tuple(field.name for field in fields(Rules))
NAMES: Final = (*_RULES, "maze")

# In a replay `#` starts a remark, so a wall is another letter.
_WALL: Final = "X"
_CELLS: Final = f"{_WALL}-.o_"


@lru_cache(maxsize=8)
def lines(maze: Maze, rules: Rules) -> str:
    """A line for each rule that is not the arcade's, then one for each row of another maze."""
    changed = [name for name in _RULES if getattr(rules, name) != getattr(ARCADE_RULES, name)]
    text = "".join(f"{name} {_spelling(getattr(rules, name))}\n" for name in changed)
    if maze != ARCADE_MAZE:
        text += "".join(f"maze {row.replace('#', _WALL)}\n" for row in maze.rows)
    return text


def _spelling(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(value)
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).lower()


def _value(name: str, words: list[str]) -> Any:
    """What is neither a number nor a truth value stays text, for `Rules` to refuse."""
    if name == "characters":
        return tuple(word[:40] for word in " ".join(words).replace(",", " ").split()[:5])
    word = " ".join(words)[:40]
    for number in (int, float):
        try:
            return number(word)
        except ValueError:
            continue
    return {"true": True, "false": False}.get(word, word)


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
        rules = replace(self.rules, **{name: _value(name, given)})
        if name in self._named and rules != self.rules:
            raise ValueError(f"{name} is set twice, the second time to {quoted(' '.join(given))}")
        self._named.add(name)
        self.rules = rules

    def _take_row(self, row: str) -> None:
        if len(self._rows) == HEIGHT:
            raise ValueError(f"a maze has {HEIGHT} rows, and this is one more")
        how = f"write {_WALL} for a wall and _ for an empty cell"
        if unknown := set(row) - set(_CELLS):
            raise ValueError(f"a maze has no cell {quoted(min(unknown))}: {how}")
        if len(row) != WIDTH:
            raise ValueError(f"a maze's row has {WIDTH} cells, not {len(row)}: {how}")
        self._rows.append(row.replace(_WALL, "#"))

    def maze(self) -> Maze:
        if 0 < len(self._rows) < HEIGHT:
            raise ValueError(f"a maze has {HEIGHT} rows, not {len(self._rows)}")
        return Maze(tuple(self._rows)) if self._rows else ARCADE_MAZE
