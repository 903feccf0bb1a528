"""The clone's trace beside the replay, and where each thing in it first differs."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable
from typing import Any, Final, NamedTuple

from cabinet.board import Settings
from cabinet.formats.trace_foreign import ForeignTrace
from cabinet.replay import Replay
from cabinet.testing.scorecard.reference import ACTORS, Moment, Reference

AFTERMATH: Final = 420
"""How many frames are still compared once an actor has gone astray."""
_SCREEN_WIDTH: Final = 224


class Mismatch(NamedTuple):
    """Where a subject first differs. A subject is an actor's place, or any other column."""

    frame: int
    subject: str
    line: int
    theirs: Any
    ours: Any


class Outcome(NamedTuple):
    mismatches: list[Mismatch]
    """In the order of their frames."""
    compared: list[int]
    """The frames that were."""


class Comparison:
    """An aligned trace, with its tolerance. Frames and pixels are the board's from here on."""

    def __init__(
        self,
        replay: Replay,
        trace: ForeignTrace,
        play: int,
        offset: int,
        pixels: int,
        frames: int,
    ) -> None:
        self.replay = replay
        self.play = play
        """The first frame of play."""
        self.pixels = pixels
        self._frame_tolerance = frames
        self.reach = frames + 2 * pixels
        """How early or late anything but a place may be. A slow ghost takes two frames a pixel."""
        self._rows = [row for row in trace.rows if 0 <= row.frame + offset < len(replay)]
        self.frames = [row.frame + offset for row in self._rows]
        self._subjects: dict[str, list[tuple[int, str]]] = {}
        for index, name in enumerate(trace.columns):
            if any(row.cells[index] is not None for row in self._rows):
                subject = name[:-2] if name.endswith(("_x", "_y")) else name
                self._subjects.setdefault(subject, []).append((index, name))

    @property
    def subjects(self) -> Collection[str]:
        """Those that the trace has values for."""
        return self._subjects.keys()

    def places(self, actor: str, start: int, stop: int) -> Iterable[tuple[int, dict[str, float]]]:
        """The frames in a range on which the trace has an actor's x or y, with those."""
        for n in range(bisect_left(self.frames, start), bisect_left(self.frames, stop)):
            if cells := self._cells(n, actor):
                yield self.frames[n], {name[-1]: cell for name, cell in cells}

    def run(
        self,
        settings: Settings,
        *,
        every: int = 1,
        until: Callable[[Mismatch], bool] = lambda mismatch: False,
    ) -> Outcome:
        """Compare with the replay as played under these settings, on rows `every` frames apart."""
        reference = Reference(self.replay, settings, self.reach)
        outcome = Outcome([], [])
        agreeing = list(self._subjects)
        due, last = self.play, len(self.replay)
        for n, frame in enumerate(self.frames):
            if frame > last:
                break
            if frame < due:
                continue
            due = frame + every
            moment, nearby = reference.around(frame)
            if not moment.compared:
                continue
            outcome.compared.append(frame)
            for subject in agreeing.copy():
                cells = self._cells(n, subject)
                if not cells or self._agrees(subject, cells, moment, nearby):
                    continue
                agreeing.remove(subject)
                theirs = tuple(cell for _, cell in cells)
                ours = tuple(moment.values[name][0] for name, _ in cells)
                outcome.mismatches.append(
                    Mismatch(frame, subject, self._rows[n].line, theirs, ours)
                )
                if until(outcome.mismatches[-1]):
                    return outcome
                if is_play(subject):
                    last = min(last, frame + AFTERMATH)
        return outcome

    def _cells(self, n: int, subject: str) -> list[tuple[str, Any]]:
        cells = self._rows[n].cells
        return sorted(
            (name, cells[index])
            for index, name in self._subjects.get(subject, ())
            if cells[index] is not None
        )

    def _agrees(
        self, subject: str, cells: list[tuple[str, Any]], moment: Moment, nearby: Iterable[Moment]
    ) -> bool:
        name, cell = cells[0]
        if name not in moment.values:
            return True
        if subject not in ACTORS:
            return cell in moment.values[name] or any(cell in m.values[name] for m in nearby)
        if self._near(cells, moment) or not 0 <= moment.values[f"{subject}_x"][0] < _SCREEN_WIDTH:
            return True
        frames = self._frame_tolerance
        return any(abs(m.frame - moment.frame) <= frames and self._near(cells, m) for m in nearby)

    def _near(self, cells: list[tuple[str, Any]], moment: Moment) -> bool:
        """The board has only whole pixels, so less than one more is no difference."""
        return all(abs(cell - moment.values[name][0]) < self.pixels + 1 for name, cell in cells)


def is_play(subject: str) -> bool:
    """Whether a difference in it changes the rest of the game, as a wrong score does not."""
    return subject in ACTORS or subject.endswith("_look")
