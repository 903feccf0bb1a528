"""Plays on Pyxel what the board says that its voices are sounding, in waveforms of our own."""

from collections.abc import Sequence
from enum import IntEnum
from math import log2, sin, tau
from typing import Final

import pyxel

from cabinet.board import LOUDEST, TRACKS, Note, Voice
from cabinet.formats.files import InputError
from cabinet.render.monitor import FPS
from cabinet.render.resources import Resources, default_resources

MAX_VOLUME: Final = 10
DEFAULT_VOLUME: Final = 7

_CHANNELS: Final = range(3)
_FULL_GAIN: Final = 0.2
"""Three voices at their peaks, with the mixer's overshoot, stay under full scale."""
_NOISE_MODE: Final = 2
_BRIEF: Final = 31
"""The most frames in a sound that is left to end by itself."""
SAMPLE_BITS: Final = 4
_SAMPLES: Final = 32


class Waveform(IntEnum):
    """A waveform, and its number among Pyxel's tones. The editor's four come first."""

    ROUND = 4
    HOLLOW = 5
    BRIGHT = 6
    BUZZ = 7
    SIXTEENTH = 8


# The strength of each harmonic.
_HARMONICS: Final[dict[Waveform, dict[int, float]]] = {
    Waveform.ROUND: {1: 1},
    Waveform.HOLLOW: {1: 1, 3: 0.3, 5: 0.12},
    Waveform.BRIGHT: {1: 1, 2: 0.5, 3: 0.3, 4: 0.18},
    Waveform.BUZZ: {1: 0.3, 4: 1, 8: 0.35, 12: 0.15},
    Waveform.SIXTEENTH: {1: 0.45, 16: 1},
}


def wavetable(wave: Waveform) -> list[int]:
    """One cycle, as 32 samples that use the whole range of 4 bits."""
    # Samples are taken mid-step: on the steps themselves, the 16th harmonic is always zero.
    phases = [tau * (sample + 0.5) / _SAMPLES for sample in range(_SAMPLES)]
    harmonics = _HARMONICS[wave].items()
    levels = [sum(part * sin(n * phase) for n, part in harmonics) for phase in phases]
    peak, middle = max(levels), (2**SAMPLE_BITS - 1) / 2
    return [round(middle + middle * level / peak) for level in levels]


EFFECTS: Final[dict[str, Waveform]] = {
    **dict.fromkeys(("coin", "extra-life", "dot-down", "dot-up", "fruit"), Waveform.BRIGHT),
    **dict.fromkeys(
        (*(f"siren-{stage}" for stage in range(1, 6)), "eyes", "death-end"), Waveform.ROUND
    ),
    "death": Waveform.HOLLOW,
    "fright": Waveform.BUZZ,
    "ghost": Waveform.SIXTEENTH,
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


def _tone(samples: list[int], bits: int, gain: float = 1, mode: int = 0) -> pyxel.Tone:
    tone = pyxel.Tone()
    tone.mode, tone.sample_bits, tone.gain = mode, bits, gain
    tone.wavetable[:] = samples
    return tone


def set_tones() -> None:
    """The editor's triangle, square, pulse and noise, for the tunes, and then the effects' own."""
    triangle = [*range(8, 16), *range(15, -1, -1), *range(8)]
    pyxel.tones[:] = [
        _tone(triangle, 4),
        _tone([1, 0], 1, 0.3),
        _tone([1, 0, 0, 0], 1, 0.3),
        _tone([0], 1, 0.6, _NOISE_MODE),
        *(_tone(wavetable(wave), SAMPLE_BITS) for wave in Waveform),
    ]


def compile_effect(name: str) -> pyxel.Sound:
    sound = pyxel.Sound()
    sound.mml(mml(name))
    return sound


class Audio:
    """The speaker. Make it after `pyxel.init`. It never waits on Pyxel, so it needs no device."""

    def __init__(self, resources: Resources | None = None, volume: int = DEFAULT_VOLUME) -> None:
        resources = resources or default_resources()
        try:
            pyxel.load(str(resources.path), exclude_images=True, exclude_tilemaps=True)
        except Exception as error:  # Pyxel raises no narrower class.
            raise InputError(resources.path, None, f"Pyxel cannot load it: {error}") from None
        set_tones()
        self._tunes = resources.tunes
        self._effects = {name: compile_effect(name) for name in EFFECTS}
        self._sounding: list[Voice | None] = [None for _ in _CHANNELS]
        self.volume = volume

    @property
    def volume(self) -> int:
        """From 0, which is silent, to 10. A value beyond either end is taken as that end."""
        return self._volume

    @volume.setter
    def volume(self, volume: int) -> None:
        self._volume = min(max(volume, 0), MAX_VOLUME)
        for channel in _CHANNELS:
            # The ear hears ratios, so the quiet steps are the finer ones.
            pyxel.channels[channel].gain = _FULL_GAIN * (self._volume / MAX_VOLUME) ** 1.5

    def update(self, voices: Sequence[Voice | None]) -> None:
        """Follow the board's voices, however many frames have run since the last call."""
        for channel, voice in enumerate(voices):
            last, self._sounding[channel] = self._sounding[channel], voice
            if voice is None:
                if last is not None and not _ends_by_itself(last):
                    pyxel.stop(channel)
            elif last is None or voice.sound != last.sound or voice.age < last.age:
                self._start(channel, voice)

    def silence(self) -> None:
        """Stop everything. The next `update` takes each sound up where the board has got to."""
        for channel in _CHANNELS:
            pyxel.stop(channel)
            self._sounding[channel] = None

    def _start(self, channel: int, voice: Voice) -> None:
        track, tune = TRACKS[voice.sound], self._tunes.get(voice.sound)
        if tune is None:
            pyxel.play(channel, self._effects[voice.sound], sec=track.position(voice.age) / FPS)
        elif tune.seconds and (track.loop or voice.age / FPS < tune.seconds):
            start = voice.age / FPS % tune.seconds
            pyxel.play(channel, list(tune.sounds), sec=start, loop=bool(track.loop))
        else:
            pyxel.stop(channel)


def _ends_by_itself(voice: Voice) -> bool:
    """Pyxel mixes in blocks longer than a frame, so a stop on time would clip some dots' tails."""
    return voice.age < _BRIEF and not TRACKS[voice.sound].lasts(voice.age + 1)
