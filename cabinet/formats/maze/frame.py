"""Finding a maze's 28 by 31 cells in a table of symbols.

The house is what places them. Every maze has it in the same cells, and in any legend the ring
round it is typed in other symbols than its wall.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile
from typing import Final, NamedTuple

from cabinet.board import MAZE_HEIGHT, MAZE_WIDTH, TOP_ROW
from cabinet.board.config.tiles import HOUSE_WALL, RING, Tile
from cabinet.formats.maze.tables import BLANK, SCREEN_HEIGHT, Row, Table, usual_width

_SCORE_ROWS: Final = (TOP_ROW, SCREEN_HEIGHT - MAZE_HEIGHT - TOP_ROW)
_MOST_HOUSE_FAULTS: Final = 5
_MOST_RAGGED_ROWS: Final = 10
_LEAST_SIZE: Final = 3


class Frame(NamedTuple):
    """The 31 rows of a maze, as they were typed."""

    rows: Sequence[Row]
    notes: list[str]

    def symbols(self) -> dict[Tile, str]:
        """What is trimmed from a row's end was blank."""
        return {
            (col, index): row.symbols[col] if col < len(row.symbols) else BLANK
            for index, row in enumerate(self.rows)
            for col in range(MAZE_WIDTH)
        }

    def long_rows(self) -> list[int]:
        """Those with more cells than a maze has. Other text after a row is a remark."""
        used = _used(self.rows) - {BLANK}
        return [
            n
            for n, row in enumerate(self.rows)
            if used & set(row.symbols[MAZE_WIDTH : MAZE_WIDTH + 1])
        ]

    def short_rows(self) -> list[int]:
        """Those with too few cells, and no blanks on the left to suggest some on the right."""
        return [
            index
            for index, row in enumerate(self.rows)
            if 0 < len(row.symbols) < MAZE_WIDTH and not row.indent
        ]

    def ragged(self) -> int:
        return len(self.long_rows()) + len(self.short_rows())


class Size(NamedTuple):
    width: int
    rows: Sequence[Row]


def frames(tables: Iterable[Table]) -> list[list[Frame]]:
    """The mazes in the table that fits best, for each way of taking its rows that finds any."""
    fits = []
    for table in tables:
        # What is far too short for a row is a remark, or a blank line.
        rows = [row for row in table.rows if len(row.symbols) >= MAZE_WIDTH // 2]
        # A blank line is a row where the maze needs it: a corridor of blanks from side to side.
        with_blanks = [row for row in table.rows if not 0 < len(row.symbols) < MAZE_WIDTH // 2]
        # Rows may be indented unevenly, or have lost their blanks at both ends.
        centred = [_centred(row) for row in rows]
        ways = dict.fromkeys(map(tuple, (rows, with_blanks, centred)))
        found = [_frames(way, table.notes) for way in ways]
        if any(found):
            ragged = found[0][0].ragged() if found[0] else MAZE_HEIGHT
            fits.append((ragged, [mazes for mazes in found if mazes]))
    return min(fits, key=lambda fit: fit[0])[1] if fits else []


def size_of(tables: Iterable[Table]) -> tuple[Size, Table] | None:
    """The block with the most rows of one width. Of equals, the narrowest has no punctuation."""
    sizes = []
    for table in tables:
        rows = [row for row in table.rows if row.width >= _LEAST_SIZE]
        width = usual_width(rows)
        usual = [index for index, row in enumerate(rows) if row.width == width]
        if len(usual) >= _LEAST_SIZE and 2 * len(usual) > usual[-1] - usual[0]:
            sizes.append((len(usual), -width, Size(width, rows[usual[0] : usual[-1] + 1]), table))
    return max(sizes, key=lambda size: size[:2])[2:] if sizes else None


def _centred(row: Row) -> Row:
    return Row(row.line, (BLANK,) * ((MAZE_WIDTH - row.width) // 2) + row.symbols[row.indent :])


def _used(rows: Sequence[Row]) -> set[str]:
    return {symbol for row in rows for symbol in row.symbols[:MAZE_WIDTH]}


def _frames(rows: Sequence[Row], notes: list[str]) -> list[Frame]:
    misfits = {
        top: _misfit(rows[top : top + MAZE_HEIGHT]) for top in range(len(rows) - MAZE_HEIGHT + 1)
    }
    tops: list[int] = []
    for _, top in sorted((misfit, top) for top, misfit in misfits.items() if misfit is not None):
        if all(abs(top - other) >= MAZE_HEIGHT for other in tops):
            tops = sorted([*tops, top])
    found = [Frame(rows[top : top + MAZE_HEIGHT], notes) for top in tops]
    if len(found) != 1:
        return found
    (frame,), (top,) = found, tops
    if frame.ragged() > _MOST_RAGGED_ROWS:
        return []
    more = (
        _more_rows(frame, reversed(rows[: top + 1])),
        _more_rows(frame, rows[top + MAZE_HEIGHT - 1 :]),
    )
    return found if more in ((0, 0), _SCORE_ROWS) else []


def _misfit(rows: Sequence[Row]) -> int | None:
    """How unlike a house these rows have in its place. None if they are no maze at all."""
    if min(rows[0].width, rows[-1].width) < MAZE_WIDTH - 4:
        return None
    ring, wall = _count(rows, RING), _count(rows, HOUSE_WALL)
    # Prose may have no letter in both, but it has no three that fill most of the ring.
    if 2 * sum(count for _, count in ring.most_common(3)) <= len(RING):
        return None
    paths = {symbol for symbol in ring if ring[symbol] > wall[symbol]}
    gaps = [
        sum(symbol in paths for symbol in row.symbols[:MAZE_WIDTH]) for row in (rows[0], rows[-1])
    ]
    shared = (ring & wall).total()
    if shared > _MOST_HOUSE_FAULTS or max(gaps) >= MAZE_WIDTH // 2:
        return None
    return shared + sum(gaps) + len(RING) - max(ring.values())


def _count(rows: Sequence[Row], tiles: Iterable[Tile]) -> Counter[str]:
    return Counter("".join(rows[row].symbols[col : col + 1]) or BLANK for col, row in tiles)


def _more_rows(frame: Frame, outwards: Iterable[Row]) -> int:
    """For how many rows the maze's walls go on beyond the frame's first or last row."""
    used = _used(frame.rows)
    walls = _used([frame.rows[0], frame.rows[-1]]) - {BLANK}
    spacing = frame.rows[1].line - frame.rows[0].line

    def goes_on(pair: tuple[Row, Row]) -> bool:
        inner, row = pair
        symbols = set(row.symbols)
        is_alike = (
            len(row.symbols) == MAZE_WIDTH and symbols <= used and not symbols.isdisjoint(walls)
        )
        return is_alike and abs(row.line - inner.line) <= max(spacing, 1)

    return len(list(takewhile(goes_on, pairwise(outwards))))
