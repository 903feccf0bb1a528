"""Where saved things lie: a folder on the desktop. The web build brings a shelf of its own."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO, Final, Protocol

from cabinet.formats.files import read_text, write_atomic

_LOCK_SECONDS: Final = 0.05


class Shelf(Protocol):
    """Named texts. Any method may raise OSError, and `read` also InputError."""

    def place(self, name: str) -> str:
        """What to call a text in a message."""

    def read(self, name: str, limit: int) -> str | None:
        """None if there is no such text."""

    def write(self, name: str, text: str) -> None: ...

    def set_aside(self, name: str) -> str:
        """Move a text to a name that is not yet taken, and give that name."""

    def locked(self) -> AbstractContextManager[object]:
        """Keep other cabinets out. BlockingIOError means that one is in: try again later."""


class Folder:
    def __init__(self, path: Path) -> None:
        self._path = path

    def place(self, name: str) -> str:
        return str(self._path / name)

    def read(self, name: str, limit: int) -> str | None:
        try:
            return read_text(self._path / name, limit=limit)
        except (FileNotFoundError, NotADirectoryError):
            return None

    def write(self, name: str, text: str) -> None:
        self._path.mkdir(parents=True, exist_ok=True)
        # Waiting for the disk would cost frames. The file still survives a kill.
        write_atomic(self._path / name, text, sync=False)

    def set_aside(self, name: str) -> str:
        names = (f"{name}.damaged-{number}" for number in count(1))
        aside = next(free for free in names if not os.path.lexists(self._path / free))
        (self._path / name).rename(self._path / aside)
        return aside

    @contextmanager
    def locked(self) -> Iterator[None]:
        self._path.mkdir(parents=True, exist_ok=True)
        # The system lets go of the lock when the file closes, even after a kill.
        with (self._path / ".lock").open("ab") as file:
            deadline = time.monotonic() + _LOCK_SECONDS
            while not _try_lock(file):
                if time.monotonic() > deadline:
                    raise BlockingIOError
                time.sleep(0.001)
            yield


def _try_lock(file: IO[bytes]) -> bool:
    if sys.platform == "win32":
        import msvcrt

        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
    else:
        import fcntl

        with suppress(OSError):  # Some file systems have no locks.
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return False
    return True
