"""`cabinet.json`, in which releases 1.0 and 1.1 kept choices, top tens and the coach's progress.

It is only read, to migrate it. Version 1 had `scores`, one number for each set of settings.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from cabinet.formats.files import MEGABYTE, quoted
from cabinet.formats.header import check_version
from cabinet.formats.saved_game import is_valid

VERSION: Final = 2
MAX_SIZE: Final = 4 * MEGABYTE

_SECTIONS: Final = ("choices", "scores", "records", "progress")
_NAME: Final = re.compile(r'(?<!\\)("(?:[^"\\\n]|\\.)++")\s*:\s*')
_MAX_ERRORS: Final = 200
"""Reading gives up after this many values that cannot be read."""


class OldScore(NamedTuple):
    """An entry of a top ten. One from version 1 has only `settings` and `score`."""

    settings: str
    score: int
    level: int = 0
    date: str = ""
    initials: str = ""
    game: str = ""
    """The name of its game's file, without the folder or the extension."""


class OldSaves(NamedTuple):
    choices: dict[str, Any]
    scores: dict[str, OldScore]
    progress: dict[str, Any]
    damage: str
    """What was wrong with the rest of the file, if anything was."""


def parse(text: str) -> OldSaves:
    """Every whole entry. Raises NewerVersion."""
    choices, scores, progress, damage = {}, {}, {}, _damage(text)
    for section, name, value in _entries(text):
        if name == "version" and type(value) is int:
            check_version(value, VERSION)
        elif (score := _score(name, value)) is not None:
            scores[name] = score
        elif section == "progress":
            progress[name] = value
        elif section in ("choices", "") and name not in _SECTIONS:
            choices[name] = value
        else:
            damage = damage or f"{quoted(name)} has a bad value"
    return OldSaves(choices, scores, progress, damage)


def _score(name: str, value: object) -> OldScore | None:
    if name.startswith("lives ") and type(value) is int:
        value = OldScore(name, value)._asdict()
    kinds = OldScore.__annotations__
    if not isinstance(value, dict) or value.keys() != kinds.keys():
        return None
    return OldScore(**value) if all(is_valid(value[key], kinds[key]) for key in kinds) else None


def _damage(text: str) -> str:
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError) as error:
        return f"line {getattr(error, 'lineno', 1)} is not JSON"
    return "" if isinstance(whole, dict) and whole.get("version") in (1, 2) else "it has no version"


def _entries(text: str) -> Iterator[tuple[str, str, Any]]:
    """Each `"name": value` that is whole, with the section that was last named before it."""
    decoder = json.JSONDecoder()
    text, section, position, errors = text.rstrip(), "", 0, 0
    while errors < _MAX_ERRORS and (found := _NAME.search(text, position)):
        name, position = found[1][1:-1], found.end()
        if name in _SECTIONS and text.startswith("{", position):
            section = name
            continue
        try:
            name, (value, position) = json.loads(found[1]), decoder.raw_decode(text, position)
        except (ValueError, RecursionError):
            errors += 1
            continue
        # A number at the very end may have lost digits.
        if position < len(text) or type(value) is not int:
            yield section, name, value
