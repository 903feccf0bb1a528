"""The text of a study: TOML, within limits, and the line of each key."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final

from cabinet.formats.files import InputError, StrPath

MAX_SIZE: Final = 64 * 1024
MAX_DEPTH: Final = 8
"""Of brackets, and of a key's dotted parts, whose cost to TOML's reader is their count squared."""
VERSION: Final = 1

_PLAIN_QUOTES: Final = str.maketrans("\u201c\u201d\u2018\u2019\u00a0", "\"\"'' ")
# A string or a remark, which ends with the text if it is not closed, or a mark that gives shape.
_TOKEN: Final = re.compile(
    r'''"""(?:\\.|[^"\\]|"(?!""))*+"{0,5}|"(?:\\.|[^"\\\n])*+"?'''
    r"""|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?"""
    r"|#[^\n]*|[][{}.=,\n]",
    re.DOTALL,
)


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
                return self._loads(self._text)
            except tomllib.TOMLDecodeError:
                # A word processor curls quotation marks, a page of Markdown adds fences, and
                # Python's habit is True and False.
                plain = re.sub(r"(?m)^```.*", "", self._text.translate(_PLAIN_QUOTES))
                return self._loads(re.sub(r"(?i)\b(true|false)\b", lambda m: m[0].lower(), plain))
        except StudyError:
            raise
        except ValueError as fault:
            raise self._bad_toml(fault) from None

    @contextmanager
    def at(self, key: str, *, last: bool = False) -> Iterator[None]:
        """Give a ValueError the line of a key. TOML's reader keeps none, so it is searched for."""
        try:
            yield
        except InputError:
            raise
        except ValueError as fault:
            name = re.escape(plain_key(key))
            pattern = re.compile(rf"(?:^|[\[{{,.])\s*+[\"']?{name}[\"']?\s*[=\].]")
            found = [
                number
                for number, line in enumerate(self._text.split("\n"), 1)
                if pattern.search(line.partition("#")[0].lower().replace("-", "_"))
            ]
            line = found[-1 if last else 0] if found else None
            raise StudyError(self._source, line, _cause(fault)[:300]) from None

    def _loads(self, text: str) -> dict[str, Any]:
        depth = dots = 0
        for token in _TOKEN.finditer(text):
            mark = token[0][0]
            depth = max(0, depth + (mark in "[{") - (mark in "]}"))
            dots = dots + (mark == ".") if mark in ".\"'" else 0
            if depth > MAX_DEPTH:
                cause = f"lists are nested too deeply: the limit is {MAX_DEPTH}"
            elif dots >= MAX_DEPTH:
                cause = f"a key has too many dotted parts: the limit is {MAX_DEPTH}"
            else:
                continue
            line = text.count("\n", 0, token.start()) + 1
            raise StudyError(self._source, line, f"bad TOML: {cause}")
        return tomllib.loads(text)

    def _bad_toml(self, fault: ValueError) -> StudyError:
        cause, _, place = _cause(fault).partition(" (at ")
        number = re.match(r"line (\d+)", place)
        line = int(number[1]) if number else self._text.rstrip().count("\n") + 1
        hint = " (words go in quotation marks)" if cause == "Invalid value" else ""
        return StudyError(self._source, line, f"bad TOML: {cause[:1].lower()}{cause[1:200]}{hint}")


def _cause(fault: ValueError) -> str:
    """Python's own words for a number of thousands of digits are advice to a programmer."""
    return "a number is too long" if "set_int_max_str_digits" in str(fault) else str(fault)
