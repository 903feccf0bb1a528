"""A pattern as it goes when every letter is on time: what the coach measures a player against."""

from itertools import accumulate
from typing import Final

from cabinet.board import Board
from cabinet.game import Game
from cabinet.patterns.drive import CLEARED, GOES_ON, Driver
from cabinet.patterns.pattern import Pattern
from cabinet.patterns.route import onward

SECTION_TURNS: Final = 10
FRAMES_AN_UPDATE: Final = 120
"""Looking ahead stops for this update at the first junction past so many frames."""


def sections(pattern: Pattern) -> list[range]:
    """The numbers of the turns in each section. A short rest joins the section before it."""
    turns = len(pattern.turns)
    firsts = range(1, max(turns - SECTION_TURNS // 2 + 1, 1) + 1, SECTION_TURNS)
    return [range(a, b) for a, b in zip(firsts, [*firsts[1:], turns + 1], strict=True)]


class Course:
    """Call `prepare` in each update until it `is_ready`.

    A pattern that does not clear the level is coached as far as Pac-Man survives it.
    """

    def __init__(self, pattern: Pattern, level: int) -> None:
        self.pattern = pattern
        self.level = level
        self.legs = list(pattern.legs)
        self.starts = [Game.start(pattern.settings_on(level)).board]
        """The board as each leg begins, and then the board at the end."""
        self.is_ready = False
        self.clears = False
        self._turns_by = list(accumulate(leg.is_turn for leg in self.legs))

    @property
    def end(self) -> Board:
        return self.starts[-1]

    @property
    def turns(self) -> int:
        return sum(leg.is_turn for leg in self.legs)

    def turn_at(self, index: int) -> int:
        """The number of the turn that a leg makes, or else of the next. It may be past the last."""
        before = self._turns_by[index - 1] if index else 0
        return before + 1

    def legs_of(self, turns: range) -> range:
        """The legs from just after the turn before these, as far as the last of them."""
        positions = self.pattern.turns
        first = positions[turns.start - 2] if turns.start > 1 else 0
        stop = positions[turns.stop - 2] if turns.stop <= len(positions) else len(self.legs)
        return range(first, min(stop, len(self.legs)))

    def prepare(self) -> None:
        limit = self.end.frame + FRAMES_AN_UPDATE
        while not self.is_ready and self.end.frame < limit:
            board, done = self.end.copy(), len(self.starts) - 1
            if done < len(self.legs):
                ending = Driver(board).follow(self.legs[done])
            else:
                self.legs.append(last := onward(board.settings.maze, self.legs[-1]))
                ending = Driver(board).reach(last.junction, last.switch)
            self.clears = ending == CLEARED
            if self.clears or (ending == GOES_ON and done < len(self.pattern.legs)):
                self.starts.append(board)
            if ending or done == len(self.pattern.legs):
                del self.legs[len(self.starts) - 1 :]
                self.is_ready = True
