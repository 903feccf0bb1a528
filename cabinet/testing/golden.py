"""Golden traces: a game's every frame, compared with a trace that an earlier run stored."""

import io
import re
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Final

import pytest

from cabinet import trace
from cabinet.formats import trace_csv
from cabinet.formats.files import read_lines, write_atomic
from cabinet.game import Game
from cabinet.replay import Replay

_LONGEST_STEM: Final = 120
_UPDATE: Final = "run pytest with --cabinet-update"


class GoldenTraceError(AssertionError):
    """A game that is not as its golden trace has it. `frame` is the one to look at."""

    def __init__(self, message: str, replay: Replay, frame: int) -> None:
        super().__init__(message)
        self.replay = replay
        self.frame = frame


class GoldenTrace:
    """The traces of one test. The first is named after it, and later ones are numbered too."""

    def __init__(
        self, folder: Path, test: str, *, update: bool, on_write: Callable[[Path], None]
    ) -> None:
        self._folder = folder
        self._stem = file_stem(test)
        self._update = update
        self._on_write = on_write
        self._calls = 0

    def __call__(self, game: Game) -> None:
        __tracebackhide__ = True
        replay = game.replay
        if not replay:
            raise ValueError("the game has not run a frame, so it has no trace")
        self._calls += 1
        number = f".{self._calls}" if self._calls > 1 else ""
        path = self._folder / f"{self._stem}{number}.csv"
        mismatch = _mismatch(replay, path)
        if mismatch is None:
            return
        if not self._update:
            message, frame = mismatch
            advice = f"If the game is right, {_UPDATE} to write\n{path}"
            raise GoldenTraceError(f"{message}\n{advice}", replay, frame)
        text = io.StringIO()
        trace.write(replay, text)
        self._folder.mkdir(parents=True, exist_ok=True)
        write_atomic(path, text.getvalue())
        self._on_write(path)


def _mismatch(replay: Replay, path: Path) -> tuple[str, int] | None:
    """What is wrong first, and on which frame."""
    end = len(replay) - 1
    if not path.exists():
        return "there is no golden trace yet", end
    try:
        difference = trace.compare(replay, path)
        if difference is not None:
            return f"the golden trace differs at {difference}", difference.frame
        lines = read_lines(path, limit=trace_csv.MAX_SIZE, error=trace.TraceError)
        last = max(record.frame for record in trace_csv.read(lines, path))
    except trace.TraceError as error:
        return str(error), end
    if last < end:
        return f"the golden trace ends at frame {last}, but the game goes on to {end}", last + 1
    return None


def name_of(item: pytest.Item) -> str:
    """A test's classes, name and parameters, which are the same however it is run.

    Its node id is not: xdist may add a group to it, and pytest-repeat adds the number of the run.
    """
    classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
    name = item.name
    if hasattr(item, "callspec") and "__pytest_repeat_step_number" in item.callspec.params:
        name = re.sub(r"-?\d+-\d+\]$", "]", name).removesuffix("[]")
    return "::".join([*classes, name])


def file_stem(test: str) -> str:
    """A test's name as any file system takes it, with a checksum if anything is lost."""
    stem = re.sub("[^a-z0-9_]+", "-", test.lower()).strip("-")[:_LONGEST_STEM]
    return stem if stem == test else f"{stem}-{zlib.crc32(test.encode(errors='replace')):08x}"
