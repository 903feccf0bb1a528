"""The text of a pattern: its steps, after an optional header, levels and settings. Or JSON."""

import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, Final, NamedTuple

from cabinet.board import Settings
from cabinet.formats import replay_variant
from cabinet.formats.files import InputError, StrPath, quoted
from cabinet.formats.pattern_steps import Step, Token, joining_arrows, spell, tokens
from cabinet.formats.replay_text import version_needed

MAX_SIZE: Final = 64 * 1024
MAX_STEPS: Final = 1000
MAX_WAIT: Final = 7200
"""Frames, for all of a pattern's waits together."""
VERSION: Final = 2
"""Version 1 has letters only. A file is written in the oldest version that holds it."""

_REPLAY_VERSION: Final = 3
"""Version 1 has the settings and rules that this version of a replay has."""
_MARK: Final = "cabinet-pattern"
_LETTERS_A_LINE: Final = 20
_STEPS_A_LINE: Final = 10
_LEVEL: Final = Settings.parameters["level"]
_LEVEL_NAMES: Final = ("level", "levels")
_LEVEL_RANGE: Final = re.compile(r"([0-9]++)(?:\s*+(?:-|\N{EN DASH}|to)\s*+([0-9]++)|(\+))?")
_COMMENT: Final = re.compile(r"#.*|//.*|```te?xt|(?P<bracket>(?P<at>@ ?)?\([^()]*+\))")
"""To the end of the line; a Markdown fence; or round brackets, which may hold steps instead."""
_COMMENT_LINE: Final = re.compile(r"^[ \t]*+(?:#|//|```).*", re.MULTILINE)
_ONLY_LETTERS: Final = re.compile(r"\([\s,lrud]*\)")


class PatternError(InputError):
    """A pattern that cannot be read. It prints as one line, `FILE:LINE: cause`."""


class Origin(NamedTuple):
    """Where a pattern was read from. In JSON no line is known."""

    source: StrPath = "<pattern>"
    lines: tuple[int | None, ...] = ()
    """The line of each step."""
    comments: tuple[tuple[int | None, str], ...] = ()
    """The words in brackets that were left out, each with its line."""


class Contents(NamedTuple):
    steps: tuple[Step, ...]
    levels: tuple[int, ...]
    settings: Settings
    origin: Origin


def write(
    steps: Sequence[Step], levels: Iterable[int], settings: Settings, comment: str = ""
) -> str:
    only_letters = all(step.is_letter for step in steps)
    variant = replay_variant.lines(settings.maze, settings.rules).splitlines()
    is_new = not only_letters or any(version_needed(line) > _REPLAY_VERSION for line in variant)
    lines = [f"{_MARK} {VERSION if is_new else 1}", *(f"# {line}" for line in comment.splitlines())]
    if words := range_words(levels):
        lines.append(f"levels {words}")
    lines += [f"{name} {word}" for name, word in settings.changes().items()]
    lines += variant
    count = _LETTERS_A_LINE if only_letters else _STEPS_A_LINE
    lines += [spell(steps[start : start + count]) for start in range(0, len(steps), count)]
    return "\n".join([*lines, ""])


def range_words(numbers: Iterable[int], separator: str = ",") -> str:
    """Rising numbers, as `5,7-8,11`."""
    runs = [
        [number for _, number in run]
        for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    ]
    return separator.join(str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)


def parse_levels(words: str) -> tuple[int, ...]:
    """The levels that `5, 7-8, 21+` names, in order, or a ValueError. `+` goes as far as 255."""
    ranges = _LEVEL_RANGE.findall(words)
    if not ranges or _LEVEL_RANGE.sub("", words).replace(",", "").strip():
        raise ValueError(f"levels are written as 5 or 5,7-8, not {quoted(words)}")
    levels: set[int] = set()
    for first, last, onwards in dict.fromkeys(ranges):
        low = _LEVEL.parse(first)
        high = max(low, 255) if onwards else _LEVEL.parse(last or first)
        if high < low:
            raise ValueError(f"levels {low}-{high} run backwards")
        levels.update(range(low, high + 1))
    return tuple(sorted(levels))


def read(text: str, source: StrPath) -> Contents:
    lines: Iterable[tuple[int | None, str]] = enumerate(text.split("\n"), 1)
    bare = _COMMENT_LINE.sub("", text)
    if re.match(r"[\s\[]*+\{", bare):
        lines = [(None, line) for line in _json_lines(bare, source)]
    reader = _Reader()
    for number, line in lines:
        try:
            reader.take(line, number)
        except ValueError as error:
            raise PatternError(source, number, str(error)) from None
    return reader.contents(source)


