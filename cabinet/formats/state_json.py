"""`cabinet.json`: the menu's choices, the top tens and the coach's progress.

Version 1 had `scores`, one number for each set of settings. They are read as records with no name.
"""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

from cabinet.formats.files import MEGABYTE, InputError, quoted

VERSION: Final = 2
MAX_SIZE: Final = 4 * MEGABYTE

_SECTIONS: Final = ("choices", "scores", "records", "progress")
_NAME: Final = re.compile(r'("[^"\\\n]{1,400}")\s*:\s*')
_MAX_FAULTS: Final = 200
"""Salvage gives up after so many values that cannot be read."""


class NewerFormat(InputError):
    """What is stored was written by a later release."""

    def __init__(self, source: str) -> None:
        super().__init__(source, None, "written by a newer Cabinet")


class Record(NamedTuple):
    """An entry of a top ten. One from version 1 has only `settings` and `score`."""

    settings: str
    score: int
    level: int = 0
    date: str = ""
    initials: str = ""
    game: str = ""
    """The name of its game in the library."""


@dataclass
class State:
    choices: dict[str, Any] = field(default_factory=dict)
    records: dict[str, Record] = field(default_factory=dict)
    progress: dict[str, Any] = field(default_factory=dict)


def text(state: State) -> str:
    """One entry a line, so that damage to a line costs one entry."""
    records = {name: record._asdict() for name, record in state.records.items()}
    parts = [f'  "version": {VERSION}']
    for section, entries in (
        ("choices", state.choices),
        ("records", records),
        ("progress", state.progress),
    ):
        lines = [f"\n    {json.dumps(name)}: {json.dumps(each)}" for name, each in entries.items()]
        parts.append(f'  "{section}": {{{",".join(lines)}\n  }}')
    return "{\n" + ",\n".join(parts) + "\n}\n"


def parse(
    text: str, source: str, is_choice: Callable[[str, Any], bool]
) -> tuple[State, str | None]:
    """Every whole entry, and what was wrong with the rest if anything was."""
    entries, damage = _entries(text)
    state = State()
    for section, name, value in entries:
        if name == "version" and type(value) is int:
            if value > VERSION:
                raise NewerFormat(source)
        elif name.startswith("lives ") and type(value) is int and value >= 0:
            state.records[name] = Record(name, value)
        elif (record := _record(value)) is not None:
            state.records[name] = record
        elif section == "progress":
            state.progress[name] = value
        elif section in ("choices", "") and is_choice(name, value):
            state.choices[name] = value
        else:
            damage = damage or f"{quoted(name)} has a bad value"
    return state, damage


def _record(value: object) -> Record | None:
    if not isinstance(value, dict) or value.keys() != set(Record._fields):
        return None
    if any(type(value[name]) is not kind for name, kind in Record.__annotations__.items()):
        return None
    return Record(**value) if 0 <= value["score"] < 10**9 else None


def _entries(text: str) -> tuple[list[tuple[str, str, Any]], str | None]:
    try:
        whole = json.loads(text)
    except json.JSONDecodeError as fault:
        return list(_salvage(text)), f"line {fault.lineno} is not JSON"
    except (ValueError, RecursionError):
        return list(_salvage(text)), "it is not JSON"
    version = whole.get("version") if isinstance(whole, dict) else None
    if type(version) is not int or version < 1:
        return list(_salvage(text)), "it has no version"
    entries = [("", "version", version)]
    for section in _SECTIONS:
        if not isinstance(table := whole.get(section, {}), dict):
            return list(_salvage(text)), f"its {section} are no table"
        entries += [(section, name, value) for name, value in table.items()]
    return entries, None


def _salvage(text: str) -> Iterator[tuple[str, str, Any]]:
    """Each `"name": value` that is whole, with the section that was last named before it."""
    decoder = json.JSONDecoder()
    text, section, position, faults = text.rstrip(), "", 0, 0
    while faults < _MAX_FAULTS and (found := _NAME.search(text, position)):
        name, position = found[1][1:-1], found.end()
        if name in _SECTIONS:
            section = name
            continue
        try:
            value, position = decoder.raw_decode(text, position)
        except (ValueError, RecursionError):
            faults += 1
            continue
        # A number at the very end may have lost digits.
        if position < len(text) or type(value) is not int:
            yield section, name, value
