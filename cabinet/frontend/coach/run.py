"""A player's try at a pattern, judged turn by turn, and what the hand should be doing now."""

from collections import deque
from enum import Enum, auto
from typing import Final, NamedTuple

from cabinet.board import Board, Direction
from cabinet.frontend.coach.drill import Drill, Moment
from cabinet.frontend.ui.job import Job
from cabinet.mazes.stepping import SearchNode
from cabinet.patterns.follow import CAUGHT, CLEARED, is_at_wall, is_cleared
from cabinet.patterns.route import Leg, can_follow_at_once
from cabinet.work import Work

RUN_UP: Final = 45
"""Going back leaves at least this many frames before the turn."""


class SlipKind(Enum):
    OFF_TIME = auto()
    """The turn was made in its tile, but late, or before it was due."""
    MISSED = auto()
    """Pac-Man ran past the turn, or was caught before making it."""
    TOO_SOON = auto()
    """The turn was made before its tile."""
    WRONG_WAY = auto()


class Slip(NamedTuple):
    """A turn that was not as the pattern has it."""

    kind: SlipKind
    leg_index: int
    board: Board
    frames: int
    """How late the turn was, or below 0 how early."""
    outcome: Moment | None = None
    """For a turn that was off time, where the rest of the pattern would end."""


class Advice(Enum):
    NOT_YET = auto()
    """The turn's key would act too soon."""
    PRESS = auto()
    HELD = auto()
    NO_TURN = auto()


class Cue(NamedTuple):
    advice: Advice
    key: Direction
    """The direction to hold now."""
    leg_index: int
    leg: Leg
    """The leg whose turn is next."""


