"""Traces: a board's state at the end of each frame, as CSV, and the check of a replay by one."""

import csv
import re
from collections.abc import Iterator
from contextlib import closing
from functools import lru_cache
from itertools import chain, islice
from typing import Final, NamedTuple, TextIO

from cabinet.board import Board, Direction, Look
from cabinet.board.config.rules import GHOST_NAMES
from cabinet.formats.files import MEGABYTE, InputError, StrPath, quoted, read_lines
from cabinet.replay import Replay, ReplayFile

__all__ = ["COLUMNS", "Difference", "TraceError", "compare", "row", "rows", "write"]

COLUMNS: Final = (
    *("frame", "credits", "player", "level", "lives", "score", "dots", "fruit"),
    *("pacman_x", "pacman_y", "pacman_dir"),
    *(f"{ghost}_{fact}" for ghost in GHOST_NAMES for fact in ("x", "y", "dir", "look")),
)
MAX_SIZE: Final = 1024 * MEGABYTE
"""Room for a row on every frame of the longest replay."""

Row = tuple[int | str, ...]

_WORD: Final = {member: member.name.lower() for member in (*Direction, *Look)}
_WORDS_BY_SUFFIX: Final = {
    "dir": [_WORD[way] for way in Direction],
    "look": [_WORD[look] for look in Look],
}
_TITLE_LINES: Final = 20
"""The header must be among this many lines that are not blank."""
# A whole number as a spreadsheet may dress it: 9020, 9020.00, 9,020, 9.020,00 or 9 020.
_NUMBER: Final = re.compile(
    r"([-+]?)([0-9]{1,12}|[0-9]{1,3}(?:[,.'\u2019\s][0-9]{3}){1,3})(?:[.,]00?)?"
)


class TraceError(InputError):
    """A trace that cannot be read, or that does not fit its replay."""


class Difference(NamedTuple):
    """The first cell in which a board differs from a trace."""

    frame: int
    column: str
    expected: int | str
    """What the trace has."""
    actual: int | str
    """What the board has."""

    def __str__(self) -> str:
        actual = "nothing" if self.actual == "" else self.actual
        return f"frame {self.frame}, {self.column}: expected {self.expected}, got {actual}"


def row(board: Board) -> Row:
    """The cells under `COLUMNS` for the frame just run. A ghost that is not there has none."""
    pacman = board.pacman
    cells: list[int | str] = [
        *(board.frame - 1, board.credits, board.player, board.level, board.lives, board.score),
        *(board.dots_eaten, int(board.fruit is not None), pacman.x, pacman.y, _WORD[pacman.facing]),
    ]
    for ghost in board.ghosts:
        cells += (ghost.x, ghost.y, _WORD[ghost.next_heading], _WORD[ghost.look])
    return (*cells, *[""] * (len(COLUMNS) - len(cells)))


def rows(replay: Replay | ReplayFile, every: int = 1) -> Iterator[Row]:
    """Play a replay, and give a row for each frame whose number `every` divides."""
    _check_every(every)
    board = Board(replay.settings)
    for frame, switches in enumerate(replay):
        board.step(switches)
        if frame % every == 0:
            yield row(board)


def write(replay: Replay | ReplayFile, out: TextIO, every: int = 1) -> None:
    """Stream the header and `rows` as CSV."""
    _check_every(every)
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerows(rows(replay, every))


def compare(replay: Replay | ReplayFile, trace_path: StrPath, every: int = 1) -> Difference | None:
    """Play a replay beside a trace (`.csv` or `.csv.xz`), and give the first difference, if any.

    Empty cells, frames without a row and frames that `every` does not divide are not compared.
    A trace that is faulty, outlasts the replay or leaves nothing to compare is a `TraceError`.
    """
    _check_every(every)
    board = Board(replay.settings)
    frames = iter(replay)
    compared = False
    with closing(read_lines(trace_path, limit=MAX_SIZE, error=TraceError)) as lines:
        for line, frame, cells in _read(lines, trace_path):
            if frame >= len(replay):
                cause = f"frame {frame} is past the end of the replay, which has {len(replay)}"
                raise TraceError(trace_path, line, cause)
            if frame % every or not cells:
                continue
            for switches in islice(frames, frame + 1 - board.frame):
                board.step(switches)
            actual = row(board)
            for column, expected in cells:
                if actual[column] != expected:
                    return Difference(frame, COLUMNS[column], expected, actual[column])
            compared = True
    if not compared:
        where = "" if every == 1 else f" on a frame that {every} divides"
        raise TraceError(trace_path, None, f"nothing to compare: no row has a value{where}")
    return None


def _check_every(every: int) -> None:
    if every < 1:
        raise ValueError(f"every must be 1 or more, not {every}")


def _read(
    lines: Iterator[tuple[int, str]], path: StrPath
) -> Iterator[tuple[int, int, list[tuple[int, int | str]]]]:
    """Each row's line, its frame, and its other filled cells with their places in `COLUMNS`."""
    header_line, delimiter, names = _find_header(lines, path)
    places = _places(names, path, header_line)
    texts = ("" if text.lstrip().startswith("#") else text + "\n" for _, text in lines)
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
    last = -1
    try:
        for record in reader:
            filled = _filled(record, places)
            if not filled:
                continue
            column, frame = filled.pop(0)
            if column != 0:
                raise ValueError("the row has no frame")
            if int(frame) <= last:
                after = f"after frame {last}" if last >= 0 else "before frame 0"
                raise ValueError(f"frame {frame} comes {after}: rows go in rising order")
            last = int(frame)
            yield header_line + reader.line_num, last, filled
    except InputError:
        raise
    except csv.Error as fault:
        raise TraceError(path, header_line + reader.line_num, f"bad CSV: {fault}") from None
    except ValueError as fault:
        raise TraceError(path, header_line + reader.line_num, str(fault)) from None


def _find_header(lines: Iterator[tuple[int, str]], path: StrPath) -> tuple[int, str, list[str]]:
    """Skip any title. The delimiter is the one that makes `frame` a cell of the header."""
    for number, text in islice((line for line in lines if line[1].strip()), _TITLE_LINES):
        if text.lstrip().startswith("#"):
            continue
        for delimiter in ",;\t|":
            cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
            names = ["_".join(cell.lower().replace("-", " ").split()) for cell in cells]
            if "frame" in names:
                return number, delimiter, names
    raise TraceError(path, 1, "not a trace: it has no header with the column 'frame'")


def _places(names: list[str], path: StrPath, line: int) -> list[int | None]:
    for name in filter(None, names):
        if name not in COLUMNS:
            from difflib import get_close_matches

            hint = "".join(f": try {near!r}" for near in get_close_matches(name, COLUMNS, 1))
            raise TraceError(path, line, f"unknown column {quoted(name)}{hint}")
        if names.count(name) > 1:
            raise TraceError(path, line, f"column {quoted(name)} comes twice")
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
    number = _NUMBER.fullmatch(cell)
    if number is None:
        raise ValueError(f"{column} must be a whole number, not {quoted(cell)}")
    return int(number[1] + re.sub("[^0-9]", "", number[2]))
