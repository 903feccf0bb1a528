"""The web's `Storage`, on IndexedDB. The other half is page/storage.js."""

import errno
import json
import zlib
from binascii import a2b_base64
from contextlib import suppress
from pathlib import Path
from typing import Final

import js
from pyodide.ffi import JsException

from cabinet.formats.saved_game import HEAD_SIZE, checksum, variant_of
from cabinet.frontend.saves.files import Head, Storage

_OLD_PREFIX: Final = "cabinet/"
"""The start of each key under which earlier releases kept a file in `localStorage`."""
_COPIED: Final = "copied-from-local-storage.json"
"""A checksum for each of those keys, as it was copied."""


class BrowserStorage(Storage):
    def __init__(self) -> None:
        if not hasattr(js, "cabinetStore"):  # The page is not ours, but Pyxel's own.
            js.eval((Path(__file__).with_name("page") / "storage.js").read_text("utf-8"))
        self._store = js.cabinetStore
        self._has_asked_to_persist = False

    @property
    def is_loaded(self) -> bool:
        """Nothing else may be called before this is so."""
        return bool(self._store.isLoaded)

    def path(self, name: str) -> str:
        return f"browser storage {name}"

    def names(self, folder: str) -> list[str]:
        names: list[str] = self._store.names(f"{folder}/").to_py()
        if not (names or self._store.isReadable):
            raise OSError(errno.EACCES, "this browser's storage is blocked")
        return names

    def head(self, name: str) -> Head | None:
        text = self._store.head(name, HEAD_SIZE)
        return None if text is None else Head(text, self._store.size(name))

    def read(self, name: str, limit: int) -> str | None:
        text: str | None = self._store.read(name)
        return text

    def write(self, name: str, text: str) -> None:
        self._store.write(name, text)
        if name.startswith("games/") and not self._has_asked_to_persist:
            self._has_asked_to_persist = True
            # Otherwise the browser may erase the site's data when the device is short of space.
            with suppress(AttributeError, JsException):
                js.navigator.storage.persist()

    def rename(self, name: str, new_name: str) -> None:
        if (text := self._store.read(name)) is None:
            raise FileNotFoundError(errno.ENOENT, "there is no such entry")
        self._store.write(new_name, text, name)

    def delete(self, name: str) -> None:
        self._store.remove(name)

    def late_error(self) -> OSError | None:
        if (name := self._store.error) == "QuotaExceededError":
            return OSError(errno.ENOSPC, "this browser's storage is full")
        return OSError(errno.EACCES, "this browser's storage is blocked") if name else None

    def take_in_local_storage(self) -> None:
        """Copy what earlier releases stored. It is deleted at a later visit, which finds the copy.

        A tab of such a release may still be open, so a key that has changed is copied again.
        """
        old: dict[str, str] = {}
        with suppress(AttributeError, JsException):  # Where it is blocked, even naming it throws.
            old = dict(js.Object.entries(js.localStorage).to_py())
        sums = {key: checksum(ascii(old[key])) for key in old if key.startswith(_OLD_PREFIX)}
        copied = json.loads(self._store.read(_COPIED) or "{}")
        for key in sums:
            name = key.removeprefix(_OLD_PREFIX)
            if copied.get(key) == sums[key]:
                js.localStorage.removeItem(key)
            elif name.startswith("games/") and self.head(name) is not None:
                self._store.write(variant_of(name), _unpacked(old[key]))
            else:
                self._store.write(name, _unpacked(old[key]))
        if copied | sums != copied:
            self._store.write(_COPIED, json.dumps(copied | sums))


def _unpacked(stored: str) -> str:
    """Release 1.2 packed the end of a long file in pieces. A damaged piece ends the text."""
    text, _, packed = stored.partition("\0packed 1 ")
    with suppress(ValueError, zlib.error):
        for piece in packed.split():
            text += zlib.decompress(a2b_base64(piece)).decode()
    return text
