"""What a person can ask of the screen on top, by any key, button or touch."""

from enum import Enum, auto
from typing import NamedTuple

from cabinet.board import Direction
from cabinet.frontend.ui.canvas import Point


class Action(Enum):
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
    """A pad's start button, and the page's: it pauses a moving game, and is otherwise `CONFIRM`."""
    MENU = auto()
    BACK = auto()
    COIN = auto()
    START1 = auto()
    START2 = auto()
    MUTE = auto()
    FULLSCREEN = auto()
    FREEZE = auto()
    REWIND = auto()
    """Acts for as long as it is held: see `Held.rewinding`."""
    JUMP_BACK = auto()
    """Three seconds of play at once."""
    STEP_BACK = auto()
    STEP_ON = auto()
    SLOWER = auto()
    FASTER = auto()
    MARK = auto()
    RETRY = auto()
    PREVIOUS_LEVEL = auto()
    NEXT_LEVEL = auto()
    GO_TO_LEVEL = auto()
    XRAY = auto()
    GHOST = auto()
    PILOT = auto()
    TAKE_OVER = auto()
    NEW_GAME = auto()
    REVIEW = auto()
    NEXT_DEATH = auto()


class Device(Enum):
    KEYS = auto()
    PAD = auto()
    TOUCH = auto()


class Steer(NamedTuple):
    """A push on a stick, or a swipe."""

    direction: Direction
    swiped_from: Point | None = None
    """Where the finger came down, which may be off the canvas."""


class Click(NamedTuple):
    """A click or a tap, which may be off the canvas."""

    x: int
    y: int


class Choose(NamedTuple):
    """A row of the `Panel`, pressed on the web page. `way` is -1 for its left arrow."""

    row: int
    way: int = 1


class Scrub(NamedTuple):
    """The `Panel`'s slider, moved to this share of its length."""

    share: float


Press = Action | Steer | Click | Choose | Scrub


class Held(NamedTuple):
    """What is down during one update."""

    direction: Direction | None = None
    """The newest direction that is down."""
    actions: frozenset[Action] = frozenset()
    """The actions whose buttons went down while this screen was on top."""
    pointer: Point | None = None
    """Where the mouse is, if it has moved lately."""
    dragging: bool = False

    @property
    def rewinding(self) -> bool:
        return Action.REWIND in self.actions
