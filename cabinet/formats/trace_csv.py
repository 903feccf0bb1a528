"""The trace format: a board's state at the end of each frame, as CSV."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice, repeat
from typing import Final, NamedTuple, TextIO, TypeVar

from cabinet.board import GHOST_NAMES, Direction, Look
from cabinet.formats.files import MEGABYTE, InputError, StrPath, quoted

COLUMNS: Final = (
    *("frame", "credits", "player", "level", "lives", "score", "dots", "fruit"),
    *("pacman_x", "pacman_y", "pacman_dir"),
    *(f"{ghost}_{fact}" for ghost in GHOST_NAMES for fact in ("x", "y", "dir", "look")),
)
MAX_SIZE: Final = 1024 * MEGABYTE
"""Room for a row on every frame of the longest replay."""

Row = tuple[int | str, ...]
Lines = Iterator[tuple[int, str]]
T = TypeVar("T")

WORD: Final = {member: member.name.lower() for member in (*Direction, *Look)}
_WORDS_BY_SUFFIX: Final = {
    "dir": [WORD[way] for way in Direction],
    "look": [WORD[look] for look in Look],
}
_TITLE_LINES: Final = 100
"""The header must be among this many lines."""
_MAX_CELLS: Final = 256
_SPARE_LINES: Final = 100_000
"""How many blank or comment lines a file may have, beyond two for each row."""
# A spreadsheet's error, such as #REF! or #N/A, is a bad cell and not a comment.
_COMMENT: Final = re.compile(r"\s*#(?!N/A|[A-Z/0]+[!?])")
# As a spreadsheet marks thousands: 9,020, 9.020,00 or 9 020.
_GROUPED: Final = re.compile(r"([1-9][0-9]{0,2}(?:[,.'\u2019\s][0-9]{3}){1,3})(?:[.,]00?)?")
# As a program prints a number: 9020, 9020.000000 or 9.02e+03.
_PLAIN: Final = re.compile(r"[-+]?[0-9]{1,12}(?:[.,][0-9]{0,40})?(?:[eE][-+]?[0-9]{1,3})?")
_MAX_NUMBER: Final = 1e12
_OVER_A_THOUSAND: Final = ("frame", "score")


class TraceError(InputError):
    """A trace that cannot be read, or that does not fit its replay."""


class Record(NamedTuple):
    """A row that was read."""

    line: int
    frame: int
    cells: list[tuple[int, int | str]]
    """Its other filled cells, each with its index in `COLUMNS`, in that order."""


class WholeNumbers:
    """Reads the whole numbers of one file.

    `3.000` is 3 as a program prints it, and 3000 as a spreadsheet does. It is 3000 only in a column
    that can reach a thousand, and that has already had a number with no decimals.
    """

    def __init__(self) -> None:
        self._without_decimals: set[str] = set()

    def read(self, column: str, cell: str) -> int:
        plain = float(cell.replace(",", ".")) if _PLAIN.fullmatch(cell) else None
        if plain is not None and not (plain.is_integer() and abs(plain) < _MAX_NUMBER):
            plain = None
        grouped = _GROUPED.fullmatch(cell) if column in _OVER_A_THOUSAND else None
        if grouped and (plain is None or column in self._without_decimals):
            self._without_decimals.add(column)
            return int(re.sub("[^0-9]", "", grouped[1]))
        if plain is None:
            raise ValueError(f"{column} must be a whole number, not {quoted(cell)}")
        if cell.isdigit():
            self._without_decimals.add(column)
        return int(plain)


def write(rows: Iterable[Row], out: TextIO) -> None:
    """Stream the header and the rows."""
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerows(rows)


def read(lines: Lines, source: StrPath) -> Iterator[Record]:
    """Stream the rows. Any error, an unknown column included, is a `TraceError`."""
    header_line, delimiter, names = _find_header(lines, source)
    indexes = _column_indexes(names, source, header_line)
    numbers = WholeNumbers()

    @lru_cache(maxsize=4096)
    def value(index: int | None, cell: str) -> tuple[int, int | str]:
        if index is None:
            raise ValueError(f"cell {quoted(cell)} is under no column")
        column = COLUMNS[index]
        words = _WORDS_BY_SUFFIX.get(column.rpartition("_")[2])
        if words is None:
            return index, numbers.read(column, cell)
        if cell.lower() not in words:
            raise ValueError(f"{column} must be one of {', '.join(words)}, not {quoted(cell)}")
        return index, cell.lower()

    def parse(cells: list[str]) -> tuple[int, list[tuple[int, int | str]]]:
        pairs = zip(chain(indexes, repeat(None)), map(str.strip, cells), strict=False)
        (index, frame), *filled = sorted([value(index, cell) for index, cell in pairs if cell])
        if index != 0:
            raise ValueError("the row has no frame")
        if int(frame) < 0:
            raise ValueError(f"frame {frame} comes before frame 0: rows go in rising order")
        return int(frame), filled

    return map(Record._make, parsed_rows(lines, source, delimiter, parse))


def parsed_rows(
    lines: Lines, source: StrPath, delimiter: str, parse: Callable[[list[str]], tuple[int, T]]
) -> Iterator[tuple[int, int, T]]:
    """The line of each row that is not blank, with the frame and values that `parse` finds in it.

    A row is one line, and frames must rise. A ValueError from `parse` becomes a `TraceError` that
    names the line.
    """
    last, spare_lines = None, _SPARE_LINES
    for line, text in lines:
        try:
            cells = [] if _COMMENT.match(text) else _cells(text, delimiter)
            if not "".join(cells).strip():
                spare_lines -= 1
                if spare_lines < 0:
                    raise ValueError(f"over {_SPARE_LINES:,} lines are blank or comments")
                continue
            frame, values = parse(cells)
            if last is not None and frame <= last:
                raise ValueError(f"frame {frame} comes after frame {last}: rows go in rising order")
        except ValueError as error:
            raise TraceError(source, line, str(error)) from None
        last, spare_lines = frame, spare_lines + 2
        yield line, frame, values


def header_candidates(lines: Lines) -> Lines:
    """The lines that may be the header, since a title may stand above it."""
    return (line for line in islice(lines, _TITLE_LINES) if line[1].strip())


def _cells(text: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise ValueError(f"bad CSV: a quoted cell must end on its own line ({error})") from None
    if len(cells) > _MAX_CELLS:
        raise ValueError(f"the row has more than the limit of {_MAX_CELLS} cells")
    return cells


def _find_header(lines: Lines, source: StrPath) -> tuple[int, str, list[str]]:
    """Skip any title. The delimiter is the one that makes `frame` a cell of the header."""
    for number, text in header_candidates(lines):
        if _COMMENT.match(text):
            continue
        for delimiter in ",;\t|":
            cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
            names = ["_".join(cell.lower().replace("-", " ").split()) for cell in cells]
            if "frame" in names:
                return number, delimiter, names
    raise TraceError(source, 1, "not a trace: it has no header with the column 'frame'")


def _column_indexes(names: list[str], source: StrPath, line: int) -> list[int | None]:
    for name in filter(None, names):
        if name not in COLUMNS:
            from difflib import get_close_matches

            hint = "".join(f": try {near!r}" for near in get_close_matches(name, COLUMNS, 1))
            raise TraceError(source, line, f"unknown column {quoted(name)}{hint}")
        if names.count(name) > 1:
            raise TraceError(source, line, f"column {quoted(name)} comes twice")
    return [COLUMNS.index(name) if name else None for name in names]
