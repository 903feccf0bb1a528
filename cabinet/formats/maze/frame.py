"""Cutting text into rows of symbols, and finding a frame, a maze's 28 by 31 cells, among them.

The text is cut in each way that it might have been typed, and the right way is that in which a
frame is found. The house places a frame: every maze has it in the same cells, and in any legend
the ring round it is typed in other symbols than its wall.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from math import ceil
from typing import Final, NamedTuple

from cabinet.board import MAZE_HEIGHT, MAZE_WIDTH, TOP_ROW, Tile
from cabinet.formats.maze.grid import HOUSE_WALL, RING, by_tile

BLANK: Final = " "
SCREEN_HEIGHT: Final = 36
"""The maze's rows, with three score rows above them and two below."""
_SCORE_ROWS: Final = (TOP_ROW, SCREEN_HEIGHT - MAZE_HEIGHT - TOP_ROW)
_MOST_HOUSE_ERRORS: Final = 5
_MOST_RAGGED_ROWS: Final = 10
_LEAST_SIZE: Final = 3

_COMMENT: Final = re.compile(r"(?:^|(?<=[\s,]))//.*|/\*[^*]*\*/")
_ROW_NUMBER: Final = re.compile(r"\s*([0-9]{1,3})(?:[:)|]|\s)")
_LONG_QUOTE: Final = re.compile(r'"""|\'\'\'|`|R"\(|\)"')
_KEYWORD: Final = re.compile(r"(?i)^[\s0-9]*(?:data|\.?(?:db|byte)|defb|dc\.b)\s")
_QUOTED: Final = re.compile(r'"[^"]*"|\'[^\']*\'|`[^`]*`')
_ESCAPE: Final = re.compile(r"\\(u[0-9a-fA-F]{4}|[\\/rn])")
_DOUBLED: Final = re.compile(r"(\D)\1+")
_BRACKETED: Final = re.compile(r"[\[{(]([^][{}()]*)[]})]")

Line = tuple[int, str]
"""A line's number in its file, and its text."""


class SymbolRow(NamedTuple):
    line: int
    symbols: tuple[str, ...]
    """The symbols, without blanks at the end."""

    @property
    def indent(self) -> int:
        return next((col for col, symbol in enumerate(self.symbols) if symbol != BLANK), 0)

    @property
    def width(self) -> int:
        """The width from the first symbol that is not blank."""
        return len(self.symbols) - self.indent

    def shifted(self, count: int) -> "SymbolRow":
        """The row moved `count` cells to the left, or to the right if that is negative."""
        return _row(self.line, [*[BLANK] * -count, *self.symbols[max(count, 0) :]])


class SymbolTable(NamedTuple):
    rows: Sequence[SymbolRow]
    notes: list[str]
    """How the text was cut, for the user."""


def tables(lines: Sequence[Line]) -> Iterator[SymbolTable]:
    """Each way of cutting the lines, those that take most away first."""
    lines = [(number, _COMMENT.sub("", text)) for number, text in _without_row_numbers(lines)]
    for wrapping, texts in (
        ("rows in quotes", list(_quoted(lines))),
        ("rows in brackets", list(_bracketed(lines))),
        ("", _bare(lines)),
    ):
        for spacing, split in _splits(texts):
            rows = [row for number, text in texts for row in _rows(number, text, split)]
            yield SymbolTable(_dedented(rows), [note for note in (wrapping, spacing) if note])


def usual_width(rows: Iterable[SymbolRow]) -> int:
    """The width of the rows that hold the most symbols between them."""
    counts = Counter(row.width for row in rows)
    return max(counts, key=lambda width: width * counts[width], default=0)


def _without_row_numbers(lines: Sequence[Line]) -> Iterator[Line]:
    """Numbers that count up the margin for as many lines as a maze has become blanks."""
    labels = [_ROW_NUMBER.match(text) for _, text in lines]
    starts = [label and int(label[1]) - index for index, label in enumerate(labels)]
    for start, group in groupby(zip(starts, labels, lines, strict=True), lambda each: each[0]):
        run = list(group)
        for _, label, (number, text) in run:
            end = label.end() if label and start is not None and len(run) >= MAZE_HEIGHT else 0
            yield number, BLANK * end + text[end:]


