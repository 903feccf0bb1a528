"""Plays on Pyxel what the board says that its three voices are sounding."""

from collections.abc import Sequence
from typing import Final

import pyxel

from cabinet.board import TRACKS, Voice
from cabinet.render.monitor import FPS
from cabinet.render.sounds import SAMPLE_BITS, Wave, mml, wavetable

MAX_VOLUME: Final = 10
DEFAULT_VOLUME: Final = 7

_CHANNELS: Final = range(3)
_FULL_GAIN: Final = 0.2
"""Three voices at their peaks, with the mixer's overshoot, stay under full scale."""
_BRIEF: Final = 31
"""The most frames in a sound that is left to end by itself."""


def compile_sounds() -> dict[str, pyxel.Sound]:
    """Give Pyxel our waveforms, and make its sounds. They are in no bank, so `load` leaves them."""
    tones = []
    for wave in Wave:
        tone = pyxel.Tone()
        tone.mode = 0
        tone.sample_bits = SAMPLE_BITS
        tone.wavetable[:] = wavetable(wave)
        tones.append(tone)
    pyxel.tones[:] = tones
    compiled = {name: pyxel.Sound() for name in TRACKS}
    for name, sound in compiled.items():
        sound.mml(mml(name))
    return compiled


class Audio:
    """The speaker. It never waits on Pyxel or asks it anything, so it needs no audio device."""

    def __init__(self, volume: int = DEFAULT_VOLUME) -> None:
        self._compiled = compile_sounds()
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
        frame = TRACKS[voice.sound].position(voice.age)
        pyxel.play(channel, self._compiled[voice.sound], sec=frame / FPS)


def _ends_by_itself(voice: Voice) -> bool:
    """Pyxel mixes in blocks longer than a frame, so a stop on time would clip some dots' tails."""
    return voice.age < _BRIEF and not TRACKS[voice.sound].lasts(voice.age + 1)
