"""The text of a pattern: its letters, after an optional header, levels and settings."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, Final, NamedTuple

from cabinet.board import CHOICES, Settings, parse_setting
from cabinet.formats import replay_variant
from cabinet.formats.files import InputError, StrPath, quoted

MAX_SIZE: Final = 64 * 1024
MAX_LETTERS: Final = 1000
VERSION: Final = 1

_MARK: Final = "cabinet-pattern"
_LETTERS_A_LINE: Final = 20
_LEVEL_NAMES: Final = ("level", "levels")
_LEVEL_RANGE: Final = re.compile(r"([0-9]+)(?:\s*(?:-|\N{EN DASH}|to)\s*([0-9]+)|(\+))?")

_WORDS: Final = {"left": "L", "right": "R", "up": "U", "down": "D"}
_ARROWS: Final = {
    arrow: letter
    for letter, arrows in (
        ("L", "<←⇐⇦⟵⬅◀◄"),
        ("R", ">→⇒⇨⟶➡⮕➔➜▶►"),
        ("U", "^↑⇑⇧⬆▲"),
        ("D", "v↓⇓⇩⬇▼"),
    )
    for arrow in arrows
}
_REMARK: Final = re.compile(r"#.*|//.*|```te?xt|\((?![\s,lrud]*\))[^()]*\)")
"""To the end of the line; a Markdown fence; or in round brackets that hold more than letters."""
_PARTING: Final = re.compile(r"[-=]+>|[0-9]+[.):]|[-\s,;.|/()\[\]\"'`*\u2013-\u201e\ufe0e\ufe0f]")
"""What may stand between letters: also a drawn arrow, a list's number, and any dash or quote."""
_TOKEN: Final = re.compile(r"left|right|up|down|.")


class PatternError(InputError):
    """A pattern that cannot be read. It prints as one line, `FILE:LINE: cause`."""


class Contents(NamedTuple):
    letters: str
    levels: tuple[int, ...]
    settings: Settings
    lines: tuple[int, ...]
    """The line of each letter."""


def write(letters: str, levels: Iterable[int], settings: Settings, remark: str = "") -> str:
    lines = [f"{_MARK} {VERSION}", *(f"# {line}" for line in remark.splitlines())]
    if words := range_words(levels):
        lines.append(f"levels {words}")
    lines += [f"{name} {word}" for name, word in settings.changes().items()]
    lines += replay_variant.lines(settings.maze, settings.rules).splitlines()
    starts = range(0, len(letters), _LETTERS_A_LINE)
    return "\n".join([*lines, *(letters[start : start + _LETTERS_A_LINE] for start in starts), ""])


def range_words(numbers: Iterable[int]) -> str:
    """Rising numbers, as `5,7-8,11`."""
    runs = [
        [number for _, number in run]
        for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    ]
    return ",".join(str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)


def parse_levels(words: str) -> tuple[int, ...]:
    """The levels that `5, 7-8, 21+` names, in order, or a ValueError. `+` goes as far as 255."""
    ranges = _LEVEL_RANGE.findall(words)
    if not ranges or _LEVEL_RANGE.sub("", words).replace(",", "").strip():
        raise ValueError(f"levels are written as 5 or 5,7-8, not {quoted(words)}")
    levels: set[int] = set()
    for first, last, onwards in ranges:
        low = parse_setting("level", first)
        high = max(low, 255) if onwards else parse_setting("level", last or first)
        if high < low:
            raise ValueError(f"levels {low}-{high} run backwards")
        levels.update(range(low, high + 1))
    return tuple(sorted(levels))


def read(lines: Iterable[tuple[int, str]], source: StrPath) -> Contents:
    heading = _Heading()
    tokens: list[tuple[str, int]] = []
    for number, line in lines:
        text = _REMARK.sub(" ", unicodedata.normalize("NFKC", line).lower())
        try:
            if not heading.take(text.strip(), number, after_letters=bool(tokens)):
                tokens += [(token, number) for token in _tokens(text)]
        except ValueError as fault:
            raise PatternError(source, number, str(fault)) from None
    try:
        settings = Settings(
            **heading.chosen, maze=heading.variant.maze(), rules=heading.variant.rules
        )
    except ValueError as fault:
        raise PatternError(source, heading.last_line, str(fault)) from None
    tokens = _without_joining_arrows(tokens)
    if not tokens:
        raise PatternError(source, None, "not a pattern: it has none of the letters L, R, U and D")
    if len(tokens) > MAX_LETTERS:
        cause = f"the pattern is longer than the limit of {MAX_LETTERS:,} letters"
        raise PatternError(source, tokens[MAX_LETTERS][1], cause)
    letters = "".join(_ARROWS.get(token, token) for token, _ in tokens)
    return Contents(letters, heading.levels, settings, tuple(number for _, number in tokens))


def _tokens(text: str) -> Iterator[str]:
    """Capital letters, and arrows as they are."""
    for word in _PARTING.sub(" ", text).split():
        for token in _TOKEN.findall(word):
            if token not in _WORDS and token not in _ARROWS and token not in "lrud":
                raise ValueError(
                    f"{quoted(word)} is no direction: use L, R, U, D or arrows, "
                    "and begin a remark with #"
                )
            yield token if token in _ARROWS else token[0].upper()


def _without_joining_arrows(tokens: list[tuple[str, int]]) -> list[tuple[str, int]]:
    """In `L → D → R` the arrows only join. That is so if all point right, and R is written too."""
    kinds = {token for token, _ in tokens}
    if "R" in kinds and {_ARROWS[token] for token in kinds if token in _ARROWS} == {"R"}:
        return [pair for pair in tokens if pair[0] not in _ARROWS]
    return tokens


class _Heading:
    """Gathers the lines that come before the letters. Each fault is a ValueError."""

    def __init__(self) -> None:
        self.levels: tuple[int, ...] = ()
        self.chosen: dict[str, Any] = {}
        self.variant = replay_variant.Variant()
        self.last_line = 0

    def take(self, text: str, number: int, after_letters: bool) -> bool:
        """Says whether the line was one of them."""
        first = re.match("[a-z_-]*", text)
        name = first[0] if first else ""
        if name not in (_MARK, *_LEVEL_NAMES, *CHOICES, *replay_variant.NAMES):
            return False
        if after_letters:
            raise ValueError(f"{quoted(name)} comes after letters: a file holds one pattern")
        given = text[len(name) :].strip(":= \t")
        self.last_line = number
        if name == _MARK:
            _check_version(given)
        elif name in _LEVEL_NAMES:
            self.levels = tuple(sorted({*self.levels, *parse_levels(given)}))
        elif name in CHOICES:
            value = parse_setting(name, given)
            if self.chosen.setdefault(name, value) != value:
                raise ValueError(f"{name} is set twice, the second time to {quoted(given)}")
        else:
            self.variant.take([name, *given.split()])
        return True


def _check_version(given: str) -> None:
    if not re.fullmatch("[1-9][0-9]*", given):
        raise ValueError(f"bad version {quoted(given)}: the first line should be '{_MARK} 1'")
    if given != str(VERSION):
        raise ValueError(
            f"version {quoted(given)} is newer than this Cabinet can read ({VERSION}): upgrade it"
        )
