"""`Storage` on the browser's `localStorage`.

A site has only a few megabytes of it, so all but the first two lines of a long file are packed.
"""

import errno
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any, Final

import js
from pyodide.ffi import JsException

from cabinet.formats.files import InputError
from cabinet.formats.saved_game import HEAD_SIZE
from cabinet.frontend.saves.storage import Head

_PREFIX: Final = "cabinet/"
"""Every page of a site shares one storage."""
_PACKED: Final = "\0packed 1 "
"""What follows is the rest of the file in pieces: zlib, then base64, with spaces between them."""
_PIECE: Final = 1 << 14
"""Characters. A long game is saved every second, and only its last piece is packed again."""
_SHORT: Final = 200


@lru_cache(maxsize=128)
def _packed_piece(piece: str) -> str:
    return b64encode(zlib.compress(piece.encode(errors="replace"), 9)).decode()


def _pack(text: str) -> str:
    rest = text.split("\n", 2)[2] if text.count("\n", 0, len(text) - _SHORT) >= 2 else ""
    pieces = [_packed_piece(rest[at : at + _PIECE]) for at in range(0, len(rest), _PIECE)]
    return text.removesuffix(rest) + _PACKED + " ".join(pieces) if pieces else text


def _unpack(stored: str) -> str:
    """Of a damaged file, this gives what comes before the damage."""
    plain, _, packed = stored.partition(_PACKED)
    parts = [plain]
    with suppress(ValueError, zlib.error):
        for piece in packed.split():
            parts.append(zlib.decompress(b64decode(piece)).decode())
    return "".join(parts)


@contextmanager
def _opened() -> Iterator[Any]:
    """Where storage is blocked, even naming it throws, or it is null."""
    try:
        storage = js.localStorage
        if not hasattr(storage, "getItem"):
            raise OSError(errno.EACCES, "this browser has no storage")
        yield storage
    except JsException as error:
        if error.name == "QuotaExceededError":
            raise OSError(errno.ENOSPC, "this browser's storage is full") from None
        raise OSError(errno.EACCES, "this browser's storage is blocked") from None


class LocalStorage:
    def __init__(self) -> None:
        self._has_asked_to_persist = False

    def path(self, name: str) -> str:
        return f"localStorage {_PREFIX}{name}"

    def names(self, folder: str) -> list[str]:
        with _opened() as storage:
            keys: list[str] = list(js.Object.keys(storage))
        start = f"{_PREFIX}{folder}/"
        return sorted(key.removeprefix(_PREFIX) for key in keys if key.startswith(start))

    def read(self, name: str, limit: int) -> str | None:
        if (stored := self._get(name)) is None:
            return None
        if len(text := _unpack(stored)) > limit:
            raise InputError(self.path(name), None, f"it is longer than {limit:,} characters")
        return text

    def head(self, name: str) -> Head | None:
        stored = self._get(name)
        return None if stored is None else Head(stored[:HEAD_SIZE], len(stored))

    def write(self, name: str, text: str) -> None:
        with _opened() as storage:
            storage.setItem(_PREFIX + name, _pack(text))
        if name.startswith("games/") and not self._has_asked_to_persist:
            self._has_asked_to_persist = True
            # Otherwise the browser may erase the site's data when the device is short of space.
            with suppress(AttributeError, JsException):
                js.navigator.storage.persist()

    def rename(self, name: str, new_name: str) -> None:
        """The copy is made first, so a full storage refuses and loses nothing."""
        text = self._get(name)
        if text is None:
            raise FileNotFoundError(errno.ENOENT, "there is no such entry")
        self.write(new_name, _unpack(text))
        self.delete(name)

    def delete(self, name: str) -> None:
        with _opened() as storage:
            storage.removeItem(_PREFIX + name)

    def _get(self, name: str) -> str | None:
        with _opened() as storage:
            text = storage.getItem(_PREFIX + name)
        return text if isinstance(text, str) else None  # JavaScript's null is not None.
