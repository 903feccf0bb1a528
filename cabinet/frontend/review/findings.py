"""A review that is worked out a little in each update, starting with what is on show."""

from collections.abc import Iterator
from time import perf_counter
from typing import Final

from cabinet.replay import Replay
from cabinet.review import Death
from cabinet.review.death import analyse
from cabinet.review.survey import Survey
from cabinet.work import Work

SECONDS_PER_UPDATE: Final = 0.006
"""That leaves a browser time for one more slice of work, and then to draw."""
_DEATHS_AHEAD: Final = 2


def run_for(work: Iterator[None], seconds: float) -> bool:
    """Go on with a job for about that long. Returns whether it has ended."""
    deadline = perf_counter() + seconds
    return all(perf_counter() < deadline for _ in work)


class Findings:
    def __init__(self, replay: Replay, start: int = 0) -> None:
        self.replay = replay.copy()
        self.survey = Survey(self.replay, start)
        self.is_surveyed = False
        self.deaths: dict[int, Death] = {}
        """Those that are ready, by their places in `survey.catches`."""
        self._surveying = self.survey.run()
        self._analyses: dict[int, Work[None]] = {}

    def continue_survey(self, seconds: float) -> None:
        self.is_surveyed = run_for(self._surveying, seconds)

    def continue_from(self, first: int) -> None:
        """Work on one death, or if that is ready on the next few."""
        for place in range(first, min(first + 1 + _DEATHS_AHEAD, len(self.survey.catches))):
            if place not in self.deaths:
                work = self._analyses.setdefault(place, self._analyse(place))
                run_for(work, SECONDS_PER_UPDATE)
                return

    def _analyse(self, place: int) -> Work[None]:
        self.deaths[place] = yield from analyse(self.replay, self.survey.catches[place])
