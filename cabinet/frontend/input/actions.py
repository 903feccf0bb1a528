"""What a person can ask of the screen on top, by any key, button or touch."""

from enum import Enum, auto
from typing import NamedTuple

from cabinet.board import Direction


class Action(Enum):
    """A player's changed controls are stored under these names."""

    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    UP2 = auto()
    DOWN2 = auto()
    LEFT2 = auto()
    RIGHT2 = auto()
    """The two sticks. A screen gets these eight as a `Steer`."""

    CONFIRM = auto()
    PLAY_OR_PAUSE = auto()
    MENU = auto()
    BACK = auto()
    COIN = auto()
    START1 = auto()
    START2 = auto()
    NEW_GAME = auto()
    MUTE = auto()
    FULLSCREEN = auto()
    TAP = auto()
    """A tap or a click on the board."""

    REVIEW = auto()
    TAKE_OVER = auto()
    """Opens practice on the game that is on show."""
    FREEZE = auto()
    REWIND = auto()
    JUMP_BACK = auto()
    STEP_BACK = auto()
    STEP_ON = auto()
    SLOWER = auto()
    FASTER = auto()
    MARK = auto()
    RETRY = auto()
    PREVIOUS_LEVEL = auto()
    NEXT_LEVEL = auto()
    GO_TO_LEVEL = auto()
    NEXT_DEATH = auto()
    XRAY = auto()
    GHOST = auto()
    PILOT = auto()


class Device(Enum):
    KEYS = auto()
    PAD = auto()
    TOUCH = auto()


class Steer(NamedTuple):
    """A push on a stick, or a swipe."""

    direction: Direction
    is_swipe: bool = False


class Choose(NamedTuple):
    """A press on one of the panel's buttons. `way` is -1 for a value's left arrow."""

    button: int
    way: int = 1


class Highlight(NamedTuple):
    """A move of the cursor to one of the panel's buttons, as Tab makes on the page."""

    button: int


class Scrub(NamedTuple):
    """The panel's slider, moved to this share of its length."""

    share: float


Press = Action | Steer | Choose | Highlight | Scrub


class Held(NamedTuple):
    """What is down during one update."""

    direction: Direction | None = None
    """The newest direction that is down."""
    actions: frozenset[Action] = frozenset()
    """The actions whose buttons went down while this screen was on top."""
