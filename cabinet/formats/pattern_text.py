"""The text of a pattern: an optional header, levels and settings, and then its steps. Or JSON.

Steps are scanned once from left to right, and no token looks far ahead, so the time taken is in
proportion to the text's length whatever it holds.
"""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Final, Literal, NamedTuple

from cabinet.board import Rules, Settings, Tile
from cabinet.formats import header
from cabinet.formats.files import InputError, StrPath, quoted
from cabinet.formats.replay_text import version_needed

MAX_SIZE: Final = 64 * 1024
MAX_STEPS: Final = 1000
MAX_WAIT: Final = 7200
"""Frames, for all of a pattern's waits and delays together."""
VERSION: Final = 3
"""The newest. A file is written in the oldest version that can hold it."""

_REPLAY_VERSION: Final = 3
"""Version 1 has the settings and rules that this version of a replay has."""
_MARK: Final = "cabinet-pattern"
_LETTERS_A_LINE: Final = 20
_STEPS_A_LINE: Final = 10
_LEVEL: Final = Settings.parameters["level"]
_LEVEL_NAMES: Final = ("level", "levels")
_JSON_KEYS: Final = {name.replace("_", ""): name for name in (*header.NAMES, "route")}
"""By a key's letters, its meaning: `speed_up`, `speed-up` and `speedUp` are the same."""
_LEVEL_RANGE: Final = re.compile(r"([0-9]++)(?:\s*+(?:-|\N{EN DASH}|to)\s*+([0-9]++)|(\+))?")
_COMMENT: Final = re.compile(r"#.*|//.*|```te?xt|(?P<bracket>(?P<at>@ ?)?\([^()]*+\))")
"""To the end of the line; a Markdown fence; or round brackets, which may hold steps instead."""
_COMMENT_LINE: Final = re.compile(r"^[ \t]*+(?:#|//|```).*", re.MULTILINE)
_ONLY_LETTERS: Final = re.compile(r"\([\s,lrud]*\)")
_FRAMES_A_SECOND: Final = 60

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
_TOKEN: Final = re.compile(
    rf"""
      (?P<die> die \b )
    | (?: (?P<drawn> [-=]{{1,9}}> | <[-=]{{1,9}}+(?!>) )
        | (?P<direction> left | right | up | down | [lrud{"".join(_ARROWS)}] ) [\ufe0e\ufe0f]? )
      (?: \s?@\s?\(?\s? (?P<col> -?[0-9]{{1,3}} ) \s?,\s? (?P<row> [0-9]{{1,3}} ) (?![0-9]) \)? )?
      (?: \s?\+ (?P<delay> [0-9]{{1,6}}+ ) )?
    | wait \s?[:=]?\s? (?P<count> [0-9]{{1,6}}+ (?:\.[0-9]{{1,6}}+)?+ ) (?![0-9]) \s?
      (?: (?P<seconds> seconds? | secs? | s ) \b | (?: frames? | f ) \b )?
    | [0-9]++[.):] | [-\s,;.|/()\[\]"'`*\u2013-\u201e\ufe0e\ufe0f]
    """,
    re.VERBOSE,
)
"""A lost life, a direction, a wait, or what may stand between steps, such as a list's number."""


class Step(NamedTuple):
    """A letter, perhaps with its tile and a delay. With no letter it is a wait, or `DIE`."""

    letter: str
    tile: Tile | None = None
    frames: int = 0
    """The length of a wait."""
    delay: int | None = None
    """Frames from entering the tile, or with no tile from the turn before, until the turn."""
    dies: bool = False

    def __str__(self) -> str:
        if not self.letter:
            return "die" if self.dies else f"wait {self.frames}"
        tile = "" if self.tile is None else f"@{self.tile[0]},{self.tile[1]}"
        return self.letter + tile + ("" if self.delay is None else f"+{self.delay}")

    @property
    def version(self) -> int:
        """The first version of the format that has this kind of step."""
        if self.dies or self.delay is not None:
            return 3
        return 1 if self.letter and self.tile is None else 2

    @property
    def is_letter(self) -> bool:
        """Whether it is a letter alone, which is for the next junction or corner."""
        return self.version == 1


DIE: Final = Step("", dies=True)


class Token(NamedTuple):
    step: Step
    spelling: Literal["word", "arrow", "drawn"] = "word"
    """A bare direction may be an arrow of one character, or one that is drawn, as `->` is."""


