"""A pattern played with every turn on time, which is what the coach measures a player against."""

from dataclasses import replace
from functools import cached_property
from typing import Final, NamedTuple

from cabinet.board import Board
from cabinet.formats.pattern_text import DIE
from cabinet.game import Game
from cabinet.mazes.stepping import SearchNode
from cabinet.patterns.follow import CLEARED, GOES_ON, follow
from cabinet.patterns.late import Tally
from cabinet.patterns.pattern import Pattern
from cabinet.patterns.route import Leg, turn_by_turn
from cabinet.work import Work

SECTION_TURNS: Final = 10


class Moment(NamedTuple):
    """A board, with the ghosts and fruits that have been eaten on the way to it."""

    board: Board
    tally: Tally

    def copy(self) -> "Moment":
        return Moment(self.board.copy(), self.tally.copy())

    def after(self, leg: Leg) -> tuple["Moment", int]:
        """A copy that has played a leg on time, and how the leg ended."""
        after = self.copy()
        node = SearchNode(after.board, leg.graph)
        node.on_frame = after.tally.see
        return after, follow(node, leg)


class Drill:
    """A pattern on one level, in sections. Each of its legs ends in a turn, or ends a life."""

    def __init__(self, pattern: Pattern, level: int) -> None:
        self.pattern = pattern
        self.level = level
        self.legs = turn_by_turn(pattern.route(level, pattern.steps.count(DIE) + 1))
        self.turns = sum(leg.is_turn for leg in self.legs)
        self.sections = max((len(self.legs) - 1 + SECTION_TURNS // 2) // SECTION_TURNS, 1)
        """How many there are. A rest of fewer than five turns joins the section before it."""
        self.starts: list[Moment] = []
        """Once it is prepared, the start of each leg that Pac-Man survives, and then the end."""
        self.clears = False

    @cached_property
    def board(self) -> Board:
        """The level's start, with lives enough for a pattern that loses some."""
        return Game.start(replace(self.pattern.settings_on(self.level), lives=5)).board

    def prepare(self) -> Work[None]:
        starts, ending = [Moment(self.board, Tally(self.board.points))], GOES_ON
        for leg in self.legs:
            after, ending = starts[-1].after(leg)
            if ending in (GOES_ON, CLEARED):
                starts.append(after)
            if ending:
                break
            yield len(starts) / (len(self.legs) + 1)
        self.starts, self.clears = starts, ending == CLEARED

    def legs_of(self, section: int | None) -> range:
        """The indices of the legs that can be played in a section, or with None in the level."""
        first, end = (
            SECTION_TURNS * (section or 0),
            len(self.starts) - 1 if self.starts else len(self.legs),
        )
        is_to_end = section is None or section == self.sections - 1
        return range(first, end if is_to_end else min(first + SECTION_TURNS, end))

    def section_of(self, index: int) -> int:
        return min(index // SECTION_TURNS, self.sections - 1)

    def turn_of(self, index: int) -> int:
        """The number of a leg's turn. A leg without one counts as a part of the turn before."""
        return sum(leg.is_turn for leg in self.legs[: index + 1])
