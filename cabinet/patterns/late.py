"""Every way of being late at one turn, played side by side with the pattern itself.

Most late presses leave Pac-Man a pixel or two behind and the ghosts as they were, so hundreds of
cases come to a few dozen different boards. Boards that will play alike are merged.
"""

from collections.abc import Hashable, Sequence
from typing import Final

from cabinet.board import Board
from cabinet.patterns.drive import CLEARED, GOES_ON, Driver, Watch
from cabinet.patterns.route import Leg, Tile

MOST_LATE: Final = 4
"""A case is one turn, pressed from 1 to this many frames late."""


class Stretch:
    """Some legs, and then perhaps straight on as far as a tile."""

    def __init__(self, legs: Sequence[Leg], then_to: Tile | None = None) -> None:
        self.legs = list(legs)
        self.then_to = then_to

    def play(self, driver: Driver, first: int = 0, late: int = 0) -> int:
        """From the leg numbered `first`, whose letter is so many frames late."""
        for index in range(first, len(self.legs)):
            if ending := driver.follow(self.legs[index], late if index == first else 0):
                return ending
        return self.finish(driver)

    def finish(self, driver: Driver) -> int:
        if self.then_to is None:
            return GOES_ON
        return driver.reach(self.then_to, self.legs[-1].switch)


class Cases:
    """One level, played so far. The late cases are played only once `settled` is called.

    A set of cases is a bit mask, with `MOST_LATE` bits for each letter, the earliest lowest.
    With `same_points`, a case is spoiled as soon as its score differs, and not only at the end.
    """

    def __init__(self, board: Board, same_points: bool, watch: Watch | None = None) -> None:
        self.board = board
        """The board on which every letter was early."""
        self.watch = watch or Watch(board.points)
        self.ending = GOES_ON
        self.letters = 0
        """How many have been held."""
        self.late: list[tuple[Board, int]] = []
        """The other boards, each with the cases that lead to it."""
        self.spoiled = 0
        self._same_points = same_points
        self._unplayed: tuple[Cases, Stretch] | None = None
        self._before_turns: list[tuple[int, Board]] = []

    def after(self, stretch: Stretch) -> "Cases":
        after = Cases(self.board.copy(), self._same_points, self.watch.copy())
        after.letters = self.letters
        after._unplayed = (self, stretch)
        driver = Driver(after.board, after.watch)
        for index, leg in enumerate(stretch.legs):
            if leg.is_turn:
                after._before_turns.append((index, after.board.copy()))
            after.letters += 1
            after.ending = driver.follow(leg)
            if after.ending:
                return after
        after.ending = stretch.finish(driver)
        if after.ending:
            after.letters += 1
        return after

    def settled(self) -> "Cases":
        """Itself, with `late` and `spoiled` brought up to date."""
        steps: list[tuple[Cases, Cases, Stretch]] = []
        cases = self
        while cases._unplayed is not None:
            before, stretch = cases._unplayed
            steps.append((cases, before, stretch))
            cases = before
        while steps:
            cases, before, stretch = steps.pop()
            cases._play_late(before, stretch)
        return self

    def _play_late(self, before: "Cases", stretch: Stretch) -> None:
        boards = [(board.copy(), cases, 0, 0) for board, cases in before.late]
        for index, board in self._before_turns:
            lowest = 1 << MOST_LATE * (before.letters + index)
            for late in range(1, MOST_LATE + 1):
                boards.append((board.copy(), lowest << late - 1, index, late))
        self.spoiled, self._unplayed, self._before_turns = before.spoiled, None, []
        points_count = self._same_points or self.ending == CLEARED
        merged: dict[Hashable, list[int]] = {self.board.play_key(): [0]}
        different: list[tuple[Board, list[int]]] = []
        for board, cases, first, late in boards:
            ending = stretch.play(Driver(board), first, late)
            if ending != self.ending or (points_count and board.points != self.board.points):
                self.spoiled |= cases
            elif not ending:
                alike = merged.setdefault(board.play_key(), [])
                if not alike:
                    different.append((board, alike))
                alike.append(cases)
        self.late = [(board, sum(alike)) for board, alike in different]
