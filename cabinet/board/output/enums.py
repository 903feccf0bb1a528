"""The names that the public face gives to the board's small numbers, and to the switches held."""

from enum import Enum, IntEnum
from typing import Final, SupportsIndex, TypeAlias

from cabinet.board.hardware import screen
from cabinet.board.hardware.geometry import DX, DY
from cabinet.board.hardware.switches import Switch


class Named(Enum):
    """An enum whose members equal their names in lower case, as in `ghost.look == "blue"`.

    No other spelling is equal, because equal values must hash alike.
    """

    def __init__(self, value: int) -> None:
        self._word = self._name_.lower()

    def __eq__(self, other: object) -> bool:
        return self._word == other if isinstance(other, str) else self is other or NotImplemented

    def __hash__(self) -> int:
        return hash(self._word)


class Direction(Named):
    RIGHT = 0
    DOWN = 1
    LEFT = 2
    UP = 3

    @property
    def opposite(self) -> "Direction":
        return DIRECTIONS[self._value_ ^ 2]

    @property
    def switch(self) -> Switch:
        """The stick pushed this way."""
        return Switch[self.name]

    @property
    def delta(self) -> tuple[int, int]:
        """What a step this way adds to a tile's column and row."""
        return DX[self.value], DY[self.value]


DIRECTIONS: Final = tuple(Direction)


class Look(Named):
    NORMAL = 0
    BLUE = 1
    WHITE = 2
    EYES = 3
    POINTS = 4


class Place(Named):
    """Whether a ghost is out of the house, or how far it is from leaving."""

    OUT = 0
    WAITING = 1
    RELEASED = 2
    RISING = 3


class Reason(Named):
    """Why a ghost aimed where it did."""

    SCATTER = 0
    CHASE = 1
    ELROY = 2
    """Blinky chases through a scatter wave."""
    SHY = 3
    """Clyde is within eight tiles of Pac-Man."""
    FRIGHTENED = 4
    HOME = 5
    CHANCE = 6
    """The `random` character, which the arcade does not have."""


class Phase(Named):
    ROLL_CALL = 0
    PARADE = 1
    START_SCREEN = 2
    GET_READY = 3
    PLAY = 4
    LIFE_LOST = 5
    GAME_OVER = 6
    CLEARED = 7
    INTERMISSION = 8


class TileCode(IntEnum):
    """The codes on the screen that the rules act on."""

    DOT = screen.DOT
    ENERGIZER = screen.ENERGIZER
    EMPTY = screen.EMPTY
    FIRST_WALL = screen.FIRST_WALL
    """This code and every higher one is a wall."""


SwitchLike: TypeAlias = SupportsIndex | Direction | str
"""Which switches are held: a `Switch`, or for the stick a `Direction` or its name."""

BITS: Final[dict[object, int]] = {
    **{bits: bits for bits in range(256)},
    **{way.name.lower(): way.switch.value for way in Direction},
}
"""A `Switch` equals its number and a `Direction` its name, so they are found here too."""


def switch_bits(switches: SwitchLike) -> int:
    """The switches as a plain byte. Anything that does not name switches is a ValueError."""
    try:
        return BITS[switches.lower() if isinstance(switches, str) else switches]
    except (KeyError, TypeError):
        wanted = "a Switch, a Direction, or 'up', 'down', 'left' or 'right'"
        raise ValueError(f"switches must be {wanted}, not {switches!r:.40}") from None
