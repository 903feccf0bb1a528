"""The text of a maze. Ours is an optional version line, then 31 rows of 28 characters."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from cabinet.board import ARCADE_MAZE, MAZE_HEIGHT, MAZE_WIDTH, TOP_ROW, Maze
from cabinet.formats.files import StrPath, quoted
from cabinet.formats.maze.cells import WALL, cells_of, is_own_legend, without_pockets
from cabinet.formats.maze.error import MazeError
from cabinet.formats.maze.frame import Frame, frames, size_of
from cabinet.formats.maze.legend import DoubtError
from cabinet.formats.maze.paths import MAX_SYMBOLS
from cabinet.formats.maze.tables import SCREEN_HEIGHT, Line, tables

MAX_SIZE: Final = 64 * 1024

_MARK: Final = "cabinet-maze"
_VERSION: Final = 1
_VERSION_LINE: Final = re.compile(rf"(?i)\s*({_MARK}(?![^\s#])|cabinet-[a-z]+\s+[0-9])")
_SIZE: Final = f"a maze is {MAZE_WIDTH} \N{MULTIPLICATION SIGN} {MAZE_HEIGHT}"


class Reading(NamedTuple):
    """One way to read a text. Whether its rows can be played is not judged here."""

    rows: tuple[str, ...]
    lines: Sequence[int]
    """Each row's line in the file."""
    inferred: Sequence[str] = ()
    """Nothing for our own format."""
    blame: MazeError | None = None
    """What to report in place of the rows' faults, if they have any."""


def text_of(maze: Maze) -> str:
    return "".join(line + "\n" for line in (f"{_MARK} {_VERSION}", *maze.rows))


class MazeText:
    def __init__(self, numbered: Iterable[Line], source: StrPath) -> None:
        self._source = source
        self._lines = [(number, _plain(text)) for number, text in numbered]
        marked = next((line for line in self._lines if _VERSION_LINE.match(line[1])), None)
        self._versioned = marked is not None
        if marked is not None:
            self._check_version(*marked)
            self._lines.remove(marked)

    def as_written(self) -> Reading | None:
        """The text as our own format, if it has that size and those characters."""
        lines = [(number, text.rstrip()) for number, text in self._lines]
        filled = [line for line in lines if line[1]]
        if not filled:
            return None
        # A blank line is a row only where the maze needs it: a corridor from side to side.
        spanned = [line for line in lines if filled[0][0] <= line[0] <= filled[-1][0]]
        lines = spanned if len(spanned) == MAZE_HEIGHT else filled
        indent = lines[0][1].removesuffix(lines[0][1].lstrip())
        if not all(text.startswith(indent) for _, text in filled):
            indent = ""
        typed = [text[len(indent) :] for _, text in lines]
        # A tunnel written in spaces gets back the end that was trimmed from its row.
        typed = [row.ljust(MAZE_WIDTH) if row[:1] in ("", " ") else row for row in typed]
        if [len(row) for row in typed] != [MAZE_WIDTH] * MAZE_HEIGHT:
            return None
        if not is_own_legend("".join(typed), versioned=self._versioned):
            return None

        rows = tuple(row.replace(" ", "_").replace("O", "o") for row in typed)
        numbers = [number for number, _ in lines]
        solid = without_pockets(rows)
        # A sealed pocket that is written out is decoration, unless the maze is the arcade's.
        is_meant = self._versioned or not any(" " in row for row in typed)
        if solid == rows or (is_meant and solid != ARCADE_MAZE.rows):
            return Reading(rows, numbers)
        sealed = "".join(solid).count("#") - "".join(rows).count("#")
        return Reading(solid, numbers, [f"cells out of Pac-Man's reach made wall: {sealed}"])

    def inferred(self) -> list[Reading | MazeError]:
        """Each way to read the text in any legend and frame, or why that way fails. Never none."""
        cut = list(tables(self._lines))
        if ways := frames(cut):
            return [self._read(self._only(found)) for found in ways]
        if (measured := size_of(cut)) is None:
            raise MazeError(self._source, 1, f"wrong size: here are no rows of cells; {_SIZE}")
        (width, rows), table = measured
        if width != MAZE_WIDTH or len(rows) not in (MAZE_HEIGHT, SCREEN_HEIGHT):
            cause = f"wrong size: {width} \N{MULTIPLICATION SIGN} {len(rows)}; {_SIZE}"
            raise MazeError(self._source, rows[0].line, cause)
        # The size is right, so the house is wrong, and the check can show how.
        top = TOP_ROW if len(rows) == SCREEN_HEIGHT else 0
        return [self._read(Frame(rows[top : top + MAZE_HEIGHT], table.notes))]

    def _only(self, found: Sequence[Frame]) -> Frame:
        if len(found) > 1:
            cause = f"a second maze begins here, after that on line {found[0].rows[0].line}"
            raise MazeError(self._source, found[1].rows[0].line, f"{cause}: keep one")
        return found[0]

    def _read(self, frame: Frame) -> Reading | MazeError:
        if long := frame.long_rows():
            return self._wrong_row(frame, long[0])
        blame = next((self._wrong_row(frame, row) for row in frame.short_rows()), None)
        lines = [row.line for row in frame.rows]
        symbols = frame.symbols()
        if (count := len(set(symbols.values()))) > MAX_SYMBOLS:
            cause = f"{count} different symbols, past the limit of {MAX_SYMBOLS}"
            return MazeError(self._source, lines[0], cause)
        try:
            rows, notes = cells_of(symbols, versioned=self._versioned)
        except DoubtError as doubt:
            col, row = doubt.tile
            cause = f"row {row + 1}, column {col + 1}: {doubt}"
            return blame or MazeError(self._source, lines[row], cause)
        if blame and any(rows[index][-1] != WALL for index in frame.short_rows()):
            return blame
        place = f"line {lines[0]}" if lines[0] == lines[-1] else f"lines {lines[0]} to {lines[-1]}"
        return Reading(
            rows, lines, [", ".join([f"the maze on {place}", *frame.notes]), *notes], blame
        )

    def _wrong_row(self, frame: Frame, index: int) -> MazeError:
        line, symbols = frame.rows[index]
        place = f"row {index + 1}, column {min(len(symbols), MAZE_WIDTH) + 1}"
        cause = f"{place}: wrong size: a row has {MAZE_WIDTH} columns, not {len(symbols)}"
        return MazeError(self._source, line, cause)

    def _check_version(self, number: int, text: str) -> None:
        mark, *rest = text.partition("#")[0].lower().split()
        version = " ".join(rest).lstrip("0")
        if mark != _MARK:
            cause = f"not a maze: it begins with {quoted(mark)}, not '{_MARK} {_VERSION}'"
        elif not (version.isascii() and version.isdigit()):
            cause = f"bad version {quoted(' '.join(rest))}: write '{_MARK} {_VERSION}'"
        elif version != str(_VERSION):
            cause = f"version {quoted(version)} is newer than this Cabinet can read: upgrade it"
        else:
            return
        raise MazeError(self._source, number, cause)


def _plain(text: str) -> str:
    """Wide forms and no-break spaces count as plain ones, and an ellipsis as its three dots.

    A combining mark, such as the selector after an emoji, is no cell of its own.
    """
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", text)
    return "".join(char for char in text if unicodedata.category(char) != "Mn")
