"""The rules as a value: what an experiment may change. The defaults are the arcade's."""

from dataclasses import dataclass
from typing import Annotated, Any, Final

from cabinet.board.config.parameters import Declared, OnOff, Parameter, Seconds, WholeNumber

GHOST_NAMES: Final = ("blinky", "pinky", "inky", "clyde")
CHARACTERS: Final = (*GHOST_NAMES, "random")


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
        for name in value:
            if name not in CHARACTERS:
                raise ValueError(f"a character is one of {', '.join(CHARACTERS)}, not {name!r}")
        return (tuple(value) * 4)[:4]


@dataclass(frozen=True)
class Rules(Declared):
    """Departures from the arcade's rules.

    A ghost's seat (Blinky's, Pinky's, Inky's, Clyde's) gives its name, colour and start, and its
    character gives its target.
    """

    ghosts: Annotated[int, WholeNumber(0, 4, "how many ghosts play, 0 to 4")] = 4
    characters: Annotated[
        tuple[str, ...],
        _Characters("how each ghost aims: blinky, pinky, inky, clyde, random, or pinky:ahead=6"),
    ] = GHOST_NAMES
    """The spelling of each seat's `Character`. A shorter list repeats."""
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


ARCADE_RULES: Final = Rules()
