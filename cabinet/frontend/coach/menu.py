"""The coach's page: choose a level, a goal, a section, a speed and the hints."""

from typing import Final

from cabinet.formats.pattern_text import range_words
from cabinet.frontend.coach.course import Course
from cabinet.frontend.coach.messages import passes_words
from cabinet.frontend.coach.progress import CHOICES, SPEEDS, PatternProgress, choice, choose
from cabinet.frontend.coach.screen import CoachScreen
from cabinet.frontend.coach.session import CoachSession
from cabinet.frontend.ui.screens.menu import Item, Page, back_item, cycled, open_page
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.patterns import Pattern, shipped
from cabinet.patterns.route import SPLIT_SCREEN
from cabinet.patterns.shipped_set import GOALS, shipped_levels

_LAST_DIFFERENT: Final = 21
"""The levels after this one play as it does, as far as the split screen."""
_ABOUT: Final = (
    "A pattern is a fixed route that clears a level every time. The coach shows when to press "
    "each key, ten turns at a time."
)
_GOAL_DETAILS: Final = {"clear": "EVERY DOT AND THE FRUIT", "score": "ALL SIXTEEN GHOSTS TOO"}


def open_coach(
    ui: Ui, pattern: Pattern | None = None, level: int | None = None, goal: str | None = None
) -> None:
    """On the shipped patterns, or the player's own. Given a `level`, it goes on into the game."""
    if level is None:
        goal = goal or choice(ui.preferences, "goal")
    menu = _CoachMenu(ui, pattern, level or choice(ui.preferences, "level"), goal or GOALS[0])
    open_page(ui, menu.page)
    if level is not None:
        menu.practise()


class _CoachMenu:
    def __init__(self, ui: Ui, pattern: Pattern | None, level: int, goal: str) -> None:
        self._ui = ui
        self._own = pattern
        self._goal = goal
        self._course, self._progress = self._opened(level)

    def practise(self) -> None:
        self._remember()
        session = CoachSession(self._ui.preferences, self._course, self._progress)
        self._ui.stack.push(CoachScreen(self._ui, session))

    def page(self) -> Page:
        preferences, pattern = self._ui.preferences, self._course.pattern
        speed, hints = choice(preferences, "speed"), choice(preferences, "hints")
        section = self._progress.place
        goal = Item(
            "GOAL",
            self._change_goal,
            f"Patterns that score are for levels {range_words(shipped_levels('score'))} only.",
            self._goal.upper(),
            _GOAL_DETAILS[self._goal],
        )
        items = [
            Item("PRACTISE", lambda _: self.practise(), "A coached game sets no high score."),
            Item(
                "LEVEL",
                self._change_level,
                "Each pattern is played from the start of its level.",
                str(self._course.level),
                f"ONE PATTERN FOR {range_words(pattern.levels, ', ')}" * (len(pattern.levels) > 1),
            ),
            *[goal] * (self._own is None),
            Item(
                "SECTION",
                self._change_section,
                "Drill about ten turns, or play the whole level.",
                "ALL" if section is None else str(section + 1),
                self._standing(),
            ),
            Item(
                "SPEED",
                lambda way: choose(preferences, "speed", cycled(list(SPEEDS), speed, way)),
                "The ghosts behave the same at any speed.",
                SPEEDS[speed],
            ),
            Item(
                "HINTS",
                lambda way: choose(preferences, "hints", cycled(CHOICES["hints"], hints, way)),
                "With FADE, a section has fewer hints after every two clean passes.",
                hints.upper(),
            ),
            back_item(self._ui),
        ]
        return Page("PATTERN COACH", items, (_ABOUT,))

    def _opened(self, level: int) -> tuple[Course, PatternProgress]:
        """A level that has no pattern for the goal gives way to the goal's first."""
        if self._own is None and level not in shipped_levels(self._goal):
            level = shipped_levels(self._goal)[0]
        course = Course(self._own or shipped(level, self._goal), level)
        return course, PatternProgress(self._ui.preferences, course.pattern, len(course.sections))

    def _remember(self) -> None:
        if self._own is None:
            choose(self._ui.preferences, "level", self._course.level)
            choose(self._ui.preferences, "goal", self._goal)

    def _standing(self) -> str:
        progress, sections = self._progress, self._course.sections
        if progress.place is None:
            return f"{sections[-1].stop - 1} TURNS, {progress.share:.0%} LEARNT"
        passes, turns = progress.passes[progress.place], range_words(sections[progress.place])
        learnt = f"{passes_words(passes.total).upper()}, {passes.share:.0%} LEARNT"
        return f"TURNS {turns}, {learnt if passes.total else 'NEW'}"

    def _change_level(self, way: int) -> None:
        level = self._course.level
        if self._own is None:
            alike = range(_LAST_DIFFERENT + 1, SPLIT_SCREEN)
            offered = [each for each in shipped_levels(self._goal) if each not in alike]
        else:
            offered = list(self._own.levels)
        self._course, self._progress = self._opened(cycled(sorted({*offered, level}), level, way))
        self._remember()

    def _change_goal(self, way: int) -> None:
        self._goal = cycled(GOALS, self._goal, way)
        self._course, self._progress = self._opened(self._course.level)
        self._remember()

    def _change_section(self, way: int) -> None:
        places = [*range(len(self._course.sections)), None]
        self._progress.move_to(cycled(places, self._progress.place, way))