def _json_lines(text: str, source: StrPath) -> list[str]:
    """The lines of text that say the same as an object's `levels` and `route`."""
    try:
        pairs = json.loads(
            text, object_pairs_hook=tuple, parse_int=str, parse_float=lambda n: n.removesuffix(".0")
        )
    except json.JSONDecodeError as error:
        raise PatternError(source, error.lineno, f"bad JSON: {error.msg.lower()}") from None
    except RecursionError:
        raise PatternError(source, None, "bad JSON: it is nested too deeply") from None
    if not isinstance(pairs, tuple):
        raise PatternError(source, None, "this is a JSON list: a file holds one pattern")

    def texts(*names: str) -> list[str]:
        values = [value for key, value in pairs if key.strip().lower() in names]
        if len(values) > 1:
            raise PatternError(source, None, f"'{names[-1]}' is given twice")
        value = values[0] if values and values[0] is not None else []
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) for item in items):
            kinds = "text, or a list of texts" if "route" in names else "numbers or text"
            raise PatternError(source, None, f"'{names[-1]}' must be {kinds}")
        return [line for item in items for line in item.splitlines()]

    if not (route := texts("route")):
        raise PatternError(source, None, "not a pattern: the JSON object has no 'route'")
    return [*(f"levels {words}" for words in texts(*_LEVEL_NAMES)), *route]


class _Reader:
    """Takes a file line by line. An error in a line is a ValueError."""

    def __init__(self) -> None:
        self._version = VERSION
        self._levels: set[int] = set()
        self._chosen: dict[str, Any] = {}
        self._variant = replay_variant.Variant()
        self._last_setting: int | None = None
        self._tokens: list[tuple[Token, int | None]] = []
        self._comments: list[tuple[int | None, str]] = []
        self._waited = 0

    def take(self, line: str, number: int | None) -> None:
        line = unicodedata.normalize("NFKC", line)
        text = _COMMENT.sub(lambda match: self._kept(match, number), line).lower().strip()
        first = re.match("[a-z_-]*", text)
        name = first[0] if first else ""
        if name in (_MARK, *_LEVEL_NAMES, *Settings.parameters, *replay_variant.NAMES):
            self._take_setting(name, text[len(name) :].strip(":= \t"))
            self._last_setting = number
            return
        for token in tokens(text):
            self._tokens.append((token, number))
            self._waited += token.step.frames
        if self._waited > MAX_WAIT:
            raise ValueError(f"the waits come to more than the limit of {MAX_WAIT:,} frames")

    def contents(self, source: StrPath) -> Contents:
        try:
            settings = Settings(
                **self._chosen, maze=self._variant.maze(), rules=self._variant.rules
            )
        except ValueError as error:
            raise PatternError(source, self._last_setting, str(error)) from None
        joining = joining_arrows(token for token, _ in self._tokens)
        found = [(token.step, line) for token, line in self._tokens if token not in joining]
        if not any(step.letter for step, _ in found):
            cause = "not a pattern: it has none of the letters L, R, U and D"
            raise PatternError(source, None, cause)
        if len(found) > MAX_STEPS:
            cause = f"the pattern is longer than the limit of {MAX_STEPS:,} letters"
            raise PatternError(source, found[MAX_STEPS][1], cause)
        steps, lines = zip(*found, strict=True)
        origin = Origin(source, lines, tuple(self._comments))
        return Contents(steps, tuple(sorted(self._levels)), settings, origin)

    def _kept(self, match: re.Match[str], number: int | None) -> str:
        """Brackets are kept if they hold a tile, or steps and nothing else."""
        bracket = match["bracket"]
        if bracket is None:
            return " "
        if match["at"] or self._holds_steps(bracket.lower()):
            return bracket
        self._comments.append((number, bracket))
        return " "

    def _holds_steps(self, bracket: str) -> bool:
        if _ONLY_LETTERS.fullmatch(bracket):
            return True
        try:
            return self._version > 1 and bool(list(tokens(bracket[1:-1])))
        except ValueError:
            return False

    def _take_setting(self, name: str, given: str) -> None:
        if self._tokens:
            raise ValueError(f"{quoted(name)} comes after letters: a file holds one pattern")
        if name == _MARK:
            self._version = _version(given)
        elif name in _LEVEL_NAMES:
            self._levels.update(parse_levels(given))
        elif name in Settings.parameters:
            value = Settings.parameters[name].parse(given)
            if self._chosen.setdefault(name, value) != value:
                raise ValueError(f"{name} is set twice, the second time to {quoted(given)}")
        else:
            self._variant.take([name, *given.split()])


def _version(given: str) -> int:
    if not re.fullmatch("[1-9][0-9]*", given):
        raise ValueError(
            f"bad version {quoted(given)}: the first line should be '{_MARK} {VERSION}'"
        )
    if given not in map(str, range(1, VERSION + 1)):
        raise ValueError(
            f"version {quoted(given)} is newer than this Cabinet can read ({VERSION}): upgrade it"
        )
    return int(given)
