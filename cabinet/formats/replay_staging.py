"""A replay's staging, as lines that begin with `stage`."""

import re
from dataclasses import fields
from typing import Any, Final

from cabinet.board import ACTORS, CENTRE, Position, Staging
from cabinet.formats.files import quoted

NAME: Final = "stage"
_FIELDS: Final = tuple(field.name for field in fields(Staging))
_FIELDS_OF_3: Final = frozenset(
    {"mode", "wave", "wave_left", "dots", "fright", "fruit", "lives", "score", "after_death"}
)
_SKIP_OPENING: Final = "skip_opening"
"""True of every staging in version 3, which therefore has no line for it."""
_TRUTH: Final = {"true": True, "false": False}
_MINUS: Final = str.maketrans("\N{EN DASH}\N{MINUS SIGN}", "--")


def lines(staging: Staging, version: int) -> list[str]:
    """A line for each thing that is staged, or a bare one for a level just as it starts."""
    given = staging.given()
    if version == 3:
        del given[_SKIP_OPENING]
    return [f"{NAME} {name} {_spelling(value)}" for name, value in given.items()] or [NAME]


def version_needed(words: list[str]) -> int:
    """The first version that has a line. `words` are those after `stage`."""
    is_position = len(words) > 2 and words[0] in ACTORS
    return 3 if not words or words[0] in _FIELDS_OF_3 or is_position else 4


def _spelling(value: object) -> str:
    if isinstance(value, Position):
        pixel = "" if value.pixel == CENTRE else f" {_spelling(value.pixel)}"
        return f"{_spelling(value.tile)} {value.heading}{pixel}"
    if value == ():
        return "none"
    if isinstance(value, tuple):
        return ("," if isinstance(value[0], int) else " ").join(map(_spelling, value))
    return str(value).lower()


def _value(name: str, text: str) -> Any:
    """What has not the right form stays text, for `Staging` to refuse."""
    words = [_word(word) for word in re.findall(r"[^\s,()]+", text.translate(_MINUS))]
    if name in ("eyes", "blue") and words:
        return [] if words == ["none"] else words
    if len(words) == 1:
        return words[0]
    if name in ACTORS:
        if len(words) not in (3, 5):
            form = "a tile, a direction and perhaps a pixel, as in 6,8 up or 6,8 up 3,2"
            raise ValueError(f"{name} must be {form}, not {quoted(text)}")
        return tuple(words[:2]), words[2], tuple(words[3:]) or CENTRE
    if name in ("dots", "house", "other") and words:
        return [tuple(words[at : at + 2]) for at in range(0, len(words), 2)]
    return text


def _word(word: str) -> int | str:
    return int(word) if re.fullmatch("-?[0-9]{1,20}", word) else _TRUTH.get(word, word)


class StagingLines:
    """Gathers those lines again. A bad one is a ValueError."""

    def __init__(self) -> None:
        self.line_of: dict[str, int] = {}
        """For each field that is given, and for `stage` itself, the number of its last line."""
        self._values: dict[str, Any] = {}

    def take(self, words: list[str], line: int) -> None:
        """`words` are those after `stage`."""
        self.line_of[NAME] = line
        if not words:
            return
        name, text = words[0].lower(), " ".join(words[1:]).lower()
        if name not in _FIELDS:
            usual = ", ".join(field for field in _FIELDS if field != _SKIP_OPENING)
            raise ValueError(f"cannot stage {quoted(words[0])}: use {usual}")
        value = getattr(Staging(**{name: _value(name, text)}), name)
        if self._values.setdefault(name, value) != value:
            raise ValueError(f"{name} is staged twice, the second time as {quoted(text)}")
        self.line_of[name] = line

    def staging(self, version: int) -> Staging | None:
        implied: dict[str, Any] = {_SKIP_OPENING: True} if version == 3 else {}
        return Staging(**self._values | implied) if self.line_of else None
