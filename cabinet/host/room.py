"""One power-on of the board, and the practice room's hold on its time."""

from collections.abc import Callable
from time import perf_counter
from typing import Final

from cabinet.board import Board, Direction, Phase, Rules, Switch
from cabinet.frontend.timeline import Timeline
from cabinet.host.hands import Buttons, Stick
from cabinet.replay import Replay

SPEEDS: Final = {0.25: "1/4", 0.5: "1/2", 1.0: "1", 4.0: "4"}
# Frames wound back in each frame, by how long the key has been down.
_REWIND_RAMP: Final = ((480, 60), (300, 16), (120, 4), (0, 2))
_HOLD_AFTER: Final = 15
"""While frozen, a shorter press of the rewind key is a single step."""
_WINDING_SECONDS: Final = 0.025
_WINDING_CHUNK: Final = 120


class Winding:
    """A long way to go through a replay, taken a little in each update."""

    def __init__(self, start: int, goal: int, arrived: Callable[[Board], bool]) -> None:
        self.start = start
        self.goal = goal
        self.arrived = arrived
        self.then: Callable[[], None] | None = None


class Room:
    def __init__(self, replay: Replay, *, watching: bool = False) -> None:
        self.timeline = Timeline(replay)
        self.watching = watching
        """Whether the input comes from the replay, and not from the player."""
        self.stick = Stick()
        self.buttons = Buttons()
        self.pilot: Callable[[Board], Switch] | None = None
        self.frozen = False
        self.speed = 1.0
        self.fair = False
        """Whether the present game can set a high score."""
        self.winding: Winding | None = None
        self.rewound_for = 0
        self._mark: Timeline | None = None
        self._owed = 0.0

    @property
    def board(self) -> Board:
        return self.timeline.board

    @property
    def playing(self) -> bool:
        return self.board.in_game and self.board.phase is not Phase.GAME_OVER

    @property
    def last_switches(self) -> Switch:
        frame = self.board.frame
        return next(self.timeline.replay.frames(max(frame - 1, 0), frame), Switch.NONE)

    def run(self, frames: int, assist: bool) -> None:
        """Let so many frames of real time pass."""
        self.rewound_for = 0
        if not self.frozen:
            self._owed += frames * self.speed
            while self._owed >= 1:
                self._owed -= 1
                self._step(assist)

    def steer(self, direction: Direction) -> None:
        """A push on the stick also takes it back from a replay or the autopilot."""
        self.take_over()
        self.pilot = None
        self.stick.push(direction)

    def take_over(self) -> None:
        self.watching = False

    def hand_to(self, pilot: Callable[[Board], Switch] | None) -> None:
        self.pilot = pilot
        if pilot is not None:
            self.take_over()
            self.frozen = False
            self.buttons.play()

    def step_on(self, assist: bool) -> None:
        """One frame, frozen. With no hand on anything, it retraces a step back."""
        self.frozen, self.fair = True, False
        touched = self.stick.direction is not None or self.buttons.busy
        if self.timeline.has_future and not touched:
            self.timeline.seek(self.board.frame + 1)
        else:
            self._step(assist)

    def freeze(self, frozen: bool) -> None:
        self.frozen = frozen
        self.fair = self.fair and not frozen

    def go_back(self, frames: int) -> None:
        """Not past the start of the game, unless this is a replay."""
        limit = 0 if self.watching else self.timeline.game_start or 0
        self.timeline.seek(max(self.board.frame - frames, limit))
        self._forget_input()

    def rewind(self, frames: int) -> None:
        """The rewind key has been held for so many more frames. It gathers speed."""
        pace = next(pace for since, pace in _REWIND_RAMP if self.rewound_for >= since)
        if not self.rewound_for:
            self.go_back(1)
        elif not self.frozen or self.rewound_for > _HOLD_AFTER:
            self.go_back(pace * frames)
        self.rewound_for += max(frames, 1)

    def change_speed(self, notches: int, *, wrap: bool = False) -> None:
        speeds = list(SPEEDS)
        notch = speeds.index(self.speed) + notches
        self.speed = speeds[notch % len(speeds) if wrap else max(0, min(notch, len(speeds) - 1))]

    def mark(self) -> None:
        self._mark = self.timeline.copy()

    def retry(self) -> bool:
        """Go back to the mark, if there is one, whatever has been played or dropped since."""
        if self._mark is None:
            return False
        if self.watching:
            self.timeline.seek(self._mark.board.frame)
        else:
            self.timeline = self._mark.copy()
        self._forget_input()
        return True

    def skip_level(self) -> None:
        if self.watching:
            level = self.board.level
            self.wind(len(self.timeline.replay), lambda board: board.level != level)
        elif self.board.in_game and self.board.phase in (Phase.GET_READY, Phase.PLAY):
            self.fair = self.frozen = False
            self.buttons.skip()

    def wind(self, goal: int, arrived: Callable[[Board], bool] = lambda board: False) -> Winding:
        """Set off for a later frame of the replay. `wind_on` does the work."""
        self.winding = Winding(self.board.frame, min(goal, len(self.timeline.replay)), arrived)
        return self.winding

    def wind_on(self) -> None:
        """Go on for no longer than the window can spare."""
        deadline = perf_counter() + _WINDING_SECONDS
        while (winding := self.winding) is not None and perf_counter() < deadline:
            self.timeline.seek(min(self.board.frame + _WINDING_CHUNK, winding.goal))
            if self.board.frame >= winding.goal or winding.arrived(self.board):
                self.winding = None
                if winding.then is not None:
                    winding.then()

    def _forget_input(self) -> None:
        self.fair = False
        self.stick.forget()
        self.buttons = Buttons()

    def _step(self, assist: bool) -> None:
        timeline = self.timeline
        board = timeline.board
        if self.watching:
            timeline.seek(board.frame + 1)
            self.frozen = self.frozen or not timeline.has_future
            return
        was_in_game = board.in_game
        if self.pilot is not None and was_in_game:
            stick = self.pilot(board)
        else:
            stick = self.stick.read(board, assist)
        timeline.step(stick | self.buttons.read(board))
        if board.in_game and not was_in_game:
            self.fair = board.level == 1 and board.settings.rules == Rules()
        if self.pilot is not None or self.frozen or self.speed != 1:
            self.fair = False
