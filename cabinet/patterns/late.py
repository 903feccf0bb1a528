"""Every way of being late at one turn, played side by side with the pattern itself.

Most late presses leave Pac-Man a pixel or two behind and the ghosts as they were, so hundreds of
cases come to a few dozen different boards. Boards that will play alike are merged.
"""

from collections.abc import Hashable
from typing import Final

from cabinet.board import Board
from cabinet.mazes.stepping import SearchNode
from cabinet.patterns.drive import CLEARED, GOES_ON, Tally, follow, missing_dots
from cabinet.patterns.route import Leg

MOST_LATE: Final = 4
"""A case is one turn, pressed from 1 to this many frames late."""


class Cases:
    """One level, played so far. The late cases are played only once `settled` is called.

    A set of cases is a bit mask, with `MOST_LATE` bits for each turn, the earliest lowest.
    With `strict`, a case is spoiled as soon as its score differs outside a fright, and not only
    at the end.
    """

    def __init__(self, board: Board, strict: bool, before: "Cases | None" = None) -> None:
        self.board = board
        """The board on which every turn was on time."""
        self.tally: Tally = Tally(board.points) if before is None else before.tally.copy()
        self.ending = GOES_ON
        self.legs: int = 0 if before is None else before.legs
        """How many have been begun."""
        self.turns: int = 0 if before is None else before.turns
        """Among those."""
        self.late: list[tuple[Board, int]] = []
        """The other boards, each with the cases that lead to it."""
        self.spoiled = 0
        self._strict = strict
        self._missing: int = missing_dots(board) if before is None else before._missing
        self._before = before
        self._unplayed: list[Leg] = []

    def after(self, legs: list[Leg]) -> "Cases":
        after = Cases(self.board.copy(), self._strict, self)
        after._unplayed = legs
        node = SearchNode(after.board, legs[0].graph)
        node.on_frame = after.tally.see
        for leg in legs:
            after.legs += 1
            after.turns += leg.is_turn
            after.ending = follow(node, leg, self._missing)
            if after.ending:
                break
        return after

    def settled(self) -> "Cases":
        """Itself, with `late` and `spoiled` brought up to date."""
        steps: list[tuple[Cases, Cases]] = []
        cases = self
        while cases._before is not None:
            steps.append((cases, cases._before))
            cases = cases._before
        while steps:
            cases, before = steps.pop()
            cases._play_late(before)
        return self

    def sample_spoilers(self, count: int) -> int:
        """The fewest that settling could find, by playing only the `count` commonest boards."""
        legs: list[Leg] = []
        cases = self
        while cases._before is not None:
            legs, cases = cases._unplayed + legs, cases._before
        spoiled = cases.spoiled
        for board, mask in sorted(cases.late, key=lambda pair: -pair[1].bit_count())[:count]:
            twin = board.copy()
            if self._play(twin, legs, 0) != self.ending or twin.points < self.board.points:
                spoiled |= mask
        return spoiled.bit_count()

    def _play_late(self, before: "Cases") -> None:
        legs = self._unplayed
        boards = [(board.copy(), cases, 0, 0) for board, cases in before.late]
        on_time, played, turn = SearchNode(before.board.copy(), legs[0].graph), 0, before.turns
        for index in range(self.legs - before.legs):
            if legs[index].is_turn:
                for leg in legs[played:index]:
                    follow(on_time, leg, self._missing)
                for late in range(1, MOST_LATE + 1):
                    case = 1 << MOST_LATE * turn + late - 1
                    boards.append((on_time.board.copy(), case, index, late))
                played, turn = index, turn + 1
        self.spoiled, self._before = before.spoiled, None
        merged: dict[Hashable, list[int]] = {self.board.play_key(): [0]}
        different: list[tuple[Board, list[int]]] = []
        for board, cases, first, late in boards:
            ending = self._play(board, legs[first:], late)
            if ending != self.ending or self._has_lost_points(board):
                self.spoiled |= cases
            elif not ending:
                alike = merged.setdefault(board.play_key(), [])
                if not alike:
                    different.append((board, alike))
                alike.append(cases)
        self.late = [(board, sum(alike)) for board, alike in different]

    def _play(self, board: Board, legs: list[Leg], late: int) -> int:
        """The first leg is `late` frames late."""
        for leg in legs:
            if ending := follow(SearchNode(board, leg.graph), leg, self._missing, late):
                return ending
            late = 0
        return GOES_ON

    def _has_lost_points(self, board: Board) -> bool:
        if board.points == self.board.points:
            return False
        is_decided = self._strict and not (board.energized or self.board.energized)
        return is_decided or self.ending == CLEARED
