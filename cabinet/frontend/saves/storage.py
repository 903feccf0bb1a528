"""Where saves are kept: a folder on the desktop, and IndexedDB on the web."""

import zlib
from typing import NamedTuple, Protocol

from cabinet.formats.saved_game import HEAD_SIZE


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
        """None if there is no such file. Raises InputError past `limit` characters."""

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
