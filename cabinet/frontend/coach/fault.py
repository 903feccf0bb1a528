"""What the coach says when a player has lost the pattern."""

from enum import Enum, auto
from typing import NamedTuple

from cabinet.patterns.route import DIRECTIONS, Leg


class Kind(Enum):
    LATE = auto()
    """The turn was made, but too late for the rest of the pattern to work."""
    MISSED = auto()
    """Pac-Man ran past the turn, stood at it, or was caught in it."""
    EARLY = auto()
    """The next turn was made at a junction where the pattern goes straight on."""
    WRONG_WAY = auto()


class Fault(NamedTuple):
    kind: Kind
    leg_index: int
    leg: Leg
    turn: int
    """Its number. If the leg is no turn, that of the next."""
    frames: int = 0
    """How late."""
    consequence: str = ""

    @property
    def headline(self) -> tuple[str, str]:
        """Two lines, for large letters."""
        way = DIRECTIONS[self.leg.letter].name
        turn = f"TURN {self.turn}, {way}" if self.leg.is_turn else f"BEFORE TURN {self.turn}"
        frames = f"{self.frames} FRAME{'S' * (self.frames != 1)}"
        if self.kind is Kind.EARLY:
            return f"TURN {self.turn}", "TOO EARLY: GO STRAIGHT"
        if self.kind is Kind.WRONG_WAY:
            return turn, "WRONG WAY"
        if self.kind is Kind.MISSED:
            return turn, f"MISSED: {self.frames}+ FRAMES LATE"
        return turn, f"{frames} LATE" if self.frames else "UNDER A FRAME LATE"
