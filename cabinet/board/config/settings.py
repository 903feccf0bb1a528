"""The settings that a board is powered on with."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated

from cabinet.board.config.maze import ARCADE_MAZE, Maze
from cabinet.board.config.parameters import Declared, OneOf
from cabinet.board.config.rules import ARCADE_RULES, Rules

if TYPE_CHECKING:
    from cabinet.board.config.staging import Staging


@dataclass(frozen=True)
class Settings(Declared):
    """The operator's switches, the starting level, and the maze and rules to play by."""

    coinage: Annotated[str, OneOf(("1/1", "1/2", "2/1", "free"), "coins/credits")] = "1/1"
    lives: Annotated[int, OneOf((1, 2, 3, 5), "lives a game")] = 3
    bonus: Annotated[
        int | None, OneOf((10000, 15000, 20000, None), "the score that earns an extra life")
    ] = 10000
    difficulty: Annotated[str, OneOf(("normal", "hard"), "hard gets faster sooner")] = "normal"
    level: Annotated[int, OneOf(range(1, 257), "the level to start on, 1 to 256")] = 1
    maze: Maze = field(default=ARCADE_MAZE, repr=False, kw_only=True)
    rules: Rules = field(default=ARCADE_RULES, repr=False, kw_only=True)
    staging: "Staging | None" = field(default=None, repr=False, kw_only=True)
    """A staging powers the board on in the middle of a game. `Game.stage` makes it."""

    def __post_init__(self) -> None:
        super().__post_init__()
        for name, kind in (("maze", Maze), ("rules", Rules)):
            if not isinstance(value := getattr(self, name), kind):
                raise ValueError(f"{name} must be a {kind.__name__}, not {value!r:.40}")
        if self.staging is not None:
            from cabinet.board.config.staging import Staging

            if not isinstance(self.staging, Staging):
                raise ValueError(f"staging must come from Game.stage, not be {self.staging!r:.40}")


def given_or_factory(settings: object) -> Settings:
    """These settings, or the factory's for None. Anything else is a ValueError."""
    if settings is None:
        return Settings()
    if not isinstance(settings, Settings):
        raise ValueError(f"settings must be a Settings, not {settings!r:.40}")
    return settings
