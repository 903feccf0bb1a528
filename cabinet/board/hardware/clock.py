"""Waits, as the number of the frame in which they end.

Ticks and seconds fall on a grid that runs from power-on, so a wait's length depends on when it
begins. That is why a pattern must start on the right frame.
"""


def after_ticks(frame: int, ticks: int) -> int:
    """The frame of the nth tick after this frame. A tick falls every sixth frame."""
    return ((frame + 1) // 6 + ticks) * 6 - 1


def after_seconds(frame: int, seconds: int) -> int:
    """The frame of the nth second after this frame."""
    return ((frame + 1) // 60 + seconds) * 60 - 1
