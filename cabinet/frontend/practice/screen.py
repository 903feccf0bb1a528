"""The practice screen. Whatever it was opened from waits under it, untouched."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from cabinet.board import Board, Settings
from cabinet.formats.saved_game import GameInfo, Status
from cabinet.frontend.context import Ui
from cabinet.frontend.input.actions import Action, Held, Steer
from cabinet.frontend.practice.session import BY_STEPS, LEAD, SPEEDS, Practice
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.job import Job
from cabinet.frontend.ui.panel import Block, Panel, Slider, Text
from cabinet.frontend.ui.screen import Control, Effect, Screen, choice, key_only, spelled
from cabinet.frontend.xray import VIEWS
from cabinet.frontend.xray.marks import draw_xray
from cabinet.frontend.xray.words import xray_words
from cabinet.pilot import PILOT_HELP, best_game
from cabinet.render import palette
from cabinet.render.monitor import FPS
from cabinet.replay import Replay
from cabinet.timeline import Milestone, Timeline, is_running
from cabinet.work import Work

_MOST_TICKS: Final = 40
_LEVEL_JUST_BEGUN: Final = 2 * FPS
"""Within this many frames of a level's start, going back a level goes to the one before."""


def open_practice(
    ui: Ui,
    timeline: Timeline,
    frame: int | None = None,
    *,
    is_paused: bool = False,
) -> "PracticeScreen":
    """Open at `frame`, or else at the timeline's present, in place of any other practice.

    Practice changes the timeline, so give it a copy of one that is in use.
    """
    screen: Screen | None = ui.stack.top
    while screen is not None and not isinstance(screen, PracticeScreen):
        screen = screen.below
    while screen is not None and ui.stack.top is not screen.below:
        ui.stack.pop()
    ui.stack.push(opened := PracticeScreen(ui, Practice(ui, timeline)))
    opened.practice.is_paused = is_paused
    if timeline.replay.warning:
        ui.notices.warn("The recording is cut short.")
    if frame is not None:
        opened.go_to(frame)
    return opened


def practise_level(ui: Ui, level: int, pilot: str | None = None) -> None:
    """A new game on a level, with the next game's other settings."""
    timeline = Timeline(Replay(replace(ui.arcade.settings, level=level)))
    while not is_running(timeline.board):
        timeline.step(timeline.board.switches_to_start())
    practice = open_practice(ui, timeline).practice
    practice.play()
    practice.set_pilot(pilot)


def practise_saved(ui: Ui, game: GameInfo, *, is_watched: bool = False) -> None:
    """Watch a saved game from its start, or else open it paused where it was left."""
    if (loaded := ui.load(game)) is None:
        return
    info, timeline = loaded.info, ui.saves.timeline_of(loaded)
    screen = open_practice(ui, timeline, is_paused=not is_watched)
    if info.status is Status.MARK:
        screen.go_to(info.frame, then=screen.remember_mark)
    else:
        screen.go_to(info.start if is_watched else info.frame or len(loaded.replay))


def watch_best_game(ui: Ui) -> None:
    timeline = Timeline(best_game())
    open_practice(ui, timeline, timeline.milestones[0].frame)


