"""What a study can set or vary, and how a value is read and labelled."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Final, NamedTuple

from cabinet import mazes
from cabinet.board import GHOST_NAMES, Character, Rules, Settings
from cabinet.formats.files import quoted
from cabinet.mazes.names import find
from cabinet.pilot import PILOTS, check_pilot

ARCADE: Final = "arcade"
"""The word for the arcade's own maze, characters, fright time or scatter time."""
RULES: Final = tuple(name for name in Rules.parameters if name != "seed")
SETTINGS: Final = ("lives", "bonus", "difficulty", "level")
TRAITS: Final = {
    f"{seat}_{trait}": (seat, trait)
    for seat in GHOST_NAMES
    for trait in ("ahead", "doubles", "shy", "corner")
}
"""Each changes one trait of the character in one seat, as `pinky_ahead` does."""
PARAMETERS: Final = ("pilot", "budget", "maze", "style", "zones", *RULES, *SETTINGS, *TRAITS)
MAX_BUDGET: Final = 1_000_000

_WORDS: Final[dict[str, Iterable[str]]] = {
    "pilot": PILOTS,
    "style": (ARCADE, *mazes.STYLES),
    "zones": ("own", "neutral"),
}


class Choice(NamedTuple):
    """One value of a parameter, and its name in tables and plots."""

    label: str
    value: Any


Condition = dict[str, Choice]
"""A value for each parameter that is set or varied."""


def nearest(word: str, known: Iterable[str]) -> str:
    """The end of a refusal."""
    names = list(known)
    if close := get_close_matches(word[:40], names, 1, cutoff=0.5):
        return f"did you mean {close[0]!r}?"
    return f"use one of {', '.join(names)}"


def whole(name: str, given: object, least: int, most: int) -> int:
    if isinstance(given, bool) or not isinstance(given, int) or not least <= given <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most:,}, not {given!r}")
    return given


def choose(name: str, given: object, folder: Path) -> Choice:
    """A parameter's value as the file gives it, or a ValueError. Files are found from `folder`."""
    if name == "pilot" and isinstance(given, str) and ":" in given:
        word = check_pilot(given, folder)
        return Choice(word, word)
    if name == "maze":
        return _maze(given, folder)
    if name == "characters":
        return _characters(given)
    if name in TRAITS:
        seat, trait = TRAITS[name]
        word = "/".join(map(str, given)) if isinstance(given, list) else str(given).lower()
        return Choice(word, getattr(Character.parse(f"{seat}:{trait}={word}"), trait))
    if name == "budget":
        return Choice(str(given), whole(name, given, 1, MAX_BUDGET))
    if name in _WORDS:
        word = _one_of(name, given, _WORDS[name])
        return Choice(word, word)
    parameter = (Settings.parameters | Rules.parameters)[name]
    value = parameter.parse(" ".join(map(str, given)) if isinstance(given, list) else str(given))
    return Choice(ARCADE if value is None and name in RULES else parameter.spell(value), value)


def _one_of(name: str, given: object, known: Iterable[str]) -> str:
    word = str(given).strip().lower()
    if word not in known:
        raise ValueError(f"unknown {name} {quoted(str(given))}: {nearest(word, known)}")
    return word


def _maze(given: object, folder: Path) -> Choice:
    if not isinstance(given, str) or not given or "\0" in given:
        raise ValueError(f'maze must be the name of a file, or "{ARCADE}", not {given!r}')
    if given.lower() in mazes.STYLES and not (folder / given).exists():
        raise ValueError(f"{quoted(given)} is a style, not a maze file: use the key 'style'")
    try:
        return Choice(ARCADE if given.lower() == ARCADE else given, find(given, folder))
    except OSError as error:
        raise ValueError(f"maze {quoted(given)}: {error.strerror}") from None


def _characters(given: object) -> Choice:
    """One character for all, or one for each seat, in a list or a string."""
    text = " ".join(map(str, given)) if isinstance(given, list) else str(given)
    seats = Rules.parameters["characters"].parse(text.replace("+", " "))
    if seats == GHOST_NAMES:
        return Choice(ARCADE, seats)
    return Choice(seats[0] if len(set(seats)) == 1 else "+".join(seats), seats)


def characters_of(values: Mapping[str, Any]) -> tuple[str, ...]:
    """The four characters of a condition, with its traits applied."""
    seats = dict(zip(GHOST_NAMES, values.get("characters", GHOST_NAMES), strict=True))
    for name in TRAITS.keys() & values.keys():
        seat, trait = TRAITS[name]
        seats[seat] = str(replace(Character.parse(seats[seat]), **{trait: values[name]}))
    return tuple(seats.values())
