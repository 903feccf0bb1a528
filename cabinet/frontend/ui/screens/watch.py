"""The replay viewer. It has a board of its own, so nothing done here touches the player's game."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Final

from cabinet.board import Board, Direction
from cabinet.frontend.input.actions import Action, Click, Held, Press, Scrub, Steer
from cabinet.frontend.play.current_game import CurrentGame
from cabinet.frontend.play.playback import JUMP_BACK, Playback
from cabinet.frontend.play.seek import Seek
from cabinet.frontend.play.timeline import Timeline, is_running
from cabinet.frontend.review import TimelineMarks
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Button, Hint, Panel
from cabinet.frontend.ui.screens import timeline_bar
from cabinet.frontend.ui.screens.base import Screen
from cabinet.frontend.ui.screens.confirm import confirm_leaving_game
from cabinet.frontend.ui.screens.initials import ask_for_initials
from cabinet.frontend.ui.screens.loading import draw_progress
from cabinet.frontend.ui.screens.strip import BOTTOM_WALL_Y, STRIP_Y, ButtonLine, draw_strip
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.frontend.ui.screens.watch_menu import open_level_page, open_watch_menu
from cabinet.render.monitor import FPS
from cabinet.replay import Replay

_SKIP: Final = 5 * FPS
_MOST_MARKS: Final = 100
_LEVEL_JUST_BEGUN: Final = 2 * FPS
"""Within this many frames of a level's start, "previous" goes to the level before."""

_MENU: Final = Button(Action.MENU, "Menu")
_PAUSE: Final = Button(Action.PLAY_OR_PAUSE, "Pause")
_NEXT_DEATH: Final = Button(Action.NEXT_DEATH, "Death")
_REVIEW: Final = Button(Action.REVIEW, "Review")
_TAKE_OVER: Final = Button(Action.TAKE_OVER, "Take over")


