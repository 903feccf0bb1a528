"""The trace format: a board's state at the end of each frame, as CSV."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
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
_TITLE_LINES: Final = 20
"""The header must be among this many lines that are not blank."""
# A whole number as a spreadsheet may dress it: 9020, 9020.00, 9,020, 9.020,00 or 9 020.
_NUMBER: Final = re.compile(
    r"([-+]?)([0-9]{1,12}|[0-9]{1,3}(?:[,.'\u2019\s][0-9]{3}){1,3})(?:[.,]00?)?"
)
# As a program prints a float: 9020.000000 or 9.02e+03.
_FLOAT: Final = re.compile(r"[-+]?[0-9]{1,12}(?:[.,][0-9]{0,40})?(?:[eE][-+]?[0-9]{1,3})?")
_MAX_FLOAT: Final = 1e12


class TraceError(InputError):
    """A trace that cannot be read, or that does not fit its replay."""


class Record(NamedTuple):
    """A row that was read."""

    line: int
    frame: int
    cells: list[tuple[int, int | str]]
    """Its other filled cells, each with its place in `COLUMNS`, in that order."""


def write(rows: Iterable[Row], out: TextIO) -> None:
    """Stream the header and the rows."""
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerows(rows)


def read(lines: Lines, source: StrPath) -> Iterator[Record]:
    """Stream the rows. Any fault, an unknown column included, is a `TraceError`."""
    header_line, delimiter, names = _find_header(lines, source)
    places = _places(names, source, header_line)

    def parse(cells: list[str]) -> tuple[int, list[tuple[int, int | str]]]:
        (column, frame), *filled = _filled(cells, places)
        if column != 0:
            raise ValueError("the row has no frame")
        if int(frame) < 0:
            raise ValueError(f"frame {frame} comes before frame 0: rows go in rising order")
        return int(frame), filled

    return map(Record._make, parsed_rows(lines, source, header_line, delimiter, parse))


def parsed_rows(
    lines: Lines,
    source: StrPath,
    header_line: int,
    delimiter: str,
    parse: Callable[[list[str]], tuple[int, T]],
) -> Iterator[tuple[int, int, T]]:
    """The line of each row that is not blank, with the frame and values that `parse` finds in it.

    Frames must rise. A ValueError from `parse` becomes a `TraceError` that names the line.
    """
    texts = ("" if text.lstrip().startswith("#") else text + "\n" for _, text in lines)
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
    last = None
    try:
        for cells in reader:
            if not "".join(cells).strip():
                continue
            frame, values = parse(cells)
            if last is not None and frame <= last:
                raise ValueError(f"frame {frame} comes after frame {last}: rows go in rising order")
            last = frame
            yield header_line + reader.line_num, frame, values
    except InputError:
        raise
    except csv.Error as fault:
        raise TraceError(source, header_line + reader.line_num, f"bad CSV: {fault}") from None
    except ValueError as fault:
        raise TraceError(source, header_line + reader.line_num, str(fault)) from None


def header_candidates(lines: Lines) -> Lines:
    """The lines that may be the header, since a title may stand above it."""
    return islice((line for line in lines if line[1].strip()), _TITLE_LINES)


def whole_number(column: str, cell: str) -> int:
    if number := _NUMBER.fullmatch(cell):
        return int(number[1] + re.sub("[^0-9]", "", number[2]))
    if _FLOAT.fullmatch(cell):
        value = float(cell.replace(",", "."))
        if abs(value) < _MAX_FLOAT and value.is_integer():
            return int(value)
    raise ValueError(f"{column} must be a whole number, not {quoted(cell)}")


def _find_header(lines: Lines, source: StrPath) -> tuple[int, str, list[str]]:
    """Skip any title. The delimiter is the one that makes `frame` a cell of the header."""
    for number, text in header_candidates(lines):
        if text.lstrip().startswith("#"):
            continue
        for delimiter in ",;\t|":
            cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
            names = ["_".join(cell.lower().replace("-", " ").split()) for cell in cells]
            if "frame" in names:
                return number, delimiter, names
    raise TraceError(source, 1, "not a trace: it has no header with the column 'frame'")


def _places(names: list[str], source: StrPath, line: int) -> list[int | None]:
    for name in filter(None, names):
        if name not in COLUMNS:
            from difflib import get_close_matches

            hint = "".join(f": try {near!r}" for near in get_close_matches(name, COLUMNS, 1))
            raise TraceError(source, line, f"unknown column {quoted(name)}{hint}")
        if names.count(name) > 1:
            raise TraceError(source, line, f"column {quoted(name)} comes twice")
    return [COLUMNS.index(name) if name else None for name in names]


def _filled(record: list[str], places: list[int | None]) -> list[tuple[int, int | str]]:
    """A record's values in the order of `COLUMNS`, whatever the order of the file."""
    filled = []
    for cell, place in zip(record, chain(places, [None] * len(record)), strict=False):
        cell = cell.strip()
        if cell:
            if place is None:
                raise ValueError(f"cell {quoted(cell)} is under no column")
            filled.append((place, _value(place, cell)))
    return sorted(filled)


@lru_cache(maxsize=4096)
def _value(place: int, cell: str) -> int | str:
    column = COLUMNS[place]
    words = _WORDS_BY_SUFFIX.get(column.rpartition("_")[2])
    if words is not None:
        if cell.lower() not in words:
            raise ValueError(f"{column} must be one of {', '.join(words)}, not {quoted(cell)}")
        return cell.lower()
    return whole_number(column, cell)
