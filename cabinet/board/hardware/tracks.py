"""Every sound as a pitch and a volume for each frame. The effects are the arcade's."""

from typing import Final

from cabinet.board.data import lines
from cabinet.board.hardware.tunes import REST, TUNES, Note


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


def _notes(text: str) -> list[Note]:
    pairs = [word.partition(":") for word in text.split()]
    return [REST if hertz == "-" else (int(hertz), int(volume)) for hertz, _, volume in pairs]


def _read() -> dict[str, Track]:
    """A line of the file is a name, `hertz:volume` or `-` for each frame, and perhaps `loop`."""
    tracks = {}
    for line in lines("effects.txt"):
        name, _, notes = line.partition(" ")
        lead, _, loop = notes.partition("loop")
        tracks[name] = Track(_notes(lead), _notes(loop))
    for name, (tune, loops) in TUNES.items():
        tracks[name] = Track([], tune) if loops else Track(tune, [])
    return tracks


TRACKS: Final = _read()
