"""Replays: the settings of a board, and the switches held on every frame from power-on."""

import io
import operator
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import cache
from itertools import chain, groupby, islice, repeat
from pathlib import Path
from typing import Final

from cabinet.board import Settings, Switch, SwitchLike, given_or_factory, switch_bits
from cabinet.formats import replay_text
from cabinet.formats.files import (
    MEGABYTE,
    StrPath,
    read_lines,
    split_lines,
    stream_lines,
    write_atomic,
)
from cabinet.formats.replay_text import MAX_FRAMES, MAX_SIZE, ReplayError, Runs

__all__ = ["MAX_FRAMES", "Replay", "ReplayError"]

_switch: Final = cache(Switch)
_PAGE: Final = 32
"""The number of runs whose text is kept as one string."""


def frame_count(count: object) -> int:
    """A count of frames as a plain int. Anything else is a ValueError."""
    if not hasattr(count, "__index__") or (whole := operator.index(count)) < 0:
        raise ValueError(f"a count of frames must be a whole number, 0 or more, not {count!r:.40}")
    return whole


class Replay:
    """A game as its input. Iterating gives one `Switch` a frame, and `len` counts the frames.

    `runs` are pairs of a count of frames and the switches held for that long.
    """

    __slots__ = ("_ends", "_held", "_pages", "settings", "warning")

    def __init__(
        self, settings: Settings | None = None, runs: Iterable[tuple[int, SwitchLike]] = ()
    ) -> None:
        self.settings = given_or_factory(settings)
        self.warning: str | None = None
        """A line for the user, if the file that this was read from is cut short."""
        # Five bytes a run: the frame that it ends before, and its switches. Neighbours differ.
        self._ends = array("I")
        self._held = bytearray()
        self._pages: list[str] = []
        for count, switches in runs:
            self.append(switches, count)

    @classmethod
    def load(cls, path: StrPath) -> "Replay":
        """Read a replay's file, or a MAME recording. Raises `ReplayError` for a bad one."""
        with Path(path).open("rb") as file:
            return cls._read(file, path)

    @classmethod
    def from_bytes(cls, content: bytes, name: str = "<replay>") -> "Replay":
        """`load` for a file that is in memory."""
        return cls._read(io.BufferedReader(io.BytesIO(content)), name)

    @classmethod
    def _read(cls, file: io.BufferedReader, source: StrPath) -> "Replay":
        from cabinet.formats import mame_inp

        if not mame_inp.is_recording(file.peek(), source):
            lines = stream_lines(file, source, limit=MAX_SIZE, error=ReplayError)
            return cls(*replay_text.read(lines, source))
        settings, frames, is_whole = mame_inp.read(file, source)
        replay = cls(settings, ((len(bytes(run)), held) for held, run in groupby(frames)))
        if not is_whole:
            import logging  # Slow to import, and seldom needed.

            cause = f"the recording is cut short, and only its first {len(frames):,} frames open"
            replay.warning = str(ReplayError(source, None, cause))
            logging.getLogger("cabinet").warning(replay.warning)
        return replay

    @classmethod
    def parse(cls, text: str) -> "Replay":
        """Read the text of a file. Raises `ReplayError` for a bad one."""
        lines = split_lines(text, "<replay>", limit=MAX_SIZE, error=ReplayError)
        return cls(*replay_text.read(lines, "<replay>"))

    def save(self, path: StrPath) -> None:
        """Write a file atomically, as a MAME recording if the name ends in `.inp`.

        It never waits for the disk, so a running game can call it.
        """
        from cabinet.formats import mame_inp

        for_mame = mame_inp.has_ending(path)
        if for_mame and (why := mame_inp.why_unplayable(self.settings)):
            raise ReplayError(path, None, why)
        write_atomic(path, self.to_mame() if for_mame else str(self), sync=False)

    def to_mame(self) -> bytes:
        """The game as a MAME recording. One that MAME cannot play is a ValueError that says why."""
        from cabinet.formats import mame_inp

        return mame_inp.write(self.settings, self._runs(0, len(self._ends)))

    def append(self, switches: SwitchLike, count: int = 1) -> None:
        """Add frames with these switches held. Going past `MAX_FRAMES` is a ValueError."""
        held, count = switch_bits(switches), frame_count(count)
        ends = self._ends
        end = (ends[-1] if ends else 0) + count
        if end > MAX_FRAMES:
            raise ValueError(f"a replay cannot go past {replay_text.TOO_LONG}")
        if ends and self._held[-1] == held:
            ends[-1] = end
        elif count:
            self._held.append(held)
            ends.append(end)

    def truncate(self, frames: int) -> None:
        """Keep only the first `frames` frames."""
        if frame_count(frames) >= len(self):
            return
        kept = bisect_left(self._ends, frames) + 1 if frames else 0
        del self._pages[max(kept - 1, 0) // _PAGE :]
        del self._ends[kept:]
        del self._held[kept:]
        if kept:
            self._ends[-1] = frames

    def frames(self, start: int = 0, stop: int | None = None) -> Iterator[Switch]:
        """The switches of each frame from `start` to just before `stop`, as they are now."""
        if start < 0:
            raise ValueError(f"frames are numbered from 0, so there is no frame {start}")
        stop = len(self) if stop is None else min(stop, len(self))
        if start >= stop:
            return iter(())
        first, last = bisect_right(self._ends, start), bisect_left(self._ends, stop)
        turns = self._ends[first:last]
        counts = map(operator.sub, chain(turns, [stop]), chain([start], turns))
        return _each_frame(zip(counts, self._held[first : last + 1], strict=True))

    @property
    def runs(self) -> tuple[tuple[int, Switch], ...]:
        """Each run's count of frames and its switches. No two in a row have the same switches."""
        return tuple((count, _switch(held)) for count, held in self._runs(0, len(self._ends)))

    def copy(self) -> "Replay":
        """An independent replay with the same settings and frames."""
        new = Replay(self.settings)
        new._ends = self._ends[:]
        new._held = self._held[:]
        new._pages = self._pages[:]
        return new

    def __copy__(self) -> "Replay":
        return self.copy()

    def __iter__(self) -> Iterator[Switch]:
        return self.frames()

    def __len__(self) -> int:
        return self._ends[-1] if self._ends else 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Replay):
            return NotImplemented
        return (self.settings, self._ends, self._held) == (other.settings, other._ends, other._held)

    def __repr__(self) -> str:
        return f"<Replay of {len(self)} frames, {self.settings}>"

    def __str__(self) -> str:
        """The text of its file."""
        pages = self._pages
        done = len(pages) * _PAGE
        # The last run may still grow, so no page holds it.
        while done + _PAGE < len(self._ends):
            pages.append(replay_text.run_lines(self._runs(done, done + _PAGE)))
            done += _PAGE
        rest = replay_text.run_lines(self._runs(done, len(self._ends)))
        return "".join([replay_text.heading(self.settings), *pages, rest])

    def _runs(self, first: int, stop: int) -> Runs:
        ends = self._ends[first:stop]
        starts = chain([self._ends[first - 1] if first else 0], ends)
        return zip(map(operator.sub, ends, starts), self._held[first:stop], strict=False)


