"""Reading and writing maze files. Of the ways to read a text, the first that can be played wins."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cabinet.board import ARCADE_MAZE, TOP_ROW, Maze
from cabinet.formats.files import InputError, StrPath, read_lines, split_lines, write_atomic
from cabinet.formats.maze.grid import CellError, MazeError
from cabinet.formats.maze.legend import Cells
from cabinet.formats.maze.text import MAX_SIZE, MazeText, text_of
from cabinet.formats.maze_lines import stored_maze
from cabinet.mazes.check import errors, first_of_each_kind, picture
from cabinet.mazes.dots import with_dots


class Checked(NamedTuple):
    maze: Maze
    inferred: Sequence[str]
    """What had to be inferred, in phrases. Nothing for a file in our own format."""


def load(path: StrPath) -> Maze:
    """Read and check a maze file, in any legend. An error in it is a `MazeError`."""
    return check_file(path).maze


def parse(text: str) -> Maze:
    """Read and check the text of a maze file, in any legend. An error in it is a `MazeError`."""
    return _read(_text(text)).maze


def parse_link(text: str) -> Maze:
    """Read the text in a link, whose maze must play as it did for the sender."""
    maze_text = _text(text)
    maze = _read(maze_text).maze
    return stored_maze(maze.rows) if maze_text.version == 1 else maze


def save(maze: Maze, path: StrPath) -> None:
    """Write a maze file atomically."""
    write_atomic(path, text_of(maze))


def check_file(path: StrPath) -> Checked:
    """Read a maze file as `load` does, and also say what was inferred."""
    return _read(MazeText(read_lines(path, limit=MAX_SIZE, error=MazeError), path))


def _text(text: str) -> MazeText:
    return MazeText(split_lines(text, "<maze>", limit=MAX_SIZE, error=MazeError), "<maze>")


def _read(text: MazeText) -> Checked:
    refusals = []
    for candidate in text.candidates():
        if isinstance(candidate, MazeError):
            refusals.append(candidate)
            continue
        cells, lines = candidate
        maze, inferred = _completed(cells)
        maze = text.zones.applied_to(maze)
        if not (found := errors(maze, cells.rows)):
            return Checked(maze, inferred)
        refusals.append(_refusal(maze, found, text.source, lines))
    raise refusals[0]


def _completed(cells: Cells) -> Checked:
    """The maze with an empty cell for each unknown character, and with dots if it marks none."""
    maze = Maze(re.sub("[^-#.o]", "_", row) for row in cells.rows)
    if not cells.needs_dots:
        return Checked(maze, cells.notes)
    if maze.has_arcade_walls and maze.tiles("o") in ([], ARCADE_MAZE.tiles("o")):
        return Checked(ARCADE_MAZE, [*cells.notes, "no dots are marked, so the arcade's are laid"])
    laid = "dots" if maze.tiles("o") else "dots and four energizers"
    note = f"no dots are marked, so {laid} are laid as in a generated maze"
    return Checked(with_dots(maze), [*cells.notes, note])


def _refusal(
    maze: Maze, found: Sequence[CellError], source: StrPath, lines: Sequence[int]
) -> MazeError:
    def located(error: CellError, more: str = "") -> InputError:
        return InputError(source, lines[error.tile[1] - TOP_ROW], f"{error}{more}")

    first = located(found[0], f" (the first of {len(found)} errors)" if found[1:] else "")
    refusal = MazeError(source, first.line, first.cause)
    refusal.every = tuple(map(located, found))
    kinds = [
        str(located(error, f" (and {count - 1} more)" if count > 1 else ""))
        for error, count in first_of_each_kind(found)
    ]
    refusal.report = "\n".join([*kinds, "", *picture(maze, found)])
    return refusal
