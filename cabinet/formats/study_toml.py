"""The text of a study: TOML, and the line of each key."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final

from cabinet.formats.files import InputError, StrPath

MAX_SIZE: Final = 16 * 1024
"""Small, because the time that `tomllib` takes over a dotted key is its length squared."""
VERSION: Final = 1

_PLAIN_QUOTES: Final = str.maketrans("\u201c\u201d\u2018\u2019\u00a0", "\"\"'' ")


class StudyError(InputError):
    """A study that cannot be read or run. It prints as one line, `FILE:LINE: cause`."""


def plain_key(key: str) -> str:
    return re.sub(r"[-\s]", "_", key.lower())


class StudyText:
    def __init__(self, text: str, source: StrPath) -> None:
        self._text = text
        self._source = source

    def table(self) -> dict[str, Any]:
        try:
            try:
                return tomllib.loads(self._text)
            except tomllib.TOMLDecodeError:
                # A word processor curls quotation marks, a page of Markdown adds fences, and
                # Python's habit is True and False.
                plain = re.sub(r"(?m)^```.*", "", self._text.translate(_PLAIN_QUOTES))
                return tomllib.loads(re.sub(r"(?i)\b(true|false)\b", lambda m: m[0].lower(), plain))
        except (ValueError, RecursionError) as error:
            raise self._bad_toml(error) from None

    @contextmanager
    def at(self, key: str, *, last: bool = False) -> Iterator[None]:
        """Give a ValueError the line of a key. TOML's reader keeps none, so it is searched for."""
        try:
            yield
        except InputError:
            raise
        except (ValueError, RecursionError) as error:
            name = re.escape(plain_key(key))
            pattern = re.compile(rf"(?:^|[\[{{,.])\s*+[\"']?{name}[\"']?\s*[=\].]")
            found = [
                number
                for number, line in enumerate(self._text.split("\n"), 1)
                if pattern.search(line.partition("#")[0].lower().replace("-", "_"))
            ]
            line = found[-1 if last else 0] if found else None
            raise StudyError(self._source, line, _cause(error)[:300]) from None

    def _bad_toml(self, error: Exception) -> StudyError:
        cause, _, place = _cause(error).partition(" (at ")
        number = re.match(r"line (\d+)", place)
        line = int(number[1]) if number else self._text.rstrip().count("\n") + 1
        hint = " (words go in quotation marks)" if cause == "Invalid value" else ""
        return StudyError(self._source, line, f"bad TOML: {cause[:1].lower()}{cause[1:200]}{hint}")


def _cause(error: Exception) -> str:
    """Python's own words for deep nesting and for huge numbers are advice to a programmer."""
    if isinstance(error, RecursionError):
        return "it is nested too deeply"
    return "a number is too long" if "set_int_max_str_digits" in str(error) else str(error)
