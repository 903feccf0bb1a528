"""The stored tries, and what follows from them: the rating, the run of days and what is due.

Each try is stored once, under a name of its own, so any two cabinets' tries merge by union.
"""

import os
from typing import Final, NamedTuple

from cabinet.frontend.context import Ui

FIRST_RATING: Final = 900
_LOWEST_RATING: Final = 100
_SOON: Final = 120
"""Seconds until a mistake that was failed comes back."""
_DAY: Final = 24 * 60 * 60


class PuzzleResult(NamedTuple):
    time: float
    puzzle: str
    """A shipped puzzle's number, or for a mistake its game's id and its death's frame."""
    is_solved: bool
    rating: int = 0
    """The puzzle's. A mistake has none."""
    day: int = 0
    """If it was that day's daily puzzle, the day as `date.toordinal` counts it."""


class Results:
    def __init__(self, ui: Ui) -> None:
        self.rating = FIRST_RATING
        self.first_tries: dict[str, PuzzleResult] = {}
        """Of shipped puzzles."""
        self.mistakes: dict[str, list[PuzzleResult]] = {}
        self._days: set[int] = set()
        self._ui = ui
        stored = []
        for value in ui.saves.results.stored().values():
            match value:
                case ["puzzle", float() | int(), str(), bool(), int(rating), int()]:
                    if 0 <= rating < 10_000:
                        stored.append(PuzzleResult(*value[1:]))
        for result in sorted(stored):
            self._count(result)
        self._tell_the_title()

    def add(self, puzzle: str, is_solved: bool, rating: int = 0, day: int = 0) -> None:
        result = PuzzleResult(self._ui.platform.now(), puzzle, is_solved, rating, day)
        self._ui.saves.results.store(f"puzzle {os.urandom(8).hex()}", ["puzzle", *result])
        self._count(result)
        self._tell_the_title()

    def due(self, mistake: str) -> float:
        """When a mistake comes back: soon after a failure, and else in 1, 3, 9 or more days."""
        wait = _SOON
        for result in self.mistakes[mistake]:
            wait = max(3 * wait, _DAY) if result.is_solved else _SOON
        return self.mistakes[mistake][-1].time + min(wait, 365 * _DAY)

    def _count(self, result: PuzzleResult) -> None:
        if result.day and result.is_solved:
            self._days.add(result.day)
        if not result.rating:
            self.mistakes.setdefault(result.puzzle, []).append(result)
        elif result.puzzle not in self.first_tries:
            expected = 1 / (1 + 10 ** ((result.rating - self.rating) / 400))
            step = 80 if len(self.first_tries) < 10 else 32
            change = step * (result.is_solved - expected)
            self.rating += max(round(change), 1) if result.is_solved else min(round(change), -1)
            self.rating = max(self.rating, _LOWEST_RATING)
            self.first_tries[result.puzzle] = result

    def _tell_the_title(self) -> None:
        """The title reads no results, so the latest run of days is also kept as progress."""
        last, run = max(self._days, default=0), 0
        while last - run in self._days:
            run += 1
        if run and self._ui.preferences.progress("daily") != [last, run]:
            self._ui.preferences.set_progress("daily", [last, run])
