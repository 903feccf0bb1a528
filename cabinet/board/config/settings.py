"""The settings that a board is powered on with."""

from dataclasses import dataclass, field
from typing import Any, Final

from cabinet.board.config.maze import ARCADE_MAZE, Maze
from cabinet.board.config.rules import ARCADE_RULES, Rules
from cabinet.board.config.staging import Staging

CHOICES: Final[dict[str, tuple[Any, ...]]] = {
    "coinage": ("1/1", "1/2", "2/1", "free"),
    "lives": (1, 2, 3, 5),
    "bonus": (10000, 15000, 20000, None),
    "difficulty": ("normal", "hard"),
    "level": tuple(range(1, 257)),
}


def setting_word(value: object) -> str:
    """A setting's value as replays and flags spell it."""
    return "none" if value is None else str(value)


def _refusal(name: str, given: object) -> ValueError:
    words = [setting_word(value) for value in CHOICES[name]]
    allowed = "1 to 256" if name == "level" else f"{', '.join(words[:-1])} or {words[-1]}"
    return ValueError(f"{name} must be {allowed}, not {given!r}")


def parse_setting(name: str, word: str) -> Any:
    """The value that `word` spells for the setting `name`, or a ValueError that says why not."""
    plain = word.strip().lower().lstrip("0")
    for value in CHOICES[name]:
        if setting_word(value) == plain:
            return value
    raise _refusal(name, word if len(word) <= 40 else word[:40] + "...")


@dataclass(frozen=True)
class Settings:
    """The operator's switches, the starting level, and the maze and rules to play by."""

    coinage: str = "1/1"
    lives: int = 3
    bonus: int | None = 10000
    difficulty: str = "normal"
    level: int = 1
    maze: Maze = field(default=ARCADE_MAZE, repr=False, kw_only=True)
    rules: Rules = field(default=ARCADE_RULES, repr=False, kw_only=True)
    staging: Staging | None = field(default=None, repr=False, kw_only=True)
    """With one, the board is powered on in the middle of a game. `Game.stage` makes it."""

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            value = getattr(self, name)
            if isinstance(value, bool | float) or value not in choices:
                raise _refusal(name, value)
        for name, kind in (("maze", Maze), ("rules", Rules)):
            if not isinstance(value := getattr(self, name), kind):
                raise ValueError(f"{name} must be a {kind.__name__}, not {value!r:.40}")
        if not isinstance(self.staging, Staging | None):
            raise ValueError(f"staging must come from Game.stage, not be {self.staging!r:.40}")

    def changes(self) -> dict[str, str]:
        """The switches and level that differ from the factory's, as words."""
        factory = Settings()
        return {
            name: setting_word(getattr(self, name))
            for name in CHOICES
            if getattr(self, name) != getattr(factory, name)
        }


def given_or_factory(settings: object) -> Settings:
    """These settings, or the factory's for None. Anything else is refused by name."""
    if settings is None:
        return Settings()
    if not isinstance(settings, Settings):
        raise ValueError(f"settings must be a Settings, not {settings!r:.40}")
    return settings
