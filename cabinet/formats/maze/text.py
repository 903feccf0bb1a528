"""The text of a maze. Ours is a version line, 31 rows of 28 characters, and any zone lines."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from cabinet.board import MAZE_HEIGHT, MAZE_WIDTH, TOP_ROW, Maze
from cabinet.formats import maze_lines
from cabinet.formats.files import StrPath, quoted
from cabinet.formats.header import read_version
from cabinet.formats.maze.frame import (
    Line,
    SymbolTable,
    frames,
    grids,
    ragged_rows,
    symbols_of,
    tables,
)
from cabinet.formats.maze.grid import CellError, MazeError
from cabinet.formats.maze.legend import WALL, Cells, cells_of

MAX_SIZE: Final = 64 * 1024

_MARK: Final = "cabinet-maze"
_VERSION: Final = 2
_VERSION_LINE: Final = re.compile(rf"{_MARK}(\s|$)|cabinet-[a-z]+\s+[0-9]")
_ZONE_LINE: Final = re.compile(rf"({'|'.join(maze_lines.NAMES)})(?:[\s:]+|$)(?![\s=])(.*)")
_SIZE: Final = f"a maze is {MAZE_WIDTH} \N{MULTIPLICATION SIGN} {MAZE_HEIGHT}"

Candidate = tuple[Cells, Sequence[int]]
"""One way to read a text, which may not be playable, and each row's line in the file."""


def text_of(maze: Maze) -> str:
    """Version 1 holds only a maze that every release reads alike from its rows."""
    zones = maze_lines.zone_lines(maze, Maze(maze.rows))
    version = 2 if zones or maze != maze_lines.stored_maze(maze.rows) else 1
    return "".join(line + "\n" for line in (f"{_MARK} {version}", *maze.rows, *zones))


class MazeText:
    def __init__(self, numbered: Iterable[Line], source: StrPath) -> None:
        self.source = source
        self.version: int | None = None
        self.zones = maze_lines.ZoneLines()
        self._lines: list[Line] = []
        for number, line in numbered:
            text = _plain(line)
            words = text.partition("#")[0].strip().lower()
            try:
                if _VERSION_LINE.match(words):
                    self.version = _version(words)
                elif zone := _ZONE_LINE.fullmatch(words):
                    self.zones.take(zone[1], zone[2])
                else:
                    self._lines.append((number, text))
            except ValueError as error:
                raise MazeError(source, number, str(error)) from None
        self._tables = list(tables(self._lines))

    def candidates(self) -> Iterator[Candidate | MazeError]:
        """Each way to read the text in any legend and frame, or why that way fails."""
        for found in frames(self._tables) or [self._misshapen()]:
            self._refuse_second(found)
            yield from self._read(found[0])

    def _misshapen(self) -> list[SymbolTable]:
        """No house was found. If the size is right, the check can show what is wrong with it."""
        width, found = grids(self._tables)
        if not found:
            raise MazeError(self.source, 1, f"wrong size: there are no rows of cells; {_SIZE}")
        if width != MAZE_WIDTH or len(found[0].rows) != MAZE_HEIGHT:
            size = f"{width} \N{MULTIPLICATION SIGN} {len(found[0].rows)}"
            raise MazeError(self.source, found[0].rows[0].line, f"wrong size: {size}; {_SIZE}")
        return found

    def _refuse_second(self, found: Sequence[SymbolTable]) -> None:
        if len(found) > 1:
            first, second = (frame.rows[0].line for frame in found[:2])
            count = "two" if len(found) == 2 else len(found)
            cause = f"a second maze begins here, after that on line {first}"
            raise MazeError(self.source, second, f"{cause}: the file holds {count} grids; keep one")

    def _read(self, frame: SymbolTable) -> Iterator[Candidate | MazeError]:
        """A ragged row explains any other error, so it comes first. It may be a trimmed wall."""
        lines, ragged = [row.line for row in frame.rows], ragged_rows(frame)
        for index, count in ragged.items():
            where = f"row {index + 1}, column {min(count, MAZE_WIDTH) + 1}"
            cause = f"{where}: wrong size: a row has {MAZE_WIDTH} columns, not {count}"
            yield MazeError(self.source, lines[index], cause)
        try:
            cells = cells_of(symbols_of(frame), versioned=self.version is not None)
        except CellError as error:
            yield MazeError(self.source, lines[error.tile[1] - TOP_ROW], str(error))
            return
        if cells.needs_dots:  # They may be in a grid of their own.
            self._refuse_second(grids(self._tables)[1])
        span = f"line {lines[0]}" if lines[0] == lines[-1] else f"lines {lines[0]} to {lines[-1]}"
        is_all = set(lines) >= {number for number, text in self._lines if text.strip()}
        if cells.notes or frame.notes or not is_all:
            cells.notes.insert(0, ", ".join([f"the maze on {span}", *frame.notes]))
        if all(count < MAZE_WIDTH and cells.rows[n][-1] == WALL for n, count in ragged.items()):
            yield cells, lines


def _version(words: str) -> int:
    mark, *rest = words.split()
    if mark != _MARK:
        raise ValueError(f"not a maze: it begins with {quoted(mark)}, not '{_MARK} 1'")
    return read_version(" ".join(rest), _MARK, _VERSION)


def _plain(text: str) -> str:
    """Wide forms and no-break spaces become plain, an ellipsis three dots, and accents nothing."""
    text = unicodedata.normalize("NFKC", text)
    return "".join(char for char in text if char.isascii() or unicodedata.category(char) != "Mn")
