"""The switches, as one byte a frame. The rules use the plain bits, and users the enum."""

from enum import IntFlag
from typing import Final


class Switch(IntFlag):
    """The switches held during one frame. Combine them with `|`."""

    NONE = 0
    LEFT = 1
    RIGHT = 2
    UP = 4
    DOWN = 8
    COIN = 16
    START1 = 32
    START2 = 64
    SKIP = 128


STICK_BITS: Final[int] = (Switch.LEFT | Switch.RIGHT | Switch.UP | Switch.DOWN).value
COIN_BIT: Final[int] = Switch.COIN.value
START1_BIT: Final[int] = Switch.START1.value
START2_BIT: Final[int] = Switch.START2.value
SKIP_BIT: Final[int] = Switch.SKIP.value
