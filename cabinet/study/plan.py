"""A study's file, and the games that it asks for."""

from dataclasses import dataclass
from functools import cache
from itertools import product
from math import prod
from pathlib import Path
from typing import Any, Final

from cabinet.formats.files import StrPath, quoted, read_text
from cabinet.formats.study_toml import MAX_SIZE, VERSION, StudyError, StudyText, plain_key
from cabinet.study.parameters import (
    PARAMETERS,
    Choice,
    Condition,
    characters_of,
    choose,
    nearest,
    whole,
)
from cabinet.study.pilot_digest import pilot_digest
from cabinet.study.trial import Trial

MAX_GAMES: Final = 100_000
MAX_VALUES: Final = 50

_SECONDS_A_LEVEL: Final = 600
# Less than a replay's 24 hours, by more than the time before play begins.
_MAX_SECONDS: Final = 86_000
_COUNTS: Final = {
    "games": (1, MAX_GAMES),
    "levels": (1, 256),
    "seed": (0, 2**31),
    "max_seconds": (1, _MAX_SECONDS),
}
_KEYS: Final = (*_COUNTS, *PARAMETERS, "vary", "version")


@dataclass(frozen=True)
class Plan:
    seeds: range
    levels: int
    max_seconds: int
    fixed: Condition
    vary: dict[str, list[Choice]]

    def conditions(self) -> list[Condition]:
        """Every combination. The last parameter changes fastest."""
        return [
            dict(zip(self.vary, choices, strict=True)) | self.fixed
            for choices in product(*self.vary.values())
        ]

    def games(self) -> list[tuple[Condition, Trial]]:
        """In the order of their numbers, which begin at 1."""
        games = []
        digest_of = cache(pilot_digest)
        for condition in self.conditions():
            values = tuple(sorted((name, choice.value) for name, choice in condition.items()))
            limits = self.levels, self.max_seconds
            digest = digest_of(condition["pilot"].value)
            games += [(condition, Trial(values, seed, *limits, digest)) for seed in self.seeds]
        return games


def load(path: StrPath) -> Plan:
    """Read and check a study's file, with the mazes and pilots that it names."""
    text = StudyText(read_text(path, limit=MAX_SIZE, error=StudyError), path)
    return _Reader(path, text).plan(text.table())


class _Reader:
    def __init__(self, path: StrPath, text: StudyText) -> None:
        self._path = path
        self._at = text.at

    def _keys(self, table: dict[str, Any], known: tuple[str, ...]) -> dict[str, Any]:
        checked: dict[str, Any] = {}
        for key, value in table.items():
            name = plain_key(key)
            with self._at(key):
                if name in checked:
                    raise ValueError(f"{name} is given twice")
                if name not in known and name in _KEYS:
                    raise ValueError(f"{name} cannot be varied: put it above [vary]")
                if name not in known:
                    raise ValueError(f"unknown key {quoted(key)}: {nearest(name, known)}")
            checked[name] = value
        return checked

    def plan(self, table: dict[str, Any]) -> Plan:
        # A later version may have keys that this one would call misspelt.
        version = next((table[key] for key in table if plain_key(key) == "version"), VERSION)
        with self._at("version"):
            if whole("version", version, 1, 999_999) > VERSION:
                raise ValueError(
                    f"version {version} is newer than this Cabinet can read: upgrade it"
                )
        top = self._keys(table, _KEYS)
        if not top:
            raise StudyError(self._path, 1, "the study is empty: begin with games = 20")
        counts = {}
        for name, bounds in _COUNTS.items():
            if name in top:
                with self._at(name):
                    counts[name] = whole(name, top[name], *bounds)

        fixed = {name: self._fixed(name, top[name]) for name in top if name in PARAMETERS}
        with self._at("vary"):
            if not isinstance(top.setdefault("vary", {}), dict):
                raise ValueError("vary must be a table: write [vary], then a list on each line")
        vary = {
            name: self._varied(name, values, fixed)
            for name, values in self._keys(top["vary"], PARAMETERS).items()
        }
        with self._at("style"):
            if {"maze", "style"} <= {*fixed, *vary}:
                raise ValueError("give maze or style, not both")
        if "pilot" not in vary:
            fixed.setdefault("pilot", Choice("greedy", "greedy"))

        games, levels, seed = (
            counts.get("games", 20),
            counts.get("levels", 1),
            counts.get("seed", 0),
        )
        total = games * prod(map(len, vary.values()))
        with self._at("games"):
            if total > MAX_GAMES:
                raise ValueError(f"that makes {total:,} games, past the limit of {MAX_GAMES:,}")
        seconds = counts.get("max_seconds", min(levels * _SECONDS_A_LEVEL, _MAX_SECONDS))
        plan = Plan(range(seed, seed + games), levels, seconds, fixed, vary)
        with self._at("characters"):  # A random character takes no trait.
            for condition in plan.conditions():
                characters_of({name: choice.value for name, choice in condition.items()})
        return plan

    def _fixed(self, name: str, given: object) -> Choice:
        with self._at(name):
            if isinstance(given, list) and not name.endswith(("characters", "without", "_corner")):
                raise ValueError(f"{name} has a list of values: put it under [vary]")
            return choose(name, given, Path(self._path).parent)

    def _varied(self, name: str, given: object, fixed: Condition) -> list[Choice]:
        with self._at(name, last=True):
            if name in fixed:
                raise ValueError(f"{name} is both set and varied: take one away")
            if not isinstance(given, list) or not 1 <= len(given) <= MAX_VALUES:
                raise ValueError(f"under [vary], {name} takes a list of 1 to {MAX_VALUES} values")
            choices = [choose(name, value, Path(self._path).parent) for value in given]
            values = [choice.value for choice in choices]
            for place, choice in enumerate(choices):
                if choice.value in values[:place]:
                    raise ValueError(f"{name} has the same value twice: {quoted(choice.label)}")
            return choices
