"""The trace format, a board's state at the end of each frame, and the reader of its CSV."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice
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
_DELIMITERS: Final = ",;\t| "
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
"""The columns whose numbers can reach a thousand."""


class TraceError(InputError):
    """A trace that cannot be read, or that does not fit its replay."""


class TraceRow(NamedTuple):
    """A row that was read from a trace."""

    line: int
    frame: int
    cells: list[tuple[int, int | str]]
    """The row's other filled cells, each with its index in `COLUMNS`, in that order."""


class FrameTable:
    """A CSV file with a header and a row for each frame: a trace, or a clone's log.

    `recognize` gives the name in `COLUMNS` of each title, or None. The header is the first line
    that some delimiter cuts into `frame` and another title, or into two known titles. It may be
    written as a comment, and other lines may stand above it.
    """

    def __init__(
        self, lines: Lines, source: StrPath, recognize: Callable[[list[str]], list[str | None]]
    ) -> None:
        self._lines, self._source = lines, source
        for number, text in islice(lines, _TITLE_LINES):
            for delimiter in _DELIMITERS:
                self.header_line, self._delimiter = number, delimiter
                self.titles = [t.strip() for t in self._split(text.lstrip("# "), strict=False)]
                self.names = recognize(self.titles)
                known = [name for name in self.names if name]
                # A sentence may well hold two of the names, but has more words that are not names.
                is_sentence = delimiter == " " and len(known) < 2 / 3 * len(self.titles)
                has_frame = "frame" in known and len(list(filter(None, self.titles))) > 1
                if (len(known) >= 2 or has_frame) and not is_sentence:
                    self._refuse_repeated_columns()
                    return
        cause = "not a trace: no header has two known columns, such as frame and pacman_x"
        raise TraceError(source, 1, cause)

    def rows(self, parse: Callable[[list[str]], tuple[int, T]]) -> Iterator[tuple[int, int, T]]:
        """The line of each row that is not blank, with the frame and values that `parse` finds.

        A row is one line, and frames must rise. A ValueError from `parse` becomes a `TraceError`
        that names the line.
        """
        last, spare_lines = None, _SPARE_LINES
        for line, text in self._lines:
            try:
                cells = [] if _COMMENT.match(text) else self._split(text)
                if not "".join(cells).strip():
                    spare_lines -= 1
                    if spare_lines < 0:
                        raise ValueError(f"over {_SPARE_LINES:,} lines are blank or comments")
                    continue
                if extra := "".join(cells[len(self.titles) :]).strip():
                    raise ValueError(f"cell {quoted(extra)} is under no column")
                frame, values = parse(cells)
                if last is not None and frame <= last:
                    cause = f"frame {frame} comes after frame {last}"
                    raise ValueError(f"{cause}: rows go in rising order")
            except ValueError as error:
                raise TraceError(self._source, line, str(error)) from None
            last, spare_lines = frame, spare_lines + 2
            yield line, frame, values

    def whole_number(self, column: str, cell: str) -> int:
        """A cell's number. Where commas separate the cells, the decimal mark is a point.

        With any other delimiter it may be either mark, so `3.000` could be 3 or 3000.
        """
        plain = float(cell.replace(",", ".")) if _PLAIN.fullmatch(cell) else None
        if plain is not None and not (plain.is_integer() and abs(plain) < _MAX_NUMBER):
            plain = None
        grouped = _GROUPED.fullmatch(cell) if column in _OVER_A_THOUSAND else None
        if grouped and not (self._delimiter == "," and "." in grouped[1]):
            thousands = int(re.sub("[^0-9]", "", grouped[1]))
            if plain is None or self._delimiter == ",":
                return thousands
            raise ValueError(
                f"{column} {quoted(cell)} could be {plain:.0f} or {thousands}: "
                "save the numbers with no decimals and no mark for thousands"
            )
        if plain is None:
            raise ValueError(f"{column} must be a whole number, not {quoted(cell)}")
        return int(plain)

    def _refuse_repeated_columns(self) -> None:
        for title, name in zip(self.titles, self.names, strict=True):
            if name and self.names.count(name) > 1:
                cause = f"{quoted(title)} is one of two {name} columns"
                raise TraceError(self._source, self.header_line, cause)

    def _split(self, text: str, *, strict: bool = True) -> list[str]:
        if self._delimiter == " ":
            text = " ".join(text.split())
        try:
            cells = next(
                csv.reader([text], delimiter=self._delimiter, skipinitialspace=True, strict=strict)
            )
        except csv.Error as error:
            raise ValueError(f"bad CSV: a quoted cell must end on its own line ({error})") from None
        if strict and len(cells) > _MAX_CELLS:
            raise ValueError(f"the row has more than the limit of {_MAX_CELLS} cells")
        return cells


def write(rows: Iterable[Row], out: TextIO) -> None:
    """Stream the header and the rows."""
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerows(rows)


def read(lines: Lines, source: StrPath) -> Iterator[TraceRow]:
    """Stream a trace's rows. Any error, an unknown column included, is a `TraceError`."""
    table = FrameTable(lines, source, _column_names)
    for title, name in zip(table.titles, table.names, strict=True):
        if title and not name:
            from difflib import get_close_matches

            near = get_close_matches(title.lower(), COLUMNS, 1)
            hint = f": try {near[0]!r}" if near else ""
            raise TraceError(source, table.header_line, f"unknown column {quoted(title)}{hint}")
    indexes = [COLUMNS.index(name) if name else None for name in table.names]

    @lru_cache(maxsize=4096)
    def value(index: int | None, cell: str) -> tuple[int, int | str]:
        if index is None:
            raise ValueError(f"cell {quoted(cell)} is under no column")
        column = COLUMNS[index]
        words = _WORDS_BY_SUFFIX.get(column.rpartition("_")[2])
        if words is None:
            return index, table.whole_number(column, cell)
        if cell.lower() not in words:
            raise ValueError(f"{column} must be one of {', '.join(words)}, not {quoted(cell)}")
        return index, cell.lower()

    def parse(cells: list[str]) -> tuple[int, list[tuple[int, int | str]]]:
        pairs = zip(indexes, map(str.strip, cells), strict=False)
        (index, frame), *filled = sorted([value(index, cell) for index, cell in pairs if cell])
        if index != 0:
            raise ValueError("the row has no frame")
        if int(frame) < 0:
            raise ValueError(f"frame {frame} comes before frame 0: rows go in rising order")
        return int(frame), filled

    return map(TraceRow._make, table.rows(parse))


def _column_names(titles: list[str]) -> list[str | None]:
    names = ("_".join(title.lower().replace("-", " ").split()) for title in titles)
    return [name if name in COLUMNS else None for name in names]
