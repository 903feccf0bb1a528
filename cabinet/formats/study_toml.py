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

_BOOLEAN_OR_STRING: Final = re.compile(r"""(?i)\b(true|false)\b|"[^"\n]*"|'[^'\n]*'""")
_HINTS: Final = {
    "[\u201c\u201d\u2018\u2019]": 'this line has curly quotation marks: use straight ones, "',
    "^\\s*```": "this line is Markdown, not TOML: delete it",
    "\u00a0": "this line has a no-break space: use an ordinary one",
}
"""What text that was pasted from a document has, by the pattern that finds it."""


class StudyError(InputError):
    """A study that cannot be read or run. It prints as one line, `FILE:LINE: cause`."""


def plain_key(key: str) -> str:
    return re.sub(r"[-\s]", "_", key.lower())


class StudyText:
    def __init__(self, text: str, source: StrPath) -> None:
        self._text = text
        self._source = source

    def table(self) -> dict[str, Any]:
        """Capitals mean nothing in a study, so True is true."""
        try:
            return tomllib.loads(_BOOLEAN_OR_STRING.sub(_lower_boolean, self._text))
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
        text = self._text.split("\n")[line - 1].partition("#")[0]
        hint = " (words go in quotation marks)" if cause == "Invalid value" else ""
        cause = f"bad TOML: {cause[:1].lower()}{cause[1:200]}{hint}"
        cause = next((why for mark, why in _HINTS.items() if re.search(mark, text)), cause)
        return StudyError(self._source, line, cause)


def _lower_boolean(found: re.Match[str]) -> str:
    return found[0].lower() if found[1] else found[0]


def _cause(error: Exception) -> str:
    """Python's own words for deep nesting and for huge numbers are advice to a programmer."""
    if isinstance(error, RecursionError):
        return "it is nested too deeply"
    return "a number is too long" if "set_int_max_str_digits" in str(error) else str(error)
