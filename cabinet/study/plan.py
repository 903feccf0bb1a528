"""A study's file: what it can set or vary, and the games that it asks for."""

from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property
from glob import glob
from itertools import product
from math import prod
from pathlib import Path
from typing import Annotated, Any, Final, NamedTuple

from cabinet import mazes
from cabinet.board import GHOST_NAMES, Character, Declared, OneOf, Rules, Settings, WholeNumber
from cabinet.formats.files import StrPath, quoted, read_text
from cabinet.formats.header import check_version
from cabinet.formats.study_toml import MAX_SIZE, VERSION, StudyError, StudyText, plain_key
from cabinet.mazes.names import find
from cabinet.pilot import check_pilot
from cabinet.pilot.user import look_in, module_of
from cabinet.study.pilot_digest import pilot_digest, users_file
from cabinet.study.trial import ARCADE, RULES, SETTINGS, TRAITS, Trial

MAX_GAMES: Final = 100_000
MAX_VALUES: Final = 200

_SECONDS_A_LEVEL: Final = 600
_MAX_SECONDS: Final = 86_000
"""Less than a replay's 24 hours, by more than the time before play begins."""
_VERSION: Final = WholeNumber(1, 999_999).named("version")
_PARAMETERS: Final = {
    "budget": WholeNumber(1, 1_000_000).named("budget"),
    "style": OneOf((ARCADE, *mazes.STYLES)).named("style"),
    "zones": OneOf(("own", "neutral")).named("zones"),
    **{name: Rules.parameters[name] for name in RULES},
    **{name: Settings.parameters[name] for name in SETTINGS},
    **{name: Character.parameters[trait] for name, (_, trait) in TRAITS.items()},
}
_VARIABLE: Final = ("pilot", "maze", *_PARAMETERS)


class NamedValue(NamedTuple):
    """One value of a parameter, and its name in tables and plots."""

    label: str
    value: Any

    @property
    def is_number(self) -> bool:
        return type(self.value) in (int, float)


Condition = dict[str, NamedValue]
"""A value for each parameter that is set or varied."""


@dataclass(frozen=True)
class Plan(Declared):
    fixed: Condition
    vary: dict[str, list[NamedValue]]
    games: Annotated[int, WholeNumber(1, MAX_GAMES)] = 20
    levels: Annotated[int, WholeNumber(1, 256)] = 1
    seed: Annotated[int, WholeNumber(0, 2**31)] = 0
    max_seconds: Annotated[int | None, WholeNumber(1, _MAX_SECONDS)] = None
    pilot_seconds: Annotated[int, WholeNumber(1, _MAX_SECONDS)] = 10

    @property
    def seconds(self) -> int:
        """When a game is cut off."""
        return self.max_seconds or min(self.levels * _SECONDS_A_LEVEL, _MAX_SECONDS)

    @property
    def is_tournament(self) -> bool:
        return len(self.vary.get("pilot", ())) > 1

    @cached_property
    def trials(self) -> list[tuple[Condition, Trial]]:
        """Every game, in the order of their numbers. The seed changes fastest."""
        trials = []
        digest_of = cache(pilot_digest)
        for chosen in product(*self.vary.values()):
            condition = dict(zip(self.vary, chosen, strict=True)) | self.fixed
            values = tuple(sorted((name, named.value) for name, named in condition.items()))
            rest = self.levels, self.seconds, digest_of(condition["pilot"].value)
            seeds = range(self.seed, self.seed + self.games)
            trials += [(condition, Trial(values, seed, *rest)) for seed in seeds]
        return trials


def load(path: StrPath) -> Plan:
    """Read and check a study's file, with the mazes that it names. No pilot's code is run."""
    text = StudyText(read_text(path, limit=MAX_SIZE, error=StudyError), path)
    table, folder = text.table(), Path(path).parent
    # A later version may have keys that this one would call misspelt.
    version = next((table[key] for key in table if plain_key(key) == "version"), VERSION)
    with text.at("version"):
        check_version(_VERSION.check(version), VERSION)
    top = _by_plain_key(table, (*Plan.parameters, *_VARIABLE, "vary", "version"), text)
    if not top:
        raise StudyError(path, 1, "the study is empty: begin with games = 20")
    counts, fixed, vary = {}, {}, {}
    for name, given in top.items():
        with text.at(name):
            if name in Plan.parameters:
                counts[name] = Plan.parameters[name].parse(str(given))
            elif name in _VARIABLE:
                fixed[name] = _fixed(name, given, folder)
            elif name == "vary" and not isinstance(given, dict):
                raise ValueError("vary must be a table: write [vary], then a list on each line")
    for name, given in _by_plain_key(top.get("vary", {}), _VARIABLE, text).items():
        with text.at(name, last=True):
            if name in fixed:
                raise ValueError(f"{name} is both set and varied: take one away")
            vary[name] = _varied(name, given, folder)
    with text.at("style"):
        if {"maze", "style"} <= {*fixed, *vary}:
            raise ValueError("give maze or style, not both")
    if "pilot" not in vary:
        fixed.setdefault("pilot", NamedValue("greedy", "greedy"))
    plan = Plan(fixed, vary, **counts)
    with text.at("games"):
        if (total := plan.games * prod(map(len, vary.values()))) > MAX_GAMES:
            raise ValueError(f"that makes {total:,} games, past the limit of {MAX_GAMES:,}")
    with text.at("characters"):  # A random character takes no trait.
        for _, trial in plan.trials[:: plan.games]:
            trial.characters()
    return plan


