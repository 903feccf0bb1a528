"""A long jump through a replay, spread over many updates."""

from collections.abc import Callable
from time import perf_counter
from typing import Final

from cabinet.frontend.play.timeline import Timeline

_SECONDS_PER_UPDATE: Final = 0.010
_CHUNK: Final = 60


class Seek:
    """Goes to `frame`, or stops earlier at the first frame that `find` returns."""

    def __init__(
        self, timeline: Timeline, frame: int, find: Callable[[], int | None] = lambda: None
    ) -> None:
        self.timeline = timeline
        self.is_done = False
        self.was_found = False
        """Whether it ended at a frame that `find` gave."""
        self.goal = max(0, min(frame, len(timeline.replay)))
        self._find = find
        self._start = timeline.explored

    @classmethod
    def to_level(cls, timeline: Timeline, level: int) -> "Seek":
        """Seek the start of this level in the present game or a later one, or else the end."""
        first = timeline.game_start or 0

        def find() -> int | None:
            starts = timeline.level_starts
            return next((s.frame for s in starts if s.level == level and s.frame >= first), None)

        return cls(timeline, len(timeline.replay), find)

    @classmethod
    def to_next_level(cls, timeline: Timeline) -> "Seek":
        passed = len(timeline.level_starts_until(timeline.board.frame))

        def find() -> int | None:
            return next((start.frame for start in timeline.level_starts[passed:]), None)

        return cls(timeline, len(timeline.replay), find)

    @property
    def progress(self) -> float:
        """From 0 to 1. A seek for a level usually ends before 1."""
        return min((self.timeline.explored - self._start) / max(self.goal - self._start, 1), 1)

    def continue_seek(self) -> None:
        """Advance for at most 10 ms."""
        timeline = self.timeline
        deadline = perf_counter() + _SECONDS_PER_UPDATE
        while (found := self._find()) is None and timeline.explored < self.goal:
            if perf_counter() >= deadline:
                return
            timeline.seek(min(timeline.explored + _CHUNK, self.goal))
        timeline.seek(self.goal if found is None else found)
        self.is_done, self.was_found = True, found is not None
