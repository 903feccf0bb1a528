"""The deaths and levels of the replay in the viewer, found while it plays."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Final

from cabinet.frontend.review.findings import Findings
from cabinet.frontend.review.screen import open_findings
from cabinet.frontend.review.waiting import wait_for_survey
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.render.monitor import FPS
from cabinet.replay import Replay

_SECONDS_PER_UPDATE: Final = 0.002
_LEAD: Final = 3 * FPS
"""The next death is shown from this many frames before it."""
_STILL_DYING: Final = 4 * FPS


class TimelineMarks:
    def __init__(self, ui: Ui, replay: Replay) -> None:
        self._ui = ui
        self._findings = Findings(replay)

    @property
    def deaths(self) -> list[int]:
        """Their frames, as far as they are known."""
        return [catch.frame for catch in self._findings.survey.catches]

    @property
    def levels(self) -> list[int]:
        return [level.frame for level in self._findings.survey.levels]

    def update(self) -> None:
        self._findings.continue_survey(_SECONDS_PER_UPDATE)

    def go_to_next_death(self, frame: int, go: Callable[[int], None]) -> None:
        """Call `go` with a frame shortly before the next death that is not already that near."""

        def next_start() -> int | None:
            catches = self._findings.survey.catches
            starts = (max(catch.frame - _LEAD, catch.start.frame) for catch in catches)
            return next((start for start in starts if start > frame), None)

        def then() -> None:
            if (start := next_start()) is None:
                self._ui.notices.say("NO MORE DEATHS")
            else:
                go(start)

        wait_for_survey(self._ui, self._findings, then, lambda: next_start() is not None)

    def open_review(self, frame: int) -> None:
        """At the death that is on show or comes next. After the last, at the first."""

        def then() -> None:
            place = bisect_left(self.deaths, frame - _STILL_DYING)
            open_findings(self._ui, self._findings, place % max(len(self.deaths), 1))

        wait_for_survey(self._ui, self._findings, then)
