"""Reads an analogue stick as a four-way joystick."""

from typing import Final

from cabinet.board import Direction

_TILT_IN: Final = 13000
_TILT_OUT: Final = 9000
_AXIS_BIAS: Final = 1.4
"""The other axis must lead by this much to take over, so 45 degrees never flutters."""


def four_way(x: int, y: int, before: Direction | None) -> Direction | None:
    """The direction for two axes of ±32767. `before` is the previous result, which is favoured."""
    tilts = dict(zip(Direction, (x, y, -x, -y), strict=True))
    furthest = max(tilts, key=tilts.__getitem__)
    if before is not None and tilts[before] >= max(_TILT_OUT, tilts[furthest] / _AXIS_BIAS):
        return before
    return furthest if tilts[furthest] >= (_TILT_IN if before is None else _TILT_OUT) else None
