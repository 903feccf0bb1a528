"""A staging: the situation in which a board is powered on, as a value.

Only its form is checked here. Whether a board could be in that situation depends on the level, the
maze and the rules, and is checked at power-on.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from itertools import islice
from typing import Any, Final, Literal, NamedTuple

from cabinet.board.config.character import GHOST_NAMES
from cabinet.board.config.maze import MAZE_HEIGHT, MAZE_WIDTH
from cabinet.board.config.parameters import Parameter, WholeNumber
from cabinet.board.hardware.geometry import CENTRE_X, CENTRE_Y, WAYS, Tile

ACTORS: Final = ("pacman", *GHOST_NAMES)
MODES: Final = ("scatter", "chase")
CENTRE: Final = (CENTRE_X, CENTRE_Y)
FULL: Final = "full"
"""A timer's value that stands for all the time that the level gives."""
LEAVING: Final = "leaving"
ENTERING: Final = "entering"
MOST_LIVES: Final = 6

_MOST_FRAMES: Final = 999_999
_MOST_DOTS: Final = MAZE_WIDTH * MAZE_HEIGHT
_SCORES: Final = (0, 999_990)


def _numbers(**ranges: tuple[int, int]) -> dict[str, Parameter]:
    return {name: WholeNumber(*bounds).named(name) for name, bounds in ranges.items()}


_NUMBERS: Final = _numbers(
    wave=(1, 8),
    wave_left=(1, _MOST_FRAMES),
    ghosts_eaten=(0, 4),
    lives=(1, MOST_LIVES),
    score=_SCORES,
    players=(1, 2),
    player=(1, 2),
)
_COUNTS: Final = {
    "house": _numbers(**dict.fromkeys((*GHOST_NAMES[1:], "shared", "idle"), (0, 255))),
    "other": _numbers(level=(1, 256), dots=(1, _MOST_DOTS), lives=(0, MOST_LIVES), score=_SCORES),
}
"""The fields that hold several numbers by name."""

Counts = tuple[tuple[str, int], ...]


class StagingError(ValueError):
    """Something that cannot be staged. `name` is the field that is wrong."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(name, cause)
        self.name = name
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.name} {self.cause}"


class Position(NamedTuple):
    tile: Tile
    heading: str
    pixel: tuple[int, int] = CENTRE
    """The x and y within the tile, from its top left."""


@dataclass(frozen=True, kw_only=True)
class Staging:
    """Each field is an argument of `Game.stage`, and `None` where that was not given."""

    mode: str | None = None
    wave: int | None = None
    wave_left: int | None = None
    dots: int | tuple[Tile, ...] | None = None
    fright: int | Literal["full"] | None = None
    fruit: int | Literal["full"] | None = None
    lives: int | None = None
    score: int | None = None
    after_death: bool | None = None
    pacman: Position | None = None
    blinky: Position | str | None = None
    pinky: Position | str | None = None
    inky: Position | str | None = None
    clyde: Position | str | None = None
    eyes: tuple[str, ...] | None = None
    blue: tuple[str, ...] | None = None
    ghosts_eaten: int | None = None
    house: Counts | None = None
    players: int | None = None
    player: int | None = None
    other: Counts | None = None
    skip_opening: bool | None = None
    """Play begins at power-on, as in replays of version 3, so ticks fall on other frames."""

    def __post_init__(self) -> None:
        for name, given in self.given().items():
            object.__setattr__(self, name, _checked(name, given))
        if self.player == 2 or self.other:
            if self.players == 1:
                raise StagingError("players", "must be 2 for a game with a second player")
            object.__setattr__(self, "players", 2)

    def given(self) -> dict[str, Any]:
        """The fields that are not `None`, in order."""
        return {name: value for name, value in vars(self).items() if value is not None}


def _checked(name: str, given: object) -> object:
    """A field's value in its one form, so that equal stagings compare and hash equal."""
    word = given.lower() if isinstance(given, str) else None
    if name in GHOST_NAMES and word in (LEAVING, ENTERING):
        return word
    if name in ACTORS:
        return _position(name, given)
    if name in _COUNTS:
        return _counts(name, given) or None
    if name == "dots":
        return _dots(given)
    if name == "eyes":
        return _ghosts(name, given) or None
    if name == "blue":
        return _ghosts(name, given)
    if name == "mode":
        if word in MODES:
            return word
        raise _refusal(name, "scatter or chase", given)
    if name in ("after_death", "skip_opening"):
        if isinstance(given, bool):
            return given or None
        raise _refusal(name, "true or false", given)
    if name in ("fright", "fruit"):
        if given is True or word == FULL:
            return FULL
        if given is False or _is_whole(given, 0, _MOST_FRAMES):
            return given or None
        raise _refusal(name, "a whole number of frames, or true for its full time", given)
    if not _NUMBERS[name].allows(given):
        raise _refusal(name, _NUMBERS[name].allowed, given)
    return given