def tokens(text: str) -> Iterator[Token]:
    """The steps in a line of text without comments. Anything else there is a ValueError."""
    text, position = " ".join(text.lower().split()), 0
    while position < len(text):
        match = _TOKEN.match(text, position)
        if match is None:
            raise ValueError(_complaint(text, position))
        position = match.end()
        if word := match["direction"] or (match["drawn"] or "").strip("-="):
            tile = None if match["col"] is None else (int(match["col"]), int(match["row"]))
            delay = None if match["delay"] is None else int(match["delay"])
            step = Step(_ARROWS.get(word, word[0].upper()), tile, delay=delay)
            is_arrow = word in _ARROWS and step.is_letter
            yield Token(step, ("drawn" if match["drawn"] else "arrow") if is_arrow else "word")
        elif match["count"]:
            yield Token(Step("", frames=_frames(match)))
        elif match["die"]:
            yield Token(DIE)


def joining_arrows(found: Sequence[Token]) -> set[Token]:
    """The right arrows that are no steps but only join them, as in `L → D → R` or `L -> D`.

    A route in which they could as well be steps is a ValueError.
    """
    joining: set[Token] = set()
    for arrow in (Token(Step("R"), "drawn"), Token(Step("R"), "arrow")):
        route = [token for token in found if token not in joining]
        others = [token for token in route if token != arrow]
        spellings = {token.spelling for token in others}
        if arrow not in route or arrow.spelling in spellings:
            continue
        is_between_all = route[::2] == others and len(route) % 2 == 1
        needs_no_arrow = is_between_all or any(not token.step.is_letter for token in others)
        if any(t.step.letter == "R" for t in others) or (spellings == {"word"} and needs_no_arrow):
            joining.add(arrow)
        elif arrow.spelling == "drawn" and (is_between_all or "word" in spellings):
            raise ValueError("'->' could mean right, or only join the steps: write R for right")
    return joining


def spell(steps: Iterable[Step]) -> str:
    """The steps as text, such as `LDR L@25,8 wait 30 U`."""
    words = (str(step) if step.is_letter else f" {step} " for step in steps)
    return " ".join("".join(words).split())


def _frames(wait: re.Match[str]) -> int:
    frames = float(wait["count"]) * (_FRAMES_A_SECOND if wait["seconds"] else 1)
    if not wait["seconds"] and not frames.is_integer():
        raise ValueError(f"{quoted(wait[0].strip())} is not a whole number of frames")
    return round(frames)


def _complaint(text: str, position: int) -> str:
    start = text.rfind(" ", 0, position) + 1
    word = text[start:].split(maxsplit=1)[0]
    if text.startswith("wait", position):
        return "a wait needs its length, as in 'wait 30' (frames) or 'wait 1 second'"
    if text[position] == "@":
        return f"{quoted(word)} names no tile: write a letter, a column and a row, as in L@25,8"
    word = next(filter(None, re.split("[-,;.|/()]", text[position:].split(maxsplit=1)[0])), word)
    before = re.split("[-,;.|/()]", text[start:position])[-1]
    return (
        f"{quoted(before + word)} is not a direction: use L, R, U, D or arrows, "
        "and begin a comment with #"
    )


class PatternError(InputError):
    """A pattern that cannot be read. It prints as one line, `FILE:LINE: cause`."""


class Origin(NamedTuple):
    """Where a pattern was read from. In JSON no line is known."""

    source: StrPath = "<pattern>"
    lines: tuple[int | None, ...] = ()
    """The line of each step."""
    comments: tuple[tuple[int | None, str], ...] = ()
    """The words in brackets that were left out, each with its line."""


_Contents = tuple[tuple[Step, ...], tuple[int, ...], Settings, Origin]


def write(
    steps: Sequence[Step], levels: Iterable[int], settings: Settings, comment: str = ""
) -> str:
    setting_lines = header.settings_lines(settings)
    has_new_setting = any(version_needed(line) > _REPLAY_VERSION for line in setting_lines)
    version = max(2 if has_new_setting else 1, *(step.version for step in steps))
    lines = [f"{_MARK} {version}", *(f"# {line}" for line in comment.splitlines())]
    if words := range_words(levels):
        lines.append(f"levels {words}")
    lines += setting_lines
    count = _LETTERS_A_LINE if all(step.is_letter for step in steps) else _STEPS_A_LINE
    lines += [spell(steps[start : start + count]) for start in range(0, len(steps), count)]
    return "\n".join([*lines, ""])


def range_words(numbers: Iterable[int], separator: str = ",") -> str:
    """Rising numbers, as `5,7-8,11`."""
    runs = [
        [number for _, number in run]
        for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    ]
    return separator.join(str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)


def level_words(levels: Sequence[int]) -> str:
    """Levels in a sentence: "level 1" or "levels 5, 7-8"."""
    return f"{'levels' if len(levels) > 1 else 'level'} {range_words(levels, ', ')}"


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


