"""The maze as a value."""

from dataclasses import dataclass
from typing import Final

from cabinet.board.data import words

MAZE_WIDTH: Final = 28
MAZE_HEIGHT: Final = 31
TOP_ROW: Final = 3
"""The screen row of a maze's first row."""


@dataclass(frozen=True)
class Maze:
    """31 rows of 28 cells: `#` wall, `-` door, `.` dot, `o` energizer, `_` empty."""

    rows: tuple[str, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "rows", tuple(self.rows))
        if len(self.rows) != MAZE_HEIGHT or any(len(row) != MAZE_WIDTH for row in self.rows):
            raise ValueError(f"a maze has {MAZE_HEIGHT} rows of {MAZE_WIDTH} cells")
        if unknown := set("".join(self.rows)) - set("#-.o_"):
            raise ValueError(f"a maze has no cell {min(unknown)!r}")

    def is_open(self, col: int, row: int) -> bool:
        """Whether an actor can stand on this screen tile. Columns wrap, as the tunnel does."""
        return (
            0 <= row - TOP_ROW < MAZE_HEIGHT
            and self.rows[row - TOP_ROW][col % MAZE_WIDTH] not in "#-"
        )

    def tiles(self, cells: str) -> list[tuple[int, int]]:
        """The screen tiles that hold one of these cells, in reading order."""
        return [
            (col, row)
            for row, line in enumerate(self.rows, TOP_ROW)
            for col, cell in enumerate(line)
            if cell in cells
        ]


ARCADE_MAZE: Final = Maze(tuple(words("maze.txt")))