def _refusal(name: str, wanted: str, given: object) -> StagingError:
    return StagingError(name, f"must be {wanted}, not {given!r:.60}")


def _is_whole(given: object, low: int, high: int) -> bool:
    return type(given) is int and low <= given <= high


def _pair(name: str, wanted: str, given: object, low: int, high: int) -> tuple[int, int]:
    if isinstance(given, tuple | list) and len(given) == 2:
        if all(_is_whole(number, low, high) for number in given):
            return given[0], given[1]
    raise StagingError(name, f"needs {wanted}, not {given!r:.60}")


def _tile(name: str, given: object) -> Tile:
    return _pair(name, "a tile as a column and a row", given, -999, 999)


def _position(name: str, given: object) -> Position:
    if not isinstance(given, tuple | list) or len(given) not in (2, 3) or type(given[0]) is int:
        wanted = "a tile, a direction and perhaps a pixel, as in ((6, 8), 'up')"
        words = f", or '{LEAVING}' or '{ENTERING}'" if name in GHOST_NAMES else ""
        raise _refusal(name, wanted + words, given)
    tile, heading, pixel = (*given, CENTRE)[:3]
    word = heading.name if isinstance(heading, Enum) else heading
    if not isinstance(word, str) or word.lower() not in WAYS:
        raise StagingError(name, f"must head up, down, left or right, not {heading!r:.60}")
    within = _pair(name, "a pixel as an x and a y from 0 to 7", pixel, 0, 7)
    return Position(_tile(name, tile), word.lower(), within)


def _dots(given: object) -> object:
    if _is_whole(given, 0, _MOST_DOTS):
        return given
    if isinstance(given, Iterable) and not isinstance(given, str):
        tiles = [_tile("dots", tile) for tile in islice(given, _MOST_DOTS + 1)]
        if len(tiles) <= _MOST_DOTS:
            return tuple(sorted(set(tiles))) or 0
    raise _refusal("dots", f"a count from 0 to {_MOST_DOTS}, or a list of tiles", given)


def _ghosts(name: str, given: object) -> tuple[str, ...]:
    """The ghosts that one name or several give, in the order of their seats."""
    names = [given] if isinstance(given, str) else given
    if isinstance(names, tuple | list | set | frozenset):
        chosen = {str(ghost).lower() for ghost in names}
        if chosen.issubset(GHOST_NAMES):
            return tuple([ghost for ghost in GHOST_NAMES if ghost in chosen])
    raise _refusal(name, f"names from {', '.join(GHOST_NAMES)}", given)


def _counts(name: str, given: Any) -> Counts:
    ranges = _COUNTS[name]
    try:
        counts = dict(given)
    except (TypeError, ValueError):
        raise _refusal(name, f"numbers by name, from {', '.join(ranges)}", given) from None
    for key, count in counts.items():
        if key not in ranges:
            raise StagingError(name, f"has no {key!r:.40}: use {', '.join(ranges)}")
        if not ranges[key].allows(count):
            raise StagingError(name, str(_refusal(key, ranges[key].allowed, count)))
    return tuple([(key, counts[key]) for key in ranges if key in counts])
