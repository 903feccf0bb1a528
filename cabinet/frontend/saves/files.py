"""Storage as the rest of `saves` sees it: writes are queued, and no error stops play.

A file that storage refuses stays in memory, can still be read, and is tried again. `flush` also
puts it in storage's stash, from which the next start takes it.
"""

import errno
import json
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager, suppress
from enum import Enum, auto
from itertools import count
from typing import Final, NamedTuple

from cabinet.formats.files import InputError
from cabinet.formats.saved_game import NewerFormat, variant_of
from cabinet.frontend.saves.storage import Storage
from cabinet.render.monitor import FPS

Warn = Callable[[str, str], None]
"""Takes a few words for the screen, and a full line for the terminal."""

_RETRY_FRAMES: Final = FPS


class Kind(Enum):
    GAME = auto()
    """If its file has changed since we last saw it, both versions are kept."""
    PREFERENCE = auto()
    """The last writer wins."""
    CACHE = auto()
    """It is dropped if it cannot be written."""


class _Write(NamedTuple):
    text: str
    kind: Kind


class _Result(NamedTuple):
    name: str
    write: _Write
    written_as: str = ""
    stamp: int = 0
    error: OSError | None = None


class Files:
    """All state changes on the caller's thread. The `writer` thread only writes."""

    def __init__(self, storage: Storage, warn: Warn, writer: Executor | None) -> None:
        self._storage = storage
        self._warn = warn
        self._writer = writer
        self._queue: dict[str, _Write] = {}
        self._refused: set[str] = set()
        self._in_flight: Future[list[_Result]] | None = None
        self._stamps: dict[str, int] = {}
        """Each file's `Head.stamp`, as we last read or wrote it."""
        self._frames_to_retry = 0
        self._warnings: set[str] = set()
        self._has_stash = False
        for text in storage.stashed():
            self._has_stash = True
            with suppress(ValueError, TypeError, KeyError):
                self.restore(json.loads(text)["cabinet-unsaved 1"])

    @property
    def has_unsaved(self) -> bool:
        """Whether something is only in memory, because storage has refused it."""
        return bool(self._refused or self._storage.late_error())

    def queued(self) -> list[tuple[str, str, str, int | None]]:
        """What is still to be written, as plain data for `restore`."""
        return [(n, w.text, w.kind.name, self._stamps.get(n)) for n, w in self._queue.items()]

    def restore(self, queued: list[tuple[str, str, str, int | None]]) -> None:
        """Take over the queue of the process that this one replaces."""
        for name, text, kind, stamp in queued:
            self.write(name, text, Kind[kind])
            if stamp is not None:
                self._stamps[name] = stamp

    def names(self, folder: str, suffix: str) -> tuple[set[str], bool]:
        """The files in a folder, and whether storage could be read."""
        names, is_readable = [name for name in self._queue if name.startswith(f"{folder}/")], False
        with self._reporting(folder, "SAVES CANNOT BE READ"):
            names, is_readable = names + self._storage.names(folder), True
        return {n for n in names if n.lower().endswith(suffix) and "/." not in n}, is_readable

    def has_changed(self, name: str) -> bool:
        """Whether the file is not as `head` last found it, or as we last wrote it."""
        if name in self._queue:
            return False
        try:
            return name not in self._stamps or self._stamps[name] != self._stamp(name)
        except OSError:
            return False

    def head(self, name: str) -> str | None:
        """The start of a file. None if it is missing or cannot be read."""
        if name in self._queue:
            return self._queue[name].text
        self._stamps.pop(name, None)
        try:
            head = self._storage.head(name)
        except OSError as error:
            self._report(name, "SAVES CANNOT BE READ", error)
            return None
        if head is not None:
            self._stamps[name] = head.stamp
        return None if head is None else head.text

    def read(self, name: str, limit: int) -> str | None:
        """None if the file is missing or cannot be read."""
        if name in self._queue:
            return self._queue[name].text
        with self._reporting(name, "SAVES CANNOT BE READ"):
            return self._storage.read(name, limit)
        return None

    def write(self, name: str, text: str, kind: Kind) -> None:
        """Queue a file for the next `update` or `flush`."""
        self._queue[name] = _Write(text, kind)

    def delete(self, name: str) -> bool:
        """Delete a file as we last saw it, but no later version. Returns False on an error."""
        self._collect()
        with self._reporting(name, "A SAVE CANNOT BE DELETED"):
            if self._stamp(name) == self._stamps.get(name):
                self._storage.delete(name)
            self._queue.pop(name, None)
            self._stamps.pop(name, None)
            self._refused.discard(name)
            return True
        return False

    def set_aside(self, name: str, reason: str) -> str | None:
        """Rename a file to `NAME.REASON-1`, or the next free number. Returns the new name."""
        # Another cabinet may be doing the same.
        with self._reporting(name, "A SAVE CANNOT BE RENAMED"), suppress(FileNotFoundError):
            names = (f"{name}.{reason}-{number}" for number in count(1))
            new_name = next(each for each in names if self._storage.head(each) is None)
            self._storage.rename(name, new_name)
            return new_name
        return None

    def warn(self, name: str, brief: str, cause: str) -> None:
        """The terminal hears once of each file and cause, and the screen once of each `brief`."""
        line = f"{self._storage.path(name)}: {cause}"
        if line not in self._warnings:
            self._warn("" if brief in self._warnings else brief, line)
            self._warnings |= {brief, line}

    def warn_newer(self, error: NewerFormat) -> None:
        brief = "A NEWER CABINET'S SAVE IS LEFT ALONE"
        self.warn(error.source, brief, f"{error.cause}, so it is left as it is")

    def update(self, frames: int) -> None:
        """Start writing what is queued. With a writer thread, this never waits for the disk."""
        self._frames_to_retry -= frames
        if self._in_flight is not None and not self._in_flight.done():
            return
        self._collect()
        if (error := self._storage.late_error()) is not None:
            self._report_refusal("games", error)
        if self._has_stash and not self._queue:
            self._stash()
        batch = self._batch([name for name in self._queue if name not in self._refused])
        if self._refused and self._frames_to_retry <= 0:
            # One at a time, since hundreds may be waiting after an import.
            self._frames_to_retry = _RETRY_FRAMES
            batch += self._batch([next(name for name in self._queue if name in self._refused)])
        if batch and self._writer is not None:
            self._in_flight = self._writer.submit(self._write_all, batch)
        elif batch:
            self._finish(self._write_all(batch))

    def flush(self) -> bool:
        """Write everything, and wait for that. Returns False if quitting now would lose some."""
        self._collect()
        self._finish(self._write_all(self._batch(list(self._queue))))
        is_stashed = bool(self._queue or self._has_stash) and self._stash()
        return is_stashed or not self.has_unsaved

    def _stash(self) -> bool:
        text = json.dumps({"cabinet-unsaved 1": self.queued()}) if self._queue else ""
        self._has_stash, path = bool(text), None
        with suppress(OSError):
            path = self._storage.stash(text)
        if path is not None:
            self.warn("games", "", f"unsaved play is kept in {path} for now")
        return path is not None

    def _batch(self, names: list[str]) -> list[tuple[str, _Write, int | None]]:
        return [(name, self._queue[name], self._stamps.get(name)) for name in names]

    def _stamp(self, name: str) -> int | None:
        head = self._storage.head(name)
        return None if head is None else head.stamp

    def _write_all(self, batch: list[tuple[str, _Write, int | None]]) -> list[_Result]:
        results = []
        for name, write, expected in batch:
            try:
                target = self._write_one(name, write, expected)
                results.append(_Result(name, write, target, self._stamp(target) or 0))
            except OSError as error:
                results.append(_Result(name, write, error=error))
        return results

    def _write_one(self, name: str, write: _Write, expected: int | None) -> str:
        """A game whose file has changed, or is read-only, goes into a new file beside it."""
        if write.kind is Kind.GAME:
            with suppress(PermissionError):
                if self._stamp(name) in (None, expected):
                    self._storage.write(name, write.text)
                    return name
            name = f"{name.partition('/')[0]}/{variant_of(name).rpartition('/')[2]}"
        self._storage.write(name, write.text)
        return name

    def _collect(self) -> None:
        if self._in_flight is not None:
            in_flight, self._in_flight = self._in_flight, None
            self._finish(in_flight.result())

    def _finish(self, results: list[_Result]) -> None:
        for name, write, written_as, stamp, error in results:
            latest = self._queue.pop(name)
            if error is None:
                if name in self._refused:
                    self._refused.remove(name)
                    self._frames_to_retry = 0
                self._stamps.pop(name, None)
                self._stamps[written_as] = stamp
                if latest is not write:
                    self._queue[written_as] = latest
            elif write.kind is not Kind.CACHE:
                self._queue[name] = latest
                self._refused.add(name)
                self._report_refusal(name, error)

    def _report_refusal(self, name: str, error: OSError) -> None:
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        brief = "STORAGE IS FULL" if is_full else "STORAGE CANNOT BE WRITTEN"
        self._report(name, f"{brief}. NEW PLAY IS NOT SAVED YET", error)

    @contextmanager
    def _reporting(self, name: str, brief: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._report(name, brief, error)
        except InputError as error:
            self.warn(name, "A SAVE IS DAMAGED", f"{error.cause}; it is left as it is")

    def _report(self, name: str, brief: str, error: OSError) -> None:
        """Once for each `brief`, since an error of storage tends to hit every file."""
        if brief not in self._warnings:
            self.warn(name, brief, f"{error.strerror or error}; {brief.lower()}")
