"""What the coach remembers: the player's choices, and how well each section is known."""

import zlib
from enum import Enum
from typing import Any, Final

from cabinet.formats import pattern_text
from cabinet.frontend.coach.course import sections
from cabinet.frontend.saves.store import Store
from cabinet.patterns.pattern import Pattern

SPEEDS: Final = {0.25: "1/4", 0.5: "1/2", 0.75: "3/4", 1.0: "1"}
LEARNT: Final = 6
"""A section's score rises by one for a clean pass, as far as this, and falls by two for a fault."""

_CHOICES_NAME: Final = "coach"
CHOICES: Final[dict[str, tuple[Any, ...]]] = {
    "speed": (0.5, 0.75, 1.0, 0.25),
    "hints": ("fade", "always", "off"),
    "level": tuple(range(1, 256)),
}
"""Each choice's values, the default first."""


class Hints(Enum):
    ROUTE = "the route ahead"
    NEXT_TURN = "the next turn"
    LAST_MOMENT = "the next turn, at the last moment"
    NONE = "none"


def choice(store: Store, name: str) -> Any:
    stored = store.progress(_CHOICES_NAME)
    value = stored.get(name) if isinstance(stored, dict) else None
    return next((each for each in CHOICES[name] if each == value), CHOICES[name][0])


def choose(store: Store, name: str, value: object) -> None:
    store.set_progress(
        _CHOICES_NAME, {each: choice(store, each) for each in CHOICES} | {name: value}
    )


class Progress:
    """For one pattern, on whichever of its levels. It is stored under a checksum of its text."""

    def __init__(self, store: Store, pattern: Pattern) -> None:
        self.sections = sections(pattern)
        self._store = store
        # Without the header, so that a later version of the format finds the same progress.
        _, body = pattern_text.write(pattern.letters, (), pattern.settings).split("\n", 1)
        self._name = f"coach {zlib.crc32(body.encode()):08x}"

    @property
    def scores(self) -> list[int]:
        """By section, from 0 to `LEARNT`."""
        stored = self._store.progress(self._name)
        if not isinstance(stored, list) or len(stored) != len(self.sections):
            stored = [0] * len(self.sections)
        return [score if type(score) is int and 0 <= score <= LEARNT else 0 for score in stored]

    def section_of(self, turn: int) -> int:
        return sum(section.start <= turn for section in self.sections[1:])

    def hints(self, section: int) -> Hints:
        mode = choice(self._store, "hints")
        if mode != "fade":
            return Hints.ROUTE if mode == "always" else Hints.NONE
        return list(Hints)[self.scores[section] // 2]

    def note(self, section: int, *, is_clean: bool) -> None:
        scores = self.scores
        scores[section] = (
            min(scores[section] + 1, LEARNT) if is_clean else max(scores[section] - 2, 0)
        )
        self._store.set_progress(self._name, scores)
