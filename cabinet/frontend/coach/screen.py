"""A coached game. It has a board of its own, which no high score or saved game knows of."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from cabinet.board import Board, Direction
from cabinet.frontend.coach import marks
from cabinet.frontend.coach.drill import Drill
from cabinet.frontend.coach.progress import SPEEDS, Hints, PatternProgress, choose, chosen
from cabinet.frontend.coach.run import Advice, CoachedRun, Cue
from cabinet.frontend.coach.words import cue_words, forgiven_words, slip_words
from cabinet.frontend.context import Ui
from cabinet.frontend.input.actions import Action, Device, Held, Steer
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Block, Heading, Meter, Panel, Text
from cabinet.frontend.ui.screen import Control, Screen, choice, key_only
from cabinet.frontend.xray.marks import draw_xray
from cabinet.patterns.route import SPLIT_SCREEN
from cabinet.render import palette

_TIME_TO_REACT: Final = 36
"""Frames of real time. Below full speed, the board waits at a turn that was cued more lately."""
_LAST_MOMENT_TILES: Final = 3
_TURNS_TO_READ: Final = 6
"""The cost of a late turn stays on show for this many more."""


def speed_control(ui: Ui) -> Control:
    speed, set_speed = chosen(ui.preferences, "speed"), partial(choose, ui.preferences, "speed")
    return choice("Speed", list(SPEEDS), speed, set_speed, spell=SPEEDS.__getitem__, wraps=False)


class CoachScreen(Screen):
    """The last direction stays held, so a tap or a swipe is as good as a held key."""

    is_menu = False

    def __init__(self, ui: Ui, drill: Drill, progress: PatternProgress) -> None:
        self.drill = drill
        self.progress = progress
        self.shows_xray = False
        self._ui = ui
        self.begin(progress.section)

    def begin(self, section: int | None) -> None:
        self.section = section
        """The section in play, or None for the whole level."""
        self.run = CoachedRun(self.drill, self.drill.legs_of(section))
        self._counted: set[int] = set()
        """The sections that this run has passed."""
        self._unclean: set[int] = set()
        """The sections that it has gone back in."""
        self._helped_until = -1
        """After a slip, all hints are shown as far as this leg."""
        self._wait_for_steer()

    def _wait_for_steer(self) -> None:
        self.held: Direction | None = None
        """While it is None, the board waits for the player."""
        self.is_paused = False
        self._frames_due = self._cue_age = 0.0

    @property
    def cue(self) -> Cue:
        return self.run.cue(self.held)

    @property
    def is_passed(self) -> bool:
        return self.run.safe_until == self.run.legs.stop

    @property
    def is_moving(self) -> bool:
        return self.run.is_playing and not (self._is_stopped or self._waits_at_turn)

    @property
    def sounding(self) -> Board | None:
        return self.run.board if self.is_moving else None

    @property
    def hints(self) -> Hints:
        hints = self.progress.hints(self.drill.section_of(self.cue.leg_index))
        if hints is Hints.ROUTE or self.run.index <= self._helped_until:
            return Hints.ROUTE
        return hints if self.is_moving else Hints.CUE

    def controls(self) -> Sequence[Control]:
        """The first button goes on, whatever has stopped the board."""
        go_on = Action.CONFIRM, Action.PLAY_OR_PAUSE, Action.TAP
        if self.run.slip is not None:
            first = Control("Try again", self._go_back, go_on)
        elif self.is_passed:
            section = self._next_section
            label = "Whole level" if section is None else f"Section {section + 1}"
            first = Control(label, partial(self.begin, section), go_on)
        else:
            toggle = partial(setattr, self, "is_paused", not self.is_paused)
            label = "Go on" if self.is_paused else "Pause"
            first = Control(label, toggle, (Action.FREEZE, Action.PLAY_OR_PAUSE))
        speed = speed_control(self._ui)
        return [
            first,
            Control("Back a turn", self._go_back, (Action.JUMP_BACK, Action.REWIND)),
            Control("Restart", partial(self.begin, self.section), (Action.RETRY,)),
            speed,
            Control(
                "X-ray", partial(setattr, self, "shows_xray", not self.shows_xray), (Action.XRAY,)
            ),
            self._ui.stack.back("Leave"),
            key_only(speed.effect, Action.FASTER),
            key_only(speed.effect_of_left or speed.effect, Action.SLOWER),
        ]

    def steer(self, steer: Steer) -> None:
        """A board that stands still starts only on a direction that keeps to the route."""
        if self.is_moving or steer.direction in (self.cue.key, self.run.board.pacman.heading):
            self.held, self.is_paused = steer.direction, False

    def pause(self) -> None:
        self.is_paused = True

    def update(self, frames: int, held: Held) -> None:
        run, speed = self.run, chosen(self._ui.preferences, "speed")
        due, self._frames_due = divmod(self._frames_due + frames * speed, 1)
        for _ in range(int(due)):
            if self.held is not None and self.is_moving:
                cue, lives = self.cue, run.board.lives
                run.step(self.held)
                self._cue_age = self._cue_age + 1 / speed if cue.advice is Advice.PRESS else 0
                if run.board.lives < lives:
                    self._wait_for_steer()
        run.look_ahead()
        for section in range(self.drill.section_of(run.legs.start), self.drill.sections):
            legs = self.drill.legs_of(section)
            if legs and legs.stop <= run.safe_until and section not in self._counted:
                self._counted.add(section)
                self.progress.note_pass(section, is_clean=section not in self._unclean)
                if self.is_passed:
                    self.progress.move_to(self._next_section)

    def panel(self) -> Panel:
        drill, run, progress = self.drill, self.run, self.progress
        headline, more = self._message()
        turn = drill.turn_of(self.cue.leg_index if run.slip is None else run.slip.leg_index)
        share = progress.share if self.section is None else progress.passes[self.section].share
        words: tuple[Block, ...] = (
            Heading(headline, palette.YELLOW),
            *([Text(more)] if more else []),
            Text(f"Level {drill.level}, turn {turn} of {drill.turns}", palette.SKY),
            Meter(f"{share:.0%} learnt", share, palette.GREEN),
        )
        return Panel(
            "Whole level" if self.section is None else f"Section {self.section + 1}", words
        )

    def draw(self, canvas: Canvas) -> None:
        run, hints = self.run, self.hints
        board = run.board if run.slip is None else run.slip.board
        self._ui.draw_board(canvas, board, is_still=self._is_stopped or not run.is_playing)
        if board.level == SPLIT_SCREEN and hints is Hints.ROUTE:
            marks.draw_split_screen(canvas, board)
        if self.shows_xray:
            draw_xray(canvas, board, "all", is_still=False)
        if run.slip is not None:
            marks.draw_slip(canvas, run, run.slip)
        elif run.is_playing:
            if hints is Hints.ROUTE:
                marks.draw_route(canvas, self.drill.legs[run.index : run.legs.stop], run.place + 1)
            if self._shows_cue:
                marks.draw_cue(canvas, run, self.cue, is_waiting=self._is_stopped)

    @property
    def _is_stopped(self) -> bool:
        return self.held is None or self.is_paused

    @property
    def _shows_cue(self) -> bool:
        if self.hints is Hints.LAST_MOMENT:
            return len(marks.tiles_to_turn(self.run, self.cue)) <= _LAST_MOMENT_TILES + 1
        return self.hints is not Hints.NONE

    @property
    def _waits_at_turn(self) -> bool:
        """Below full speed, the board waits for a turn that nobody could make in time by sight."""
        cue, pacman = self.cue, self.run.board.pacman
        if cue.advice is not Advice.PRESS or chosen(self._ui.preferences, "speed") == 1:
            return False
        # Pac-Man goes two pixels at most in a frame.
        across, down = pacman.heading.delta
        ahead = (pacman.x + 2 * across) >> 3, (pacman.y + 2 * down) >> 3
        return cue.leg.tile in (pacman.tile, ahead) and self._cue_age < _TIME_TO_REACT

    @property
    def _next_section(self) -> int | None:
        """What a pass leads to. After the last section comes the whole level."""
        if self.section is None or self.section + 1 == self.drill.sections:
            return None
        return self.section + 1 if self.drill.legs_of(self.section + 1) else None

    def _go_back(self) -> None:
        run, frame = self.run, self.run.board.frame
        if self.is_passed:
            return
        section = self.drill.section_of(run.safe_until)
        if run.slip is not None:
            self._helped_until = run.slip.leg_index
        run.go_back()
        if run.board.frame != frame:
            self._unclean.add(section)
        self._wait_for_steer()

    def _message(self) -> tuple[str, str]:
        """A headline, and a sentence or two under it."""
        drill, run, cue = self.drill, self.run, self.cue
        verb = "Swipe" if self._ui.input.device is Device.TOUCH else "Hold"
        if run.slip is not None:
            return slip_words(drill, run.slip, verb)
        if self.is_passed:
            how = "A clean pass counts twice as much." if self._unclean else "A clean pass."
            if self.section is not None:
                return f"Section {self.section + 1} passed", how
            cleared = "Every dot is eaten" if drill.level == SPLIT_SCREEN else "Level cleared"
            return cleared if drill.clears else "The pattern ends here", how
        steer = f"{verb} {cue.key.name.lower()}"
        if self.is_paused:
            return "Paused", f"{steer} to go on."
        if self.held is None:
            return (
                f"{steer} to start",
                f"When a green arrow shows, {verb.lower()} that way at once.",
            )
        late = run.forgiven
        is_recent = late is not None and run.index <= late.leg_index + _TURNS_TO_READ
        cost = forgiven_words(drill, late) if late is not None and is_recent else ""
        return cue_words(cue, verb) if self._shows_cue else "From memory", cost
