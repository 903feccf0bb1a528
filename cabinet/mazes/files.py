"""Reading and writing maze files. Of the ways to read a text, the first that can be played wins."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cabinet.board import Maze
from cabinet.formats.files import InputError, StrPath, read_lines, split_lines, write_atomic
from cabinet.formats.maze.error import MazeError
from cabinet.formats.maze.tables import Line
from cabinet.formats.maze.text import MAX_SIZE, MazeText, Reading, text_of
from cabinet.mazes.check import Fault, faults, first_of_each_kind, picture


class Checked(NamedTuple):
    maze: Maze
    inferred: Sequence[str]
    """What had to be inferred, in phrases. Nothing for a file in our own format."""


def load(path: StrPath) -> Maze:
    """Read and check a maze file, in any legend. A fault in it is a `MazeError`."""
    return check_file(path).maze


def parse(text: str) -> Maze:
    """Read and check the text of a maze file, in any legend. A fault in it is a `MazeError`."""
    return _read(split_lines(text, "<maze>", limit=MAX_SIZE, error=MazeError), "<maze>").maze


def save(maze: Maze, path: StrPath) -> None:
    """Write a maze file atomically."""
    write_atomic(path, text_of(maze))


def check_file(path: StrPath) -> Checked:
    """As `load`, with what was inferred."""
    return _read(read_lines(path, limit=MAX_SIZE, error=MazeError), path)


def _read(lines: Iterable[Line], source: StrPath) -> Checked:
    text = MazeText(lines, source)
    if (own := text.as_written()) is not None and not faults(own.rows):
        return Checked(Maze(own.rows), own.inferred)
    refusals = []
    for reading in text.inferred():
        if isinstance(reading, MazeError):
            refusals.append(reading)
        elif found := faults(reading.rows):
            refusals.append(reading.blame or _refusal(reading, found, source))
        else:
            return Checked(Maze(reading.rows), reading.inferred)
    raise refusals[0]


def _refusal(reading: Reading, found: Sequence[Fault], source: StrPath) -> MazeError:
    def located(fault: Fault, more: str = "") -> InputError:
        return InputError(source, reading.lines[fault.row], f"{fault}{more}")

    first = located(found[0], f" (the first of {len(found)} faults)" * (len(found) > 1))
    error = MazeError(source, first.line, first.cause)
    error.every = tuple(map(located, found))
    kinds = [
        str(located(fault, f" (and {count - 1} more)" * (count > 1)))
        for fault, count in first_of_each_kind(found)
    ]
    error.report = "\n".join([*kinds, "", *picture(reading.rows, found)])
    return error
