"""What the board's three voices are sounding."""

from bisect import bisect_right
from typing import Final, NamedTuple

from cabinet.board.hardware import sound
from cabinet.board.hardware.tracks import TRACKS
from cabinet.board.rules.state import State

_SIRENS: Final = ("siren-1", "siren-2", "siren-3", "siren-4", "siren-5")


class Voice(NamedTuple):
    """A sound by name, and how far it has got. It unpacks and compares as `(sound, age)`."""

    sound: str
    age: int
    """Frames since the sound took the voice."""

    @property
    def hertz(self) -> int:
        """The pitch in this frame, or 0 in a rest."""
        return TRACKS[self.sound].note(self.age)[0]

    @property
    def volume(self) -> int:
        """The volume in this frame, from 0 in a rest to 15."""
        return TRACKS[self.sound].note(self.age)[1]


def _effect(requests: sound.Requests, frame: int) -> Voice | None:
    bits, since = sound.remaining(requests, frame)
    if not bits or frame < since:
        return None
    return Voice(sound.EFFECT_NAMES[bits.bit_length() - 1], frame - since)


def _background(state: State, frame: int) -> Voice | None:
    sounds = state.sounds
    if sounds.background == sound.SILENCE:
        return None
    if sounds.background == sound.SIREN:
        name = _SIRENS[bisect_right(state.setup.faster_siren_at, state.player.progress.eaten)]
    else:
        name = "eyes" if sounds.background == sound.EYES else "fright"
    return Voice(name, frame - sounds.background_since)


def voices(state: State) -> tuple[Voice | None, Voice | None, Voice | None]:
    """The voices as the last frame ended. Attract mode sounds only coins. Effects cover tunes."""
    sounds, frame = state.sounds, state.frame - 1
    first = _effect(sounds.first, frame)
    if state.attract:
        return first, None, None
    second = _background(state, frame)
    age = frame - sounds.tune_since
    if sounds.tune and TRACKS[sounds.tune].lasts(age):
        first = first or Voice(sounds.tune, age)
        second = second or Voice(sounds.tune + "-bass", age)
    return first, second, _effect(sounds.third, frame)
