"""What one of the board's three voices is sounding."""

from typing import NamedTuple

from cabinet.board.hardware.tracks import TRACKS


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
        """From 0, in a rest, to 15."""
        return TRACKS[self.sound].note(self.age)[1]
