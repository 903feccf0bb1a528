"""A maze's cells by tile, the tiles that are the same in every maze, and errors in reading one."""

from collections.abc import Mapping, Sequence, Set
from typing import Final

from cabinet.board import ARCADE_MAZE, MAZE_HEIGHT, MAZE_WIDTH, TOP_ROW, Tile
from cabinet.formats.files import InputError, StrPath

ROWS: Final = range(TOP_ROW, TOP_ROW + MAZE_HEIGHT)


def by_tile(rows: Sequence[Sequence[str]]) -> dict[Tile, str]:
    return {(x, y): cell for y, row in enumerate(rows, TOP_ROW) for x, cell in enumerate(row)}


def as_rows(cells: Mapping[Tile, str]) -> tuple[str, ...]:
    """A tile that has no cell is a wall."""
    return tuple("".join(cells.get((x, y), "#") for x in range(MAZE_WIDTH)) for y in ROWS)


def mirror(tile: Tile) -> Tile:
    return MAZE_WIDTH - 1 - tile[0], tile[1]


def place(tile: Tile) -> str:
    """The tile's row and column in the maze, counted from 1 as an editor does."""
    return f"row {tile[1] - TOP_ROW + 1}, column {tile[0] + 1}"


ARCADE: Final = by_tile(ARCADE_MAZE.rows)
HOUSE: Final = {(col, row): ARCADE[col, row] for row in range(14, 21) for col in range(9, 19)}
"""The house, and the ring round it with the READY! line."""
RING: Final = frozenset(tile for tile, cell in HOUSE.items() if cell == "_")
HOUSE_WALL: Final = frozenset((x, y) for x, y in HOUSE.keys() - RING if x in (10, 17) or y == 19)
"""The house's sides and floor. The door is in its top."""
START: Final = ((13, 26), (14, 26))
"""Pac-Man starts between these two."""
STARTS: Final = RING.union(START)
"""Where the actors and the fruit appear, outside the house."""


class CellError(ValueError):
    """What is wrong with some tiles. It is reported at the first of them."""

    def __init__(self, tiles: Set[Tile], cause: str) -> None:
        self.tile = min(tiles, key=lambda tile: tile[::-1])
        self.cause = cause
        super().__init__(f"{place(self.tile)}: {cause}")


class MazeError(InputError):
    """A maze that cannot be read or played. It prints as one line, `FILE:LINE: cause`."""

    def __init__(self, source: StrPath, line: int | None, cause: str) -> None:
        super().__init__(source, line, cause)
        self.every: tuple[InputError, ...] = (InputError(source, line, cause),)
        """Each error. There is just one if the maze could not be read far enough to list them."""
        self.report = str(self)
        """A line for each kind of error, and a picture of the maze if it could be read."""
