"""A ghost's character: how it picks its target. The arcade's four ghosts are four values of it."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Final

from cabinet.board.config.parameters import either
from cabinet.board.hardware.geometry import Tile

GHOST_NAMES: Final = ("blinky", "pinky", "inky", "clyde")
"""The four seats, in order. A seat gives a ghost its name, its colour and its start."""

_TRAITS: Final = {
    "ahead": "a whole number from -16 to 16",
    "doubles": either([*GHOST_NAMES, "none"]),
    "shy": "a whole number from 0 to 40",
    "corner": "a column from -8 to 35 and a row from -8 to 43, as in 25/-1",
}
"""Each trait, and what it must be."""


def _within(value: object, least: int, most: int) -> bool:
    return type(value) is int and least <= value <= most


@dataclass(frozen=True, kw_only=True)
class Character:
    """`str` gives its spelling, such as `pinky:ahead=6:shy=4`, and `parse` reads that.

    The defaults are Blinky's.
    """

    ahead: int = 0
    """How many tiles ahead of Pac-Man it aims. A negative number is behind."""
    doubles: str | None = None
    """The name of a ghost. The line from that ghost to the tile ahead is doubled, as Inky does."""
    shy: int = 0
    """It heads for its corner while it is fewer than this many tiles from Pac-Man."""
    corner: Tile = (25, -1)
    """Its target in a scatter wave."""
    random: bool = False
    """It has no target and no other trait, and turns by chance."""

    def __post_init__(self) -> None:
        pair = isinstance(self.corner, tuple) and len(self.corner) == 2
        valid = {
            "ahead": _within(self.ahead, -16, 16),
            "doubles": self.doubles in (*GHOST_NAMES, None),
            "shy": _within(self.shy, 0, 40),
            "corner": pair and _within(self.corner[0], -8, 35) and _within(self.corner[1], -8, 43),
        }
        for trait, allowed in _TRAITS.items():
            value = getattr(self, trait)
            if not valid[trait]:
                raise ValueError(f"a character's {trait} must be {allowed}, not {value!r:.42}")
            if self.random and value != getattr(Character, trait):
                raise ValueError(f"a random character has no target, and so no {trait}")

    @staticmethod
    @lru_cache(maxsize=256)
    def parse(text: str) -> "Character":
        """One of the five names, then `:trait=value` for each trait that is to be different."""
        name, *parts = text.strip().lower().split(":")
        if name not in NAMED:
            raise ValueError(f"a character is one of {', '.join(NAMED)}, not {name!r:.42}")
        traits: dict[str, Any] = {}
        for part in parts:
            trait, _, word = part.partition("=")
            if trait not in _TRAITS:
                names = either(list(_TRAITS))
                raise ValueError(f"a character's trait must be {names}, not {trait!r:.42}")
            if trait in traits:
                raise ValueError(f"a character's {trait} is given twice")
            traits[trait] = _read(word)
        return replace(NAMED[name], **traits)

    def __str__(self) -> str:
        """By the arcade ghost that has its corner, or else the one that it differs least from."""
        if self.random:
            return "random"
        changes = {name: self._differences(NAMED[name]) for name in GHOST_NAMES}
        name = min(changes, key=lambda name: ("corner" in changes[name], len(changes[name])))
        return name + "".join(f":{trait}={_spell(getattr(self, trait))}" for trait in changes[name])

    def _differences(self, other: "Character") -> list[str]:
        return [trait for trait in _TRAITS if getattr(self, trait) != getattr(other, trait)]


def _read(word: str) -> object:
    """A word that spells no value stays text, for `Character` to refuse."""
    if numbers := re.fullmatch(r"(-?[0-9]{1,9})(?:/(-?[0-9]{1,9}))?", word):
        return (int(numbers[1]), int(numbers[2])) if numbers[2] else int(numbers[1])
    return None if word == "none" else word


def _spell(value: object) -> str:
    return "/".join(map(str, value)) if isinstance(value, tuple) else str(value).lower()


NAMED: Final = {
    "blinky": Character(),
    "pinky": Character(ahead=4, corner=(2, -1)),
    "inky": Character(ahead=2, doubles="blinky", corner=(27, 34)),
    "clyde": Character(shy=8, corner=(0, 34)),
    "random": Character(random=True),
}
