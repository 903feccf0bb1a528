"""Traces: a board's state at the end of each frame, and the check of a replay by one."""

from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from math import gcd
from typing import NamedTuple, TextIO

from cabinet.board import GHOST_NAMES, Board
from cabinet.formats import trace_csv
from cabinet.formats.files import StrPath, read_lines
from cabinet.formats.trace_csv import COLUMNS, MAX_SIZE, WORD, Row, TraceError
from cabinet.replay import Replay, ReplayFile

__all__ = [
    "COLUMNS",
    "Comparison",
    "Difference",
    "TraceError",
    "check",
    "compare",
    "row",
    "rows",
    "write",
]


class Difference(NamedTuple):
    """The first cell in which a board differs from a trace.

    For a trace that stops too soon, `frame` is the first missing frame of play, `column` is
    "frame", and the two values are the last frames of the trace and of the replay.
    """

    frame: int
    column: str
    expected: int | str
    """What the trace has."""
    actual: int | str
    """What the board has."""

    def __str__(self) -> str:
        if self.column == "frame":
            ends = f"the trace ends at frame {self.expected}, but the game goes on to {self.actual}"
            return f"frame {self.frame}: {ends}"
        actual = "nothing" if self.actual == "" else self.actual
        return f"frame {self.frame}, {self.column}: expected {self.expected}, got {actual}"


class Comparison(NamedTuple):
    """The result of a check, and how much it covered. `str` says both."""

    difference: Difference | None
    frames: int
    """How many frames were compared."""
    replay_frames: int
    columns: int
    """How many columns were compared, not counting `frame`."""

    def __str__(self) -> str:
        frames = f"{self.frames:,} of {self.replay_frames:,} frames"
        columns = f"{self.columns} of {len(COLUMNS) - 1} columns"
        return f"{self.difference or 'no difference'}\ncompared {frames}, in {columns}"


def row(board: Board) -> Row:
    """The cells under `COLUMNS` for the frame just run. A ghost that is not there has none."""
    pacman = board.pacman
    cells: list[int | str] = [
        *(board.frame - 1, board.credits, board.player, board.level, board.lives, board.score),
        *(board.dots_eaten, int(board.fruit is not None), pacman.x, pacman.y, WORD[pacman.facing]),
    ]
    ghosts = {g.name: (g.x, g.y, WORD[g.next_heading], WORD[g.look]) for g in board.ghosts}
    for name in GHOST_NAMES:
        cells += ghosts.get(name, ("", "", "", ""))
    return tuple(cells)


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


def compare(
    replay: Replay | ReplayFile, trace_path: StrPath, every: int = 1, *, partial: bool = False
) -> Difference | None:
    """The first difference that `check` finds, if any."""
    return check(replay, trace_path, every, partial=partial).difference


def check(
    replay: Replay | ReplayFile, trace_path: StrPath, every: int = 1, *, partial: bool = False
) -> Comparison:
    """Play a replay beside a trace (`.csv` or `.csv.xz`), as far as the first difference.

    Empty cells, frames without a row and frames that `every` does not divide are not compared.
    A trace that stops while the game is still being played differs, unless `partial` is true.
    A trace that is malformed, outlasts the replay or leaves nothing to compare is a `TraceError`.
    """
    _check_every(every)
    board = Board(replay.settings)
    inputs = iter(replay)
    columns: set[int] = set()
    count = last = spacing = 0
    with closing(read_lines(trace_path, limit=MAX_SIZE, error=TraceError)) as lines:
        for line, frame, cells in trace_csv.read(lines, trace_path):
            if frame >= len(replay):
                cause = f"frame {frame} is past the end of the replay, which has {len(replay)}"
                raise TraceError(trace_path, line, cause)
            if frame % every or not cells:
                continue
            for switches in islice(inputs, frame + 1 - board.frame):
                board.step(switches)
            spacing = gcd(spacing, frame - last) if count else 0
            count, last, actual = count + 1, frame, row(board)
            for column, expected in cells:
                columns.add(column)
                if actual[column] != expected:
                    difference = Difference(frame, COLUMNS[column], expected, actual[column])
                    return Comparison(difference, count, len(replay), len(columns))
    if not count:
        where = "" if every == 1 else f" on a frame that {every} divides"
        raise TraceError(trace_path, None, f"nothing to compare: no row has a value{where}")
    # Three rows or more show how often the trace was sampled, and so when its next row was due.
    spacing = spacing if count >= 3 else every
    # The very last frame needs no row: MAME writes one more record as it exits.
    due = () if partial else islice(inputs, max(len(replay) - last - 2, 0))
    for frame, switches in enumerate(due, last + 1):
        board.step(switches)
        if board.steerable and (frame - last) % spacing == 0:
            missing = Difference(frame, "frame", last, len(replay) - 1)
            return Comparison(missing, count, len(replay), len(columns))
    return Comparison(None, count, len(replay), len(columns))


def _check_every(every: int) -> None:
    if every < 1:
        raise ValueError(f"every must be 1 or more, not {every}")
