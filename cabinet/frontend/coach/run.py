"""A player's go at a pattern, or at a part of it, on a board of its own."""

from collections import deque
from typing import Final

from cabinet.board import MAZE_WIDTH, Switch
from cabinet.frontend.coach.course import Course
from cabinet.frontend.coach.fault import Fault, Kind
from cabinet.frontend.coach.forecast import Forecast
from cabinet.patterns.drive import Driver
from cabinet.patterns.route import Leg

RUN_UP: Final = 45
"""Going back leaves at least so many frames before the turn."""
LONGEST_WAIT: Final = 30
"""Frames. A turn that has not been made by then is missed."""


class Run:
    """In each update, `step` while it `is_playing`, and then `look_ahead` once.

    A late turn does not stop play. Its consequence is forecast while play goes on, many times as
    fast, and the first turn whose forecast is bad becomes the `fault`.
    """

    def __init__(self, course: Course, legs: range | None = None) -> None:
        self.course = course
        self.legs = range(len(course.legs)) if legs is None else legs
        self.index = self.legs.start
        """Of the leg that Pac-Man is on."""
        self.board = course.starts[self.index].copy()
        self.fault: Fault | None = None
        self.forgiven: Fault | None = None
        """The last late turn that did no harm."""
        self._starts = [self.board.copy()]
        """The player's own board as each leg began."""
        self._forecasts: deque[Forecast] = deque()
        self._stopped_by: Fault | None = None
        """What stopped play. It is the fault, unless an earlier turn proves to be."""
        self._frames_late = 0
        self._has_reached_junction = False

    @property
    def leg(self) -> Leg:
        return self.course.legs[min(self.index, self.legs.stop - 1)]

    @property
    def is_playing(self) -> bool:
        return self.index < self.legs.stop and not (self.fault or self._stopped_by)

    @property
    def is_passed(self) -> bool:
        return self.safe_until == self.legs.stop

    @property
    def safe_until(self) -> int:
        """Every leg before this one is known to have kept to the pattern."""
        if self.fault is not None:
            return self.fault.leg_index
        return self._forecasts[0].suspect.leg_index if self._forecasts else self.index

    def step(self, switches: Switch) -> None:
        board, leg = self.board, self.leg
        was_due = board.pacman_tile == leg.turn_tile and self._heading() != leg.letter
        self._has_reached_junction |= board.pacman_tile == leg.junction
        self._frames_late += was_due and switches != leg.switch and not board.eating_ghost
        board.step(switches)
        col, row = board.pacman_tile
        has_left = self._has_reached_junction and (col, row) != leg.junction
        has_run_past = was_due and (col, row) != leg.turn_tile and self._heading() != leg.letter
        if not board.dots_left:
            self._forecasts.clear()
            self.index = self.legs.stop
        elif board.caught_by is not None:
            self._stop(Kind.LATE, f"{board.caught_by.name.title()} caught Pac-Man.")
        elif has_left and (col % MAZE_WIDTH, row) == leg.exit:
            self._end_leg()
        elif not self._is_heading_right():
            self._stop(Kind.EARLY if self._has_turned_early() else Kind.WRONG_WAY)
        elif has_left or has_run_past or self._frames_late >= LONGEST_WAIT:
            self._stop(Kind.MISSED)

    def look_ahead(self) -> None:
        if self._forecasts:
            forecast = self._forecasts[0]
            forecast.work()
            if forecast.fault is not None:
                self.fault = forecast.fault
                self._forecasts.clear()
            elif forecast.is_done:
                self.forgiven = self._forecasts.popleft().suspect
        if self.fault is None and not self._forecasts:
            self.fault = self._stopped_by

    def go_back(self) -> None:
        """To just before the fault, or else the last turn. From there the pattern still works."""
        index = min(self.safe_until, self.legs.stop - 1)
        kept = min(index - self.legs.start + 1, len(self._starts))
        turn = self._starts[kept - 1].copy()
        leg = self.course.legs[self.legs.start + kept - 1]
        Driver(turn).reach(leg.turn_tile, leg.heading_switch)
        while kept > 1 and turn.frame - self._starts[kept - 1].frame < RUN_UP:
            kept -= 1
        del self._starts[kept:]
        self.index, self.board = self.legs.start + kept - 1, self._starts[-1].copy()
        self.fault = self.forgiven = self._stopped_by = None
        self._forecasts.clear()
        self._frames_late, self._has_reached_junction = 0, False

    def _heading(self) -> str:
        return self.board.pacman.heading.name[0]

    def _is_heading_right(self) -> bool:
        """Pac-Man keeps the old heading up to the turn's tile, and the letter's after it."""
        leg, heading = self.leg, self._heading()
        if self.board.pacman_tile == leg.turn_tile or leg.turn_tile != leg.junction:
            return heading in (leg.heading, leg.letter)
        return heading == leg.heading

    def _has_turned_early(self) -> bool:
        later = (leg.letter for leg in self.course.legs[self.index :] if leg.is_turn)
        return not self.leg.is_turn and self._heading() == next(later, None)

    def _suspect(self, kind: Kind, consequence: str = "") -> Fault:
        turn = self.course.turn_at(self.index)
        return Fault(kind, self.index, self.leg, turn, self._frames_late, consequence)

    def _stop(self, kind: Kind, consequence: str = "") -> None:
        self._stopped_by = self._suspect(kind, consequence)

    def _end_leg(self) -> None:
        """A press that is a part of a frame late is not counted, but shows in the board."""
        on_time = self._starts[-1].copy()
        Driver(on_time).follow(self.leg)
        if on_time.play_key() != self.board.play_key():
            self._forecasts.append(Forecast(self.course, self.board, self._suspect(Kind.LATE)))
        self._starts.append(self.board.copy())
        self.index += 1
        self._frames_late, self._has_reached_junction = 0, False
