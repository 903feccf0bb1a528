"""The desktop's `Storage`: files in a folder."""

import os
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import Final

from cabinet.formats.files import read_text, write_atomic
from cabinet.formats.saved_game import HEAD_SIZE
from cabinet.frontend.saves.storage import Head

_MISSING: Final = (FileNotFoundError, NotADirectoryError)


def home() -> Path:
    """`CABINET_HOME`, or where Pyxel keeps an app's data."""
    chosen = os.environ.get("CABINET_HOME") or "~/.pyxel/cabinet/cabinet"
    return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 - it never raises


def save_new_file(name: str, content: bytes) -> Path:
    """Write a file for the player into `exports/`, under a name that is free. Raises OSError."""
    wanted = home() / "exports" / name
    wanted.parent.mkdir(parents=True, exist_ok=True)
    others = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
    path = next(each for each in chain([wanted], others) if not os.path.lexists(each))
    write_atomic(path, content)
    return path


class Folder:
    def __init__(self, root: Path) -> None:
        self._root = root

    def path(self, name: str) -> str:
        return f"{self._root}{os.sep}{name}"

    def names(self, folder: str) -> list[str]:
        try:
            return [f"{folder}/{name}" for name in os.listdir(self.path(folder))]  # noqa: PTH208
        except FileNotFoundError:
            return []

    def head(self, name: str) -> Head | None:
        try:
            # Start-up reads thousands of these, and a `Path` for each would double the time.
            with open(self.path(name), "rb", buffering=0) as file:  # noqa: PTH123
                text = file.read(HEAD_SIZE).decode(errors="replace")
                return Head(text, file.seek(0, os.SEEK_END))
        except _MISSING:
            return None

    def read(self, name: str, limit: int) -> str | None:
        try:
            return read_text(self._root / name, limit=limit)
        except _MISSING:
            return None

    def write(self, name: str, text: str) -> None:
        path = self._root / name
        if not path.parent.is_dir():
            path.parent.mkdir(parents=True, exist_ok=True)
            _sync_folder(self._root)
        write_atomic(path, text)
        _sync_folder(path.parent)

    def rename(self, name: str, new_name: str) -> None:
        (self._root / name).rename(self._root / new_name)

    def delete(self, name: str) -> None:
        (self._root / name).unlink(missing_ok=True)


def _sync_folder(path: Path) -> None:
    """Make a new entry in a folder survive a power cut. Windows cannot, and has no need to."""
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
