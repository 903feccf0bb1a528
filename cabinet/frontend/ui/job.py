"""The one way to spread long work over frames."""

from time import perf_counter
from typing import Final, Generic

from cabinet.work import Result, Work

_BUDGET: Final = 0.008
"""The seconds of each update that a job may take while nothing moves."""


class Job(Generic[Result]):
    """Call `run` in each update. To wait for a job, use `Stack.wait_for`."""

    result: Result
    """It is there once `is_done`."""

    def __init__(self, work: Work[Result]) -> None:
        self.is_done = False
        self.progress: float | None = None
        self._work = work

    def run(self, *, in_background: bool = False) -> bool:
        """Work for a part of a frame, or less beside a moving board. Returns `is_done`."""
        deadline = perf_counter() + (_BUDGET / 4 if in_background else _BUDGET)
        while not self.is_done and perf_counter() < deadline:
            try:
                self.progress = next(self._work) or self.progress
            except StopIteration as end:
                self.is_done, self.result = True, end.value
        return self.is_done
