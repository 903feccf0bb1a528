"""One power-on of the board, played by a person or a pilot."""

from dataclasses import dataclass, field
from typing import Final

from cabinet.board import Board, Phase, Switch
from cabinet.formats.saved_game import GameInfo, Status
from cabinet.frontend.input.actions import Steer
from cabinet.frontend.input.turn_assist import Stick
from cabinet.frontend.play.board_buttons import BoardButtons
from cabinet.frontend.play.playback import JUMP_BACK, Playback
from cabinet.frontend.play.timeline import Timeline, is_running
from cabinet.frontend.saves.autosave import Autosave
from cabinet.frontend.saves.library import Library
from cabinet.pilot import Pilot
from cabinet.render.monitor import FPS

_JUMP_STRIDE: Final = 12
_START_SCREEN_RESTS_AFTER: Final = 60 * FPS
"""Nothing moves on that screen, and a board left there would fill its replay in a day."""


@dataclass
class Practice:
    """How one game is played. What is set between games belongs to the next."""

    playback: Playback = field(default_factory=Playback)
    stick: Stick = field(default_factory=Stick)
    pilot: Pilot | None = None
    pilot_name: str | None = None


@dataclass
class Mark:
    timeline: Timeline
    shared_frames: int
    """How many of the present game's frames are still the same as the mark's."""


class Session:
    """`game` and the mark are those of the running game, or else of the one before."""

    def __init__(self, timeline: Timeline, library: Library, info: GameInfo | None = None) -> None:
        """`info` describes a saved game that the timeline is in, to go on with."""
        self.timeline = timeline
        self.buttons = BoardButtons()
        self.practice = Practice()
        self.game = Autosave(library, timeline, info) if self.is_running else None
        self.is_taken_over = self.game is not None and info is None
        self.idle_frames = 0
        """Since a game last ran, or a button was pressed."""
        self.finished: GameInfo | None = None
        """A game that counted to its end, until its initials have been asked for."""
        self._library = library
        self._mark: Mark | None = None

    @property
    def board(self) -> Board:
        return self.timeline.board

    @property
    def playback(self) -> Playback:
        return self.practice.playback

    @property
    def is_running(self) -> bool:
        return is_running(self.board)

    @property
    def counts_for_high_score(self) -> bool:
        return self.game is not None and self.game.counts_for_high_score

    @property
    def has_mark(self) -> bool:
        return self._mark is not None

    def run(self, frames: int, assist: bool) -> None:
        """Let so many frames of real time pass."""
        for _ in range(self.playback.frames_to_run(frames)):
            self._step(assist)

    def steer(self, steer: Steer) -> None:
        """Steering also takes the stick back from the autopilot."""
        self.hand_to(None)
        self.practice.stick.push(steer)

    def hand_to(self, pilot: Pilot | None, name: str | None = None) -> None:
        self.practice.pilot, self.practice.pilot_name = pilot, name
        if pilot is not None:
            self.playback.frozen = False
        elif self.game is not None and self.game.status is Status.PRACTICE:
            self.game.status = Status.UNFINISHED

    def freeze(self, frozen: bool) -> None:
        self.playback.frozen = frozen
        if frozen:
            self._stop_counting()

    def step_on(self, assist: bool) -> None:
        """One frame, frozen. With nothing pressed, it retraces a step back."""
        self.freeze(True)
        is_pressed = self.practice.stick.direction is not None or self.buttons.busy
        if self.timeline.has_future and not is_pressed:
            self.timeline.seek(self.board.frame + 1)
        else:
            self._step(assist)

    def go_back(self, frames: int) -> None:
        """Not past the start of the game."""
        self._stop_counting()
        self._release_input()
        self.timeline.seek(max(self.board.frame - frames, self.game.start if self.game else 0))

    def jump_back(self) -> None:
        """Three seconds in which Pac-Man could be steered, so never into a death."""
        if self.game is None or self.timeline.overflowed:
            return
        if self.game.status is Status.OVER:
            self.go_back(max(self.board.frame - self.game.info.frame, 0))
        played = 0
        while played < JUMP_BACK and self.board.frame > self.game.start:
            self.go_back(_JUMP_STRIDE)
            if self.board.steerable:
                played += _JUMP_STRIDE

    def mark(self) -> None:
        self._mark = Mark(self.timeline.copy(), self.board.frame)

    def retry(self) -> None:
        """Go back to the mark, whatever has been played or dropped since."""
        if self._mark is not None:
            self._stop_counting()
            self._release_input()
            self._before_replacing(self._mark.shared_frames)
            self.timeline.become(self._mark.timeline)
            self.timeline.drop_future()
            self._mark.shared_frames = self.board.frame

    def skip_level(self) -> None:
        if self.board.in_game and self.board.phase in (Phase.GET_READY, Phase.PLAY):
            self._stop_counting()
            self.playback.frozen = False
            self.buttons.skip()

    def _stop_counting(self) -> None:
        if self.game is not None:
            self.game.stop_counting()

    def _release_input(self) -> None:
        self.practice.stick.release()
        self.buttons = BoardButtons()

    def _before_replacing(self, frame: int) -> None:
        if self.game is not None:
            self.game.before_replacing(frame)
        if self._mark is not None:
            self._mark.shared_frames = min(self._mark.shared_frames, frame)

    def _step(self, assist: bool) -> None:
        timeline, practice = self.timeline, self.practice
        board = timeline.board
        was_running = is_running(board)
        is_busy = was_running or self.buttons.busy or board.coins_pending
        self.idle_frames = 0 if is_busy else self.idle_frames + 1
        if self.idle_frames > _START_SCREEN_RESTS_AFTER and board.phase is Phase.START_SCREEN:
            return
        if was_running and (practice.pilot is not None or practice.playback.speed != 1):
            self._stop_counting()
        if timeline.has_future:
            self._before_replacing(board.frame)
        if practice.pilot is not None and was_running:
            stick = Switch(practice.pilot(board))
        else:
            stick = practice.stick.read(board, assist)
        timeline.step(stick | self.buttons.read(board))
        if was_running and not is_running(board):
            self._end_game()
        elif not was_running and is_running(board):
            self._begin_game()

    def _begin_game(self) -> None:
        practice, settings = self.practice, self.board.settings
        self.game = Autosave(self._library, self.timeline)
        self.game.counts_for_high_score = settings.level == 1 and not practice.playback.frozen
        if practice.pilot is not None:
            self.game.status = Status.PRACTICE
        practice.stick.release()
        self._mark = self.finished = None

    def _end_game(self) -> None:
        if self.game is not None:
            counted = self.game.counts_for_high_score
            self.game.finish()
            self.finished = self.game.info if counted else None
        self.practice = Practice()
