"""A study's file, and the games that it asks for."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from math import prod
from pathlib import Path
from typing import Any, Final

from cabinet.formats.files import InputError, StrPath, quoted, read_text
from cabinet.study.parameters import PARAMETERS, Choice, choose, nearest, whole
from cabinet.study.trial import Trial

MAX_SIZE: Final = 64 * 1024
MAX_GAMES: Final = 100_000
MAX_VALUES: Final = 50

_VERSION: Final = 1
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
_PLAIN_QUOTES: Final = str.maketrans("\u201c\u201d\u2018\u2019\u00a0", "\"\"'' ")

Condition = dict[str, Choice]
"""A value for each parameter that is set or varied."""


class StudyError(InputError):
    """A study that cannot be read or run. It prints as one line, `FILE:LINE: cause`."""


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
        for condition in self.conditions():
            values = tuple(sorted((name, choice.value) for name, choice in condition.items()))
            for seed in self.seeds:
                games.append((condition, Trial(values, seed, self.levels, self.max_seconds)))
        return games


def load(path: StrPath) -> Plan:
    """Read and check a study's file, with the mazes that it names."""
    text = read_text(path, limit=MAX_SIZE, error=StudyError)
    return _Reader(path, text).plan(_toml(path, text))


def _toml(path: StrPath, text: str) -> dict[str, Any]:
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            # A word processor curls quotation marks, and Python's habit is True and False.
            plain = text.translate(_PLAIN_QUOTES)
            return tomllib.loads(re.sub(r"(?i)\b(true|false)\b", lambda m: m[0].lower(), plain))
    except RecursionError:
        raise StudyError(path, None, "bad TOML: lists are nested too deeply") from None
    except ValueError as fault:
        cause, _, place = str(fault).partition(" (at ")
        number = re.match(r"line (\d+)", place)
        line = int(number[1]) if number else text.rstrip().count("\n") + 1
        hint = " (words go in quotation marks)" if cause == "Invalid value" else ""
        raise StudyError(path, line, f"bad TOML: {cause[:1].lower()}{cause[1:200]}{hint}") from None


def _plain(key: str) -> str:
    return re.sub(r"[-\s]", "_", key.lower())


class _Reader:
    def __init__(self, path: StrPath, text: str) -> None:
        self._path = path
        self._lines = text.split("\n")

    @contextmanager
    def _at(self, key: str, *, last: bool = False) -> Iterator[None]:
        """Give a ValueError the line of a key. TOML's reader keeps none, so it is searched for."""
        try:
            yield
        except InputError:
            raise
        except ValueError as fault:
            pattern = re.compile(rf"(?:^|[\[{{,.])\s*[\"']?{re.escape(_plain(key))}[\"']?\s*[=\].]")
            found = [
                number
                for number, line in enumerate(self._lines, 1)
                if pattern.search(line.partition("#")[0].lower().replace("-", "_"))
            ]
            line = found[-1 if last else 0] if found else None
            raise StudyError(self._path, line, str(fault)[:300]) from None

    def _keys(self, table: dict[str, Any], known: tuple[str, ...]) -> dict[str, Any]:
        checked: dict[str, Any] = {}
        for key, value in table.items():
            name = _plain(key)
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
        version = next((table[key] for key in table if _plain(key) == "version"), _VERSION)
        with self._at("version"):
            if whole("version", version, 1, 999_999) > _VERSION:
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
        return Plan(range(seed, seed + games), levels, seconds, fixed, vary)

    def _fixed(self, name: str, given: object) -> Choice:
        with self._at(name):
            if isinstance(given, list) and name != "characters":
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
