"""The maze as a value: its cells and its zones."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import index
from typing import Final

from cabinet.board.data import words
from cabinet.board.hardware.geometry import Tile

MAZE_WIDTH: Final = 28
MAZE_HEIGHT: Final = 31
TOP_ROW: Final = 3
"""The screen row of a maze's first row."""

_SLOW_COLUMNS: Final = 5
_ARCADE_ROWS: Final = tuple(words("maze.txt"))
_ARCADE_NO_TURN: Final = [(col, row) for row in (14, 26) for col in range(11, 17)]
_ARCADE_PATHS: Final = [at for at, cell in enumerate("".join(_ARCADE_ROWS)) if cell not in "#-"]
_BESIDE_ARCADE_PATHS: Final = {
    at + step for at in _ARCADE_PATHS for step in (-MAZE_WIDTH, -1, 1, MAZE_WIDTH)
}.difference(_ARCADE_PATHS)


@dataclass(frozen=True, init=False)
class Maze:
    """31 rows of 28 cells: `#` wall, `-` door, `.` dot, `o` energizer, `_` empty.

    Zones that are not given follow from the walls, whatever the dots are.
    """

    rows: tuple[str, ...]
    no_turn: tuple[Tile, ...]
    """A hunting ghost that leaves one of these goes straight on through the next tile."""
    slow: tuple[Tile, ...]
    """Ghosts are slow on these."""
    arcade_quirks: bool
    """Whether ghosts take three shortcuts, which are safe only between the arcade's walls.

    Eyes steer straight at the door, a ghost chooses no turn as it leaves a tunnel's mouth, and a
    blue ghost can be eaten through the door. With other walls this is always false.
    """

    def __init__(
        self,
        rows: Iterable[str],
        *,
        no_turn: Iterable[Tile] | None = None,
        slow: Iterable[Tile] | None = None,
        arcade_quirks: bool = True,
    ) -> None:
        object.__setattr__(self, "rows", tuple(rows))
        if len(self.rows) != MAZE_HEIGHT or any(len(row) != MAZE_WIDTH for row in self.rows):
            raise ValueError(f"a maze has {MAZE_HEIGHT} rows of {MAZE_WIDTH} cells")
        if unknown := set("".join(self.rows)) - set("#-.o_"):
            raise ValueError(f"a maze has no cell {min(unknown)!r}")
        arcade_walls = self.has_arcade_walls
        if no_turn is None:
            no_turn = _ARCADE_NO_TURN if arcade_walls else ()
        object.__setattr__(self, "no_turn", _zone(no_turn))
        object.__setattr__(self, "slow", _zone(self._tunnels() if slow is None else slow))
        object.__setattr__(self, "arcade_quirks", bool(arcade_quirks) and arcade_walls)

    @property
    def has_arcade_walls(self) -> bool:
        """Whether its paths are the arcade's. What is sealed inside a wall does not count."""
        cells = "".join(self.rows)
        is_open = all(cells[at] not in "#-" for at in _ARCADE_PATHS)
        return is_open and all(cells[at] in "#-" for at in _BESIDE_ARCADE_PATHS)

    def neutral(self) -> "Maze":
        """The same cells on the terms that any maze can have: slow tunnels, and nothing else."""
        return Maze(self.rows, no_turn=(), arcade_quirks=False)

    def is_open(self, col: int, row: int) -> bool:
        """Whether an actor can stand on this screen tile. Columns wrap, as the tunnel does."""
        return (
            0 <= row - TOP_ROW < MAZE_HEIGHT
            and self.rows[row - TOP_ROW][col % MAZE_WIDTH] not in "#-"
        )

    def tiles(self, cells: str) -> list[Tile]:
        """The tiles that hold one of these cells, in reading order."""
        return [
            (col, row)
            for row, line in enumerate(self.rows, TOP_ROW)
            for col, cell in enumerate(line)
            if cell in cells
        ]

    def _tunnels(self) -> Iterator[Tile]:
        """The slow tiles: up to five at each end of each tunnel, as far as its first turning."""
        for row in range(TOP_ROW + 1, TOP_ROW + MAZE_HEIGHT - 1):
            for columns in (range(MAZE_WIDTH), range(MAZE_WIDTH)[::-1]):
                for col in columns[:_SLOW_COLUMNS]:
                    has_turning = self.is_open(col, row - 1) or self.is_open(col, row + 1)
                    if has_turning or not self.is_open(col, row):
                        break
                    yield col, row


def _zone(tiles: Iterable[Tile]) -> tuple[Tile, ...]:
    """Each tile once, in reading order."""
    unique = {(index(col), index(row)) for col, row in tiles}
    for col, row in unique:
        if not (0 <= col < MAZE_WIDTH and 0 <= row - TOP_ROW < MAZE_HEIGHT):
            raise ValueError(f"a zone's tile {col, row} is outside the maze")
    return tuple(sorted(unique, key=lambda tile: tile[::-1]))


ARCADE_MAZE: Final = Maze(_ARCADE_ROWS)
