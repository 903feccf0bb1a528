"""A pattern as a value: its letters, and the levels and settings that it is meant for."""

from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property

from cabinet.board import Settings
from cabinet.formats import pattern_text
from cabinet.formats.files import StrPath, read_lines, split_lines, write_atomic
from cabinet.formats.pattern_text import MAX_LETTERS, MAX_SIZE, Contents, PatternError
from cabinet.patterns.route import Leg, WallError, route


@dataclass(frozen=True)
class Pattern:
    """`letters` are capitals. No `levels` means that none was named; it is then played on 1."""

    letters: str
    levels: tuple[int, ...] = ()
    settings: Settings = field(default_factory=Settings)
    _origin: tuple[StrPath, tuple[int, ...]] = field(
        default=("<pattern>", ()), compare=False, repr=False, kw_only=True
    )
    """The file that it was read from, and the line of each letter."""

    def __post_init__(self) -> None:
        if not 0 < len(self.letters) <= MAX_LETTERS or set(self.letters) - set("LRUD"):
            raise ValueError(
                f"a pattern is 1 to {MAX_LETTERS:,} of the letters L, R, U and D: "
                "Pattern.parse reads other spellings"
            )
        if self.settings.staging is not None:
            raise ValueError("a pattern begins with its level, not in a staged game")
        named = self.levels or ((self.settings.level,) if self.settings.level != 1 else ())
        levels = {Settings(level=level).level for level in named}
        object.__setattr__(self, "levels", tuple(sorted(levels)))
        object.__setattr__(self, "settings", replace(self.settings, level=1))

    @classmethod
    def load(cls, path: StrPath) -> "Pattern":
        """Read a file. A fault in it is a `PatternError`."""
        with closing(read_lines(path, limit=MAX_SIZE, error=PatternError)) as lines:
            return cls._from(pattern_text.read(lines, path), path)

    @classmethod
    def parse(cls, text: str) -> "Pattern":
        """Read the text of a file, or letters as people paste them."""
        lines = split_lines(text, "<pattern>", limit=MAX_SIZE, error=PatternError)
        return cls._from(pattern_text.read(lines, "<pattern>"), "<pattern>")

    @classmethod
    def _from(cls, read: Contents, source: StrPath) -> "Pattern":
        return cls(read.letters, read.levels, read.settings, _origin=(source, read.lines))

    def save(self, path: StrPath) -> None:
        write_atomic(path, str(self))

    def __str__(self) -> str:
        return pattern_text.write(self.letters, self.levels, self.settings)

    def settings_on(self, level: int | None = None) -> Settings:
        """The settings that start a game on a level: by default the first of its own."""
        return replace(self.settings, level=min(self.levels, default=1) if level is None else level)

    @cached_property
    def legs(self) -> tuple[Leg, ...]:
        """Where each letter leads. One that leads into a wall is a `PatternError`."""
        try:
            return route(self.letters, self.settings.maze)
        except WallError as fault:
            source, lines = self._origin
            line = lines[fault.position - 1] if lines else None
            raise PatternError(source, line, str(fault)) from None

    def check_walls(self) -> None:
        """Raise that error now, if there is one."""
        _ = self.legs

    @cached_property
    def turns(self) -> tuple[int, ...]:
        """The position, from 1, of each letter that changes Pac-Man's direction."""
        pairs = zip("L" + self.letters, self.letters, strict=False)
        return tuple(place for place, (old, new) in enumerate(pairs, 1) if old != new)
