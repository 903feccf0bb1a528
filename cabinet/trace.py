"""Traces: a board's state at the end of each frame, and the check of a replay by one."""

from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import NamedTuple, TextIO

from cabinet.board import Board
from cabinet.formats import trace_csv
from cabinet.formats.files import StrPath, read_lines
from cabinet.formats.trace_csv import COLUMNS, MAX_SIZE, WORD, Row, TraceError
from cabinet.replay import Replay, ReplayFile

__all__ = ["COLUMNS", "Difference", "TraceError", "compare", "row", "rows", "write"]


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
        *(board.dots_eaten, int(board.fruit is not None), pacman.x, pacman.y, WORD[pacman.facing]),
    ]
    for ghost in board.ghosts:
        cells += (ghost.x, ghost.y, WORD[ghost.next_heading], WORD[ghost.look])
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
    trace_csv.write(rows(replay, every), out)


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
        for line, frame, cells in trace_csv.read(lines, trace_path):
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
