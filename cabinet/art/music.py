"""The board's tunes, as sounds and music that Pyxel's editor can change."""

from itertools import groupby
from math import gcd, log2
from typing import Final

import pyxel

from cabinet.board import LOUDEST, TRACKS
from cabinet.render import atlas

_STEPS_A_SOUND: Final = 48
"""The most that the editor shows."""
_TICKS_A_FRAME: Final = 2
_LOUDEST: Final = 7
_A440: Final = 33
_REST: Final = -1
_TRIANGLE, _PULSE = 0, 2
_NO_EFFECT, _QUARTER_FADE = 0, 5


def set_music() -> None:
    """Fill Pyxel's sounds from 0 upwards, and a piece of music for each tune."""
    free = iter(range(pyxel.NUM_SOUNDS))
    for music, names in enumerate(atlas.TUNES):
        channels = []
        for name, tone in zip(names, (_TRIANGLE, _PULSE), strict=True):
            steps, speed = _steps(name)
            numbers = []
            for first in range(0, len(steps), _STEPS_A_SOUND):
                numbers.append(next(free))
                sound = pyxel.sounds[numbers[-1]]
                notes, volumes, effects = zip(*steps[first : first + _STEPS_A_SOUND], strict=True)
                sound.notes[:], sound.volumes[:], sound.effects[:] = notes, volumes, effects
                sound.tones[:], sound.speed = [tone], speed
            channels.append(numbers)
        pyxel.musics[music].set(*channels)


def _steps(name: str) -> tuple[list[tuple[int, int, int]], int]:
    """The note, volume and effect of each beat of a tune, and a beat's length in Pyxel's ticks."""
    frames = TRACKS[name].lead + TRACKS[name].loop
    notes = [list(run) for _, run in groupby(frames, key=lambda frame: frame[0])]
    beat = gcd(*map(len, notes))
    steps = []
    for note in notes:
        for frame in range(0, len(note), beat):
            hertz, volume = note[frame]
            pitch = _A440 + round(12 * log2(hertz / 440)) if hertz else _REST
            effect = _QUARTER_FADE if hertz and frame + beat == len(note) else _NO_EFFECT
            # A rest has a volume too, so that a note put in its place is heard.
            steps.append((pitch, round(_LOUDEST * volume / LOUDEST) if hertz else _LOUDEST, effect))
    return steps, _TICKS_A_FRAME * beat
