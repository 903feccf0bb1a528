"""The text of a replay: a header, the settings that differ from the factory's, and runs."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, partial
from itertools import chain
from typing import Final

from cabinet.board import Settings, Switch
from cabinet.formats import header
from cabinet.formats.files import MEGABYTE, InputError, StrPath, quoted

MAX_FRAMES: Final = 24 * 60 * 60 * 60
"""The longest replay: 24 hours."""
MAX_SIZE: Final = 256 * MEGABYTE
"""Room for the longest line that we write on every one of those frames."""
_MAX_SETTINGS: Final = 32 * 1024
"""A setting's line costs far more to read than a run does."""

_MARK: Final = "cabinet-replay"
VERSION: Final = 4
"""The newest. A replay is written in the lowest version that can hold it."""
_SETTINGS: Final = (*header.NAMES, "stage")
"""Each word that can begin a setting's line."""
# What a released version can hold never changes. Any other line needs the newest version.
_SETTINGS_OF_2: Final = frozenset(
    {"ghosts", "characters", "seed", "ghost_speed", "pacman_speed", "fright_seconds"}
    | {"scatter_seconds", "up_bug", "speed_up", "maze"}
)
_CHARACTERS_OF_2: Final = frozenset({"blinky", "pinky", "inky", "clyde", "random", "arcade"})
_SWITCHES: Final = {str(switch.name).lower(): switch.value for switch in Switch}
_NO_SWITCH: Final = ("-", "\N{EN DASH}", "\N{EM DASH}", "\N{MINUS SIGN}")
TOO_LONG: Final = f"the limit of 24 hours ({MAX_FRAMES:,} frames)"

Lines = Iterator[tuple[int, str]]
Runs = Iterator[tuple[int, int]]
"""Each run's count of frames, and its switches."""


class ReplayError(InputError):
    """A replay that cannot be read. It prints as one line, `FILE:LINE: cause`."""


def heading(settings: Settings) -> str:
    """The lines that come before the runs."""
    lines = list(header.settings_lines(settings))
    version = max(map(version_needed, lines), default=1)
    if settings.staging is not None:
        from cabinet.formats import replay_staging

        version, staged = replay_staging.write(settings.staging, version)
        lines += staged
    return "\n".join([f"{_MARK} {version}", *lines, ""])


def version_needed(line: str) -> int:
    """The first version of a replay that has this line of a header's settings."""
    name, *values = line.lower().replace(",", " ").split()
    if name in Settings.parameters:
        return 1
    if name == "characters":
        return 2 if _CHARACTERS_OF_2.issuperset(values) else VERSION
    return 2 if name in _SETTINGS_OF_2 else VERSION


def run_lines(runs: Iterable[tuple[int, int]]) -> str:
    return "".join([f"{count} {_spelling(held)}\n" for count, held in runs])


@cache
def _spelling(held: int) -> str:
    return "+".join(name for name, bit in _SWITCHES.items() if held & bit) or "-"


def read(lines: Lines, source: StrPath) -> tuple[Settings, Runs]:
    """Read as far as the settings go. The runs are read, and checked, as they are asked for."""
    version = size = 0
    chosen = header.SettingsReader()
    staged: list[tuple[int, list[str]]] = []
    last_row = None
    for number, line in lines:
        if not (line.strip() and (words := _words(line))):
            continue
        name, plain = words[0].lower(), " ".join(words)
        try:
            if not version:
                version = _version(words)
                continue
            if name in header.NAMES:
                chosen.take(name, " ".join(words[1:]))
                if version < (needed := version_needed(plain)):
                    raise ValueError(f"{quoted(words[0])} needs the first line '{_MARK} {needed}'")
                last_row = number if name == "maze" else last_row
            elif name == "stage":
                staged.append((number, plain.lower().split()[1:]))
            elif version > 1 and name.isidentifier() and name not in _SWITCHES:
                known = ", ".join(_SETTINGS)
                raise ValueError(f"unknown setting {quoted(words[0])}: the settings are {known}")
            else:
                lines = chain([(number, line)], lines)
                break
            if (size := size + len(plain)) > _MAX_SETTINGS:
                raise ValueError(f"the settings go past the limit of {_MAX_SETTINGS // 1024} KB")
        except ValueError as error:
            raise ReplayError(source, number, str(error)) from None
    if not version:
        raise ReplayError(source, 1, f"not a replay: it has no line '{_MARK} 1'")
    try:
        settings = chosen.settings()
    except ValueError as error:
        raise ReplayError(source, last_row, str(error)) from None
    if staged:
        from cabinet.formats import replay_staging

        settings = replay_staging.read(staged, version, settings, partial(ReplayError, source))
    return settings, _runs(lines, source)


