"""One power-on of the board, played by a person or a pilot."""

from dataclasses import dataclass, field
from typing import Final

from cabinet.board import Board, Phase, Switch
from cabinet.frontend.input.actions import Steer
from cabinet.frontend.input.turn_assist import Stick
from cabinet.frontend.play.attempt import Attempt, Ending
from cabinet.frontend.play.board_buttons import BoardButtons
from cabinet.frontend.play.events import Began, Ended, Listener
from cabinet.frontend.play.playback import JUMP_BACK, Playback
from cabinet.frontend.play.timeline import Timeline, is_running
from cabinet.pilot import Pilot
from cabinet.render.monitor import FPS

_JUMP_STRIDE: Final = 12
_START_SCREEN_RESTS_AFTER: Final = 60 * FPS
"""Nothing moves on that screen, and a board left there would fill its replay in a day."""


@dataclass
class Practice:
    """The speed, stick and pilot of one game. What is set between games applies to the next."""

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
    """`attempt` and the mark belong to the running game, or else to the one before."""

    def __init__(self, timeline: Timeline, tell: Listener) -> None:
        self.timeline = timeline
        self.buttons = BoardButtons()
        self.practice = Practice()
        self.attempt: Attempt | None = None
        self.is_taken_over = False
        """Whether the board came from a replay, whose credits are not the player's."""
        self.idle_frames = 0
        """Frames since a game last ran or a button was pressed."""
        self._tell = tell
        self._mark: Mark | None = None
        self._original: Attempt | None = None
        """The attempt that any retries branch from, which holds the scores that count."""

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
        return self.attempt is not None and self.attempt.counts

    @property
    def is_stepping(self) -> bool:
        return self.playback.frozen and self.playback.is_stepping

    @property
    def has_score_at_stake(self) -> bool:
        return self.counts_for_high_score and any(self.board.points_by_player)

    @property
    def standing_points(self) -> int:
        """What the present player had scored when the game last counted."""
        scores = () if self._original is None else self._original.counted_scores()
        return sum(points for points, _ in scores[self.board.player - 1 : self.board.player])

    @property
    def has_finished_game(self) -> bool:
        """Whether GAME OVER has come, and no other game has been asked for."""
        return self.attempt is not None and not (self.is_running or self.buttons.busy)

    @property
    def has_mark(self) -> bool:
        return self._mark is not None

    def begin(self, attempt: Attempt) -> None:
        self.attempt = attempt
        if attempt.retry_frame is None:
            self._original = attempt
        self._tell(Began(attempt))

    def end(self, ending: Ending | None) -> None:
        """End the attempt, if one is under way. With no `ending` it is put aside unfinished."""
        if self.attempt is not None and self.attempt.ending is None:
            self.attempt.ending, self.attempt.furthest = ending, self.board.frame
            self._tell(Ended(self.attempt))

    def run(self, frames: int, assist: bool) -> None:
        """Let `frames` frames of real time pass."""
        for _ in range(self.playback.frames_to_run(frames)):
            self._step(assist)

    def steer(self, steer: Steer) -> None:
        """Steering also takes the stick back from the autopilot."""
        self.hand_to(None)
        self.practice.stick.push(steer)

    def hand_to(self, pilot: Pilot | None, name: str | None = None) -> None:
        self.practice.pilot, self.practice.pilot_name = pilot, name
        if pilot is not None:
            self.resume()
        elif self.attempt is not None and self.attempt.ending is None:
            self.attempt.is_autopilot = False

    def pause(self, *, for_stepping: bool = False) -> None:
        """Stop the board, which costs the score nothing."""
        self.playback.frozen, self.playback.is_stepping = True, for_stepping

    def resume(self) -> None:
        self.playback.frozen = False

    def step_on(self, assist: bool) -> None:
        """Advance one frame, frozen. With nothing pressed, this undoes a step back."""
        self.pause(for_stepping=True)
        self.stop_counting()
        is_pressed = self.practice.stick.direction is not None or self.buttons.busy
        if self.timeline.has_future and not is_pressed:
            self.timeline.seek(self.board.frame + 1)
        else:
            self._step(assist)

    def go_back(self, frames: int) -> None:
        """Go back, but not past the start of the game."""
        self.stop_counting()
        self._release_input()
        start = 0 if self.attempt is None else self.attempt.start
        self.timeline.seek(max(self.board.frame - frames, start))

    def jump_back(self) -> None:
        """Go back three seconds of steerable play, so that the jump never lands in a death."""
        if self.attempt is None or self.timeline.overflowed:
            return
        if self.attempt.ending is Ending.GAME_OVER:
            self.go_back(max(self.board.frame - self.attempt.furthest, 0))
        played = 0
        while played < JUMP_BACK and self.board.frame > self.attempt.start:
            self.go_back(_JUMP_STRIDE)
            if self.board.steerable:
                played += _JUMP_STRIDE

    def mark(self) -> None:
        self._mark = Mark(self.timeline.copy(), self.board.frame)

    def retry(self) -> None:
        """Go back to the mark, whatever has been played or dropped since."""
        if self._mark is not None:
            self.stop_counting()
            self._release_input()
            retry = self._end_if_replaced(self._mark.shared_frames)
            self.timeline.become(self._mark.timeline)
            self.timeline.drop_future()
            if retry is not None:
                self.begin(retry)
            self._mark.shared_frames = self.board.frame

    def skip_level(self) -> None:
        if self.board.in_game and self.board.phase in (Phase.GET_READY, Phase.PLAY):
            self.stop_counting()
            self.resume()
            self.buttons.skip()

    def stop_counting(self) -> None:
        if self.attempt is not None:
            self.attempt.stop_counting()

    def _release_input(self) -> None:
        self.practice.stick.release()
        self.buttons = BoardButtons()

    def _end_if_replaced(self, frame: int) -> Attempt | None:
        """Call this before dropping the input from `frame` on. Returns the retry, if one is due."""
        if self._mark is not None:
            self._mark.shared_frames = min(self._mark.shared_frames, frame)
        attempt = self.attempt
        if attempt is None or attempt.survives_replacing_from(frame):
            return None
        if attempt.ending is None:
            attempt.timeline = self.timeline.copy()
            attempt.timeline.seek(len(self.timeline.replay))
            self.end(Ending.REWOUND)
        is_autopilot = attempt.is_autopilot and self.practice.pilot is not None
        return Attempt(self.timeline, attempt.start, is_autopilot=is_autopilot, retry_frame=frame)

    def _step(self, assist: bool) -> None:
        timeline, practice = self.timeline, self.practice
        board = timeline.board
        was_running = is_running(board)
        is_busy = was_running or self.buttons.busy or board.coins_pending
        self.idle_frames = 0 if is_busy else self.idle_frames + 1
        if self.idle_frames > _START_SCREEN_RESTS_AFTER and board.phase is Phase.START_SCREEN:
            return
        if was_running and (practice.pilot is not None or practice.playback.speed != 1):
            self.stop_counting()
        if timeline.has_future:
            retry = self._end_if_replaced(board.frame)
            timeline.drop_future()
            if retry is not None:
                self.begin(retry)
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
        practice, board = self.practice, self.board
        is_autopilot = practice.pilot is not None
        counts = board.settings.level == 1 and not (practice.playback.frozen or is_autopilot)
        practice.stick.release()
        self._mark = None
        self.begin(Attempt(self.timeline, self.timeline.game_start or 0, counts, is_autopilot))

    def _end_game(self) -> None:
        self.stop_counting()
        self.end(Ending.GAME_OVER)
        self.practice = Practice()
