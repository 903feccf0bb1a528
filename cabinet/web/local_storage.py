"""`Storage` on the browser's `localStorage`."""

import errno
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, Final

import js
from pyodide.ffi import JsException

from cabinet.formats.files import InputError

_PREFIX: Final = "cabinet/"
"""Every page of a site shares one storage."""


@contextmanager
def _opened() -> Iterator[Any]:
    """Where storage is blocked, even naming it throws, or it is null."""
    try:
        storage = js.localStorage
        if not hasattr(storage, "getItem"):
            raise OSError(errno.EACCES, "this browser has no storage")
        yield storage
    except JsException as fault:
        if fault.name == "QuotaExceededError":
            raise OSError(errno.ENOSPC, "this browser's storage is full") from None
        raise OSError(errno.EACCES, "this browser's storage is blocked") from None


class LocalStorage:
    def place(self, name: str) -> str:
        return f"localStorage {_PREFIX}{name}"

    def names(self, folder: str) -> list[str]:
        with _opened() as storage:
            keys: list[str] = list(js.Object.keys(storage))
        start = f"{_PREFIX}{folder}/"
        return sorted(key.removeprefix(_PREFIX) for key in keys if key.startswith(start))

    def read(self, name: str, limit: int) -> str | None:
        text = self._get(name)
        if text is not None and len(text) > limit:
            raise InputError(self.place(name), None, f"it is longer than {limit:,} characters")
        return text

    def head(self, name: str, length: int) -> str | None:
        text = self._get(name)
        return None if text is None else text[:length]

    def write(self, name: str, text: str) -> None:
        with _opened() as storage:
            storage.setItem(_PREFIX + name, text)

    def rename(self, name: str, new_name: str) -> None:
        """The copy is made first, so a full storage refuses and loses nothing."""
        text = self._get(name)
        if text is None:
            raise FileNotFoundError(errno.ENOENT, "there is no such entry")
        self.write(new_name, text)
        self.delete(name)

    def delete(self, name: str) -> None:
        with _opened() as storage:
            storage.removeItem(_PREFIX + name)

    def locked(self) -> AbstractContextManager[object]:
        """A page can take no lock without waiting, but only the tab with the focus is playing."""
        return nullcontext()

    def _get(self, name: str) -> str | None:
        with _opened() as storage:
            text = storage.getItem(_PREFIX + name)
        return text if isinstance(text, str) else None  # JavaScript's null is not None.
