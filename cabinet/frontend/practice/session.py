"""The practice board: it plays a recording until someone steers, and then records them."""

from typing import Final

from cabinet.board import Board, Direction, Phase, Switch
from cabinet.formats.saved_game import Status
from cabinet.frontend.context import Ui
from cabinet.frontend.input.actions import Steer
from cabinet.frontend.input.turn_assist import Stick
from cabinet.frontend.saves.saves import Autosave
from cabinet.pilot import WEB_BUDGET, Pilot, make_pilot
from cabinet.render.monitor import FPS
from cabinet.timeline import Timeline, is_running

BY_STEPS: Final = 0.0
SPEEDS: Final = {BY_STEPS: "Steps", 0.25: "1/4", 0.5: "1/2", 1.0: "1", 4.0: "4"}
LEAD: Final = 3 * FPS
"""How far a jump goes back, and how long before a death a skip to it ends."""

_MOST_REPLACED: Final = 60 * FPS
"""Playing on from further back than this leaves the saved practice as it is, and starts another."""
_REWIND_RAMP: Final = ((480, 60), (300, 16), (120, 4), (0, 2))
"""Pairs of how long the rewind key has been down, and how many frames each update goes back."""


class Practice:
    def __init__(self, ui: Ui, timeline: Timeline) -> None:
        self.timeline = timeline
        self.is_paused = False
        self.is_live = False
        """Whether it plays new frames, and not the recording's."""
        self.speed = 1.0
        self.pilot: Pilot | None = None
        self.pilot_name: str | None = None
        self.recording: Timeline | None = None
        """What was opened, at the frame at which steering first left it."""
        self.rewound_for = 0
        self._ui = ui
        self._stick = Stick()
        self._autosave: Autosave | None = None
        self._reached = 0
        """The furthest frame that the saved practice has held."""
        self._skips = False
        self._pending_frames = 0.0

    @property
    def board(self) -> Board:
        return self.timeline.board

    @property
    def can_move(self) -> bool:
        return is_running(self.board) if self.is_live else self.timeline.has_future

    @property
    def is_moving(self) -> bool:
        return self.can_move and not self.is_paused and self.speed != BY_STEPS

    def play(self) -> None:
        """Go on with the recording or, at its end, with the game that it leaves unfinished."""
        self.is_paused = False
        self.is_live = self.is_live or (not self.timeline.has_future and is_running(self.board))

    def steer(self, steer: Steer) -> None:
        self.set_pilot(None)
        if self._go_live():
            self._stick.push(steer)

    def set_pilot(self, name: str | None) -> None:
        """Hand the stick to a pilot, or take it back."""
        self.pilot_name = self.pilot = None
        if name is not None and self._go_live():
            budget = WEB_BUDGET if self._ui.platform.is_page else None
            self.pilot_name, self.pilot = name, make_pilot(name, budget=budget)

    def skip_level(self) -> None:
        self._skips = self._go_live()

    def run(self, frames: int, held: Direction | None) -> None:
        """Let `frames` frames of real time pass."""
        self._stick.held, self.rewound_for = held, 0
        if self.is_moving:
            whole, self._pending_frames = divmod(self._pending_frames + frames * self.speed, 1)
            for _ in range(int(whole)):
                self._advance()

    def step_on(self) -> None:
        self.play()
        self._advance()
        self.is_paused = True

    def rewind(self, frames: int) -> None:
        """Go back, now that the rewind key has been held for `frames` more."""
        pace = next(pace for since, pace in _REWIND_RAMP if self.rewound_for >= since)
        self.rewound_for += max(frames, 1)
        self.go_back(frames * pace)

    def go_back(self, frames: int) -> None:
        """Someone who has steered is then given time to get ready, and not shown a recording."""
        self.is_paused = self.is_paused or (self.is_live and self.pilot is None)
        self.leave_present()
        first = (self.timeline.game_start or 0) if self.recording else 0
        self.timeline.seek(max(self.board.frame - frames, first))

    def jump_back(self) -> None:
        """Go back three seconds of steerable play, so that the jump never lands in a death."""
        played = 0
        while played < LEAD:
            frame = self.board.frame
            self.go_back(12)
            played += 12 if self.board.steerable or not self.board.in_game else 0
            if self.board.frame == frame:
                break

    def leave_present(self) -> None:
        """Call this before going to another frame, so that the save describes the furthest."""
        if self._autosave is not None:
            self._autosave.save()
        self.is_live, self._skips = self.pilot is not None, False
        self._stick.release()

    def become(self, timeline: Timeline) -> None:
        """Go to a mark or back to the recording, paused."""
        self.set_pilot(None)
        self.leave_present()
        self.is_paused = True
        self.timeline = timeline.copy()
        if self._autosave is not None and self._reached - self.board.frame > _MOST_REPLACED:
            self.close()

    def close(self) -> None:
        if self._autosave is not None:
            self._ui.saves.close(self._autosave, Status.STOPPED)
        self._autosave, self._reached = None, 0

    def _go_live(self) -> bool:
        if not is_running(self.board):
            self._ui.notices.say("No game is running at this moment. Go back to one.")
            return False
        self.is_live, self.is_paused = True, False
        return True

    def _advance(self) -> None:
        board = self.board
        if not self.is_live:
            self.timeline.seek(board.frame + 1)
        elif is_running(board):
            self._begin_saving()
            if self.pilot is not None:
                switches = Switch(self.pilot(board))
            else:
                switches = self._stick.read(board, self._ui.options.turn_assist)
            if self._skips and board.phase is Phase.PLAY:
                switches, self._skips = switches | Switch.SKIP, False
            self.timeline.step(switches)

    def _begin_saving(self) -> None:
        """Before each new frame, see that it will be saved, and that little is lost by it."""
        timeline = self.timeline
        self.recording = self.recording or timeline.copy()
        if self._reached - self.board.frame > _MOST_REPLACED:
            self.close()
        self._reached = max(self._reached, self.board.frame)
        if self._autosave is None:
            self._autosave = self._ui.saves.start_practice(timeline)
        self._autosave.follow(timeline, is_piloted=self.pilot is not None)
