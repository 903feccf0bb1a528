"""A replay's staging, as lines that begin with `stage`."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any, Final

from cabinet.board import ACTORS, CENTRE, Board, OnOff, Position, Settings, Staging, StagingError
from cabinet.formats.files import quoted

_SKIP_OPENING: Final = "skip_opening"
"""It is true of every staging in version 3, which therefore has no line for it."""
_FIELDS: Final = tuple(field.name for field in fields(Staging))
_FIELDS_OF_3: Final = frozenset(
    {"mode", "wave", "wave_left", "dots", "fright", "fruit", "lives", "score", "after_death"}
)
_FLAG: Final = OnOff().named("stage")
_MINUS: Final = str.maketrans("\N{EN DASH}\N{MINUS SIGN}", "--")


def write(staging: Staging, version: int) -> tuple[int, list[str]]:
    """The first version, from this one on, that can hold a staging, and its lines there."""
    lines = {name: f"stage {name} {_spelling(value)}" for name, value in staging.given().items()}
    of_3 = [line for name, line in lines.items() if name != _SKIP_OPENING]
    needed = max([version, *(_version_needed(line.split()[1:]) for line in of_3)])
    if staging.skip_opening and needed <= 3:
        return 3, of_3 or ["stage"]
    return max(version, 4), list(lines.values()) or ["stage"]


def read(
    lines: Iterable[tuple[int, list[str]]],
    version: int,
    settings: Settings,
    error_at: Callable[[int | None, str], Exception],
) -> Settings:
    """The settings with their staging. Each line is its number and its words after `stage`."""
    values: dict[str, Any] = {_SKIP_OPENING: True} if version == 3 else {}
    line_of: dict[str, int] = {}
    for number, words in lines:
        try:
            if words:
                line_of[words[0]] = number
                _take(values, words[0], " ".join(words[1:]))
            if version < (needed := _version_needed(words)):
                raise ValueError(f"'stage' needs the first line 'cabinet-replay {needed}'")
        except ValueError as error:
            raise error_at(number, str(error)) from None
    try:
        return Board(replace(settings, staging=Staging(**values))).settings
    except StagingError as error:
        raise error_at(line_of.get(error.name), str(error)) from None


def _take(values: dict[str, Any], name: str, text: str) -> None:
    if name not in _FIELDS:
        usual = ", ".join(field for field in _FIELDS if field != _SKIP_OPENING)
        raise ValueError(f"cannot stage {quoted(name)}: use {usual}")
    value = getattr(Staging(**{name: _value(name, text)}), name)
    if values.setdefault(name, value) != value:
        raise ValueError(f"{name} is staged twice, the second time as {quoted(text)}")


def _version_needed(words: list[str]) -> int:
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
    """A field's value. Text that is not in the right form stays text, for `Staging` to refuse."""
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
    if re.fullmatch("-?[0-9]{1,20}", word):
        return int(word)
    with suppress(ValueError):
        return bool(_FLAG.parse(word))
    return word
