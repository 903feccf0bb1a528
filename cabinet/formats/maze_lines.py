"""A maze as lines: its rows, then a line for each zone that the rows alone would not give it.

Maze files, replays and preferences share the zone lines. Rows and columns in them are those of the
maze, counted from 1.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, Final

from cabinet.board import ARCADE_MAZE, MAZE_HEIGHT, MAZE_WIDTH, TOP_ROW, Maze, OnOff, Tile
from cabinet.formats.files import quoted

_QUIRKS: Final = OnOff().named("arcade_quirks")
_ZONES: Final = {"no_turn_zone": "no_turn", "slow_zone": "slow"}
"""Each line's first word, and the field of `Maze` that it sets."""
NAMES: Final[tuple[str, ...]] = (*_ZONES, _QUIRKS.name)

_RANGE: Final = r"([0-9]{1,3})(?: ?(?:-|\N{EN DASH}|to) ?([0-9]{1,3}))?"
_AREA: Final = re.compile(rf"rows? {_RANGE},? col(?:umn)?s? {_RANGE}")


def maze_to_lines(maze: Maze) -> list[str]:
    """How a maze is stored inside another file."""
    return [*maze.rows, *zone_lines(maze, stored_maze(maze.rows))]


def maze_from_lines(lines: Sequence[str]) -> Maze:
    """The inverse of `maze_to_lines`, or a ValueError."""
    zones = ZoneLines()
    for line in lines[MAZE_HEIGHT:]:
        name, _, given = line.partition(" ")
        zones.take(name, given)
    return zones.applied_to(stored_maze(lines[:MAZE_HEIGHT]))


def stored_maze(rows: Sequence[str]) -> Maze:
    """What rows with no zone lines mean inside a replay, a preference or a link.

    Stored games depend on this, so it never changes: only the arcade's own rows have its zones.
    """
    maze = Maze(rows)
    return maze if maze == ARCADE_MAZE else maze.neutral()


def zone_lines(maze: Maze, base: Maze) -> list[str]:
    """The lines that turn `base` into `maze`, which has the same rows."""
    lines = []
    for name, field in _ZONES.items():
        if (tiles := getattr(maze, field)) != getattr(base, field):
            lines += [f"{name} {area}" for area in list(areas(tiles)) or ["none"]]
    if maze.arcade_quirks != base.arcade_quirks:
        lines.append(f"{_QUIRKS.name} {_QUIRKS.spell(maze.arcade_quirks)}")
    return lines


def areas(tiles: Sequence[Tile]) -> Iterator[str]:
    """Tiles in reading order as runs, such as `row 12 columns 12-17`."""
    for (row, _), run in groupby(enumerate(tiles), lambda each: (each[1][1], each[1][0] - each[0])):
        first, *rest = (col + 1 for _, (col, _) in run)
        columns = f"columns {first}-{rest[-1]}" if rest else f"column {first}"
        yield f"row {row - TOP_ROW + 1} {columns}"


class ZoneLines:
    """Reads zone lines. The lines of a kind together replace that kind's default."""

    def __init__(self) -> None:
        self._fields: dict[str, Any] = {}

    def take(self, name: str, given: str) -> None:
        """A line's first word and the rest of it. An error is a ValueError."""
        given = " ".join(given.lower().split())
        if name in _ZONES:
            self._fields.setdefault(_ZONES[name], set()).update(_tiles(name, given))
        elif name != _QUIRKS.name:
            raise ValueError(f"{quoted(name)} is none of {', '.join(NAMES)}")
        elif self._fields.setdefault(name, value := _QUIRKS.parse(given)) != value:
            raise ValueError(f"{name} is set twice, the second time to {given}")

    def applied_to(self, maze: Maze) -> Maze:
        return replace(maze, **self._fields) if self._fields else maze


def _tiles(name: str, given: str) -> list[Tile]:
    if given == "none":
        return []
    if (area := _AREA.fullmatch(given)) is None:
        example = "none, or an area such as 'row 12 columns 12-17'"
        raise ValueError(f"{name} must be {example}, not {quoted(given)}")
    top, bottom = sorted([int(area[1]), int(area[2] or area[1])])
    left, right = sorted([int(area[3]), int(area[4] or area[3])])
    if not (0 < top <= bottom <= MAZE_HEIGHT and 0 < left <= right <= MAZE_WIDTH):
        size = f"rows 1 to {MAZE_HEIGHT} and columns 1 to {MAZE_WIDTH}"
        raise ValueError(f"{quoted(given)} is outside the maze, which has {size}")
    rows = range(TOP_ROW + top - 1, TOP_ROW + bottom)
    return [(col, row) for row in rows for col in range(left - 1, right)]
