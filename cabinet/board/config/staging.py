"""A staging: the situation in which a board is powered on, as a value.

Only its form is checked here. Whether a board could be in that situation depends on the level, the
maze and the rules, and is checked at power-on.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from itertools import islice
from typing import Any, Final, Literal, NamedTuple

from cabinet.board.config.maze import MAZE_HEIGHT, MAZE_WIDTH
from cabinet.board.config.rules import GHOST_NAMES
from cabinet.board.hardware.geometry import CENTRE_X, CENTRE_Y

ACTORS: Final = ("pacman", *GHOST_NAMES)
HEADINGS: Final = ("right", "down", "left", "up")
"""In the order of the board's numbers for them."""
MODES: Final = ("scatter", "chase")
CENTRE: Final = (CENTRE_X, CENTRE_Y)
FULL: Final = "full"
"""In place of a number of frames: all the time that the level gives."""
MOST_LIVES: Final = 6

_RANGES: Final = {"wave": (1, 8), "lives": (1, MOST_LIVES), "score": (0, 999_990)}
_MOST_FRAMES: Final = 999_999
_MOST_DOTS: Final = MAZE_WIDTH * MAZE_HEIGHT


class StagingError(ValueError):
    """Something that cannot be staged. `name` is the field at fault."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(name, cause)
        self.name = name
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.name} {self.cause}"


class Position(NamedTuple):
    tile: tuple[int, int]
    heading: str
    pixel: tuple[int, int] = CENTRE
    """Within the tile, from its top left."""


@dataclass(frozen=True, kw_only=True)
class Staging:
    """Each field is an argument of `Game.stage`, and `None` where that was not given."""

    mode: str | None = None
    wave: int | None = None
    wave_left: int | None = None
    dots: int | tuple[tuple[int, int], ...] | None = None
    fright: int | Literal["full"] | None = None
    fruit: int | Literal["full"] | None = None
    lives: int | None = None
    score: int | None = None
    after_death: bool | None = None
    pacman: Position | None = None
    blinky: Position | None = None
    pinky: Position | None = None
    inky: Position | None = None
    clyde: Position | None = None
    players = 1
    skip_opening = True

    def __post_init__(self) -> None:
        for name, given in self.given().items():
            object.__setattr__(self, name, _checked(name, given))

    def given(self) -> dict[str, Any]:
        """The fields that are not `None`, in order."""
        return {name: value for name, value in vars(self).items() if value is not None}


def _checked(name: str, given: object) -> object:
    """A field's value in its one form, so that equal stagings compare and hash equal."""
    if name in ACTORS:
        return _position(name, given)
    if name == "dots":
        return _dots(given)
    if name == "mode":
        if isinstance(given, str) and given.lower() in MODES:
            return given.lower()
        raise _refusal(name, "scatter or chase", given)
    if name == "after_death":
        if isinstance(given, bool):
            return given or None
        raise _refusal(name, "true or false", given)
    if name in ("fright", "fruit"):
        if given is True or given == FULL:
            return FULL
        if given is False or _is_whole(given, 0, _MOST_FRAMES):
            return given or None
        raise _refusal(name, "a whole number of frames, or true for its full time", given)
    low, high = _RANGES.get(name, (1, _MOST_FRAMES))
    if not _is_whole(given, low, high):
        raise _refusal(name, f"a whole number from {low} to {high}", given)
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


def _tile(name: str, given: object) -> tuple[int, int]:
    return _pair(name, "a tile as a column and a row", given, -999, 999)


def _position(name: str, given: object) -> Position:
    if not isinstance(given, tuple | list) or len(given) not in (2, 3) or type(given[0]) is int:
        raise _refusal(name, "a tile, a direction and perhaps a pixel, as in ((6, 8), 'up')", given)
    tile, heading, pixel = (*given, CENTRE)[:3]
    word = heading.name if isinstance(heading, Enum) else heading
    if not isinstance(word, str) or word.lower() not in HEADINGS:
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
    raise _refusal("dots", f"a count from 0 to {_MOST_DOTS}, or a list of so many tiles", given)
