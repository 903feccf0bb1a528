"""`Storage` is a folder or IndexedDB. `Files` queues writes to it, and lets no error stop play.

A file that storage refuses stays in memory, can still be read, and is tried again. `flush` also
puts it in storage's stash, from which the next start takes it.
"""

import errno
import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import TYPE_CHECKING, Any, Final, NamedTuple, Protocol

from cabinet.formats import saved_game
from cabinet.formats.files import MEGABYTE, InputError
from cabinet.formats.header import NewerVersion
from cabinet.formats.saved_game import HEAD_SIZE
from cabinet.render.monitor import FPS

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Warn = Callable[[str, str], None]
"""Takes a sentence for the screen, and a full line for the terminal."""

DAMAGED: Final = "A save is damaged."
_UNREADABLE: Final = "Saves cannot be read."
CACHE: Final = "cache/"
"""What is slow to work out again. Any of it may be lost, so callers check what they get."""


class Head(NamedTuple):
    """Enough of a file to list it, and to notice that it has changed."""

    text: str
    """The first `HEAD_SIZE` characters."""
    size: int

    @classmethod
    def of(cls, text: str) -> "Head":
        return cls(text[:HEAD_SIZE], len(text))

    @property
    def stamp(self) -> int:
        """A game's description holds its checksum and revision, so every save changes this."""
        return self.size << 32 | zlib.crc32(self.text.encode(errors="replace"))


class Storage(Protocol):
    """Text files, with names such as `games/1.replay`. Reads and changes may raise OSError."""

    def path(self, name: str) -> str:
        """What to call a file in a message."""

    def names(self, folder: str) -> list[str]:
        """The full names of the files in a folder, and in the folders within it."""

    def head(self, name: str) -> Head | None:
        """None if there is no such file."""

    def read(self, name: str, limit: int) -> str | None:
        """None if there is no such file. A disk raises InputError past `limit` characters."""

    def write(self, name: str, text: str) -> None:
        """Write all of it durably, or none. If storage is full, the error's errno is ENOSPC."""

    def rename(self, name: str, new_name: str) -> None:
        """Raises FileNotFoundError if there is no such file."""

    def delete(self, name: str) -> None:
        """The file need not exist."""

    def late_error(self) -> OSError | None:
        """A browser can refuse a write after it has returned. This is why, until it is stored."""
        return None

    def stashed(self) -> list[str]:
        """The texts that earlier runs gave to `stash`."""
        return []

    def stash(self, text: str) -> str | None:
        """Keep a text outside storage. Returns the folder that took it, or None if none has room.

        It replaces all that this run has stashed or taken from `stashed`. An empty text drops that.
        """
        return None


class _Write(NamedTuple):
    text: str
    stamp: int | None
    """For a game, that of the file that this may replace."""


_Outcome = tuple[str, _Write, str | OSError]
"""A write, and the name that the file got or the reason why it was refused."""


