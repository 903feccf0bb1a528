"""Sixty frames a second, counted against a real clock.

Pyxel's clock is a 32-bit float, so its rate drifts with uptime, and it drops updates when drawing
is slow. The board's frames are therefore counted against a real clock, whatever Pyxel does.
"""

from collections.abc import Callable
from time import perf_counter
from typing import Final

from cabinet.render.monitor import FPS

_STALL: Final = 0.1
"""Seconds. A longer gap is skipped, so that play goes on from where it was."""
_SLACK: Final = 0.75
"""Frames that we may be ahead or behind, so that jitter never costs or doubles a frame."""


_DAY: Final = 24 * 60 * 60
LONGEST_RUN: Final = 3 * _DAY
CLOCK_STOPS_AFTER: Final = int(6.2 * _DAY)
"""Both are in seconds."""


def must_restart(seconds: float, *, is_idle: bool) -> bool:
    """Whether a window that has been open for `seconds` must start its program again.

    Pyxel's clock halves the rate of updates after 3.1 days, and stops after 6.2. So the program
    restarts after a day if nobody would notice, and after three days in any case.
    """
    return seconds > (_DAY if is_idle else LONGEST_RUN)


class Pacer:
    def __init__(self, clock: Callable[[], float] = perf_counter) -> None:
        self._clock = clock
        self._last: float | None = None
        self._pending_frames = 0.0

    def due(self, eager: bool = False) -> int:
        """How many frames to run now. With `eager`, it runs a frame early rather than none."""
        now, last = self._clock(), self._last
        self._last = now
        if last is None or not 0 <= now - last <= _STALL:
            self._pending_frames = 0.0
            return 1
        self._pending_frames += (now - last) * FPS
        if self._pending_frames > 1 + _SLACK:
            frames = round(self._pending_frames)
        else:
            frames = int(self._pending_frames > (-_SLACK if eager else 1 - _SLACK))
        self._pending_frames -= frames
        return frames
