"""Results that are slow to work out again. Any may be lost, and none is exported or imported."""

import json
from typing import Any, Final

from cabinet.formats.files import MEGABYTE
from cabinet.frontend.saves.files import Files, Kind

_MAX_SIZE: Final = 4 * MEGABYTE


class Cache:
    """A name becomes a file's name. Callers must check what they get back."""

    def __init__(self, files: Files) -> None:
        self._files = files

    def get(self, name: str) -> Any:
        """The JSON value that `put` was given, or None."""
        try:
            return json.loads(self.read(name))
        except (ValueError, RecursionError):
            return None

    def put(self, name: str, value: object) -> None:
        self.write(name, json.dumps(value))

    def read(self, name: str) -> str:
        """The text that `write` was given, or an empty string."""
        return self._files.read(f"cache/{name}", _MAX_SIZE) or ""

    def write(self, name: str, text: str) -> None:
        self._files.write(f"cache/{name}", text, Kind.CACHE)

    def delete(self, name: str) -> None:
        if self._files.head(f"cache/{name}") is not None:
            self._files.delete(f"cache/{name}")
