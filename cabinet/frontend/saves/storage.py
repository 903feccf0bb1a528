"""Where saved things are kept: a folder on the desktop, and `localStorage` on the web."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import count
from typing import Protocol

from cabinet.formats.state_json import NewerFormat

Warn = Callable[[str, str], None]
"""Takes a few words for the screen, and a full line for the terminal."""


class Storage(Protocol):
    """Named texts, such as `games/1.replay`. Any method but `place` may raise OSError."""

    def place(self, name: str) -> str:
        """What to call a text in a message."""

    def names(self, folder: str) -> list[str]:
        """Those that begin with `folder` and a slash, in full."""

    def read(self, name: str, limit: int) -> str | None:
        """None if there is no such text. One longer than `limit` is an InputError."""

    def head(self, name: str, length: int) -> str | None:
        """The first so many characters, quickly. None if there is no such text."""

    def write(self, name: str, text: str) -> None:
        """All of it or none. If the storage is full, the OSError's errno is ENOSPC."""

    def rename(self, name: str, new_name: str) -> None: ...

    def delete(self, name: str) -> None:
        """It need not exist."""

    def locked(self) -> AbstractContextManager[object]:
        """Keep other cabinets out. TimeoutError means that one is in: try again later."""


class Faults:
    """Reports each fault of storage once, so that none stops play."""

    def __init__(self, storage: Storage, warn: Warn) -> None:
        self._storage = storage
        self._warn = warn
        self._reported: set[str] = set()

    @contextmanager
    def reported(self, name: str, consequence: str) -> Iterator[None]:
        """If the block fails on the text `name`, say what the player loses by that."""
        try:
            yield
        except TimeoutError:
            pass  # Another cabinet is saving. The next save tries again.
        except NewerFormat as fault:
            line = f"{self._storage.place(name)}: {fault.cause}, so it is left as it is"
            self._warn_once("A NEWER CABINET'S SAVE IS LEFT ALONE", line)
        except OSError as fault:
            cause = str(fault.strerror or fault)
            line = f"{self._storage.place(name)}: {cause}; {consequence}"
            self._warn_once(consequence.upper(), line)

    def set_aside(self, name: str, cause: str) -> None:
        """Move a damaged text to a name that is not yet taken."""
        names = (f"{name}.damaged-{number}" for number in count(1))
        aside = next(free for free in names if self._storage.head(free, 1) is None)
        self._storage.rename(name, aside)
        line = f"{self._storage.place(name)}: damaged ({cause}); it is kept as {aside}"
        self._warn("A DAMAGED SAVE WAS SET ASIDE", line)

    def _warn_once(self, brief: str, line: str) -> None:
        if brief not in self._reported:
            self._reported.add(brief)
            self._warn(brief, line)
