"""Each effect's waveform, which is our own, and its track in Pyxel's music language (MML)."""

from enum import IntEnum
from math import log2, sin, tau
from typing import Final

from cabinet.board import LOUDEST, TRACKS, Note

SAMPLE_BITS: Final = 4
_SAMPLES: Final = 32


class Wave(IntEnum):
    """A waveform, and its number among Pyxel's tones. The editor's four come first."""

    ROUND = 4
    HOLLOW = 5
    BRIGHT = 6
    BUZZ = 7
    SIXTEENTH = 8


# The strength of each harmonic.
_HARMONICS: Final[dict[Wave, dict[int, float]]] = {
    Wave.ROUND: {1: 1},
    Wave.HOLLOW: {1: 1, 3: 0.3, 5: 0.12},
    Wave.BRIGHT: {1: 1, 2: 0.5, 3: 0.3, 4: 0.18},
    Wave.BUZZ: {1: 0.3, 4: 1, 8: 0.35, 12: 0.15},
    Wave.SIXTEENTH: {1: 0.45, 16: 1},
}


def wavetable(wave: Wave) -> list[int]:
    """One cycle, as 32 samples that use the whole range of 4 bits."""
    # Samples are taken mid-step: on the steps themselves, the 16th harmonic is always zero.
    phases = [tau * (sample + 0.5) / _SAMPLES for sample in range(_SAMPLES)]
    harmonics = _HARMONICS[wave].items()
    levels = [sum(part * sin(n * phase) for n, part in harmonics) for phase in phases]
    peak, middle = max(levels), (2**SAMPLE_BITS - 1) / 2
    return [round(middle + middle * level / peak) for level in levels]


EFFECTS: Final[dict[str, Wave]] = {
    **dict.fromkeys(("coin", "extra-life", "dot-down", "dot-up", "fruit"), Wave.BRIGHT),
    **dict.fromkeys(
        (*(f"siren-{stage}" for stage in range(1, 6)), "eyes", "death-end"), Wave.ROUND
    ),
    "death": Wave.HOLLOW,
    "fright": Wave.BUZZ,
    "ghost": Wave.SIXTEENTH,
}


def mml(sound: str) -> str:
    """One note for each frame: at tempo 300, a 48th. Brackets repeat without end."""
    track = TRACKS[sound]
    words = [f"T300 Q100 O4 @{EFFECTS[sound].value}", *map(_mml_note, track.lead)]
    if track.loop:
        words += ["[", *map(_mml_note, track.loop), "]"]
    return " ".join(words)


def _mml_note(note: Note) -> str:
    hertz, volume = note
    if not volume:
        return "R48"
    # Any pitch at all is the A of 440 Hz, detuned by so many cents.
    return f"V{round(127 * volume / LOUDEST)}Y{round(1200 * log2(hertz / 440))}A48"
