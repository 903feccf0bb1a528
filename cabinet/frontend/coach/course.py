"""A pattern as it goes when every turn is on time: what the coach measures a player against."""

from typing import Final

from cabinet.board import Board
from cabinet.game import Game
from cabinet.mazes.stepping import SearchNode
from cabinet.patterns.drive import CLEARED, GOES_ON, follow, missing_dots
from cabinet.patterns.pattern import Pattern

SECTION_TURNS: Final = 10
FRAMES_AN_UPDATE: Final = 100
"""Looking ahead stops for this update at the first turn past this many frames."""


def sections(turns: int) -> list[range]:
    """The numbers of the turns in each section. A short rest joins the section before it."""
    firsts = range(1, max(turns - SECTION_TURNS // 2 + 1, 1) + 1, SECTION_TURNS)
    return [range(a, b) for a, b in zip(firsts, [*firsts[1:], turns + 1], strict=True)]


class Course:
    """Call `prepare` in each update until it `is_ready`.

    Each leg ends in a turn, so the leg with index 0 makes turn 1. A pattern that does not clear the
    level is coached as far as Pac-Man survives it.
    """

    def __init__(self, pattern: Pattern, level: int) -> None:
        self.pattern = pattern
        self.level = level
        self.legs = pattern.route(level).turns
        self.sections = sections(len(self.legs) - 1)
        self.starts = [Game.start(pattern.settings_on(level)).board]
        """The board as each leg begins, and then the board at the end."""
        self.missing_dots = missing_dots(self.end)
        self.is_ready = False
        self.clears = False

    @property
    def end(self) -> Board:
        return self.starts[-1]

    def legs_of(self, section: int | None) -> range:
        """The indices of a section's legs, or of all. The last section runs on to the end."""
        if section is None:
            return range(len(self.legs))
        turns = self.sections[section]
        stop = len(self.legs) if turns is self.sections[-1] else turns.stop - 1
        return range(turns.start - 1, min(stop, len(self.legs)))

    def turn_of(self, index: int) -> int:
        """The number of a leg's turn. The run to the end counts as a part of the last."""
        return min(index + 1, self.sections[-1].stop - 1)

    def section_of(self, index: int) -> int:
        return min(index // SECTION_TURNS, len(self.sections) - 1)

    def node(self, board: Board) -> SearchNode:
        """On a copy of a board."""
        return SearchNode(board.copy(), self.legs[0].graph)

    def prepare(self) -> None:
        limit = self.end.frame + FRAMES_AN_UPDATE
        while not self.is_ready and self.end.frame < limit:
            node = self.node(self.end)
            ending = follow(node, self.legs[len(self.starts) - 1], self.missing_dots)
            self.clears = ending == CLEARED
            if ending in (GOES_ON, CLEARED):
                self.starts.append(node.board)
            if ending or len(self.starts) > len(self.legs):
                del self.legs[len(self.starts) - 1 :]
                self.is_ready = True
