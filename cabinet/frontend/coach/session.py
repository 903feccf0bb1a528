"""A coached game: a run, with the stick, the speed, the pauses and the record of progress."""

from enum import Enum, auto
from typing import Final

from cabinet.frontend.coach.course import Course
from cabinet.frontend.coach.progress import Hints, Progress, choice
from cabinet.frontend.coach.run import Run
from cabinet.frontend.input.actions import Steer
from cabinet.frontend.input.turn_assist import Stick
from cabinet.frontend.play.playback import Playback
from cabinet.frontend.saves.store import Store
from cabinet.patterns.pattern import Pattern

READY_FRAMES: Final = 50
"""After going back, the board stands still for so long in real time."""


class Stage(Enum):
    PREPARING = auto()
    WAITING = auto()
    """For the player to steer: at the start, or paused."""
    READY = auto()
    PLAYING = auto()
    FAULT = auto()
    PASSED = auto()
    UNPLAYABLE = auto()
    """Pac-Man does not survive the pattern as far as the chosen section."""


class CoachSession:
    """It has a board of its own, which no high score, saved game or recording knows of."""

    def __init__(self, store: Store, pattern: Pattern, level: int, section: int | None) -> None:
        self.course = Course(pattern, level)
        self.progress = Progress(store, pattern)
        self.section = section
        """The one to drill, or None for the whole level."""
        self.stage = Stage.PREPARING
        self.run = Run(self.course)
        self.stick = Stick()
        self._store = store
        self._playback = Playback()
        self._ready_frames = 0
        self._judged: set[int] = set()
        """The sections that this run has passed, or has had a fault in."""
        self._helped_until = -1
        """After going back, all hints are shown as far as this leg."""

    @property
    def turn(self) -> int:
        """The number of the next turn."""
        return self.course.turn_at(min(self.run.index, self.run.legs.stop - 1))

    @property
    def hints(self) -> Hints:
        if self.run.index <= self._helped_until:
            return Hints.ROUTE
        return self.progress.hints(self.progress.section_of(self.turn))

    def steer(self, steer: Steer) -> None:
        self.stick.push(steer)
        if self.stage is Stage.WAITING:
            self.stage = Stage.PLAYING

    def go_on(self) -> None:
        """The one press that every stop needs."""
        if self.stage is Stage.WAITING:
            self._get_ready()
        elif self.stage is Stage.FAULT:
            self.go_back()
        elif self.stage is Stage.PASSED:
            self.restart()

    def pause(self) -> None:
        if self.stage in (Stage.READY, Stage.PLAYING):
            self.stage = Stage.WAITING

    def go_back(self) -> None:
        if self.stage not in (Stage.PREPARING, Stage.UNPLAYABLE):
            if self.run.fault is not None:
                self._helped_until = self.run.fault.leg_index
            self.run.go_back()
            self.stick.release()
            self._get_ready()

    def restart(self) -> None:
        if self.stage not in (Stage.PREPARING, Stage.UNPLAYABLE):
            self._begin()
            self._get_ready()

    def update(self, frames: int) -> None:
        if self.stage is Stage.PREPARING:
            self.course.prepare()
            if self.course.is_ready:
                self._begin()
        elif self.stage is Stage.READY:
            self._ready_frames -= frames
            if self._ready_frames <= 0:
                self.stage = Stage.PLAYING
        elif self.stage is Stage.PLAYING:
            self._play(frames)

    def _begin(self) -> None:
        course, section = self.course, self.section
        legs = range(len(course.legs)) if section is None else self._legs_of(section)
        if not legs:
            self.stage = Stage.UNPLAYABLE
            return
        self.run, self.stage = Run(course, legs), Stage.WAITING
        self._judged, self._helped_until = set(), -1
        self.stick.release()

    def _legs_of(self, section: int) -> range:
        return self.course.legs_of(self.progress.sections[section])

    def _get_ready(self) -> None:
        self.stage, self._ready_frames = Stage.READY, READY_FRAMES

    def _play(self, frames: int) -> None:
        run = self.run
        self._playback.speed = choice(self._store, "speed")
        for _ in range(self._playback.frames_to_run(frames)):
            if run.is_playing:
                run.step(self.stick.read(run.board, self._store.option("turn_assist")))
        run.look_ahead()
        for section in range(len(self.progress.sections)):
            legs = self._legs_of(section)
            if legs and run.legs.start <= legs.start and legs.stop <= run.safe_until:
                self._judge(section, is_clean=True)
        if run.fault is not None:
            self._judge(self.progress.section_of(run.fault.turn), is_clean=False)
            self.stage = Stage.FAULT
        elif run.is_passed:
            self.stage = Stage.PASSED

    def _judge(self, section: int, *, is_clean: bool) -> None:
        if section not in self._judged:
            self._judged.add(section)
            self.progress.note(section, is_clean=is_clean)
