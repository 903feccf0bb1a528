"""What stops a maze from being played."""

import re
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from cabinet.board import MAZE_HEIGHT, MAZE_WIDTH, Maze
from cabinet.board.config.tiles import (
    GHOST_START,
    HOUSE,
    START,
    Tile,
    mirror,
    neighbours,
    open_tiles,
    reachable,
)
from cabinet.formats.files import quoted

_CELLS: Final = "#-.o_"


class Fault(NamedTuple):
    """A fault at a row and a column. They are kept from 0, and shown from 1 as editors count."""

    row: int
    col: int
    cause: str

    def __str__(self) -> str:
        return f"row {self.row + 1}, column {self.col + 1}: {self.cause}"


def why_unplayable(maze: Maze) -> str | None:
    """The maze's first fault in one line, or None if it can be played."""
    return next(map(str, faults(maze.rows)), None)


def faults(rows: Sequence[str]) -> list[Fault]:
    """Every fault of 31 rows of 28 cells, from the top left."""
    unknown = list(_unknown_characters(rows))
    taken = {(fault.row, fault.col) for fault in unknown}
    found = [f for f in (*_fixed_cells(rows), *_paths(rows)) if (f.row, f.col) not in taken]
    return sorted(unknown + found)


def first_of_each_kind(found: Sequence[Fault]) -> list[tuple[Fault, int]]:
    """With how many there are of that kind."""
    kinds: dict[str, list[Fault]] = {}
    for fault in found:
        kinds.setdefault(re.split("[:'\"]", fault.cause)[0], []).append(fault)
    return [(alike[0], len(alike)) for alike in kinds.values()]


def picture(rows: Sequence[str], found: Sequence[Fault]) -> list[str]:
    """The maze with its rows and columns numbered, and `!` on each fault."""
    marked = {(fault.row, fault.col) for fault in found}
    lines = ["   1" + "".join(f"{col:>5}" for col in range(5, MAZE_WIDTH, 5))[1:]]
    for row, cells in enumerate(rows):
        shown = "".join("!" if (row, col) in marked else cell for col, cell in enumerate(cells))
        lines.append(f"{row + 1:>2} {shown}" + "  <--" * ("!" in shown))
    return lines


def _unknown_characters(rows: Sequence[str]) -> Iterator[Fault]:
    for row, cells in enumerate(rows):
        for col, cell in enumerate(cells):
            if cell not in _CELLS:
                yield Fault(row, col, f"unknown character {quoted(cell)}: use {' '.join(_CELLS)}")


def _fixed_cells(rows: Sequence[str]) -> Iterator[Fault]:
    for row, cells in enumerate(rows):
        for col, cell in enumerate(cells):
            wanted = HOUSE.get((col, row))
            if wanted is not None and cell != wanted:
                cause = f"missing house: it and its ring need {wanted!r} here, not {cell!r}"
                yield Fault(row, col, cause)
            elif (col, row) in START and cell in "#-":
                yield Fault(row, col, "blocked start: Pac-Man starts here")
            elif wanted is None and cell == "-":
                yield Fault(row, col, "stray door: only the house has one")


def _paths(rows: Sequence[str]) -> Iterator[Fault]:
    """Only where actors can go: a sealed pocket without dots is decoration."""
    tiles = open_tiles(rows)
    dots = [(col, row) for col, row in tiles if rows[row][col] in ".o"]
    start = next((tile for tile in (*START, GHOST_START) if tile in tiles), START[0])
    if not dots:
        yield Fault(START[0][1], START[0][0], "no dots: there is nothing to eat from the start")
    if start not in tiles:
        return
    roamed = reachable(start, tiles)
    for col, row in dots:
        if (col, row) not in roamed:
            yield Fault(row, col, "unreachable dot: no path leads here from Pac-Man's start")
    if GHOST_START in tiles and GHOST_START not in roamed:
        col, row = GHOST_START
        yield Fault(row, col, "unreachable house: no path leads here from Pac-Man's start")
        roamed |= reachable(GHOST_START, tiles)
    for tile in roamed:
        if cause := _trap(tile, tiles):
            yield Fault(tile[1], tile[0], cause)


def _trap(tile: Tile, tiles: set[Tile]) -> str | None:
    """Why a ghost that came here would leave the maze or walk into a wall."""
    col, row = tile
    if row in (0, MAZE_HEIGHT - 1):
        return "gap in the outer wall: tunnels go through the sides only"
    if col in (0, MAZE_WIDTH - 1):
        if mirror(tile) not in tiles:
            return f"one-sided tunnel: column {MAZE_WIDTH - col} of this row is a wall"
        if (col, row - 1) in tiles or (col, row + 1) in tiles:
            return "wide tunnel: its mouth needs a wall above and below"
    if len(neighbours(tile, tiles)) < 2:
        return "dead end: ghosts cannot turn round"
    return None
