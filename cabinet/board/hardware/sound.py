"""Which sounds have been asked for, and since when. `output/voice.py` works out what is heard.

A voice keeps one bit for each effect that wants it, and plays the highest. An effect clears its
bit when it ends, and starts from its first frame each time that it takes the voice. So one that a
stronger effect covers is heard afterwards.
"""

from typing import Final

from cabinet.board.hardware.tracks import TRACKS

Requests = tuple[int, ...]
"""The bits of the effects that want a voice, and the frame in which the highest took it."""

NO_REQUESTS: Final[Requests] = (0, 0)

# The first voice's effects, and then the third's.
EXTRA_LIFE: Final = 1
COIN: Final = 2
DOT_DOWN: Final = 4
DOT_UP: Final = 8
FRUIT: Final = 16
GHOST: Final = 32
DEATH: Final = 64
DEATH_END: Final = 128
EFFECT_NAMES: Final[tuple[str, ...]] = (
    *("extra-life", "coin"),
    *("dot-down", "dot-up", "fruit", "ghost", "death", "death-end"),
)
"""Each effect's name, by the number of its bit."""
_LENGTHS: Final[tuple[int, ...]] = tuple([len(TRACKS[name].lead) for name in EFFECT_NAMES])

# The second voice's effects loop, and each frame of play chooses one.
SILENCE: Final = 0
SIREN: Final = 1
FRIGHT: Final = 2
EYES: Final = 3


def remaining(requests: Requests, frame: int) -> Requests:
    """The requests as a frame ends, without the effects that have played to their end by then."""
    bits, since = requests
    while bits:
        highest = bits.bit_length() - 1
        if frame < since + _LENGTHS[highest]:
            break
        since += _LENGTHS[highest]
        bits ^= 1 << highest
    return bits, since


def _request(requests: Requests, effect: int, cancelled: int, frame: int) -> Requests:
    before, since = remaining(requests, frame - 1)
    bits = before & ~cancelled | effect
    return bits, since if bits.bit_length() == before.bit_length() else frame


class Sounds:
    __slots__ = ("background", "background_since", "first", "third", "tune", "tune_since")

    def __init__(self) -> None:
        self.first = NO_REQUESTS
        self.background = SILENCE
        self.background_since = 0
        self.third = NO_REQUESTS
        self.tune = ""
        self.tune_since = 0

    def request_first(self, effect: int, frame: int) -> None:
        self.first = _request(self.first, effect, 0, frame)

    def request_third(self, effect: int, frame: int, cancelled: int = 0) -> None:
        self.third = _request(self.third, effect, cancelled, frame)

    def start_background(self, background: int, frame: int) -> None:
        self.background = background
        self.background_since = frame

    def stop_play_effects(self) -> None:
        """Silence the second and third voices. A coin or an extra life plays on."""
        self.background = SILENCE
        self.third = NO_REQUESTS

    def start_tune(self, tune: str, frame: int) -> None:
        self.tune = tune
        self.tune_since = frame

    def stop_tune(self) -> None:
        self.tune = ""

    def copy(self) -> "Sounds":
        new = Sounds()
        new.first = self.first
        new.background = self.background
        new.background_since = self.background_since
        new.third = self.third
        new.tune = self.tune
        new.tune_since = self.tune_since
        return new