def _bare(lines: Sequence[Line]) -> list[Line]:
    """Whole lines, less the ends of a long string and the keyword of a line of data."""
    return [(n, max(_LONG_QUOTE.split(_KEYWORD.sub("", text)), key=_bulk)) for n, text in lines]


def _bulk(text: str) -> tuple[bool, int]:
    """Of `maze = \"\"\"####`, the row is the part that is no assignment."""
    return not text.rstrip().endswith((" =", "(")), len(text.strip())


def _quoted(lines: Sequence[Line]) -> Iterator[Line]:
    """A short string beside a long one is a key or a comment."""
    for number, text in lines:
        strings = _QUOTED.findall(text)
        longest = max(map(len, strings), default=0)
        for string in strings:
            if 2 * len(string) > min(longest, MAZE_WIDTH):
                for row in _ESCAPE.sub(_unescaped, string[1:-1]).splitlines():
                    yield number, row


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    return chr(int(code[1:], 16)) if code[1:] else {"n": "\n", "r": "\r"}.get(code, code)


def _bracketed(lines: Sequence[Line]) -> Iterator[Line]:
    """What the innermost brackets hold, which may run over several lines."""
    text = "\n".join(text for _, text in lines)
    index = counted = 0
    for group in _BRACKETED.finditer(text):
        index += text.count("\n", counted, group.start())
        counted = group.start()
        yield lines[index][0], group[1]


Split = Callable[[str], list[str]]


def _splits(texts: Sequence[Line]) -> Iterator[tuple[str, Split]]:
    yield "", _characters
    for name, separator in (("commas", ","), ("semicolons", ";"), ("tabs", "\t")):
        if any(separator in text for _, text in texts):
            yield f"{name} between cells", _separated_by(separator)
    yield "spaces between cells", _separated_by(None)

    rows = [_row(number, _characters(text)) for number, text in texts]
    width = usual_width(rows)
    usual = [row for row in rows if row.width == width]
    if not usual or max(usual[0].symbols.count(mark) for mark in ",;") > MAZE_WIDTH // 2:
        return
    spaced = all(set(row.symbols[row.indent + 1 :: 2]) == {BLANK} for row in usual)
    for step in (2, 3):
        if ceil(width / step) == MAZE_WIDTH or (step == 2 and spaced):
            yield f"{step} characters to a cell", _every(step, usual[0].indent % step)


def _characters(text: str) -> list[str]:
    return list(text.expandtabs())


def _separated_by(separator: str | None) -> Split:
    """A cell may be in quotes, or be left empty."""
    return lambda text: [cell.strip(" \t\n\"'") or BLANK for cell in text.split(separator)]


def _every(step: int, first: int) -> Split:
    def split(text: str) -> list[str]:
        text = text.expandtabs()
        cells = (text[at : at + step].strip() for at in range(first, len(text), step))
        return [_DOUBLED.sub(r"\1", cell) or BLANK for cell in cells]

    return split


def _row(line: int, symbols: list[str]) -> SymbolRow:
    while symbols and symbols[-1] == BLANK:
        symbols.pop()
    return SymbolRow(line, tuple(symbols))


def _rows(line: int, text: str, split: Split) -> list[SymbolRow]:
    """One row, unless the text is a whole maze in one list or string."""
    symbols = split(text)
    if len(symbols) % MAZE_WIDTH == 1 and symbols[-1] == BLANK:  # A comma after the last cell.
        symbols.pop()
    if len(symbols) not in (MAZE_WIDTH * MAZE_HEIGHT, MAZE_WIDTH * SCREEN_HEIGHT):
        return [_row(line, symbols)]
    starts = range(0, len(symbols), MAZE_WIDTH)
    filled = [line + index for index, part in enumerate(text.split("\n")) if part.strip()]
    lines = filled if len(filled) == len(starts) else [line] * len(starts)
    return [_row(n, symbols[at : at + MAZE_WIDTH]) for n, at in zip(lines, starts, strict=True)]


