"""The choices that are stored: each one's default, and which values are sound."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Final

from cabinet.board import CHOICES, Maze, Rules, Settings

_ON_OFF: Final = (False, True)
OPTIONS: Final[dict[str, tuple[Any, tuple[Any, ...]]]] = {
    "turn_assist": (True, _ON_OFF),
    "volume": (7, tuple(range(11))),
    "muted": (False, _ON_OFF),
    "fullscreen": (False, _ON_OFF),
    "picture": ("crisp", ("crisp", "crt")),
    "reduced_flashing": (False, _ON_OFF),
    "ghost_marks": (False, _ON_OFF),
    "rotation": (0, (0, 90, 180, 270)),
    "cocktail": (False, _ON_OFF),
    "speed_up": (False, _ON_OFF),
}
"""Each option's default, and all its values."""


def is_choice(name: str, value: Any) -> bool:
    """A name that this release does not know is kept as it is."""
    if name in CHOICES or name in OPTIONS:
        allowed = CHOICES[name] if name in CHOICES else OPTIONS[name][1]
        return any(value == choice and type(value) is type(choice) for choice in allowed)
    match name:
        case "maze":
            return value is None or (_is_list_of(value, str) and _is_playable(tuple(value)))
        case "dealt_mazes":
            return _is_list_of(value, list) and all(
                list(map(type, each)) == [str, int, str] for each in value
            )
        case "bindings":
            return isinstance(value, dict) and all(_is_list_of(v, str) for v in value.values())
        case "initials":
            return isinstance(value, str)
    return True


def settings_of(choices: Mapping[str, Any]) -> Settings:
    chosen = {name: choices[name] for name in CHOICES if name in choices}
    if choices.get("maze"):
        chosen["maze"] = Maze(tuple(choices["maze"]))
    return Settings(**chosen, rules=Rules(speed_up=choices.get("speed_up", False)))


def _is_list_of(value: object, kind: type) -> bool:
    return isinstance(value, list) and all(isinstance(each, kind) for each in value)


@lru_cache(maxsize=2)
def _is_playable(rows: tuple[str, ...]) -> bool:
    from cabinet.mazes import why_unplayable  # Most runs never need it.

    try:
        return why_unplayable(Maze(rows)) is None
    except ValueError:
        return False
