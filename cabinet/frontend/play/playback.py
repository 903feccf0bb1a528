"""Freeze, speed and the pace of a held rewind, for one game or replay."""

from collections.abc import Iterable
from typing import Final

from cabinet.render.monitor import FPS

JUMP_BACK: Final = 3 * FPS
SPEEDS: Final = {0.25: "1/4", 0.5: "1/2", 1.0: "1", 4.0: "4"}
# Pairs of how long the key has been down, and how many frames each update then goes back.
_REWIND_RAMP: Final = ((480, 60), (300, 16), (120, 4), (0, 2))
_HOLD_AFTER: Final = 15
"""While frozen, a shorter press of the rewind key is a single step."""


def changed_speed(speeds: Iterable[float], speed: float, notches: int) -> float:
    """The speed `notches` places along the list, stopping at either end."""
    known = list(speeds)
    return known[max(0, min(known.index(speed) + notches, len(known) - 1))]


class Playback:
    def __init__(self) -> None:
        self.frozen = False
        self.is_stepping = False
        """Whether, while frozen, a key chooses the next step's direction and does not resume."""
        self.speed = 1.0
        self.rewound_for = 0
        """How long the rewind key has been down."""
        self._pending_frames = 0.0

    def frames_to_run(self, frames: int) -> int:
        """How many frames the board runs in `frames` frames of real time."""
        self.rewound_for = 0
        if self.frozen:
            return 0
        whole, self._pending_frames = divmod(self._pending_frames + frames * self.speed, 1)
        return int(whole)

    def frames_to_rewind(self, frames: int) -> int:
        """How far to go back, now that the rewind key has been held for `frames` more."""
        held_for = self.rewound_for
        self.rewound_for += max(frames, 1)
        if not held_for:
            return 1
        if self.frozen and held_for <= _HOLD_AFTER:
            return 0
        return frames * next(pace for since, pace in _REWIND_RAMP if held_for >= since)

    def change_speed(self, notches: int) -> None:
        self.speed = changed_speed(SPEEDS, self.speed, notches)