def _dedented(rows: list[SymbolRow]) -> list[SymbolRow]:
    """The rows without the indent that most full rows have. Blanks past it are cells."""
    indents = Counter(row.indent for row in rows if row.width >= MAZE_WIDTH)
    indent = max(indents, key=indents.__getitem__, default=0)
    return [row.shifted(min(indent, row.indent)) for row in rows]


def symbols_of(frame: SymbolTable) -> dict[Tile, str]:
    """What is trimmed from a row's end was blank."""
    return by_tile([(*row.symbols, *[BLANK] * MAZE_WIDTH)[:MAZE_WIDTH] for row in frame.rows])


def ragged_rows(frame: SymbolTable) -> dict[int, int]:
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


def frames(tables: Iterable[SymbolTable]) -> list[list[SymbolTable]]:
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


def grids(tables: Iterable[SymbolTable]) -> tuple[int, list[SymbolTable]]:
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
                return width, [SymbolTable(block[at : at + MAZE_HEIGHT], notes) for at in tops]
    return width, [SymbolTable(rows, notes)]


def _in_blank_walls(rows: Sequence[SymbolRow]) -> list[SymbolRow]:
    """With no outer wall to go by, the rows' usual middle is the maze's. The rest is padding."""
    middles = Counter(row.indent + len(row.symbols) for row in rows if row.symbols)
    left = (max(middles, key=middles.__getitem__) - MAZE_WIDTH) // 2
    inner = [SymbolRow(row.line, row.shifted(left).symbols[:MAZE_WIDTH]) for row in rows]
    return [SymbolRow(rows[0].line, ()), *inner, SymbolRow(rows[-1].line, ())]


def _used(rows: Sequence[SymbolRow]) -> set[str]:
    return {symbol for row in rows for symbol in row.symbols[:MAZE_WIDTH]}


def _frames(rows: Sequence[SymbolRow], notes: list[str]) -> list[SymbolTable]:
    fits = [(_misfit(rows[n : n + MAZE_HEIGHT]), n) for n in range(len(rows) - MAZE_HEIGHT + 1)]
    tops: list[int] = []
    for _, top in sorted(fit for fit in fits if fit[0] is not None):
        if all(abs(top - other) >= MAZE_HEIGHT for other in tops):
            tops.append(top)
    found = [SymbolTable(rows[top : top + MAZE_HEIGHT], notes) for top in sorted(tops)]
    if len(found) != 1:
        return found
    (frame,), (top,) = found, tops
    more = _more_rows(frame, rows[top::-1]), _more_rows(frame, rows[top + MAZE_HEIGHT - 1 :])
    is_whole = more in ((0, 0), _SCORE_ROWS) and len(ragged_rows(frame)) <= _MOST_RAGGED_ROWS
    return found if is_whole else []


def _misfit(rows: Sequence[SymbolRow]) -> int | None:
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


def _count(rows: Sequence[SymbolRow], tiles: Iterable[Tile]) -> Counter[str]:
    return Counter("".join(rows[y - TOP_ROW].symbols[x : x + 1]) or BLANK for x, y in tiles)


def _more_rows(frame: SymbolTable, outwards: Sequence[SymbolRow]) -> int:
    """For how many rows the maze's walls go on beyond the frame's first or last row."""
    used, walls = _used(frame.rows), _used([frame.rows[0], frame.rows[-1]]) - {BLANK}
    spacing = max(1, frame.rows[1].line - frame.rows[0].line)
    for count, (inner, (line, symbols)) in enumerate(pairwise(outwards)):
        is_alike = len(symbols) == MAZE_WIDTH and used.issuperset(symbols) and walls & {*symbols}
        if not is_alike or abs(line - inner.line) > spacing:
            return count
    return len(outwards) - 1
