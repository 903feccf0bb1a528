"""Every sound, as a waveform and a pitch and loudness for each frame. The tunes are our own."""

from collections.abc import Iterable
from enum import IntEnum
from math import log2, sin, tau
from typing import Final, NamedTuple

SAMPLE_BITS: Final = 4
_SAMPLES: Final = 32


class Wave(IntEnum):
    """A waveform, and its number among Pyxel's tones."""

    ROUND = 0
    HOLLOW = 1
    BRIGHT = 2
    BUZZ = 3
    SIXTEENTH = 4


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


class Note(NamedTuple):
    """What a voice does for one frame."""

    hertz: float
    loudness: float
    """From 0, which is a rest, to 1."""


class Sound(NamedTuple):
    wave: Wave
    notes: tuple[Note, ...]
    loops: bool = False

    def mml(self) -> str:
        """The sound in Pyxel's music language. At tempo 300, a 48th note lasts one frame."""
        return " ".join([f"T300 Q100 O4 @{self.wave.value}", *map(_mml_note, self.notes)])


def _mml_note(note: Note) -> str:
    if not note.loudness:
        return "R48"
    # Any pitch at all is the A of 440 Hz, detuned by so many cents.
    return f"V{round(127 * note.loudness)}Y{round(1200 * log2(note.hertz / 440))}A48"


def _glide(start: float, *legs: tuple[float, int]) -> list[float]:
    """`start`, and then for each leg even steps that reach its pitch in its count of frames."""
    pitches = [start]
    for end, frames in legs:
        begin = pitches[-1]
        pitches += [begin + (end - begin) * (frame + 1) / frames for frame in range(frames)]
    return pitches


def _up_and_down(low: float, high: float, frames: int) -> list[float]:
    """One turn of a wail, which stops just short of where it began."""
    return _glide(low, (high, frames - frames // 2), (low, frames // 2))[:-1]


def _steady(wave: Wave, loudness: float, pitches: Iterable[float], *, loops: bool = False) -> Sound:
    return Sound(wave, tuple(Note(hertz, loudness) for hertz in pitches), loops)


def _siren(low: float, high: float, frames: int) -> Sound:
    # It sounds all the time, so it stays well behind the rest.
    return _steady(Wave.ROUND, 0.42, _up_and_down(low, high, frames), loops=True)


def _death() -> list[float]:
    wobble = _glide(0, (-70, 3), (70, 6), (0, 3))[:-1]
    return [hertz + wobble[frame % 12] for frame, hertz in enumerate(_glide(700, (400, 67)))]


def _beeps() -> Sound:
    beep = [Note(375, loudness) for loudness in _glide(1, (0, 11))]
    return Sound(Wave.BRIGHT, tuple(beep * 10))


def _hertz(name: str) -> float:
    """The pitch of a note such as A4, Bb2 or C#5."""
    semitone = "C.D.EF.G.A.B".index(name[0]) + name.count("#") - name.count("b")
    return 440 * 2 ** (int(name[-1]) - 4 + (semitone - 9) / 12)


def _tune(wave: Wave, loudness: float, beat: int, score: str, *, loops: bool = False) -> Sound:
    """Each word of a score lasts `beat` frames: a note, `-` to hold it, or `.` for a rest."""
    notes: list[Note] = []
    note = Note(0, 0)
    for word in score.replace("|", " ").split():
        if word != "-":
            note = Note(0, 0) if word == "." else Note(_hertz(word), loudness)
        for _ in range(beat):
            notes.append(note)
            note = Note(note.hertz, note.loudness * 0.95)  # It dies away like a plucked string.
    return Sound(wave, tuple(notes), loops)


_OPENING: Final = """
    A4  C5  .   F5  -   E5  F5  A5  | G5  -   D5  .   Bb4 D5  G5  .
    E5  G5  .   Bb5 -   A5  G5  E5  | C5  D5  E5  G5  A5  -   G5  -   | F5  -   -   .
"""
_OPENING_BASS: Final = """
    F2  -   C3  .   A2  -   C3  .   | Bb2 -   D3  .   G2  -   Bb2 .
    C3  -   G2  .   E2  -   G2  .   | C3  -   Bb2 .   A2  -   C3  .   | F2  -   -   .
"""
_INTERMISSION: Final = """
    D5  .   F5  .   A5  G#5 A5  .   | F5  .   D5  .   A4  -   -   .
    E5  .   G5  .   Bb5 A5  Bb5 .   | G5  .   E5  .   C#5 -   -   .
    D5  E5  F5  .   F5  G5  A5  .   | Bb5 .   G5  .   D6  -   Bb5 .
    A5  .   F5  .   G5  .   E5  .   | D5  .   A4  .   D5  -   .   .
"""
_INTERMISSION_BASS: Final = """
    D3  -   .   .   A2  -   .   .   | D3  -   .   .   F3  .   D3  .
    E3  -   .   .   G2  -   .   .   | A2  -   .   .   A2  .   C#3 .
    D3  -   .   .   C3  -   .   .   | Bb2 -   .   .   G2  -   .   .
    A2  -   .   .   C#3 -   .   .   | D3  .   F2  .   D3  -   A2  .
"""

SOUNDS: Final[dict[str, Sound]] = {
    # The first voice
    "coin": _steady(Wave.BRIGHT, 1, _glide(316, (23, 5), (434, 7))),
    "extra-life": _beeps(),
    "opening": _tune(Wave.HOLLOW, 0.9, 7, _OPENING),
    "intermission": _tune(Wave.HOLLOW, 0.85, 5, _INTERMISSION, loops=True),
    # The second
    "opening-bass": _tune(Wave.BRIGHT, 1, 7, _OPENING_BASS),
    "intermission-bass": _tune(Wave.BRIGHT, 1, 5, _INTERMISSION_BASS, loops=True),
    "siren-1": _siren(330, 890, 23),
    "siren-2": _siren(410, 1055, 21),
    "siren-3": _siren(490, 1195, 19),
    "siren-4": _siren(620, 1360, 17),
    "siren-5": _siren(750, 1500, 15),
    "fright": _steady(Wave.BUZZ, 0.65, _glide(35, (281, 7)), loops=True),
    "eyes": _steady(Wave.ROUND, 0.42, _glide(2484, (516, 14)), loops=True),
    # The third
    "dot-down": _steady(Wave.BRIGHT, 0.8, _glide(492, (211, 4))),
    "dot-up": _steady(Wave.BRIGHT, 0.8, _glide(164, (445, 4))),
    "fruit": _steady(Wave.BRIGHT, 1, _glide(516, (47, 10), (609, 12))),
    "ghost": _steady(Wave.SIXTEENTH, 0.75, _glide(3, (91, 30))),
    "death": _steady(Wave.HOLLOW, 0.75, _death()),
    "death-end": _steady(Wave.ROUND, 0.75, _glide(188, (2062, 10)) * 2),
}
