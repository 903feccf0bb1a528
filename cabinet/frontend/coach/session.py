"""A coached game: a run, with the stick, the speed, the pauses and the record of progress."""

from enum import Enum, auto

from cabinet.board import Direction
from cabinet.frontend.coach.course import Course
from cabinet.frontend.coach.cue import Cue, cue_for
from cabinet.frontend.coach.progress import Hints, PatternProgress, choice
from cabinet.frontend.coach.run import Run
from cabinet.frontend.play.playback import Playback
from cabinet.frontend.saves.preferences import Preferences


class Stage(Enum):
    PREPARING = auto()
    WAITING = auto()
    """For the cue's key: at the start, after going back, or paused."""
    PLAYING = auto()
    SLIPPED = auto()
    PASSED = auto()
    UNPLAYABLE = auto()
    """Pac-Man does not survive the pattern as far as the chosen section."""


class CoachSession:
    """It has a board of its own, which no high score, saved game or recording knows of.

    The last direction that was pressed stays held, so a tap or a swipe is as good as a held key.
    """

    def __init__(self, preferences: Preferences, course: Course, progress: PatternProgress) -> None:
        self.course = course
        self.progress = progress
        self.section = progress.place
        """The one in play, or None for the whole level."""
        self.stage = Stage.PREPARING
        self.run = Run(course, range(1))
        self.held: Direction | None = None
        self._preferences = preferences
        self._playback = Playback()
        self._counted: set[int] = set()
        """The sections that this run has passed."""
        self._unclean: set[int] = set()
        """Those that it has gone back in."""
        self._helped_until = -1
        """After a slip, all hints are shown as far as this leg."""

    @property
    def speed(self) -> float:
        return float(choice(self._preferences, "speed"))

    @property
    def cue(self) -> Cue:
        return cue_for(self.run, self.held)

    @property
    def turn(self) -> int:
        """The number of the turn that the coach is speaking of."""
        return self.course.turn_of(self.run.slip.leg_index if self.run.slip else self.cue.leg_index)

    @property
    def is_clean(self) -> bool:
        return not self._unclean

    @property
    def is_holding_board(self) -> bool:
        """Below full speed, the board waits for a key that nobody could press in time by sight."""
        return self.stage is Stage.PLAYING and self.speed < 1 and self.cue.is_due

    @property
    def hints(self) -> Hints:
        if self.run.index <= self._helped_until:
            return Hints.ROUTE
        hints = self.progress.hints(self.course.section_of(self.cue.leg_index))
        needs_cue = self.stage is Stage.WAITING or self.is_holding_board
        return Hints.CUE if needs_cue and hints is not Hints.ROUTE else hints

    @property
    def next_section(self) -> int | None:
        """What a pass leads to. After the last section comes the whole level."""
        if self.section is None or self.section + 1 == len(self.course.sections):
            return None
        return self.section + 1 if self.course.legs_of(self.section + 1) else None

    def steer(self, direction: Direction) -> None:
        """Play starts only on a key that keeps to the route."""
        if self.stage is Stage.WAITING:
            if direction in (self.cue.key, self.run.board.pacman.heading):
                self.stage = Stage.PLAYING
        if self.stage is Stage.PLAYING:
            self.held = direction

    def go_on(self) -> None:
        """After a slip or a pass. The board then waits for the player to steer."""
        if self.stage is Stage.SLIPPED:
            self.go_back()
        elif self.stage is Stage.PASSED:
            self.section = self.next_section
            self.restart()

    def pause(self) -> None:
        if self.stage is Stage.PLAYING:
            self._wait()

    def go_back(self) -> None:
        if self.stage in (Stage.WAITING, Stage.PLAYING, Stage.SLIPPED):
            run, frame = self.run, self.run.board.frame
            section = self.course.section_of(run.safe_until)
            if run.slip is not None:
                self._helped_until = run.slip.leg_index
            run.go_back()
            if run.board.frame != frame:
                self._unclean.add(section)
            self._wait()

    def restart(self) -> None:
        if not self.course.is_ready:
            return
        legs = self.course.legs_of(self.section)
        if not legs:
            self.stage = Stage.UNPLAYABLE
            return
        self.run = Run(self.course, legs)
        self._counted, self._unclean, self._helped_until = set(), set(), -1
        self._wait()

    def update(self, frames: int) -> None:
        if self.stage is Stage.PREPARING:
            self.course.prepare()
            self.restart()
        elif self.stage is Stage.PLAYING:
            self._play(frames)

    def _wait(self) -> None:
        self.stage, self.held = Stage.WAITING, None

    def _play(self, frames: int) -> None:
        run = self.run
        self._playback.speed = self.speed
        for _ in range(self._playback.frames_to_run(frames)):
            if self.held is not None and run.is_playing and not self.is_holding_board:
                run.step(self.held)
        run.look_ahead()
        self._count_passes()
        if run.slip is not None:
            self.stage = Stage.SLIPPED
        elif run.is_passed:
            self.stage = Stage.PASSED
            self.progress.move_to(self.next_section)

    def _count_passes(self) -> None:
        run, course = self.run, self.course
        for section in range(course.section_of(run.legs.start), len(course.sections)):
            legs = course.legs_of(section)
            if not legs or legs.stop > run.safe_until:
                break
            if section not in self._counted:
                self._counted.add(section)
                self.progress.note_pass(section, is_clean=section not in self._unclean)
