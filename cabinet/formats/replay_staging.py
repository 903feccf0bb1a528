"""What version 3 adds to a replay's settings: a staging, as lines that begin with `stage`."""

import re
from dataclasses import fields, replace
from typing import Any, Final

from cabinet.board import ACTORS, CENTRE, Position, Staging
from cabinet.formats.files import quoted

NAME: Final = "stage"
_FIELDS: Final = tuple(field.name for field in fields(Staging))
_TRUTH: Final = {"true": True, "false": False}
_MINUS: Final = str.maketrans("\N{EN DASH}\N{MINUS SIGN}", "--")


def lines(staging: Staging | None) -> str:
    """A line for each thing that is staged, or a bare one for a level just as it starts."""
    if staging is None:
        return ""
    given = staging.given().items()
    return "".join(f"{NAME} {name} {_spelling(value)}\n" for name, value in given) or f"{NAME}\n"


def _spelling(value: object) -> str:
    if isinstance(value, Position):
        pixel = "" if value.pixel == CENTRE else f" {_pair(value.pixel)}"
        return f"{_pair(value.tile)} {value.heading}{pixel}"
    if isinstance(value, tuple):
        return " ".join(map(_pair, value))
    return str(value).lower()


def _pair(pair: tuple[int, int]) -> str:
    return f"{pair[0]},{pair[1]}"


def _value(name: str, text: str) -> Any:
    """What has not the right form stays text, for `Staging` to refuse."""
    words = [_word(word) for word in re.findall(r"[^\s,()]+", text.translate(_MINUS))]
    if name in ACTORS:
        if len(words) not in (3, 5):
            form = "a tile, a direction and perhaps a pixel, as in 6,8 up or 6,8 up 3,2"
            raise ValueError(f"{name} must be {form}, not {quoted(text)}")
        return tuple(words[:2]), words[2], tuple(words[3:]) or CENTRE
    if name == "dots" and len(words) > 1:
        return [tuple(words[at : at + 2]) for at in range(0, len(words), 2)]
    return words[0] if len(words) == 1 else text


def _word(word: str) -> int | str:
    return int(word) if re.fullmatch("-?[0-9]{1,20}", word) else _TRUTH.get(word, word)


class StagingLines:
    """Gathers those lines again. Each fault is a ValueError."""

    def __init__(self) -> None:
        self.staging: Staging | None = None
        self.line_of: dict[str, int] = {}

    def take(self, words: list[str], line: int) -> None:
        """`words` are those after `stage`."""
        self.staging = self.staging or Staging()
        if not words:
            return
        name, text = words[0].lower(), " ".join(words[1:]).lower()
        if name not in _FIELDS:
            raise ValueError(f"cannot stage {quoted(words[0])}: use {', '.join(_FIELDS)}")
        staging = replace(self.staging, **{name: _value(name, text)})
        if name in self.line_of and staging != self.staging:
            raise ValueError(f"{name} is staged twice, the second time as {quoted(text)}")
        self.staging, self.line_of[name] = staging, line