class WatchScreen(Screen):
    """A press that depends on the present frame waits for any seek to end."""

    repeats_steering = True
    buttons = (
        _MENU,
        Button(Action.PREVIOUS_LEVEL, "Prev level", repeats=True),
        Button(Action.NEXT_LEVEL, "Next level", repeats=True),
        Button(Action.GO_TO_LEVEL, "Level"),
        Button(Action.STEP_BACK, "Back", repeats=True),
        Button(Action.STEP_ON, "Step", repeats=True),
        _PAUSE,
        _REVIEW,
        Button(Action.MARK, "Mark"),
        Button(Action.RETRY, "To mark"),
        _NEXT_DEATH,
        Button(Action.XRAY, "X-ray"),
        _TAKE_OVER,
    )
    hints = (
        Hint((Action.LEFT, Action.RIGHT), "skip five seconds."),
        Hint((Action.UP, Action.DOWN), "skip a level."),
    )

    def __init__(
        self,
        ui: Ui,
        current: CurrentGame,
        timeline: Timeline,
        *,
        start: int | None = None,
        freeze_at: int | None = None,
    ) -> None:
        """It plays from the frame `start`, or freezes as the frame `freeze_at` ends."""
        self.timeline = timeline
        self.playback = Playback()
        self.seek: Seek | None = None
        self._ui = ui
        self._current = current
        self._waiting: deque[Callable[[], Seek | None]] = deque()
        self._wanted_level: int | None = None
        self._mark: int | None = None
        self._is_dragging = False
        self._marks = TimelineMarks(ui, timeline.replay)
        line = (_PAUSE._replace(action=Action.FREEZE), _NEXT_DEATH, _REVIEW, _TAKE_OVER, _MENU)
        self._line = ButtonLine(BOTTOM_WALL_Y, line, self.label)
        if timeline.replay.warning:
            ui.notices.warn("THE RECORDING IS CUT SHORT")
        if freeze_at is not None:
            self.playback.frozen, start = True, freeze_at + 1
        if start is not None:
            self._go(Seek(timeline, start))

    @property
    def sounding(self) -> Board | None:
        is_still = self.playback.frozen or self.playback.rewound_for or self.seek
        return None if is_still or not self.timeline.has_future else self.timeline.board

    @property
    def replay(self) -> Replay:
        return self.timeline.replay

    def go_to_level(self, level: int) -> None:
        self._go(Seek.to_level(self.timeline, level))
        self._wanted_level = level

    def press(self, press: Press) -> None:
        ui, playback = self._ui, self.playback
        match press:
            case Steer(Direction.LEFT | Direction.RIGHT as way):
                self._move_by(_SKIP if way is Direction.RIGHT else -_SKIP)
            case Steer(Direction.UP) | Action.NEXT_LEVEL:
                self._waiting.append(partial(Seek.to_next_level, self.timeline))
            case Steer(Direction.DOWN) | Action.PREVIOUS_LEVEL:
                self._waiting.append(self._to_previous_level)
            case Scrub(share):
                self._scrub(share)
            case Click():
                self._click(press)
            case Action.JUMP_BACK:
                self._move_by(-JUMP_BACK)
            case Action.STEP_BACK | Action.STEP_ON:
                playback.frozen = True
                self._move_by(1 if press is Action.STEP_ON else -1)
            case Action.MENU | Action.BACK | Action.PLAY_OR_PAUSE if self.seek is not None:
                self._go(None)
                playback.frozen = True
            case Action.FREEZE | Action.CONFIRM | Action.PLAY_OR_PAUSE:
                self._play_or_pause()
            case Action.NEXT_DEATH:
                self._waiting.append(self._to_next_death)
            case Action.REVIEW:
                playback.frozen = True
                self._marks.open_review(self.timeline.board.frame)
            case Action.SLOWER | Action.FASTER:
                playback.change_speed(1 if press is Action.FASTER else -1)
            case Action.MARK:
                self._waiting.append(self._set_mark)
            case Action.RETRY if self._mark is not None:
                self._go(Seek(self.timeline, self._mark))
            case Action.XRAY:
                ui.view.toggle_xray()
            case Action.GHOST:
                ui.notices.say(f"X-RAY: {ui.view.next_ghost()}".upper())
            case Action.GO_TO_LEVEL:
                open_level_page(ui, self.timeline.board.level, self.go_to_level)
            case Action.TAKE_OVER:
                self._waiting.append(self._take_over)
            case Action.MENU:
                open_watch_menu(ui, playback)
            case Action.BACK:
                ui.stack.pop()

    def update(self, frames: int, held: Held) -> None:
        timeline = self.timeline
        self._marks.update()
        self._is_dragging = self._is_dragging and held.dragging
        if self._is_dragging and held.pointer is not None:
            self._scrub(timeline_bar.share_at(held.pointer[0]))
        if self.seek is None and self._waiting:
            self.seek = self._waiting.popleft()() or self.seek
        if self.seek is not None:
            self._continue_seek(self.seek)
        elif held.rewinding:
            timeline.seek(timeline.board.frame - self.playback.frames_to_rewind(frames))
        elif not self._is_dragging and (ahead := self.playback.frames_to_run(frames)):
            timeline.seek(timeline.board.frame + ahead)

    def pause(self) -> None:
        self.playback.frozen = True

    def draw(self, canvas: Canvas) -> None:
        ui, timeline = self._ui, self.timeline
        if self.seek is not None:
            draw_progress(canvas, ui, self.seek, "SEEKING")
        else:
            ui.view.draw(canvas, timeline.board)
            is_still = self.playback.frozen or not timeline.has_future
            ui.view.draw_xray(canvas, timeline.board, explain=is_still)
            if ui.view.xray is None:
                self._line.draw(canvas, ui.controls)
        draw_strip(canvas, timeline, self.playback, "REPLAY" if timeline.has_future else "THE END")
        timeline_bar.draw(canvas, timeline, self._marks.levels, self._marks.deaths)

    def label(self, button: Button) -> str:
        if button.action not in (Action.PLAY_OR_PAUSE, Action.FREEZE):
            return button.label
        if self.seek is not None:
            return "Stop"
        return (
            "Again" if not self.timeline.has_future else "Play" if self.playback.frozen else "Pause"
        )

    def allows(self, action: Action) -> bool:
        return action is not Action.RETRY or self._mark is not None

    def panel(self) -> Panel:
        length = max(len(self.timeline.replay), 1)
        marks = tuple(round(frame / length, 3) for frame in self._marks.deaths[:_MOST_MARKS])
        position = round(timeline_bar.position(self.timeline), 3)
        return super().panel()._replace(slider=position, marks=marks)

    def _play_or_pause(self) -> None:
        """At the end, play the game again from its start."""
        timeline, playback = self.timeline, self.playback
        playback.frozen = timeline.has_future and not playback.frozen
        if not timeline.has_future:
            self._go(Seek(timeline, timeline.game_start or 0))

    def _to_next_death(self) -> None:
        timeline = self.timeline
        self._marks.go_to_next_death(timeline.board.frame, lambda to: self._go(Seek(timeline, to)))

    def _go(self, seek: Seek | None) -> None:
        """Start a seek, and cancel any that is under way or waiting."""
        self._waiting.clear()
        self.seek, self._wanted_level = seek, None

    def _move_by(self, frames: int) -> None:
        self._waiting.append(lambda: Seek(self.timeline, self.timeline.board.frame + frames))

    def _scrub(self, share: float) -> None:
        frame = round(min(max(share, 0), 1) * len(self.timeline.replay))
        if frame != (self.timeline.board.frame if self.seek is None else self.seek.goal):
            self._go(Seek(self.timeline, frame))

    def _to_previous_level(self) -> Seek:
        starts = self.timeline.level_starts_until(self.timeline.board.frame - _LEVEL_JUST_BEGUN)
        return Seek(self.timeline, starts[-1].frame if starts else 0)

    def _continue_seek(self, seek: Seek) -> None:
        seek.continue_seek()
        if seek.is_done:
            if self._wanted_level is not None and not seek.was_found:
                self._ui.notices.say(f"THIS GAME NEVER REACHES LEVEL {self._wanted_level}")
            self.seek = self._wanted_level = None

    def _click(self, click: Click) -> None:
        if 0 <= click.y < STRIP_Y:
            self._is_dragging = True
            self._scrub(timeline_bar.share_at(click.x))
        elif STRIP_Y <= click.y < STRIP_Y + 8:
            self.press(Action.MENU)
        else:
            self.press(self._line.action_at(click) or Action.FREEZE)

    def _set_mark(self) -> None:
        self._mark = self.timeline.board.frame
        self._ui.notices.say("MARKED")

    def _take_over(self) -> None:
        ui, current = self._ui, self._current
        if not is_running(self.timeline.board):
            ui.notices.say("NO GAME IS RUNNING AT THIS FRAME")
            return

        def take_over() -> None:
            current.take_over(self.timeline.copy())
            ui.stack.close_all()
            ui.stack.top.pause()
            ask_for_initials(ui, current)

        confirm_leaving_game(ui, current, "TAKE OVER", take_over)
