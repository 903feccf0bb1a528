"""The text of a maze: an optional version line, then 31 rows of 28 characters."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Final

from cabinet.board.config.maze import HEIGHT, WIDTH, Maze
from cabinet.formats.files import InputError, StrPath, quoted, read_lines, split_lines, write_atomic
from cabinet.mazes.check import faults

MAX_SIZE: Final = 16 * 1024

_MARK: Final = "cabinet-maze"
_VERSION: Final = 1

Line = tuple[int, str]
"""A line's number in its file, and its text."""


class MazeError(InputError):
    """A maze that cannot be read or played. It prints as one line, `FILE:LINE: cause`."""

    every: tuple[InputError, ...] = ()
    """Each fault, if the maze could be read far enough to list them."""


def load(path: StrPath) -> Maze:
    """Read and check a maze file. A fault in it is a `MazeError`."""
    return _read(read_lines(path, limit=MAX_SIZE, error=MazeError), path)


def parse(text: str) -> Maze:
    """Read and check the text of a maze file. A fault in it is a `MazeError`."""
    return _read(split_lines(text, "<maze>", limit=MAX_SIZE, error=MazeError), "<maze>")


def save(maze: Maze, path: StrPath) -> None:
    """Write a maze file atomically."""
    write_atomic(path, text_of(maze))


def text_of(maze: Maze) -> str:
    return "".join(line + "\n" for line in (f"{_MARK} {_VERSION}", *maze.rows))


def from_lines(lines: Sequence[Line], source: StrPath) -> Maze:
    """The maze whose rows stand on these lines, of which there is at least one."""
    rows = tuple(text.replace(" ", "_").replace("O", "o") for _, text in lines)
    every = [InputError(source, lines[fault.row][0], str(fault)) for fault in faults(rows)]
    if not every:
        return Maze(rows)
    more = f" (the first of {len(every)} faults)" if len(every) > 1 else ""
    error = MazeError(source, every[0].line, every[0].cause + more)
    error.every = tuple(every)
    raise error


def _read(numbered: Iterable[Line], source: StrPath) -> Maze:
    # Wide forms and no-break spaces count as plain ones, and an ellipsis as its three dots.
    lines = [(number, unicodedata.normalize("NFKC", text).rstrip()) for number, text in numbered]
    first = next((line for line in lines if line[1]), None)
    if first is not None and first[1].lstrip().lower().startswith("cabinet"):
        _check_version(first, source)
        lines.remove(first)
    filled = [line for line in lines if line[1]]
    if not filled:
        raise MazeError(source, 1, f"wrong size: a maze has {HEIGHT} rows, and here are none")
    # A blank line is a row only where the maze needs it: a corridor of spaces from side to side.
    spanned = [line for line in lines if filled[0][0] <= line[0] <= filled[-1][0]]
    rows = spanned if len(spanned) == HEIGHT else filled
    top = rows[0][1]
    indent = top[: len(top) - len(top.lstrip())]
    if not all(text.startswith(indent) for _, text in filled):
        indent = ""
    return from_lines([(number, _whole(text[len(indent) :])) for number, text in rows], source)


def _whole(row: str) -> str:
    """A tunnel written in spaces gets back the end that was trimmed from its row."""
    return row.ljust(WIDTH) if row[:1] in ("", " ") else row


def _check_version(line: Line, source: StrPath) -> None:
    number, text = line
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
    raise MazeError(source, number, cause)
