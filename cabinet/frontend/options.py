"""The player's options. Each is declared once: its flag, link name and menu row come from here."""

from dataclasses import dataclass
from typing import Any, Final, Generic, TypeVar

Value = TypeVar("Value", bool, int)

_SWITCH_WORDS: Final = {
    **dict.fromkeys(("", "1", "on", "true", "yes"), True),
    **dict.fromkeys(("0", "off", "false", "no"), False),
}


@dataclass(frozen=True, eq=False)
class Option(Generic[Value]):
    name: str
    """Its name in storage and in a link. With hyphens for underscores, it is also the flag."""
    label: str
    help: str
    default: Value
    values: tuple[Value, ...]
    wraps: bool = True
    """Whether the menu goes from the last value round to the first."""
    in_links: bool = True
    """False if a stranger's link could do harm with it, as with the volume."""

    def allows(self, value: object) -> bool:
        return type(value) is type(self.default) and value in self.values

    def parse(self, word: str) -> Value:
        """The value that a word in a flag or a link stands for. Raises ValueError if none."""
        is_switch = isinstance(self.default, bool)
        for value in self.values:
            if (_SWITCH_WORDS.get(word.lower()) is value) if is_switch else word == str(value):
                return value
        allowed = "on or off" if is_switch else f"one of {', '.join(map(str, self.values))}"
        raise ValueError(f"{self.name} must be {allowed}")


def _switch(
    name: str, label: str, help: str, *, default: bool = False, in_links: bool = True
) -> Option[bool]:
    return Option(name, label, help, default, (False, True), in_links=in_links)


TURN_ASSIST: Final = _switch(
    "turn_assist", "TURN ASSIST", "An early tap waits for its corner.", default=True
)
VOLUME: Final = Option(
    "volume", "VOLUME", "From 0 to 10.", 7, tuple(range(11)), wraps=False, in_links=False
)
MUTED: Final = _switch("muted", "MUTE", "Turns all sound off.", in_links=False)
REDUCED_FLASHING: Final = _switch(
    "reduced_flashing", "LESS FLASHING", "Nothing blinks or flashes.", in_links=False
)
GHOST_MARKS: Final = _switch("ghost_marks", "GHOST MARKS", "Tell the ghosts apart without colour.")
FULLSCREEN: Final = _switch("fullscreen", "FULLSCREEN", "Fills the screen.", in_links=False)
ROTATION: Final = Option(
    "rotation", "ROTATION", "Degrees clockwise, for a monitor on its side.", 0, (0, 90, 180, 270)
)
COCKTAIL: Final = _switch(
    "cocktail",
    "COCKTAIL",
    "In a game for two, the picture turns to player 2, who has the second stick.",
)

GENERAL: Final[tuple[Option[Any], ...]] = (
    TURN_ASSIST,
    VOLUME,
    MUTED,
    REDUCED_FLASHING,
    GHOST_MARKS,
)
"""The rows of the Options page."""
SCREEN: Final[tuple[Option[Any], ...]] = (FULLSCREEN, ROTATION, COCKTAIL)
"""The rows of the Screen page."""
BY_NAME: Final = {option.name: option for option in (*GENERAL, *SCREEN)}
