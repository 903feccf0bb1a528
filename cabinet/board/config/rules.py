"""The rules as a value: what an experiment may change. The defaults are the arcade's."""

from dataclasses import dataclass
from typing import Final

GHOST_NAMES: Final = ("blinky", "pinky", "inky", "clyde")
CHARACTERS: Final = (*GHOST_NAMES, "random")


def _require(name: str, value: object, low: int, high: int, *, whole: bool = True) -> None:
    if isinstance(value, int | float) and not isinstance(value, bool):
        if low <= value <= high and (isinstance(value, int) or not whole):
            return
    kind = "a whole number" if whole else "a number"
    raise ValueError(f"{name} must be {kind} from {low} to {high}, not {value!r}")


@dataclass(frozen=True)
class Rules:
    """Departures from the arcade's rules.

    A ghost's seat (Blinky's, Pinky's, Inky's, Clyde's) gives its name, colour and start, and its
    character gives its target. The first `ghosts` seats are taken.
    """

    ghosts: int = 4
    characters: tuple[str, ...] = GHOST_NAMES
    """One for each seat; a shorter list repeats. `random` turns by chance, drawn from `seed`."""
    seed: int = 0
    ghost_speed: int = 100
    """Per cent of the level's own speed."""
    pacman_speed: int = 100
    fright_seconds: float | None = None
    """For every level, in place of the level's own."""
    scatter_seconds: float | None = None
    """The length of each scatter wave, in place of the level's own."""
    up_bug: bool = True
    speed_up: bool = False
    """The speed-up chip: Pac-Man moves in every half-step, whatever `pacman_speed` says."""

    def __post_init__(self) -> None:
        _require("ghosts", self.ghosts, 0, 4)
        _require("seed", self.seed, 0, 2**32 - 1)
        _require("ghost_speed", self.ghost_speed, 25, 150)
        _require("pacman_speed", self.pacman_speed, 25, 150)
        for name in ("fright_seconds", "scatter_seconds"):
            if getattr(self, name) is not None:
                _require(name, getattr(self, name), 0, 600, whole=False)
        for name in ("up_bug", "speed_up"):
            if not isinstance(getattr(self, name), bool):
                raise ValueError(f"{name} must be true or false, not {getattr(self, name)!r}")
        if not isinstance(self.characters, tuple | list) or not 1 <= len(self.characters) <= 4:
            raise ValueError(f"characters must be a list of 1 to 4 names, not {self.characters!r}")
        for name in self.characters:
            if name not in CHARACTERS:
                raise ValueError(f"a character is one of {', '.join(CHARACTERS)}, not {name!r}")
        object.__setattr__(self, "characters", (tuple(self.characters) * 4)[:4])


ARCADE_RULES: Final = Rules()
