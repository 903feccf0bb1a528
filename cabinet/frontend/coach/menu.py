"""The coach's page: choose a level, a section, a speed and the hints."""

from typing import Final

from cabinet.formats.pattern_text import range_words
from cabinet.frontend.coach.progress import CHOICES, LEARNT, SPEEDS, Progress, choice, choose
from cabinet.frontend.coach.screen import CoachScreen
from cabinet.frontend.coach.session import CoachSession
from cabinet.frontend.ui.screens.menu import Item, Page, back_item, open_page, turned
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.patterns import Pattern, shipped

_LAST_DIFFERENT: Final = 21
"""The levels after this one play as it does."""


def open_coach(ui: Ui, pattern: Pattern | None = None, level: int | None = None) -> None:
    """On the shipped patterns, or the player's own. Given a `level`, it goes on into the game."""
    menu = _CoachMenu(ui, pattern, level)
    open_page(ui, menu.page)
    if level is not None:
        menu.practise()


class _CoachMenu:
    def __init__(self, ui: Ui, pattern: Pattern | None, level: int | None) -> None:
        self._ui = ui
        self._own = pattern
        self._level: int = level or choice(ui.store, "level")
        self._section: int | None = None

    @property
    def _pattern(self) -> Pattern:
        return self._own or shipped(self._level)

    def practise(self) -> None:
        session = CoachSession(self._ui.store, self._pattern, self._level, self._section)
        self._ui.stack.push(CoachScreen(self._ui, session))

    def page(self) -> Page:
        store = self._ui.store
        speed, hints = choice(store, "speed"), choice(store, "hints")
        progress = Progress(store, self._pattern)
        levels = range_words(self._pattern.levels).replace(",", ", ")
        items = [
            Item("PRACTISE", lambda _: self.practise(), "A coached game sets no high score."),
            Item(
                "LEVEL",
                self._turn_level,
                "Each pattern is played from the start of its level.",
                str(self._level),
                f"ONE PATTERN FOR {levels}" if len(self._pattern.levels) > 1 else "",
            ),
            Item(
                "SECTION",
                lambda way: self._turn_section(len(progress.sections), way),
                "Play the whole level, or drill about ten turns of it.",
                "ALL" if self._section is None else str(self._section + 1),
                self._standing(progress),
            ),
            Item(
                "SPEED",
                lambda way: choose(store, "speed", turned(list(SPEEDS), speed, way)),
                "The ghosts behave the same at any speed.",
                SPEEDS[speed],
            ),
            Item(
                "HINTS",
                lambda way: choose(store, "hints", turned(CHOICES["hints"], hints, way)),
                "With FADE, a section has fewer hints after every two clean passes.",
                hints.upper(),
            ),
            back_item(self._ui),
        ]
        about = "A pattern is a fixed route that clears a level every time. The coach shows the "
        return Page("PATTERN COACH", items, (about + "way, and says which turn was late.",))

    def _standing(self, progress: Progress) -> str:
        scores = progress.scores
        if self._section is None:
            share = 100 * sum(scores) // (LEARNT * len(scores))
            return f"{len(self._pattern.turns)} TURNS, {share}% LEARNT"
        turns = progress.sections[self._section]
        share = 100 * scores[self._section] // LEARNT
        return f"TURNS {range_words(turns)}, {share}% LEARNT"

    def _turn_level(self, way: int) -> None:
        levels = range(1, _LAST_DIFFERENT + 1) if self._own is None else self._own.levels
        self._level = turned(sorted({*levels, self._level}), self._level, way)
        if self._own is None:
            self._section = None
            choose(self._ui.store, "level", self._level)

    def _turn_section(self, count: int, way: int) -> None:
        self._section = turned([None, *range(count)], self._section, way)