class PracticeScreen(Screen):
    is_menu = False

    def __init__(self, ui: Ui, practice: Practice) -> None:
        self.practice = practice
        self.xray = ui.launch.xray
        self._ui = ui
        self._last_view = self.xray or VIEWS[0]
        self._last_pilot = ui.launch.pilot or "search"
        self._marks: list[Timeline] = []
        self._exploring = Job(practice.timeline.explore())
        self._scrubbing: Job[None] | None = None
        self._ticks: tuple[object, list[int], list[int]] = (None, [], [])

    @property
    def sounding(self) -> Board | None:
        is_heard = self.practice.is_moving and not (self.practice.rewound_for or self._scrubbing)
        return self.practice.board if is_heard else None

    @property
    def shared(self) -> Timeline:
        return self.practice.timeline

    def controls(self) -> Sequence[Control]:
        """Those that are not shown are in the menu, if they have a label."""
        ui, practice = self._ui, self.practice
        speed = choice(
            "Speed",
            list(SPEEDS),
            practice.speed,
            self._set_speed,
            spell=SPEEDS.__getitem__,
            wraps=False,
        )
        xray = choice(
            "X-ray",
            (None, *VIEWS),
            self.xray,
            self._show_xray,
            spell=lambda view: spelled(view or False),
        )
        pilots = list(dict.fromkeys((None, *PILOT_HELP, self._last_pilot)))
        pilot = choice("Autopilot", pilots, practice.pilot_name, self._set_pilot, spell=_pilot_word)
        is_by_steps = practice.speed == BY_STEPS
        play = "Pause" if practice.is_moving else "Play"
        play_keys = Action.FREEZE, Action.CONFIRM, Action.PLAY_OR_PAUSE, Action.TAP
        hidden = partial(Control, is_shown=False)
        return [
            Control(play, self._play_or_pause, play_keys, is_shown=not is_by_steps),
            Control(
                "Step on", practice.step_on, (Action.STEP_ON,), is_shown=is_by_steps, repeats=True
            ),
            Control("Back 3 s", practice.jump_back, (Action.JUMP_BACK,), repeats=True),
            Control("Mark", self._mark, (Action.MARK,), help="Keeps this moment, under Practice."),
            Control("Retry", self._retry, (Action.RETRY,), is_shown=bool(self._marks)),
            speed,
            xray,
            Control("More", self._open_menu, (Action.MENU,)),
            Control("Leave", ui.stack.pop, (Action.BACK,)),
            hidden("Step back", self._step_back, (Action.STEP_BACK,), repeats=True),
            hidden("Next level", self._next_level, (Action.NEXT_LEVEL,), repeats=True),
            hidden("Level back", self._level_back, (Action.PREVIOUS_LEVEL,), repeats=True),
            hidden("Go to level", self._choose_level, (Action.GO_TO_LEVEL,)),
            hidden("Next death", self._next_death, (Action.NEXT_DEATH,)),
            pilot._replace(is_shown=False, help=PILOT_HELP.get(practice.pilot_name or "", "")),
            hidden("Back to the original", self._restore, when=practice.recording is not None),
            hidden("Review", self._review, (Action.REVIEW,), help="Why each life was lost."),
            hidden("Learn this level", self._learn, help="Be coached in it, as a pattern."),
            ui.share_control()._replace(is_shown=False),
            key_only(speed.effect, Action.FASTER),
            key_only(speed.effect_of_left or speed.effect, Action.SLOWER),
            key_only(self._toggle_xray, Action.XRAY),
            key_only(self._next_ghost, Action.GHOST),
            key_only(self._toggle_pilot, Action.PILOT),
        ]

    def panel(self) -> Panel:
        practice, board = self.practice, self.practice.board
        words: tuple[Block, ...] = (Text(self._status(), palette.YELLOW),)
        if self.xray is not None:
            words += xray_words(board, self.xray, is_still=not practice.is_moving)
        return Panel("Practice", words, slider=self._slider())

    def steer(self, steer: Steer) -> None:
        self._scrubbing = None
        self.practice.steer(steer)

    def scrub(self, share: float) -> None:
        timeline = self.practice.timeline
        self.practice.go_back(0)
        self._scrubbing = Job(timeline.go_to(round(share * len(timeline.replay))))

    def update(self, frames: int, held: Held) -> None:
        if self._scrubbing is not None:
            self._scrubbing = None if self._scrubbing.run() else self._scrubbing
        elif Action.REWIND in held.actions:
            self.practice.rewind(frames)
        else:
            self.practice.run(frames, held.direction)
            self._exploring.run(in_background=True)

    def pause(self) -> None:
        self.practice.is_paused = True

    def on_close(self) -> None:
        self.practice.close()

    def draw(self, canvas: Canvas) -> None:
        board, is_still = self.practice.board, not self.practice.is_moving
        self._ui.draw_board(canvas, board, is_still=is_still)
        if self.xray is not None:
            plan = getattr(self.practice.pilot, "plan", ())
            draw_xray(canvas, board, self.xray, is_still=is_still, plan=plan)

    def go_to(self, frame: int, then: Effect = lambda: None) -> None:
        """Go to a frame, with a wait if it is far. Afterwards it plays if it did before."""
        practice = self.practice
        practice.go_back(0)
        was_paused, self._scrubbing = practice.is_paused, None

        def arrive(_: None) -> None:
            practice.is_paused = was_paused
            then()

        self._ui.stack.wait_for("Seeking", practice.timeline.go_to(frame), arrive)

    def remember_mark(self) -> None:
        self._marks.append(self.practice.timeline.copy())

    def _status(self) -> str:
        practice, verb = self.practice, self._ui.steer_verb
        if self._scrubbing is not None:
            return "Seeking…"
        if not practice.can_move and not is_running(practice.board):
            return "The end. Go back to try again."
        if practice.pilot is not None:
            return f"Autopilot. {verb} to take over."
        if practice.speed == BY_STEPS:
            return f"{verb}, and then step."
        if not practice.is_moving:
            return f"{verb} to play from here."
        return "You are playing." if practice.is_live else f"Watching. {verb} to take over."

    def _slider(self) -> Slider:
        """While the board moves, the slider changes only once a second."""
        timeline, board = self.practice.timeline, self.practice.board
        frame = board.frame
        if self.practice.is_moving and not self.practice.rewound_for:
            frame -= frame % FPS
        length = max(frame if self.practice.is_live else len(timeline.replay), 1)
        if (known := timeline.milestones[-1:]) != self._ticks[0]:
            levels = [each.frame for each in timeline.level_starts]
            self._ticks = known, levels, [each.frame for each in timeline.deaths]

        def places(frames: list[int]) -> tuple[float, ...]:
            shown = frames if len(frames) <= _MOST_TICKS else ()
            return tuple(round(min(each / length, 1), 3) for each in shown)

        label = f"Level {board.level}, {frame // FPS // 60}:{frame // FPS % 60:02}"
        if not self.practice.is_moving:
            label += f", frame {max(frame - 1, 0)}"
        marks = [each.board.frame for each in self._marks]
        return Slider(places([frame])[0], label, *map(places, (*self._ticks[1:], marks)))

    def _open_menu(self) -> None:
        """The same table as rows, for a pad or a finger. A row with a value leaves it open."""
        stack = self._ui.stack

        def rows() -> list[Control]:
            leave = Control("Leave practice", stack.closing(stack.pop))
            return [leave] + [
                each._replace(
                    effect=each.effect if each.value else stack.closing(each.effect),
                    actions=each.actions[:1],
                    is_shown=True,
                )
                for each in self.controls()
                if each.label not in ("", "More", "Leave")
            ]

        stack.open_menu("Practice", rows)

    def _play_or_pause(self) -> None:
        """At the end, play the game again from its start."""
        practice = self.practice
        if practice.is_moving:
            self.pause()
            return
        if practice.speed == BY_STEPS:
            practice.speed = 1.0
        practice.play()
        if not practice.can_move:
            practice.set_pilot(None)
            practice.is_live = False
            self.go_to(practice.timeline.game_start or 0)

    def _step_back(self) -> None:
        self.pause()
        self.practice.go_back(1)

    def _set_speed(self, speed: float) -> None:
        self.practice.speed = speed

    def _show_xray(self, view: str | None) -> None:
        self.xray, self._last_view = view, view or self._last_view

    def _toggle_xray(self) -> None:
        self._show_xray(None if self.xray else self._last_view)

    def _next_ghost(self) -> None:
        self._show_xray(VIEWS[(VIEWS.index(self.xray or VIEWS[0]) + 1) % len(VIEWS)])

    def _set_pilot(self, name: str | None) -> None:
        self._last_pilot = name or self._last_pilot
        self.practice.set_pilot(name)

    def _toggle_pilot(self) -> None:
        self._set_pilot(None if self.practice.pilot else self._last_pilot)

    def _mark(self) -> None:
        self.remember_mark()
        self._ui.saves.save_mark(self.practice.timeline)
        self._ui.notices.say("Marked. It is kept in the menu, under Practice.")

    def _retry(self) -> None:
        if self._marks:
            self._become(self._marks[-1])
        else:
            self._ui.notices.say("Mark a moment first.")

    def _restore(self) -> None:
        if self.practice.recording is not None:
            self._become(self.practice.recording)

    def _become(self, timeline: Timeline) -> None:
        self.practice.become(timeline)
        self._exploring, self._scrubbing = Job(self.practice.timeline.explore()), None

    def _go_to_found(self, work: Work[Milestone | None], otherwise: Effect, lead: int = 0) -> None:
        was_paused = self.practice.is_paused

        def go(found: Milestone | None) -> None:
            self.practice.is_paused = was_paused
            if found is None:
                otherwise()
            else:
                self.go_to(found.frame - lead)

        self._ui.stack.wait_for("Seeking", work, go)

    def _next_level(self) -> None:
        """Where the recording has no next level, the board's own switch skips this one."""
        frame = self.practice.board.frame
        work = self.practice.timeline.find(
            lambda m: m.kind in ("game", "level") and m.frame > frame
        )
        is_watching = self.practice.recording is None and self.practice.timeline.has_future
        no_more = partial(self._ui.notices.say, "This is the last level of the game.")
        self._go_to_found(work, no_more if is_watching else self.practice.skip_level)

    def _level_back(self) -> None:
        before = self.practice.board.frame - _LEVEL_JUST_BEGUN
        starts = [each.frame for each in self.practice.timeline.level_starts]
        self.go_to(
            max((frame for frame in starts if frame <= before), default=min(starts, default=0))
        )

    def _next_death(self) -> None:
        after = self.practice.board.frame + LEAD
        work = self.practice.timeline.find(lambda each: each.kind == "death" and each.frame > after)
        self._go_to_found(work, partial(self._ui.notices.say, "There are no more deaths."), LEAD)

    def _choose_level(self) -> None:
        ui, level = self._ui, [self.practice.board.level]
        levels = Settings.parameters["level"].choices

        def go() -> None:
            never = partial(ui.notices.say, f"This game never reaches level {level[0]}.")
            self._go_to_found(self.practice.timeline.find_level(level[0]), never)

        ui.stack.open_menu(
            "Go to level",
            lambda: [
                choice("Level", levels, level[0], partial(level.__setitem__, 0)),
                Control("Go", ui.stack.closing(go)),
            ],
        )

    def _review(self) -> None:
        timeline = self.practice.timeline
        self._ui.opener("review", timeline.copy(), timeline.game_start or 0, timeline.board.frame)()

    def _learn(self) -> None:
        timeline = self.practice.timeline
        self._ui.opener("learn this level", timeline.replay.copy(), timeline.board.level)()


def _pilot_word(name: str | None) -> str:
    return spelled(name or False) if name is None or name in PILOT_HELP else "Yours"