def read(text: str, source: StrPath) -> _Contents:
    """A file's steps, levels, settings and origin."""
    lines: Iterable[tuple[int | None, str]] = enumerate(text.split("\n"), 1)
    bare = _COMMENT_LINE.sub("", text)
    if re.match(r"[\s\[]*+\{", bare):
        lines = [(None, line) for line in _json_lines(bare, source)]
    reader = _LineReader()
    for number, line in lines:
        try:
            reader.take(line, number)
        except ValueError as error:
            raise PatternError(source, number, str(error)) from None
    return reader.contents(source)


def _json_lines(text: str, source: StrPath) -> list[str]:
    """The lines of text that say the same as a JSON object."""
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

    found: dict[str, list[str]] = {}
    for key, value in _json_pairs(pairs):
        name = _JSON_KEYS.get("level" if key == "levels" else key)
        if name is None or value is None:
            continue
        if name in found:
            raise PatternError(source, None, f"'{key}' is given twice")
        items = value if isinstance(value, list) else [value]
        if any(not isinstance(item, str | bool) for item in items):
            raise PatternError(source, None, f"'{key}' must be text or a number, or a list of them")
        separator = " " if name in Rules.parameters else "\n"
        found[name] = separator.join(map(str, items)).splitlines()
    if not (route := found.pop("route", None)):
        raise PatternError(source, None, "not a pattern: the JSON object has no 'route'")
    return [*(f"{name} {words}" for name, lines in found.items() for words in lines), *route]


def _json_pairs(pairs: Iterable[tuple[str, object]]) -> Iterator[tuple[str, object]]:
    """Each key's letters with its value, also from objects inside `settings` and `rules`."""
    for key, value in pairs:
        letters = re.sub("[-_ ]", "", key.lower())
        if letters in ("settings", "rules") and isinstance(value, tuple):
            yield from _json_pairs(value)
        else:
            yield letters, value


class _LineReader:
    """Takes a file line by line. An error in a line is a ValueError."""

    def __init__(self) -> None:
        self._version = 2
        """That of a text which names none. It decides only what brackets may hold."""
        self._levels: set[int] = set()
        self._settings = header.SettingsReader()
        self._last_setting: int | None = None
        self._tokens: list[tuple[Token, int | None]] = []
        self._comments: list[tuple[int | None, str]] = []
        self._waited = 0

    def take(self, line: str, number: int | None) -> None:
        line = unicodedata.normalize("NFKC", line)
        text = _COMMENT.sub(lambda match: self._kept(match, number), line).lower().strip()
        first = re.match("[a-z_-]*", text)
        name = first[0] if first else ""
        if name in (_MARK, *_LEVEL_NAMES, *header.NAMES):
            self._take_setting(name, text[len(name) :].strip(":= \t"))
            self._last_setting = number
            return
        for token in tokens(text):
            self._tokens.append((token, number))
            self._waited += token.step.frames + (token.step.delay or 0)
        if self._waited > MAX_WAIT:
            raise ValueError(f"the waits come to more than the limit of {MAX_WAIT:,} frames")

    def contents(self, source: StrPath) -> _Contents:
        try:
            settings = self._settings.settings()
        except ValueError as error:
            raise PatternError(source, self._last_setting, str(error)) from None
        try:
            joining = joining_arrows([token for token, _ in self._tokens])
        except ValueError as error:
            line = next(line for token, line in self._tokens if token.spelling == "drawn")
            raise PatternError(source, line, str(error)) from None
        found = [(token.step, line) for token, line in self._tokens if token not in joining]
        if not any(step.letter for step, _ in found):
            cause = "not a pattern: it has none of the letters L, R, U and D"
            raise PatternError(source, None, cause)
        if len(found) > MAX_STEPS:
            cause = f"the pattern is longer than the limit of {MAX_STEPS:,} steps"
            raise PatternError(source, found[MAX_STEPS][1], cause)
        steps, lines = zip(*found, strict=True)
        origin = Origin(source, lines, tuple(self._comments))
        return steps, tuple(sorted(self._levels)), settings, origin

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
            steps = [token.step for token in tokens(bracket[1:-1])]
        except ValueError:
            return False
        # Files of older versions have comments that a newer notation would read as steps.
        return self._version > 1 and 0 < max((s.version for s in steps), default=0) <= self._version

    def _take_setting(self, name: str, given: str) -> None:
        if self._tokens:
            raise ValueError(f"{quoted(name)} comes after letters: a file holds one pattern")
        if name == _MARK:
            self._version = header.read_version(given, _MARK, VERSION)
        elif name in _LEVEL_NAMES:
            self._levels.update(parse_levels(given))
        else:
            self._settings.take(name, given)