class CoachedRun:
    """In each update, call `step` while it `is_playing`, and then `look_ahead` once.

    A late turn does not stop play. Its outcome is worked out while play goes on, and the first
    turn after which the pattern no longer works becomes the `slip`.
    """

    def __init__(self, drill: Drill, legs: range) -> None:
        self.drill = drill
        self.legs = legs
        self._starts = [drill.starts[legs.start]]
        """The player's own board as each leg began."""
        self._resume()

    def _resume(self) -> None:
        self.slip: Slip | None = None
        self.forgiven: Slip | None = None
        """The last turn that was off time and did not lose the pattern."""
        self._stopped_by: Slip | None = None
        """What stopped play. It is the slip, unless an earlier turn proves to be."""
        self._forecasts: deque[tuple[int, Job[tuple[Slip, bool]]]] = deque()
        self._begin_leg()

    def _begin_leg(self) -> None:
        self.index = self.legs.start + len(self._starts) - 1
        """The index of the leg that Pac-Man is on."""
        self.now = self._starts[-1].copy()
        self.board = self.now.board
        self._frames_late = self._frames_waited = 0

    @property
    def leg(self) -> Leg:
        return self.drill.legs[min(self.index, self.legs.stop - 1)]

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
        """The frames that are left of the leg's wait or delay. It is not 0 before those begin."""
        leg = self.leg
        if leg.wait is not None:
            return max(leg.wait - self._frames_waited, not is_at_wall(self.board, leg.tile))
        if leg.delay is not None:
            return max(leg.delay - self._frames_waited, self.board.pacman_tile != leg.tile)
        return 0

    @property
    def is_playing(self) -> bool:
        return self.index < self.legs.stop and not (self.slip or self._stopped_by)

    @property
    def safe_until(self) -> int:
        """Every leg before this one is known to have kept to the pattern."""
        if self.slip is not None:
            return self.slip.leg_index
        return self._forecasts[0][0] if self._forecasts else self.index

    def cue(self, held: Direction | None) -> Cue:
        """A turn's key is called for from the first frame in which holding it can do no harm."""
        index, leg = min(self.index, self.legs.stop - 1), self.leg
        heading = self.board.pacman.heading
        is_safe = self.place >= leg.press_from and not self.wait_left
        if self.has_turned and index + 1 < self.legs.stop:
            before, index, leg = leg, index + 1, self.drill.legs[index + 1]
            is_safe = can_follow_at_once(before, leg)
        if leg.direction is None or leg.direction is heading or not self.is_playing:
            return Cue(Advice.NO_TURN, heading, index, leg)
        if not is_safe:
            return Cue(Advice.NOT_YET, heading, index, leg)
        return Cue(
            Advice.HELD if held is leg.direction else Advice.PRESS, leg.direction, index, leg
        )

    def step(self, held: Direction) -> None:
        board, leg = self.board, self.leg
        was_there, had_turned = board.pacman_tile == leg.tile, self.has_turned
        wait_left, was_paused = self.wait_left, board.eating_ghost
        is_waiting = leg.wait is None or is_at_wall(board, leg.tile)
        board.step(held.switch)
        self.now.tally.see(board)
        if was_there and not had_turned:
            counts = leg.wait is not None or not (was_paused and board.eating_ghost)
            if held is leg.direction:
                self._frames_late = -wait_left or self._frames_late
            elif wait_left:
                self._frames_waited += is_waiting and counts
            else:
                self._frames_late += not was_paused
        self._judge(was_there, had_turned)

    def _judge(self, was_there: bool, had_turned: bool) -> None:
        """See whether the last frame ended the leg, or left the route."""
        board, leg, has_turned = self.board, self.leg, self.has_turned
        tile = board.pacman_tile
        is_there = was_there or tile == leg.tile
        has_left = was_there and tile == leg.exit and (had_turned or has_turned)
        if is_cleared(board, leg):
            self._forecasts.clear()
            self.index = self.legs.stop
        elif leg.dies:
            if board.dying:
                self.now = self.now.after(leg)[0]
                self._end_leg()
        elif leg.stays and is_there and has_turned:
            self._end_leg()
        elif board.dying:
            self._stopped_by = self._slip(SlipKind.OFF_TIME if has_turned else SlipKind.MISSED)
        elif has_left:
            self._end_leg()
        elif board.pacman.heading is not leg.heading and not (is_there and has_turned):
            self._stopped_by = self._slip(SlipKind.TOO_SOON if has_turned else SlipKind.WRONG_WAY)
        elif leg.direction is None and is_there and not self.wait_left:
            self.index += 1
        elif self.place < 0 or (had_turned and not has_turned):
            self._stopped_by = self._slip(SlipKind.WRONG_WAY if had_turned else SlipKind.MISSED)

    def look_ahead(self) -> None:
        if self._forecasts and self._forecasts[0][1].run(in_background=self.is_playing):
            slip, still_works = self._forecasts.popleft()[1].result
            if still_works:
                self.forgiven = slip
            else:
                self.slip = slip
                self._forecasts.clear()
        if self.slip is None and not self._forecasts:
            self.slip = self._stopped_by

    def go_back(self) -> None:
        """Go to just before the slip, or else the last turn. From there the pattern still works."""
        index = min(self.safe_until, self.legs.stop - 1, self.legs.start + len(self._starts) - 1)
        del self._starts[index - self.legs.start + 1 :]
        leg = self.drill.legs[index]
        node = SearchNode(self._starts[-1].board.copy(), leg.graph)
        node.reach(leg.tile, leg.heading_switch)
        while len(self._starts) > 1 and node.board.frame - self._starts[-1].board.frame < RUN_UP:
            self._starts.pop()
        self._resume()

    def _slip(self, kind: SlipKind) -> Slip:
        return Slip(kind, self.index, self.board.copy(), self._frames_late)

    def _end_leg(self) -> None:
        """A press that is a part of a frame late is not counted, but shows in the board."""
        on_time = self._starts[-1].after(self.leg)[0]
        self._starts.append(self.now)
        if on_time.board.play_key() != self.now.board.play_key():
            forecast = _forecast(self.drill, self.now, self._slip(SlipKind.OFF_TIME))
            self._forecasts.append((self.index, Job(forecast)))
        self._begin_leg()


def _forecast(drill: Drill, now: Moment, slip: Slip) -> Work[tuple[Slip, bool]]:
    """Play the rest of the pattern on time. Gives the slip's outcome, and whether Pac-Man lives."""
    ending = 0
    for leg in drill.legs[slip.leg_index + 1 : len(drill.starts) - 1]:
        now, ending = now.after(leg)
        if ending:
            break
        yield None
    return slip._replace(outcome=now), ending < CAUGHT and (ending == CLEARED or not drill.clears)
