"""Every sound as a pitch and a volume for each frame.

The effects are the arcade's. The opening and intermission tunes are our own.
"""

from typing import Final

from cabinet.board.data import lines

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


def _tune(score: str, beat: int, volume: int) -> list[Note]:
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


class Track:
    """The notes of `lead` play once. Then those of `loop`, if it has any, repeat."""

    def __init__(self, lead: list[Note], loop: list[Note]) -> None:
        self.lead = tuple(lead)
        self.loop = tuple(loop)
        self._notes = self.lead + self.loop

    def lasts(self, age: int) -> bool:
        return age < len(self.lead) or bool(self.loop)

    def position(self, age: int) -> int:
        """An age, less any whole turns of the loop."""
        lead = len(self.lead)
        return lead + (age - lead) % len(self.loop) if self.loop and age > lead else age

    def note(self, age: int) -> Note:
        """The note `age` frames after the track began."""
        return self._notes[self.position(age)] if self.lasts(age) else REST


def _effect(text: str) -> Track:
    """An effect is written as `hertz:volume` or `-` for each frame, and perhaps the word `loop`."""
    lead, _, loop = text.partition("loop")
    return Track([_note(word) for word in lead.split()], [_note(word) for word in loop.split()])


def _note(word: str) -> Note:
    hertz, _, volume = word.partition(":")
    return REST if hertz == "-" else (int(hertz), int(volume))


TRACKS: Final[dict[str, Track]] = {
    **{line.split()[0]: _effect(line.partition(" ")[2]) for line in lines("effects.txt")},
    "opening": Track(_tune(_OPENING, 7, 14), []),
    "opening-bass": Track(_tune(_OPENING_BASS, 7, LOUDEST), []),
    "intermission": Track([], _tune(_INTERMISSION, 5, 13)),
    "intermission-bass": Track([], _tune(_INTERMISSION_BASS, 5, LOUDEST)),
}
"""Each sound by name. The first voice plays a tune, and the second its bass."""
