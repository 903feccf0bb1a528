"""Wall pieces, chosen from a maze's shape.

A wall's line runs through the middle of each wall cell that touches an open one. A quarter of such
a cell is *solid*, behind the line, when the three cells round that corner are walls too; the solid
quarters say which way the line bends. Wall cells that touch nothing open are *hollow*. A second
line runs round the hollows that reach the screen's edge, and round the inside of the house.

A piece with four turns has four codes: the one named here, then each a quarter turn clockwise.
"""

from collections.abc import Sequence
from typing import Final

Cell = tuple[int, int]
"""A column and a row of the rows given, which may be of any size."""

OPEN: Final = 0x40
HOLLOW: Final = 0xFC
DOOR_LEFT: Final = 0xCE
DOOR_RIGHT: Final = 0xCF

# Unturned, these are solid above the line.
DOUBLE: Final = 0xD0
SINGLE: Final = 0xDC
# Solid in the top right quarter only.
HOUSE_CORNER: Final = 0xD8
OUTER_CORNER: Final = 0xEC
# Solid but for the top right quarter. A second line runs below, on the left, or round both.
INNER_CORNER: Final = 0xF4
INNER_LINED_BELOW: Final = 0xF0
INNER_LINED_LEFT: Final = 0xF8
DOUBLE_CORNER: Final = 0xD4
# The house's wall, closed off on either side of the door.
JAMB_LEFT: Final = 0xE0
JAMB_RIGHT: Final = 0xE1
# A wall one cell thick is a bar. Unturned: up; up and down; up and right; all but left.
BAR_END: Final = 0xC0
BAR: Final = 0xE2
BAR_ELBOW: Final = 0xE4
BAR_TEE: Final = 0xE8
BAR_POST: Final = 0xC4
BAR_CROSS: Final = 0xC5

# Clockwise from the top. Corner n lies between side n and the next.
_SIDES: Final[tuple[Cell, ...]] = ((0, -1), (1, 0), (0, 1), (-1, 0))
_CORNERS: Final[tuple[Cell, ...]] = ((1, -1), (1, 1), (-1, 1), (-1, -1))


def _around(cell: Cell, steps: tuple[Cell, ...]) -> list[Cell]:
    return [(cell[0] + across, cell[1] + down) for across, down in steps]


def _spread(seeds: list[Cell], within: set[Cell]) -> set[Cell]:
    """The cells of `within` that can be reached from the seeds, side by side."""
    reached: set[Cell] = set()
    while seeds:
        cell = seeds.pop()
        if cell in within and cell not in reached:
            reached.add(cell)
            seeds += _around(cell, _SIDES)
    return reached


def _first(flags: list[bool]) -> int:
    """Where a run of true flags begins, going round."""
    return next(n for n in range(4) if flags[n] and not flags[n - 1])


def _bar(arms: list[bool]) -> int:
    count = arms.count(True)
    if count == 0:
        return BAR_POST
    if count == 4:
        return BAR_CROSS
    if count == 2 and arms[0] == arms[2]:
        return BAR + _first(arms)
    return (BAR_END, BAR_ELBOW, BAR_TEE)[count - 1] + _first(arms)


class _Shape:
    """A maze's walls, with a rim of cells beyond the screen that repeat those at its edge."""

    def __init__(self, rows: Sequence[str]) -> None:
        self.walls: set[Cell] = set()
        self.doors: set[Cell] = set()
        rim: set[Cell] = set()
        for row in range(-1, len(rows) + 1):
            line = rows[min(max(row, 0), len(rows) - 1)]
            for col, letter in enumerate(line[:1] + line + line[-1:], -1):
                if letter in "#-":
                    self.walls.add((col, row))
                    if not (0 <= row < len(rows) and 0 <= col < len(line)):
                        rim.add((col, row))
                    elif letter == "-":
                        self.doors.add((col, row))
        self.hollow = {
            cell for cell in self.walls if self.walls.issuperset(_around(cell, _SIDES + _CORNERS))
        }
        self.house = _spread([(col, row + 1) for col, row in self.doors], self.hollow)
        self.lined = self.house | _spread(list(rim), self.hollow | rim)

    def tile(self, cell: Cell) -> int:
        if cell not in self.walls:
            return OPEN
        sides, corners = _around(cell, _SIDES), _around(cell, _CORNERS)
        if cell in self.doors:
            return DOOR_RIGHT if sides[3] in self.doors else DOOR_LEFT
        if cell in self.hollow:
            return HOLLOW

        walled = [side in self.walls for side in sides]
        solid = [walled[n] and walled[(n + 1) % 4] and corners[n] in self.walls for n in range(4)]
        # The line leaves by each walled side that is not solid all along. Unless it passes
        # through once, with a solid quarter beside it at both ends, the wall is too thin here.
        arms = [walled[n] and not (solid[n] and solid[n - 1]) for n in range(4)]
        if arms.count(True) != 2 or any(arms[n] and solid[n] == solid[n - 1] for n in range(4)):
            return _bar(arms)

        turn = _first(solid)
        if solid.count(True) == 1:
            return (HOUSE_CORNER if corners[turn] in self.house else OUTER_CORNER) + turn
        if solid.count(True) == 2:
            return self._straight(sides, (turn + 1) % 4)
        return self._inner_corner(sides, (turn + 3) % 4)

    def _straight(self, sides: list[Cell], turn: int) -> int:
        if sides[turn] not in self.lined:
            return SINGLE + turn
        if turn == 2 and sides[1] in self.doors:
            return JAMB_LEFT
        if turn == 2 and sides[3] in self.doors:
            return JAMB_RIGHT
        return DOUBLE + turn

    def _inner_corner(self, sides: list[Cell], turn: int) -> int:
        below, left = sides[(turn + 2) % 4] in self.lined, sides[(turn + 3) % 4] in self.lined
        if below:
            return (DOUBLE_CORNER if left else INNER_LINED_BELOW) + turn
        return (INNER_LINED_LEFT if left else INNER_CORNER) + turn


def wall_tiles(rows: Sequence[str]) -> list[list[int]]:
    """A tile code for each cell of a maze, in which `#` is a wall and `-` the door."""
    shape = _Shape(rows)
    return [[shape.tile((col, row)) for col in range(len(line))] for row, line in enumerate(rows)]
