"""A ghost's character: how it picks its target. The arcade's four ghosts are four values of it."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Any, Final

from cabinet.board.config.parameters import Declared, OneOf, Parameter, WholeNumber, either
from cabinet.board.hardware.geometry import Tile

GHOST_NAMES: Final = ("blinky", "pinky", "inky", "clyde")
"""The four seats, in order. A seat gives a ghost its name, its colour and its start."""


class _Corner(Parameter):
    allowed = "a column from -8 to 35 and a row from -8 to 43, as in 25/-1"

    def check(self, value: object) -> Tile:
        match value:
            case (int(col), int(row)) if -8 <= col <= 35 and -8 <= row <= 43:
                return int(col), int(row)
        raise self._error(value)

    def spell(self, value: Tile) -> str:
        return f"{value[0]}/{value[1]}"

    def _read(self, word: str) -> object:
        return tuple(map(super()._read, word.split("/"))) if "/" in word else super()._read(word)


@dataclass(frozen=True, kw_only=True)
class Character(Declared):
    """A way of aiming. `str` gives its spelling, such as `pinky:ahead=6`, and `parse` reads that.

    The defaults are Blinky's.
    """

    ahead: Annotated[int, WholeNumber(-16, 16)] = 0
    """How many tiles ahead of Pac-Man it aims. A negative number is behind."""
    doubles: Annotated[str | None, OneOf((*GHOST_NAMES, None))] = None
    """The name of a ghost. The line from that ghost to the tile ahead is doubled, as Inky does."""
    shy: Annotated[int, WholeNumber(0, 40)] = 0
    """It heads for its corner while it is fewer than this many tiles from Pac-Man."""
    corner: Annotated[Tile, _Corner()] = (25, -1)
    """Its target in a scatter wave."""
    random: bool = False
    """It has no target and no other trait, and turns by chance."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.random and (changes := self.changes()):
            raise ValueError(f"a random character has no target, and so no {either(changes)}")

    @staticmethod
    @lru_cache(maxsize=256)
    def parse(text: str) -> "Character":
        """Read one of the five names, then `:trait=value` for each trait that is to differ."""
        name, *parts = text.strip().lower().split(":")
        if name not in NAMED:
            raise ValueError(f"a character is one of {', '.join(NAMED)}, not {name!r:.42}")
        traits: dict[str, Any] = {}
        for part in parts:
            trait, _, word = part.partition("=")
            if trait not in Character.parameters:
                names = either(Character.parameters)
                raise ValueError(f"a character's trait must be {names}, not {trait!r:.42}")
            if trait in traits:
                raise ValueError(f"a character's {trait} is given twice")
            traits[trait] = Character.parameters[trait].parse(word)
        return replace(NAMED[name], **traits)

    def __str__(self) -> str:
        """The spelling starts from the ghost that has the same corner, or else the most alike."""
        if self.random:
            return "random"
        changes = {name: self.changes(NAMED[name]) for name in GHOST_NAMES}
        name = min(changes, key=lambda name: ("corner" in changes[name], len(changes[name])))
        return name + "".join(f":{trait}={word}" for trait, word in changes[name].items())


NAMED: Final = {
    "blinky": Character(),
    "pinky": Character(ahead=4, corner=(2, -1)),
    "inky": Character(ahead=2, doubles="blinky", corner=(27, 34)),
    "clyde": Character(shy=8, corner=(0, 34)),
    "random": Character(random=True),
}
