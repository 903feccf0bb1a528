"""The desktop's `Storage`: files in a folder."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final

from cabinet.formats.files import free_name, is_temporary, read_text, sync_to_disk, write_atomic
from cabinet.formats.saved_game import HEAD_SIZE, checksum
from cabinet.frontend.saves.files import Files, Head, Storage
from cabinet.frontend.saves.library import Library

_MISSING: Final = (FileNotFoundError, NotADirectoryError)
_STASH_VERSION: Final = 1
_LONGEST_WRITE: Final = 60
"""Seconds. A temporary file that is older than this was left by a write that was killed."""


def home() -> Path:
    """`CABINET_HOME`, or where Pyxel keeps an app's data."""
    chosen = os.environ.get("CABINET_HOME") or "~/.pyxel/cabinet/cabinet"
    return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 - it never raises


def open_home() -> "Folder":
    """The player's storage, cleared of what killed writes have left."""
    # /var/tmp outlasts a reboot, and /dev/shm has room even when the disk is full.
    places = ("/var/tmp", os.getenv("TMPDIR"), os.getenv("TEMP"), "/tmp", "/dev/shm")
    folder = Folder(home(), [Path(place) for place in dict.fromkeys(places) if place])
    for name in ("games", "preferences", "results", "cache", "exports"):
        with suppress(OSError):
            for file in folder.names(name):
                if "/." in file and is_temporary(file.rpartition("/")[2]):
                    if abs(time.time() - (home() / file).stat().st_mtime) > _LONGEST_WRITE:
                        folder.delete(file)
    return folder


def latest_game() -> Path | None:
    """The file of the game played last, or else of the last practice. This writes nothing."""
    library = Library(Files(Folder(home()), lambda *_: None))
    games = library.played() + library.games()
    return next((home() / game.file for game in games if game.frames), None)


def find_exports() -> list[Path]:
    """The exports in `exports/`, and those that a browser has downloaded, the newest first."""
    downloads = Path(os.path.expanduser("~/Downloads"))  # noqa: PTH111
    found = [*(home() / "exports").glob("*.json"), *downloads.glob("cabinet-*.json")]
    return sorted(filter(Path.is_file, found), key=os.path.getmtime, reverse=True)


def save_new_file(name: str, content: bytes) -> Path:
    """Write a file for the player into `exports/`, under a name that is free. Raises OSError."""
    path = Path(free_name(home() / "exports" / name))
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomic(path, content)
    return path


class Folder(Storage):
    def __init__(self, root: Path, stash_folders: Sequence[Path] = ()) -> None:
        self._root = root
        self._stash_folders = stash_folders
        self._stash_prefix = f"cabinet-unsaved-{_STASH_VERSION}-{checksum(ascii(str(root))):08x}-"
        self._stashes: list[Path] = []

    def path(self, name: str) -> str:
        return f"{self._root}{os.sep}{name}"

    def names(self, folder: str) -> list[str]:
        names = []
        with suppress(FileNotFoundError), os.scandir(self.path(folder)) as entries:
            for entry in entries:
                name = f"{folder}/{entry.name}"
                if not entry.is_dir(follow_symlinks=False):
                    names.append(name)
                elif os.access(entry.path, os.R_OK) and not entry.name.startswith("."):
                    names += self.names(name)
        return names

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

    def stashed(self) -> list[str]:
        texts = []
        for folder in self._stash_folders:
            for path in folder.glob(f"{self._stash_prefix}*"):
                with suppress(OSError, ValueError):
                    # Other users can write in these folders too. Windows gives each their own.
                    is_ours = not hasattr(os, "getuid") or path.lstat().st_uid == os.getuid()
                    if is_ours and (text := path.read_text("utf-8")):
                        texts.append(text)
                        self._stashes.append(path)
        return texts

    def stash(self, text: str) -> str | None:
        name = f"{self._stash_prefix}{os.urandom(8).hex()}.json"
        paths = (folder / name for folder in self._stash_folders if text)
        path = next((each for each in paths if _write_private(each, text)), None)
        if path or not text:
            for old in self._stashes:
                with suppress(OSError):
                    old.unlink()
            self._stashes = [path] if path else []
        return str(path.parent) if path else None


def _write_private(path: Path, text: str) -> bool:
    """Write a new file that only this user can read. Returns whether that worked."""
    with suppress(OSError):
        path.touch(0o600, exist_ok=False)
        write_atomic(path, text)
        return True
    with suppress(OSError):
        path.unlink()
    return False


def _sync_folder(path: Path) -> None:
    """Make a new entry in a folder survive a power cut. Windows cannot, and has no need to."""
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            sync_to_disk(descriptor)
        finally:
            os.close(descriptor)