class Files:
    """All state changes on the caller's thread. The `writer` thread only writes."""

    def __init__(self, storage: Storage, warn: Warn, writer: "Executor | None" = None) -> None:
        self._storage = storage
        self._warn = warn
        self._writer = writer
        self._queue: dict[str, _Write] = {}
        self._is_refused = False
        self._in_flight: Future[list[_Outcome]] | None = None
        self._frames_to_retry = 0
        self._warnings: set[str] = set()
        for text in storage.stashed():
            with suppress(ValueError, TypeError, AttributeError):
                for name, write in json.loads(text).items():
                    # Two cabinets may each have stashed their own version of a game.
                    is_second = name in self._queue and _is_game(name)
                    self.write(saved_game.variant_of(name) if is_second else name, *write)

    @property
    def has_unsaved(self) -> bool:
        """Whether something is only in memory, because storage has refused it."""
        return self._is_refused or self._storage.late_error() is not None

    def names(self, folder: str, suffix: str) -> tuple[set[str], bool]:
        """The files in a folder, and whether storage could be read."""
        names, is_readable = [name for name in self._queue if name.startswith(f"{folder}/")], False
        with self._reporting(folder, _UNREADABLE):
            names, is_readable = names + self._storage.names(folder), True
        return {n for n in names if n.lower().endswith(suffix) and "/." not in n}, is_readable

    def head(self, name: str) -> Head | None:
        """None if the file is missing or cannot be read."""
        if name in self._queue:
            return Head.of(self._queue[name].text)
        try:
            return self._storage.head(name)
        except OSError as error:
            self._report(name, _UNREADABLE, error)
            return None

    def read(self, name: str, limit: int) -> str | None:
        """None if the file is missing or cannot be read."""
        if name in self._queue:
            return self._queue[name].text
        with self._reporting(name, _UNREADABLE):
            return self._storage.read(name, limit)
        return None

    def cached(self, name: str) -> str:
        return self.read(CACHE + name, 4 * MEGABYTE) or ""

    def write(self, name: str, text: str, stamp: int | None = None) -> None:
        """Queue a file for the next `update` or `flush`.

        A game replaces only the file that has `stamp`, and otherwise gets a file beside it.
        """
        self._queue[name] = _Write(text, self._queue[name].stamp if name in self._queue else stamp)

    def delete(self, name: str, stamp: int) -> bool:
        """Delete a file unless it has changed since it had `stamp`. Returns whether it is gone."""
        self._collect()
        with self._reporting(name, "A save cannot be deleted."):
            expected = self._queue[name].stamp if name in self._queue else stamp
            if self._has_changed(name, expected):
                return False
            self._storage.delete(name)
            self._queue.pop(name, None)
            return True
        return False

    def set_aside(self, name: str, reason: str) -> str | None:
        """Rename a file to `NAME.REASON-1`, or the next free number. Returns the new name."""
        # Another cabinet may be doing the same.
        with self._reporting(name, "A save cannot be renamed."), suppress(FileNotFoundError):
            names = (f"{name}.{reason}-{number}" for number in count(1))
            new_name = next(each for each in names if self._storage.head(each) is None)
            self._storage.rename(name, new_name)
            return new_name
        return None

    def warn(self, name: str, brief: str, cause: str) -> None:
        """The terminal is told once of each file and cause, and the screen once of each `brief`."""
        line = f"{self._storage.path(name)}: {cause}"
        if line not in self._warnings:
            self._warn("" if brief in self._warnings else brief, line)
            self._warnings |= {brief, line}

    def warn_newer(self, name: str, error: NewerVersion) -> None:
        self.warn(name, "A save from a newer Cabinet is left as it is.", str(error))

    def update(self, frames: int) -> None:
        """Start writing what is queued. With a writer thread, this never waits for the disk."""
        self._frames_to_retry -= frames
        if self._in_flight is not None and not self._in_flight.done():
            return
        self._collect()
        if (error := self._storage.late_error()) is not None:
            self._report_refusal(saved_game.FOLDER, error)
        if self._frames_to_retry <= 0 and (self._queue or self._is_refused):
            if self._writer is None:
                self._finish(self._write_all(self._queue))
            else:
                self._in_flight = self._writer.submit(self._write_all, dict(self._queue))

    def flush(self) -> bool:
        """Write everything, and wait for that. Returns False if quitting now would lose some."""
        self._collect()
        self._finish(self._write_all(self._queue))
        if self._queue and (place := self._storage.stash(json.dumps(self._queue))):
            self.warn(saved_game.FOLDER, "", f"what cannot be saved is kept in {place} for now")
            return True
        return not self.has_unsaved

    def _has_changed(self, name: str, stamp: int | None) -> bool:
        head = self._storage.head(name)
        return head is not None and head.stamp != stamp

    def _write_all(self, batch: dict[str, _Write]) -> list[_Outcome]:
        return [(name, write, self._write_one(name, write)) for name, write in batch.items()]

    def _write_one(self, name: str, write: _Write) -> str | OSError:
        try:
            if _is_game(name):
                with suppress(PermissionError):  # Only this one file may be read-only.
                    if not self._has_changed(name, write.stamp):
                        self._storage.write(name, write.text)
                        return name
                name = saved_game.variant_of(name)
            self._storage.write(name, write.text)
        except OSError as error:
            return error
        return name

    def _collect(self) -> None:
        if self._in_flight is not None:
            in_flight, self._in_flight = self._in_flight, None
            self._finish(in_flight.result())

    def _finish(self, outcomes: list[_Outcome]) -> None:
        self._is_refused, self._frames_to_retry = False, 0
        for name, write, outcome in outcomes:
            latest = self._queue.pop(name)
            if isinstance(outcome, str):
                if latest is not write:
                    self._queue[outcome] = _Write(latest.text, Head.of(write.text).stamp)
            elif not name.startswith(CACHE):
                self._queue[name] = latest
                self._is_refused, self._frames_to_retry = True, FPS
                self._report_refusal(name, outcome)
        if not self._queue:
            self._storage.stash("")

    @contextmanager
    def _reporting(self, name: str, brief: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._report(name, brief, error)
        except InputError as error:
            self.warn(name, DAMAGED, f"{error.cause}; it is left as it is")

    def _report_refusal(self, name: str, error: OSError) -> None:
        cause = "is full" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "cannot be written"
        self._report(name, f"Storage {cause}, so new play is not saved yet.", error)

    def _report(self, name: str, brief: str, error: OSError) -> None:
        """Once for each `brief`, since an error of storage tends to hit every file."""
        if brief not in self._warnings:
            self.warn(name, brief, f"{error.strerror or error}. {brief}")


def from_json(text: str) -> Any:
    """None if the text is not JSON."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _is_game(name: str) -> bool:
    return name.startswith(f"{saved_game.FOLDER}/")
