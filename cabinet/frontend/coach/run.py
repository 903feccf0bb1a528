"""A player's go at a pattern, or at a part of it, on a board of its own."""

from collections import deque
from typing import Final

from cabinet.board import Direction
from cabinet.frontend.coach.course import Course
from cabinet.frontend.coach.forecast import Forecast
from cabinet.frontend.coach.slip import Kind, Slip
from cabinet.patterns.drive import follow, is_at_wall
from cabinet.patterns.route import Leg

RUN_UP: Final = 45
"""Going back leaves at least this many frames before the turn."""


class Run:
    """In each update, `step` while it `is_playing`, and then `look_ahead` once.

    A late turn does not stop play. What follows from it is forecast while play goes on, many times
    as fast, and the first turn after which the pattern no longer works becomes the `slip`.
    """

    def __init__(self, course: Course, legs: range) -> None:
        self.course = course
        self.legs = legs
        self.index = legs.start
        """Of the leg that Pac-Man is on."""
        self.board = course.starts[self.index].copy()
        self.slip: Slip | None = None
        self.forgiven: Slip | None = None
        """The last turn that was off time and did not lose the pattern."""
        self._starts = [self.board.copy()]
        """The player's own board as each leg began."""
        self._forecasts: deque[Forecast] = deque()
        self._stopped_by: Slip | None = None
        """What stopped play. It is the slip, unless an earlier turn proves to be."""
        self._points_lost = 0
        self._frames_late = 0
        self._frames_stood = 0

    @property
    def leg(self) -> Leg:
        return self.course.legs[min(self.index, self.legs.stop - 1)]

    @property
    def place(self) -> int:
        """The index of Pac-Man's tile among the leg's, or -1."""
        tile = self.board.pacman_tile
        return self.leg.tiles.index(tile) if tile in self.leg.tiles else -1

    @property
    def has_turned(self) -> bool:
        return self.leg.is_turn and self.board.pacman.heading is self.leg.direction

    @property
    def wait_left(self) -> int:
        """The frames that Pac-Man has yet to stand. It is not 0 on the way to the wall."""
        if self.leg.wait is None:
            return 0
        return max(self.leg.wait - self._frames_stood, not is_at_wall(self.board, self.leg))

    @property
    def is_playing(self) -> bool:
        return self.index < self.legs.stop and not (self.slip or self._stopped_by)

    @property
    def is_passed(self) -> bool:
        return self.safe_until == self.legs.stop

    @property
    def safe_until(self) -> int:
        """Every leg before this one is known to have kept to the pattern."""
        if self.slip is not None:
            return self.slip.leg_index
        return self._forecasts[0].slip.leg_index if self._forecasts else self.index

    def step(self, held: Direction) -> None:
        board, leg = self.board, self.leg
        was_there, had_turned = board.pacman_tile == leg.tile, self.has_turned
        self._count_frame(held, was_there and not had_turned)
        board.step(held.switch)
        tile, heading = board.pacman_tile, board.pacman.heading
        is_there = was_there or tile == leg.tile
        if board.dots_left <= self.course.missing_dots:
            self._forecasts.clear()
            self.index = self.legs.stop
        elif board.caught_by is not None:
            self._stop(Kind.OFF_TIME if self.has_turned else Kind.MISSED)
        elif was_there and tile == leg.exit and (had_turned or self.has_turned):
            self._end_leg()
        elif heading is not leg.heading and not (is_there and self.has_turned):
            self._stop(Kind.TOO_SOON if self.has_turned else Kind.WRONG_WAY)
        elif leg.direction is None and is_there:
            self.index += 1
        elif self.place < 0 or (had_turned and not self.has_turned):
            self._stop(Kind.WRONG_WAY if had_turned else Kind.MISSED)

    def look_ahead(self) -> None:
        if self._forecasts:
            forecast = self._forecasts[0]
            forecast.work()
            if forecast.still_works:
                lost = self._forecasts.popleft().slip.points_lost
                self.forgiven = forecast.slip._replace(points_lost=lost - self._points_lost)
                self._points_lost = lost
            elif forecast.is_done:
                self.slip = forecast.slip
                self._forecasts.clear()
        if self.slip is None and not self._forecasts:
            self.slip = self._stopped_by

    def go_back(self) -> None:
        """To just before the slip, or else the last turn. From there the pattern still works."""
        kept = min(self.safe_until, self.legs.stop - 1) - self.legs.start + 1
        kept = min(kept, len(self._starts))
        leg, node = (
            self.course.legs[self.legs.start + kept - 1],
            self.course.node(self._starts[kept - 1]),
        )
        node.reach(leg.tile, leg.heading_switch)
        while kept > 1 and node.board.frame - self._starts[kept - 1].frame < RUN_UP:
            kept -= 1
        del self._starts[kept:]
        self.index, self.board = self.legs.start + kept - 1, self._starts[-1].copy()
        self.slip = self.forgiven = self._stopped_by = None
        self._forecasts.clear()
        self._frames_late = self._frames_stood = 0

    def _count_frame(self, held: Direction, is_at_turn: bool) -> None:
        """Count the frame that is about to be played towards a wait, or as late."""
        if not is_at_turn:
            return
        if held is self.leg.direction:
            self._frames_late = -self.wait_left or self._frames_late
        elif self.wait_left:
            self._frames_stood += is_at_wall(self.board, self.leg)
        else:
            self._frames_late += not self.board.eating_ghost

    def _slip(self, kind: Kind) -> Slip:
        return Slip(kind, self.index, self.leg, self.board.copy(), self._frames_late)

    def _stop(self, kind: Kind) -> None:
        self._stopped_by = self._slip(kind)

    def _end_leg(self) -> None:
        """A press that is a part of a frame late is not counted, but shows in the board."""
        on_time = self.course.node(self._starts[-1])
        follow(on_time, self.leg, self.course.missing_dots)
        if on_time.board.play_key() != self.board.play_key():
            self._forecasts.append(Forecast(self.course, self.board, self._slip(Kind.OFF_TIME)))
        self._starts.append(self.board.copy())
        self.index += 1
        self._frames_late = self._frames_stood = 0
