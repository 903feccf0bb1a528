"""A puzzle, and the set that Cabinet ships."""

import datetime
import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, Final

from cabinet.board import Direction
from cabinet.formats.header import check_version
from cabinet.replay import Replay
from cabinet.review.way_out import Theme

SHIPPED: Final = Path(__file__).with_name("shipped.zlib")
VERSION: Final = 1
FRAMES_TO_SURVIVE: Final = 180

_MARK: Final = "cabinet-puzzles"
_DAILY_RATINGS: Final = range(800, 1600)


@dataclass(frozen=True)
class Puzzle:
    """Pac-Man enters a junction, where one way is safe and the others are not."""

    number: int
    """Its place in its set, from 1."""
    theme: Theme
    rating: int
    """How hard it is. It is 1200 where half of the simulated players get away untold."""
    odds: dict[Direction, float]
    """For each way, the share of simulated players who get away."""
    seed: int
    """The seed of the simulated game that it was found in."""
    text: str = field(repr=False)
    """The text of `solution`."""

    @property
    def answer(self) -> Direction:
        return max(self.odds, key=self.odds.__getitem__)

    @property
    def solution(self) -> Replay:
        """`replay`, continued until Pac-Man has got away."""
        return Replay.parse(self.text)

    @property
    def replay(self) -> Replay:
        """It ends at the position. That is staged, so the replay has no frames."""
        return Replay(self.solution.settings)


def pack(puzzles: Iterable[Puzzle]) -> bytes:
    entries = [
        vars(each) | {"odds": {way.name.lower(): share for way, share in each.odds.items()}}
        for each in puzzles
    ]
    return zlib.compress(json.dumps({_MARK: VERSION, "puzzles": entries}).encode(), 9)


def unpack(content: bytes) -> tuple[Puzzle, ...]:
    whole = json.loads(zlib.decompress(content))
    check_version(whole[_MARK], VERSION)
    return tuple(map(_from_json, whole["puzzles"]))


def _from_json(entry: dict[str, Any]) -> Puzzle:
    odds = {Direction[way.upper()]: share for way, share in entry["odds"].items()}
    return replace(Puzzle(**entry), theme=Theme(entry["theme"]), odds=odds)


@cache
def shipped() -> tuple[Puzzle, ...]:
    """Every shipped puzzle, in the order of their numbers."""
    return unpack(SHIPPED.read_bytes())


def daily(date: datetime.date | None = None) -> Puzzle:
    """The puzzle of a date, or of today. None comes again until all the others have come."""
    day = (date or datetime.date.today()).toordinal()
    pool = [each for each in shipped() if each.rating in _DAILY_RATINGS]
    return pool[day % len(pool)]


def named(word: str) -> Puzzle:
    """The puzzle that a link or a command names: `daily`, a date or a number."""
    if word.isdecimal() and len(word) < 8 and 1 <= int(word) <= len(shipped()):
        return shipped()[int(word) - 1]
    try:
        return daily(None if word.lower() == "daily" else datetime.date.fromisoformat(word))
    except ValueError:
        allowed = f"daily, a date such as 2027-01-31, or a number from 1 to {len(shipped())}"
        raise ValueError(f"puzzle must be {allowed}") from None
