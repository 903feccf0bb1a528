"""A pattern as a value: its steps, and the levels and settings that it is meant for."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from cabinet.board import Settings
from cabinet.formats import pattern_text
from cabinet.formats.files import StrPath, read_text, split_lines, write_atomic
from cabinet.formats.pattern_text import (
    MAX_SIZE,
    MAX_STEPS,
    MAX_WAIT,
    Origin,
    PatternError,
    Step,
    spell,
    tokens,
)
from cabinet.patterns.route import Leg, RouteError, route


@dataclass(frozen=True)
class Pattern:
    """A fixed route through a level. `letters` is the route, as in `LDR L@25,8 wait 30 U`.

    A pattern with no `levels` is played on level 1.
    """

    letters: str
    levels: tuple[int, ...] = ()
    settings: Settings = field(default_factory=Settings)
    origin: Origin = field(default=Origin(), compare=False, repr=False, kw_only=True)

    def __post_init__(self) -> None:
        if not self._is_well_spelt():
            raise ValueError(
                f"a pattern is 1 to {MAX_STEPS:,} of the letters L, R, U and D, with steps such as "
                "'L@25,8' and 'wait 30' set off by spaces: Pattern.parse reads other spellings"
            )
        if self.settings.staging is not None:
            raise ValueError("a pattern begins with its level, not in a staged game")
        named = self.levels or ((self.settings.level,) if self.settings.level != 1 else ())
        levels = {Settings(level=level).level for level in named}
        object.__setattr__(self, "letters", spell(self.steps))
        object.__setattr__(self, "levels", tuple(sorted(levels)))
        object.__setattr__(self, "settings", replace(self.settings, level=1))

    def _is_well_spelt(self) -> bool:
        with suppress(ValueError):
            steps = self.steps
            is_plain = "".join(self.letters.split()) == "".join(spell(steps).split())
            waited = sum(step.frames + (step.delay or 0) for step in steps)
            is_short = len(steps) <= MAX_STEPS and waited <= MAX_WAIT
            return is_plain and is_short and any(step.letter for step in steps)
        return False

    @classmethod
    def load(cls, path: StrPath) -> "Pattern":
        """Read a file. An error in it is a `PatternError`."""
        return cls._read(read_text(path, limit=MAX_SIZE, error=PatternError), path)

    @classmethod
    def parse(cls, text: str) -> "Pattern":
        """Read the text of a file, or a route as people paste it."""
        lines = split_lines(text, "<pattern>", limit=MAX_SIZE, error=PatternError)
        return cls._read("\n".join(line for _, line in lines), "<pattern>")

    @classmethod
    def _read(cls, text: str, source: StrPath) -> "Pattern":
        steps, levels, settings, origin = pattern_text.read(text, source)
        return cls(spell(steps), levels, settings, origin=origin)

    def save(self, path: StrPath) -> None:
        write_atomic(path, str(self))

    def __str__(self) -> str:
        return pattern_text.write(self.steps, self.levels, self.settings)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return tuple(token.step for token in tokens(self.letters))

    def settings_on(self, level: int | None = None) -> Settings:
        """The settings that start a game on a level: by default the first of its own."""
        return replace(self.settings, level=min(self.levels, default=1) if level is None else level)

    def route(self, level: int | None = None, lives: int | None = None) -> list[Leg]:
        """Where the steps lead. A step that cannot be taken is a `PatternError`."""
        settings = self.settings_on(level)
        try:
            return route(self.steps, settings.maze, settings.level, lives or settings.lives)
        except RouteError as error:
            source, lines, _ = self.origin
            raise PatternError(source, lines[error.step] if lines else None, str(error)) from None
