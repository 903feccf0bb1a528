"""What a person can ask of the cabinet, by any key, button or touch."""

from dataclasses import dataclass, field
from enum import Enum, auto

from cabinet.board import Direction


class Action(Enum):
    COIN = auto()
    START1 = auto()
    START2 = auto()
    CONFIRM = auto()
    """Start a game, choose in the menu, or go on from a freeze."""
    PAD_START = auto()
    """The same, but in a running game it opens the menu."""
    MENU = auto()
    PAUSE = auto()
    """Open the menu if anything is under way, and never close it."""
    BACK = auto()
    MUTE = auto()
    FULLSCREEN = auto()
    FREEZE = auto()
    REWIND = auto()
    """A few seconds at once. The key rewinds for as long as it is held: see `Input.rewinding`."""
    STEP_BACK = auto()
    STEP_ON = auto()
    SLOWER = auto()
    FASTER = auto()
    MARK = auto()
    RETRY = auto()
    SKIP = auto()
    XRAY = auto()
    GHOST = auto()
    PILOT = auto()
    TAKE_OVER = auto()


class Device(Enum):
    KEYS = auto()
    PAD = auto()
    TOUCH = auto()


Point = tuple[int, int]
Press = Direction | Action | Point
"""A push on the stick, a button, or a click."""


@dataclass
class Input:
    """All that happened in one update."""

    presses: list[Press] = field(default_factory=list)
    """Oldest first. A slow update can hold several, and the same one twice."""
    held: Direction | None = None
    """The newest direction that is down."""
    repeat: Direction | None = None
    """A direction that has been down long enough to repeat, as in a menu."""
    rewinding: bool = False
    hover: Point | None = None
