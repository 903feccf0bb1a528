"""What the coach remembers: the player's choices, and how far each pattern has been learnt."""

import zlib
from enum import Enum, auto
from typing import Any, Final, NamedTuple

from cabinet.board import OneOf, Parameter, Settings
from cabinet.formats import pattern_text
from cabinet.frontend.coach.drill import Drill
from cabinet.frontend.saves.preferences import Preferences
from cabinet.patterns.shipped_set import GOALS

SPEEDS: Final = {0.25: "1/4", 0.5: "1/2", 0.75: "3/4", 1.0: "1"}
CHOICES: Final[dict[str, Parameter]] = {
    "speed": OneOf(list(SPEEDS)).named("speed", 0.5),
    "hints": OneOf(("fade", "always", "off")).named("hints", "fade"),
    "level": Settings.parameters["level"],
    "goal": OneOf(GOALS).named("goal", GOALS[0]),
}
LEARNT: Final = 6
"""This many clean passes make a section learnt."""

_VERSION: Final = 2
"""Version 1 is a bare list, of each section's clean passes."""
_MOST_PASSES: Final = 9999


class Hints(Enum):
    ROUTE = auto()
    """The cue, and the route ahead."""
    CUE = auto()
    LAST_MOMENT = auto()
    """The cue, from three tiles before the turn."""
    NONE = auto()


def chosen(preferences: Preferences, name: str) -> Any:
    stored, parameter = preferences.progress("coach"), CHOICES[name]
    value = stored.get(name) if isinstance(stored, dict) else None
    return next((each for each in parameter.choices if each == value), parameter.default)


def choose(preferences: Preferences, name: str, value: object) -> None:
    choices = {each: chosen(preferences, each) for each in CHOICES}
    preferences.set_progress("coach", choices | {name: value})


class Passes(NamedTuple):
    """One section's passes. A clean one had no slip and no going back, and counts in both."""

    total: int = 0
    clean: int = 0

    @property
    def share(self) -> float:
        """How much is learnt, from 0 to 1. A clean pass adds twice as much as another."""
        return (min(self.total, LEARNT) + min(self.clean, LEARNT)) / (2 * LEARNT)


class PatternProgress:
    """Progress in one pattern, on any of its levels. It is stored under a checksum of its text."""

    def __init__(self, preferences: Preferences, drill: Drill) -> None:
        self._preferences = preferences
        # Without the header, so that a later version of the format finds the same progress.
        _, body = pattern_text.write(drill.pattern.steps, (), drill.pattern.settings).split("\n", 1)
        self._name = f"coach {zlib.crc32(body.encode()):08x}"
        stored: Any = preferences.progress(self._name)
        if isinstance(stored, list):
            stored = {"passes": stored, "clean": stored}
        elif not isinstance(stored, dict):
            stored = {}
        counts = (_counts(stored.get(name), drill.sections) for name in ("passes", "clean"))
        self.passes = [Passes(*pair) for pair in zip(*counts, strict=True)]
        """The passes of each section."""
        unpassed = next((n for n, each in enumerate(self.passes) if not each.total), None)
        section = stored.get("section", unpassed)
        self.section: int | None = next((n for n in range(drill.sections) if n == section), None)
        """The section to play next, or None for the whole level."""

    @property
    def share(self) -> float:
        return sum(each.share for each in self.passes) / len(self.passes)

    def hints(self, section: int) -> Hints:
        mode = chosen(self._preferences, "hints")
        if mode != "fade":
            return Hints.ROUTE if mode == "always" else Hints.NONE
        return list(Hints)[min(self.passes[section].clean, LEARNT) // 2]

    def note_pass(self, section: int, *, is_clean: bool) -> None:
        total, clean = self.passes[section]
        self.passes[section] = Passes(total + 1, clean + is_clean)
        self.move_to(self.section)

    def move_to(self, section: int | None) -> None:
        self.section = section
        totals, cleans = map(list, zip(*self.passes, strict=True))
        stored = {"version": _VERSION, "section": section, "passes": totals, "clean": cleans}
        self._preferences.set_progress(self._name, stored)


def _counts(stored: object, sections: int) -> list[int]:
    if not isinstance(stored, list) or len(stored) != sections:
        return [0] * sections
    return [min(count, _MOST_PASSES) if type(count) is int and count > 0 else 0 for count in stored]
