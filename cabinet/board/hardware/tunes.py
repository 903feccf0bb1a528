"""The opening and intermission tunes. They are our own, not the arcade's."""

from typing import Final

Note = tuple[int, int]
"""One frame of a voice: its pitch in hertz, and its volume from 0 to 15."""

LOUDEST: Final = 15
REST: Final[Note] = (0, 0)

_OPENING: Final = """
    A4  C5  .   F5  -   E5  F5  A5  | G5  -   D5  .   Bb4 D5  G5  .
    E5  G5  .   Bb5 -   A5  G5  E5  | C5  D5  E5  G5  A5  -   G5  -   | F5  -   -
"""
_OPENING_BASS: Final = """
    F2  -   C3  .   A2  -   C3  .   | Bb2 -   D3  .   G2  -   Bb2 .
    C3  -   G2  .   E2  -   G2  .   | C3  -   Bb2 .   A2  -   C3  .   | F2  -   -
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


def _hertz(name: str) -> int:
    """The pitch of a note such as A4, Bb2 or C#5."""
    semitone = "C.D.EF.G.A.B".index(name[0]) + name.count("#") - name.count("b")
    return round(440 * 2 ** (int(name[-1]) - 4 + (semitone - 9) / 12))


def _notes(score: str, beat: int, volume: int) -> list[Note]:
    """Each word of a score lasts `beat` frames: a note, `-` to hold it, or `.` for a rest."""
    notes: list[Note] = []
    hertz = age = 0
    for word in score.replace("|", " ").split():
        if word != "-":
            hertz, age = 0 if word == "." else _hertz(word), 0
        for _ in range(beat):
            # A note fades by a twentieth each frame.
            notes.append((hertz, round(volume * 0.95**age)) if hertz else REST)
            age += 1
    return notes


TUNES: Final[dict[str, tuple[list[Note], bool]]] = {
    "opening": (_notes(_OPENING, 7, 14), False),
    "opening-bass": (_notes(_OPENING_BASS, 7, LOUDEST), False),
    "intermission": (_notes(_INTERMISSION, 5, 13), True),
    "intermission-bass": (_notes(_INTERMISSION_BASS, 5, LOUDEST), True),
}
"""By name, the notes and whether they loop. The first voice plays a tune, the second its bass."""
