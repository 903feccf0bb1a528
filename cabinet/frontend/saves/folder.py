"""The desktop's `Storage`: files in a folder."""

import os
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Final

from filelock import FileLock

from cabinet.formats.files import read_text, write_atomic

_LOCK_SECONDS: Final = 0.005
_MISSING: Final = (FileNotFoundError, NotADirectoryError)


def home() -> Path:
    """`CABINET_HOME`, or where Pyxel keeps an app's data."""
    chosen = os.environ.get("CABINET_HOME") or "~/.pyxel/cabinet/cabinet"
    return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 - it never raises


class Folder:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = FileLock(path / ".lock")

    def place(self, name: str) -> str:
        return str(self._path / name)

    def names(self, folder: str) -> list[str]:
        try:
            return [f"{folder}/{name}" for name in os.listdir(self._path / folder)]  # noqa: PTH208
        except FileNotFoundError:
            return []

    def read(self, name: str, limit: int) -> str | None:
        try:
            return read_text(self._path / name, limit=limit)
        except _MISSING:
            return None

    def head(self, name: str, length: int) -> str | None:
        try:
            with (self._path / name).open("rb", buffering=0) as file:
                return file.read(length).decode(errors="replace")
        except _MISSING:
            return None

    def write(self, name: str, text: str) -> None:
        path = self._path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        # Waiting for the disk would cost frames. The file still survives a kill.
        write_atomic(path, text, sync=False)

    def rename(self, name: str, new_name: str) -> None:
        (self._path / name).rename(self._path / new_name)

    def delete(self, name: str) -> None:
        (self._path / name).unlink(missing_ok=True)

    def locked(self) -> AbstractContextManager[object]:
        return self._lock.acquire(_LOCK_SECONDS, poll_interval=0.001)