def _by_plain_key(table: dict[str, Any], known: Collection[str], text: StudyText) -> dict[str, Any]:
    checked: dict[str, Any] = {}
    for key, value in table.items():
        with text.at(key):
            if (name := plain_key(key)) in checked:
                raise ValueError(f"{name} is given twice")
            if name not in known and name in Plan.parameters:
                raise ValueError(f"{name} cannot be varied: put it above [vary]")
            if name not in known:
                close = get_close_matches(name[:40], known, 1, cutoff=0.5)
                advice = (
                    f"did you mean {close[0]!r}?" if close else f"use one of {', '.join(known)}"
                )
                raise ValueError(f"unknown key {quoted(key)}: {advice}")
        checked[name] = value
    return checked


def _fixed(name: str, given: object, folder: Path) -> NamedValue:
    if isinstance(given, list) and not name.endswith(("characters", "without", "_corner")):
        raise ValueError(f"{name} has a list of values: put it under [vary]")
    return _value(name, given, folder)


def _varied(name: str, given: object, folder: Path) -> list[NamedValue]:
    if name == "pilot" and isinstance(given, list):
        given = [pilot for word in given for pilot in _matching_pilots(str(word), folder)]
    if not isinstance(given, list) or not 1 <= len(given) <= MAX_VALUES:
        raise ValueError(f"under [vary], {name} takes a list of 1 to {MAX_VALUES} values")
    values = [_value(name, each, folder) for each in given]
    for place, (label, value) in enumerate(values):
        if any(value == earlier.value for earlier in values[:place]):
            raise ValueError(f"{name} has the same value twice: {quoted(label)}")
    return values


def _matching_pilots(word: str, folder: Path) -> list[str]:
    """`class/*.py:pilot` is the pilot in each of those files."""
    pattern, _, attribute = word.strip().partition(":")
    if "*" not in pattern:
        return [word]
    files = sorted(Path(file).as_posix() for file in glob(pattern, root_dir=folder))  # noqa: PTH207
    if not files:
        raise ValueError(f"no file in {folder} matches {quoted(pattern)}")
    return [f"{file}:{attribute}" for file in files]


def _value(name: str, given: object, folder: Path) -> NamedValue:
    """A parameter's value as the file gives it, or a ValueError. Files are found from `folder`."""
    if name == "maze":
        return _maze(given, folder)
    between = "/" if name in TRAITS else " "
    word = between.join(map(str, given)) if isinstance(given, list) else str(given)
    if name == "pilot":
        return _pilot(word.strip(), folder)
    if name == "characters":
        four = _PARAMETERS[name].parse(word.replace("+", " "))
        label = four[0] if len(set(four)) == 1 else "+".join(four)
        return NamedValue(ARCADE if four == GHOST_NAMES else label, four)
    value = _PARAMETERS[name].parse(word)
    is_arcades = value is None and name in RULES
    return NamedValue(ARCADE if is_arcades else _PARAMETERS[name].spell(value), value)


def _pilot(name: str, folder: Path) -> NamedValue:
    if ":" not in name:
        return NamedValue(check_pilot(name), check_pilot(name))
    look_in(folder)
    if users_file(module := module_of(name), module) is None:
        hint = " (a file's name may have no dot before .py)" if "/" in name else ""
        raise ValueError(f"no module {quoted(module)} is in {folder} or installed{hint}")
    return NamedValue(name, name)


def _maze(given: object, folder: Path) -> NamedValue:
    if not isinstance(given, str) or not given or "\0" in given:
        raise ValueError(f'maze must be the name of a file, or "{ARCADE}", not {given!r}')
    if given.lower() in mazes.STYLES and not (folder / given).exists():
        raise ValueError(f"{quoted(given)} is a style, not a maze file: use the key 'style'")
    try:
        return NamedValue(ARCADE if given.lower() == ARCADE else given, find(given, folder))
    except OSError as error:
        raise ValueError(f"maze {quoted(given)}: {error.strerror}") from None
