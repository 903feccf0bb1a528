"""Every way of being late at one turn, played side by side with the pattern itself.

Most late presses leave Pac-Man a pixel or two behind and the ghosts as they were, so hundreds of
cases come to a few dozen different boards. Boards that will play alike are merged.
"""

from collections.abc import Hashable
from typing import Final, NamedTuple

from cabinet.board import Board
from cabinet.mazes.graph import FRUIT
from cabinet.mazes.stepping import SearchNode
from cabinet.patterns.follow import CLEARED, GOES_ON, follow, follow_all
from cabinet.patterns.route import Leg

MOST_LATE: Final = 4
"""A case is one turn, pressed from 1 to this many frames late."""


class Tally:
    """Sees each frame that is played, and counts the fruits and ghosts that are eaten."""

    def __init__(self, points: int) -> None:
        self.points = points
        self.ghosts = 0
        self.fruits = 0
        self.fruits_missed = 0
        self.fruit_age = 0
        """For how many frames the present fruit has been on show, or 0."""
        self.oldest_fruit = 0
        """The most frames for which a fruit was on show before it was eaten."""

    def copy(self) -> "Tally":
        twin = Tally(self.points)
        twin.ghosts = self.ghosts
        twin.fruits = self.fruits
        twin.fruits_missed = self.fruits_missed
        twin.fruit_age = self.fruit_age
        twin.oldest_fruit = self.oldest_fruit
        return twin

    def see(self, board: Board) -> None:
        has_scored = board.points > self.points
        if board.fruit is not None:
            self.fruit_age += 1
        elif self.fruit_age:
            if has_scored and board.pacman_tile[1] == FRUIT[1]:
                self.fruits += 1
                self.oldest_fruit = max(self.oldest_fruit, self.fruit_age)
            else:
                self.fruits_missed += 1
            self.fruit_age = 0
        if has_scored:
            self.points = board.points
            self.ghosts += board.eating_ghost


class Prizes(NamedTuple):
    """What a level offers besides its dots."""

    fruits: int
    ghosts: int


def prizes(board: Board) -> Prizes:
    """The prizes of a board that is at the start of its level."""
    fruits = sum(dots < len(board.dots) for dots in board.level_fruit.due_at)
    can_eat = board.fright.length > 0
    return Prizes(fruits, len(board.energizers) * len(board.ghosts) * can_eat)


class LateCases:
    """A level as far as it has been played. The late cases are played only by `play_late`.

    A set of cases is a bit mask, with `MOST_LATE` bits for each turn, the earliest lowest.
    With `strict`, a case is spoiled as soon as its score differs outside a fright, and not only
    at the end.
    """

    def __init__(self, board: Board, strict: bool, before: "LateCases | None" = None) -> None:
        self.board = board
        """The board on which every turn was on time."""
        self.tally: Tally = Tally(board.points) if before is None else before.tally.copy()
        self.ending = GOES_ON
        self.legs: int = 0 if before is None else before.legs
        """The number of legs that have been begun."""
        self.turns: int = 0 if before is None else before.turns
        """The number of those that are turns."""
        self.late: list[tuple[Board, int]] = []
        """The other boards, each with the cases that lead to it."""
        self.spoiled = 0
        """The cases that are spoilers."""
        self._strict = strict
        self._before = before
        self._unplayed: list[Leg] = []

    def after(self, legs: list[Leg]) -> "LateCases":
        """A copy that has played more legs, on time only."""
        after = LateCases(self.board.copy(), self._strict, self)
        after._unplayed = legs
        node = SearchNode(after.board, legs[0].graph)
        node.on_frame = after.tally.see
        for leg in legs:
            after.legs += 1
            after.turns += leg.is_turn
            after.ending = follow(node, leg)
            if after.ending:
                break
        return after

    def play_late(self) -> "LateCases":
        """Bring `late` and `spoiled` up to date, and return this object."""
        steps: list[tuple[LateCases, LateCases]] = []
        cases = self
        while cases._before is not None:
            steps.append((cases, cases._before))
            cases = cases._before
        while steps:
            cases, before = steps.pop()
            cases._catch_up(before)
        return self

    def sample_spoilers(self, count: int) -> int:
        """A lower bound on the spoilers, from playing only the `count` commonest late boards."""
        legs: list[Leg] = []
        cases = self
        while cases._before is not None:
            legs, cases = cases._unplayed + legs, cases._before
        spoiled = cases.spoiled
        for board, mask in sorted(cases.late, key=lambda pair: -pair[1].bit_count())[:count]:
            twin = SearchNode(board.copy(), legs[0].graph)
            if follow_all(twin, legs) != self.ending or twin.board.points < self.board.points:
                spoiled |= mask
        return spoiled.bit_count()

    def _catch_up(self, before: "LateCases") -> None:
        legs = self._unplayed
        boards = [(board.copy(), cases, 0, 0) for board, cases in before.late]
        on_time, played, turn = SearchNode(before.board.copy(), legs[0].graph), 0, before.turns
        for index in range(self.legs - before.legs):
            if legs[index].is_turn:
                follow_all(on_time, legs[played:index])
                for late in range(1, MOST_LATE + 1):
                    case = 1 << MOST_LATE * turn + late - 1
                    boards.append((on_time.board.copy(), case, index, late))
                played, turn = index, turn + 1
        self.spoiled, self._before = before.spoiled, None
        merged: dict[Hashable, list[int]] = {self.board.play_key(): [0]}
        different: list[tuple[Board, list[int]]] = []
        for board, cases, first, late in boards:
            ending = follow_all(SearchNode(board, legs[0].graph), legs[first:], late)
            if ending != self.ending or self._has_lost_points(board):
                self.spoiled |= cases
            elif not ending:
                alike = merged.setdefault(board.play_key(), [])
                if not alike:
                    different.append((board, alike))
                alike.append(cases)
        self.late = [(board, sum(alike)) for board, alike in different]

    def _has_lost_points(self, board: Board) -> bool:
        if board.points == self.board.points:
            return False
        is_decided = self._strict and not (board.energized or self.board.energized)
        return is_decided or self.ending == CLEARED