def _words(line: str) -> list[str]:
    """A line's words without its comment. Wide letters, digits and signs count as plain ones."""
    return unicodedata.normalize("NFKC", line.partition("#")[0]).partition("#")[0].split()


def _whole_number(word: str) -> int | None:
    """The number, or None if the word is none. A very long one is cut to just past every limit."""
    if not (word.isascii() and word.isdigit()):
        return None
    digits = word.lstrip("0") or "0"
    return int(digits) if len(digits) < 10 else MAX_FRAMES + 1


def _version(words: list[str]) -> int:
    if words[0].lower() != _MARK:
        raise ValueError(f"not a replay: it begins with {quoted(words[0])}, not '{_MARK} 1'")
    return header.read_version(" ".join(words[1:]), _MARK, VERSION)


def _runs(lines: Lines, source: StrPath) -> Runs:
    total = 0
    for number, line in lines:
        text = line.partition("#")[0].strip()
        try:
            run = _common_run(text) if len(text) < 64 else _run(text)
        except ValueError as error:
            raise ReplayError(source, number, str(error)) from None
        if run is not None:
            total += run[0]
            if total > MAX_FRAMES:
                count = quoted(_words(line)[0])
                raise ReplayError(source, number, f"count {count} takes the replay past {TOO_LONG}")
            yield run


def _run(line: str) -> tuple[int, int] | None:
    words = _words(line)
    if not words:
        return None
    count = _whole_number(words[0])
    if not count:
        raise ValueError(_why_no_count(words[0]))
    if len(words) == 1:
        raise ValueError(f"count {quoted(words[0])} has no switches after it: write - for none")
    return count, _held(" ".join(words[1:]))


# A long replay says the same few hundred things over and over.
_common_run: Final = lru_cache(maxsize=4096)(_run)


def _why_no_count(word: str) -> str:
    name = word.lower()
    if name in _SETTINGS:
        return f"setting {quoted(word)} comes after a run: settings go before the first run"
    if name == _MARK:
        return f"a second {quoted(word)}: a file holds one replay"
    if name.partition("+")[0] in _SWITCHES:
        return f"no count before {quoted(word)}: a run is a count of frames, then the switches"
    for sign in ":=":
        if sign in name and name.partition(sign)[0] in Settings.parameters:
            return f"bad setting {quoted(word)}: write its name, a space and its value"
    if name[0].isalpha():
        known = ", ".join(Settings.parameters)
        return f"unknown setting or bad count {quoted(word)}: the settings are {known}"
    return f"bad count {quoted(word)}: a run begins with a whole number of frames, 1 or more"


def _held(given: str) -> int:
    if given in _NO_SWITCH:
        return 0
    held = 0
    for part in dict.fromkeys(given.split("+")):
        words = part.split()
        if not words:
            raise ValueError(f"a switch is missing beside the + in {quoted(given)}")
        for word in words:
            if word.lower() not in _SWITCHES:
                known = ", ".join(_SWITCHES)
                raise ValueError(f"unknown switch {quoted(word)}: use {known}, or - alone for none")
        if len(words) > 1:
            raise ValueError(f"no + before {quoted(words[1])}: join switches as in left+up")
        held |= _SWITCHES[words[0].lower()]
    return held
