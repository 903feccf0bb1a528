"""Directions, tiles, and where a tile lies in the screen's memory.

An actor is a point, and its tile is `(x >> 3, y >> 3)`. Positions are bytes, so x stays in
-16..239 and y in 16..271: columns -2, -1, 28 and 29 exist off screen, and that is all there is to
the tunnel. A *cell* is a tile's address in the screen's memory.
"""

from typing import Final

Tile = tuple[int, int]
"""A column and a row of the screen, from its top left."""

RIGHT: Final = 0
DOWN: Final = 1
LEFT: Final = 2
UP: Final = 3
NOWHERE: Final = -1
# In this order `d ^ 2` is the opposite of d, and `d & 1` says that d is vertical.
DX: Final = (1, 0, -1, 0)
DY: Final = (0, 1, 0, -1)
WAYS: Final = ("right", "down", "left", "up")
"""The word for each direction."""

CENTRE_X: Final = 3
CENTRE_Y: Final = 4

# The tile above the door of the ghosts' house.
HOME_COL: Final = 13
HOME_ROW: Final = 14

# A column is 32 cells in a row, and the columns run from right to left.
_COLUMN_STARTS: Final = tuple([64 + 32 * ((27 - col) & 31) for col in range(32)])


def wrap_x(x: int) -> int:
    return ((x + 16) & 255) - 16


def wrap_y(y: int) -> int:
    return ((y - 16) & 255) + 16


def look_up(col: int, row: int) -> int:
    """The cell that an actor reads for a tile. Off the maze it lands wherever it lands."""
    return _COLUMN_STARTS[col & 31] + ((row - 2) & 255)


def address(col: int, row: int) -> int:
    """The cell that the screen shows at a tile. The top and bottom two rows run crosswise."""
    if row < 2:
        return 960 + 32 * row + 29 - col
    if row > 33:
        return 32 * (row - 34) + 29 - col
    return look_up(col, row)


MAZE_CELLS: Final = [((col, row), look_up(col, row)) for row in range(2, 34) for col in range(28)]
"""Each tile of the maze's rows and its cell, in reading order."""

# The interpreter reads a table faster than it adds, shifts or masks, so movement goes by these.
# A negative x indexes from the end, as it should for a byte.
_COLUMNS: Final = [
    tuple([cell for cell in range(start - 2, start + 32) for _ in range(8)])
    for start in _COLUMN_STARTS
]
CELL_AT: Final = tuple([_COLUMNS[x >> 3] for x in range(256)])
"""`CELL_AT[x][y]` is the cell under a point."""
NEXT_PIXEL: Final[tuple[tuple[int, ...], ...]] = (
    tuple([wrap_x(x + 1) for x in range(256)]),
    tuple([wrap_y(y + 1) for y in range(272)]),
    tuple([wrap_x(x - 1) for x in range(256)]),
    tuple([wrap_y(y - 1) for y in range(272)]),
)
"""`NEXT_PIXEL[direction][x or y]` is that coordinate after a move of one pixel."""
NEXT_TILE: Final[tuple[tuple[int, ...], ...]] = (
    tuple([59 - ((58 - col) & 255) for col in range(256)]),
    tuple([((row + 31) & 255) - 30 for row in range(256)]),
    tuple([59 - ((60 - col) & 255) for col in range(256)]),
    tuple([((row + 29) & 255) - 30 for row in range(256)]),
)
"""The same for a column or a row. They are bytes too: -196..59 and -30..225."""
AT_CENTRE_X: Final = tuple([x & 7 == CENTRE_X for x in range(256)])
AT_CENTRE_Y: Final = tuple([y & 7 == CENTRE_Y for y in range(272)])
VERTICAL: Final[tuple[bool, ...]] = (False, True, False, True)


def at_centre(x: int, y: int, direction: int) -> bool:
    """Whether a point is level with its tile's centre, going this way."""
    return AT_CENTRE_Y[y] if VERTICAL[direction] else AT_CENTRE_X[x]


def _neighbours(col: int, row: int) -> tuple[int, ...]:
    return (
        look_up(col + 1, row),
        look_up(col, row + 1),
        look_up(col - 1, row),
        look_up(col, row - 1),
    )


# `NEXT_TO[cell][direction]`, for any cell that a point can be on.
NEXT_TO: Final = tuple([_neighbours(29 - (cell >> 5), (cell & 31) + 2) for cell in range(1088)])


def cells_around(col: int, row: int) -> tuple[int, ...]:
    """The cell that an actor reads in each direction from a tile, on the maze or off it."""
    if 2 <= row <= 33:
        return NEXT_TO[_COLUMN_STARTS[col & 31] + row - 2]
    return _neighbours(col, row)