class ReplayFile:
    """A replay that stays on disk: checked whole at once, and read again when it is played."""

    def __init__(self, path: StrPath) -> None:
        self._path = path
        with closing(read_lines(path, limit=MAX_SIZE, error=ReplayError)) as lines:
            self.settings, runs = replay_text.read(lines, path)
            self._frames = sum(count for count, _ in runs)

    def __len__(self) -> int:
        return self._frames

    def __iter__(self) -> Iterator[Switch]:
        with closing(read_lines(self._path, limit=MAX_SIZE, error=ReplayError)) as lines:
            _, runs = replay_text.read(lines, self._path)
            yield from islice(_each_frame(runs), self._frames)


def open_replay(path: StrPath) -> Replay | ReplayFile:
    """A checked replay to play straight through. A large text file is not kept in memory."""
    from cabinet.formats import mame_inp

    # A pipe has no size, so it is loaded, as it must be: it cannot be read twice.
    if Path(path).stat().st_size > MEGABYTE:
        with Path(path).open("rb") as file:
            if not mame_inp.is_recording(file.peek(), path):
                return ReplayFile(path)
    return Replay.load(path)


def _each_frame(runs: Runs) -> Iterator[Switch]:
    return chain.from_iterable(repeat(_switch(held), count) for count, held in runs)
