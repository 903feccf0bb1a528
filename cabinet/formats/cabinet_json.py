"""`cabinet.json`, in which releases 1.0 and 1.1 kept choices, top tens and the coach's progress.

It is only read, to migrate it. Version 1 had `scores`, one number for each set of settings.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

from cabinet.formats.files import MEGABYTE, quoted
from cabinet.formats.header import check_version
from cabinet.formats.saved_game import is_valid

VERSION: Final = 2
MAX_SIZE: Final = 4 * MEGABYTE

_SECTIONS: Final = ("choices", "scores", "records", "progress")
_NAME: Final = re.compile(r'("[^"\\\n]{1,400}")\s*:\s*')
_MAX_ERRORS: Final = 200
"""Salvage gives up after this many values that cannot be read."""


class OldScore(NamedTuple):
    """An entry of a top ten. One from version 1 has only `settings` and `score`."""

    settings: str
    score: int
    level: int = 0
    date: str = ""
    initials: str = ""
    game: str = ""
    """The name of its game's file, without the folder or the extension."""


@dataclass
class OldSaves:
    choices: dict[str, Any] = field(default_factory=dict)
    scores: dict[str, OldScore] = field(default_factory=dict)
    progress: dict[str, Any] = field(default_factory=dict)


def parse(text: str) -> tuple[OldSaves, str]:
    """Every whole entry, and what was wrong with the rest if anything was. Raises NewerVersion."""
    entries, damage = _entries(text)
    contents = OldSaves()
    for section, name, value in entries:
        if name == "version" and type(value) is int:
            check_version(value, VERSION)
        elif (score := _score(name, value)) is not None:
            contents.scores[name] = score
        elif section == "progress":
            contents.progress[name] = value
        elif section in ("choices", ""):
            contents.choices[name] = value
        else:
            damage = damage or f"{quoted(name)} has a bad value"
    return contents, damage


def _score(name: str, value: object) -> OldScore | None:
    if name.startswith("lives ") and type(value) is int:
        value = OldScore(name, value)._asdict()
    kinds = OldScore.__annotations__
    if not isinstance(value, dict) or value.keys() != kinds.keys():
        return None
    return OldScore(**value) if all(is_valid(value[key], kinds[key]) for key in kinds) else None


def _entries(text: str) -> tuple[list[tuple[str, str, Any]], str]:
    try:
        whole = json.loads(text)
    except json.JSONDecodeError as error:
        return list(_salvage(text)), f"line {error.lineno} is not JSON"
    except (ValueError, RecursionError):
        return list(_salvage(text)), "it is not JSON"
    version = whole.get("version") if isinstance(whole, dict) else None
    if type(version) is not int or version < 1:
        return list(_salvage(text)), "it has no version"
    entries = [("", "version", version)]
    for section in _SECTIONS:
        if not isinstance(table := whole.get(section, {}), dict):
            return list(_salvage(text)), f"its {section} are not a table"
        entries += [(section, name, value) for name, value in table.items()]
    return entries, ""


def _salvage(text: str) -> Iterator[tuple[str, str, Any]]:
    """Each `"name": value` that is whole, with the section that was last named before it."""
    decoder = json.JSONDecoder()
    text, section, position, errors = text.rstrip(), "", 0, 0
    while errors < _MAX_ERRORS and (found := _NAME.search(text, position)):
        name, position = found[1][1:-1], found.end()
        if name in _SECTIONS:
            section = name
            continue
        try:
            value, position = decoder.raw_decode(text, position)
        except (ValueError, RecursionError):
            errors += 1
            continue
        # A number at the very end may have lost digits.
        if position < len(text) or type(value) is not int:
            yield section, name, value
