"""The rules as a value: what an experiment may change. The defaults are the arcade's."""

from dataclasses import dataclass
from typing import Annotated, Any, Final

from cabinet.board.config.character import GHOST_NAMES, Character
from cabinet.board.config.parameters import Declared, OnOff, Parameter, Seconds, WholeNumber


class _Words(Parameter):
    """A list, spelled with spaces or commas between its words."""

    placeholder = "A,B"

    def spell(self, value: Any) -> str:
        return " ".join(value) or "none"

    def _read(self, word: str) -> object:
        return () if word == "none" else tuple(word.replace(",", " ").split())


class _Characters(_Words):
    allowed = "a list of 1 to 4 characters"

    def check(self, value: object) -> tuple[str, ...]:
        if not isinstance(value, tuple | list) or not 1 <= len(value) <= 4:
            raise self._error(value)
        for kind in map(type, value):
            if kind is not Character and issubclass(kind, Character):
                raise ValueError(
                    f"{kind.__name__} is a subclass of Character, and the board would never run "
                    "its code: set the traits instead, as in Character(ahead=6, shy=4)"
                )
        return (tuple([str(Character.parse(str(each))) for each in value]) * 4)[:4]


class _Seats(_Words):
    allowed = f"a list of names from {', '.join(GHOST_NAMES)}"

    def check(self, value: object) -> tuple[str, ...]:
        if not isinstance(value, tuple | list) or any(name not in GHOST_NAMES for name in value):
            raise self._error(value)
        return tuple([name for name in GHOST_NAMES if name in value])


@dataclass(frozen=True)
class Rules(Declared, default_word="arcade"):
    """Departures from the arcade's rules.

    A ghost's seat (Blinky's, Pinky's, Inky's, Clyde's) gives its name, colour and start, and its
    character gives its target.
    """

    ghosts: Annotated[int, WholeNumber(0, 4, "how many ghosts play, 0 to 4")] = 4
    characters: Annotated[
        tuple[str, ...],
        _Characters("how each ghost aims: blinky, pinky, inky, clyde, random, or pinky:ahead=6"),
    ] = GHOST_NAMES
    """For each seat, a `Character` or its spelling, kept as the latter. A shorter list repeats."""
    seed: Annotated[int, WholeNumber(0, 2**32 - 1, "decides the turns of a random ghost")] = 0
    ghost_speed: Annotated[
        int, WholeNumber(25, 150, "25 to 150, of the level's own speed", "PERCENT")
    ] = 100
    pacman_speed: Annotated[
        int, WholeNumber(25, 150, "25 to 150, of the level's own speed", "PERCENT")
    ] = 100
    fright_seconds: Annotated[float | None, Seconds("how long ghosts stay blue")] = None
    scatter_seconds: Annotated[float | None, Seconds("how long each scatter wave lasts")] = None
    up_bug: Annotated[
        bool, OnOff("Pinky and Inky aim to the left as well when Pac-Man heads up")
    ] = True
    speed_up: Annotated[bool, OnOff("Pac-Man moves as on a board with the speed-up chip")] = False
    """Pac-Man then moves in every half-step, whatever `pacman_speed` says."""
    without: Annotated[tuple[str, ...], _Seats("ghosts to leave out, by name")] = ()

    @property
    def playing(self) -> tuple[str, ...]:
        """The names of the ghosts in the game: the first `ghosts` seats, less `without`."""
        return tuple([name for name in GHOST_NAMES[: self.ghosts] if name not in self.without])


ARCADE_RULES: Final = Rules()
