"""Finding a frame, a maze's 28 by 31 cells, in a table of symbols.

The house is what places them. Every maze has it in the same cells, and in any legend the ring
round it is typed in other symbols than its wall.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Final

from cabinet.board import MAZE_HEIGHT, MAZE_WIDTH, TOP_ROW, Tile
from cabinet.formats.maze.grid import HOUSE_WALL, RING, by_tile
from cabinet.formats.maze.tables import BLANK, SCREEN_HEIGHT, Row, Table, usual_width

_SCORE_ROWS: Final = (TOP_ROW, SCREEN_HEIGHT - MAZE_HEIGHT - TOP_ROW)
_MOST_HOUSE_ERRORS: Final = 5
_MOST_RAGGED_ROWS: Final = 10
_LEAST_SIZE: Final = 3


def symbols_of(frame: Table) -> dict[Tile, str]:
    """What is trimmed from a row's end was blank."""
    return by_tile([(*row.symbols, *[BLANK] * MAZE_WIDTH)[:MAZE_WIDTH] for row in frame.rows])


def ragged_rows(frame: Table) -> dict[int, int]:
    """By index, the length of each row that has too many cells or too few.

    Other text after a row is a comment, and blanks on its left suggest some on its right.
    """
    used = _used(frame.rows) - {BLANK}
    return {
        index: len(row.symbols)
        for index, row in enumerate(frame.rows)
        if used.intersection(row.symbols[MAZE_WIDTH : MAZE_WIDTH + 1])
        or (0 < len(row.symbols) < MAZE_WIDTH and not row.indent)
    }


def frames(tables: Iterable[Table]) -> list[list[Table]]:
    """The mazes in the table that fits best, for each way of taking its rows that finds any."""
    fits = []
    for table in tables:
        # What is far too short for a row is a comment or a blank line, unless the maze needs it.
        rows = [row for row in table.rows if len(row.symbols) >= MAZE_WIDTH // 2]
        if len(rows) < MAZE_HEIGHT // 2:
            continue
        every = table.rows if usual_width(rows) >= MAZE_WIDTH else _in_blank_walls(table.rows)
        # Rows may be indented unevenly, or have lost their blanks at both ends.
        centred = [row.shifted(row.indent - max(0, MAZE_WIDTH - row.width) // 2) for row in rows]
        ways = dict.fromkeys(map(tuple, (rows, every, centred)))
        found = [_frames(way, table.notes) for way in ways]
        if any(found):
            ragged = len(ragged_rows(found[0][0])) if found[0] else MAZE_HEIGHT
            fits.append((ragged, [mazes for mazes in found if mazes]))
    return min(fits, key=lambda fit: fit[0])[1] if fits else []


def grids(tables: Iterable[Table]) -> tuple[int, list[Table]]:
    """The width of the block with the most rows of one width, and the grids that it holds."""
    blocks = []
    for table in tables:
        rows = [row for row in table.rows if row.width >= _LEAST_SIZE]
        width = usual_width(rows)
        usual = [index for index, row in enumerate(rows) if row.width == width]
        if len(usual) >= _LEAST_SIZE and 2 * len(usual) > usual[-1] - usual[0]:
            blocks.append((len(usual), width, rows[usual[0] : usual[-1] + 1], table.notes))
    # Of equals, the narrowest has no punctuation.
    _, width, rows, notes = max(blocks, key=lambda b: (b[0], -b[1]), default=(0, 0, [], []))
    for block in (rows, [row for row in rows if row.width == width]):
        for height, top in ((MAZE_HEIGHT, 0), (SCREEN_HEIGHT, TOP_ROW)):
            if width in (0, MAZE_WIDTH) and len(block) % height == 0:
                tops = range(top, len(block), height)
                return width, [Table(block[at : at + MAZE_HEIGHT], notes) for at in tops]
    return width, [Table(rows, notes)]


def _in_blank_walls(rows: Sequence[Row]) -> list[Row]:
    """With no outer wall to go by, the rows' usual middle is the maze's. The rest is padding."""
    middles = Counter(row.indent + len(row.symbols) for row in rows if row.symbols)
    left = (max(middles, key=middles.__getitem__) - MAZE_WIDTH) // 2
    inner = [Row(row.line, row.shifted(left).symbols[:MAZE_WIDTH]) for row in rows]
    return [Row(rows[0].line, ()), *inner, Row(rows[-1].line, ())]


def _used(rows: Sequence[Row]) -> set[str]:
    return {symbol for row in rows for symbol in row.symbols[:MAZE_WIDTH]}


def _frames(rows: Sequence[Row], notes: list[str]) -> list[Table]:
    fits = [(_misfit(rows[n : n + MAZE_HEIGHT]), n) for n in range(len(rows) - MAZE_HEIGHT + 1)]
    tops: list[int] = []
    for _, top in sorted(fit for fit in fits if fit[0] is not None):
        if all(abs(top - other) >= MAZE_HEIGHT for other in tops):
            tops.append(top)
    found = [Table(rows[top : top + MAZE_HEIGHT], notes) for top in sorted(tops)]
    if len(found) != 1:
        return found
    (frame,), (top,) = found, tops
    more = _more_rows(frame, rows[top::-1]), _more_rows(frame, rows[top + MAZE_HEIGHT - 1 :])
    is_whole = more in ((0, 0), _SCORE_ROWS) and len(ragged_rows(frame)) <= _MOST_RAGGED_ROWS
    return found if is_whole else []


def _misfit(rows: Sequence[Row]) -> int | None:
    """How unlike a house these rows have in its place. None if they are no maze at all."""
    has_outer_wall = min(rows[0].width, rows[-1].width) >= MAZE_WIDTH - 4
    if not has_outer_wall and (rows[0].symbols or rows[-1].symbols or not rows[11].symbols):
        return None
    ring, wall = _count(rows, RING), _count(rows, HOUSE_WALL)
    if not has_outer_wall and 2 * wall[BLANK] <= wall.total():
        return None
    # Prose may have no letter in both, but it has no three that fill most of the ring.
    if 2 * sum(count for _, count in ring.most_common(3)) <= len(RING):
        return None
    paths = {symbol for symbol in ring if ring[symbol] > wall[symbol]}
    gaps = [sum(symbol in paths for symbol in rows[n].symbols[:MAZE_WIDTH]) for n in (0, -1)]
    shared = (ring & wall).total()
    if shared > _MOST_HOUSE_ERRORS or max(gaps) >= MAZE_WIDTH // 2:
        return None
    return shared + sum(gaps) + len(RING) - max(ring.values())


def _count(rows: Sequence[Row], tiles: Iterable[Tile]) -> Counter[str]:
    return Counter("".join(rows[y - TOP_ROW].symbols[x : x + 1]) or BLANK for x, y in tiles)


def _more_rows(frame: Table, outwards: Sequence[Row]) -> int:
    """For how many rows the maze's walls go on beyond the frame's first or last row."""
    used, walls = _used(frame.rows), _used([frame.rows[0], frame.rows[-1]]) - {BLANK}
    spacing = max(1, frame.rows[1].line - frame.rows[0].line)
    for count, (inner, (line, symbols)) in enumerate(pairwise(outwards)):
        is_alike = len(symbols) == MAZE_WIDTH and used.issuperset(symbols) and walls & {*symbols}
        if not is_alike or abs(line - inner.line) > spacing:
            return count
    return len(outwards) - 1
