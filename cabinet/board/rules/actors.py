"""Pac-Man's and a ghost's state. Both start afresh with each life."""

from typing import Final

from cabinet.board.hardware.geometry import DOWN, LEFT, NOWHERE, UP, look_up
from cabinet.board.rules.tables import Difficulty

# A ghost's seat gives its name, colour and start. Its character gives its target.
BLINKY: Final = 0
PINKY: Final = 1
INKY: Final = 2
CLYDE: Final = 3
ELROY_SEAT: Final = BLINKY

# Place, eyes, blue flag and look are four independent things.
OUT: Final = 0
WAITING: Final = 1
RELEASED: Final = 2
RISING: Final = 3

NOT_EYES: Final = 0
EYES_ROAMING: Final = 1
EYES_GOING_DOWN: Final = 2
EYES_GOING_SIDEWAYS: Final = 3

LOOK_NORMAL: Final = 0
LOOK_BLUE: Final = 1
LOOK_WHITE: Final = 2
LOOK_EYES: Final = 3
LOOK_POINTS: Final = 4

# Why a ghost will turn back at the next tile's centre.
NO_REVERSAL: Final = 0
WAVE_REVERSAL: Final = 1
ENERGIZER_REVERSAL: Final = 2

START_X: Final = 111
START_Y: Final = 212
DOOR_X: Final = 111
DOOR_Y: Final = 116
HOUSE_X: Final[tuple[int, ...]] = (111, 111, 95, 127)
HOUSE_Y: Final = 140
HOUSE_TOP: Final = 136
HOUSE_BOTTOM: Final = 144
_FIRST_HEADINGS: Final[tuple[int, ...]] = (LEFT, DOWN, UP, UP)


class PacMan:
    __slots__ = (
        "ahead_col",
        "ahead_row",
        "cell",
        "energized_rotor",
        "facing",
        "heading",
        "next_heading",
        "noted_dots",
        "request",
        "reversing",
        "rotor",
        "stall",
        "x",
        "y",
    )

    def __init__(self, difficulty: Difficulty, x: int, y: int) -> None:
        self.x = x
        self.y = y
        self.cell = look_up(x >> 3, y >> 3)
        self.heading = LEFT
        self.facing = LEFT
        self.request = LEFT
        self.stall = 0
        self.noted_dots = 0
        self.rotor = difficulty.pacman
        self.energized_rotor = difficulty.energized
        # In the demo and the scenes Pac-Man moves like a ghost.
        self.next_heading = LEFT
        self.ahead_col = x >> 3
        self.ahead_row = y >> 3
        self.reversing = False

    def copy(self, difficulty: Difficulty) -> "PacMan":
        new = PacMan(difficulty, self.x, self.y)
        new.heading = self.heading
        new.facing = self.facing
        new.request = self.request
        new.stall = self.stall
        new.noted_dots = self.noted_dots
        new.rotor = self.rotor
        new.energized_rotor = self.energized_rotor
        new.next_heading = self.next_heading
        new.ahead_col = self.ahead_col
        new.ahead_row = self.ahead_row
        new.reversing = self.reversing
        return new


class Ghost:
    __slots__ = (
        "ahead_col",
        "ahead_row",
        "blue",
        "blue_rotor",
        "blue_since",
        "came_from",
        "cell",
        "choice",
        "decision",
        "eyes",
        "heading",
        "look",
        "next_heading",
        "next_stride",
        "place",
        "reversing",
        "rotor",
        "seat",
        "slow_rotor",
        "stride",
        "x",
        "y",
    )

    def __init__(self, difficulty: Difficulty, seat: int, x: int, y: int) -> None:
        self.seat = seat
        self.x = x
        self.y = y
        # The cell does not follow a ghost in the house.
        self.cell = look_up(x >> 3, y >> 3)
        self.ahead_col = x >> 3
        self.ahead_row = y >> 3
        # A stride is the direction that it really steps in. Only the house makes it differ from
        # the heading.
        heading = _FIRST_HEADINGS[seat]
        self.heading = heading
        self.next_heading = heading
        self.stride = heading
        self.next_stride = heading
        self.reversing = NO_REVERSAL
        self.came_from = NOWHERE
        """The way back for a ghost staged in mid-turn, with a wall behind it, until it moves."""
        self.place = OUT if seat == BLINKY else WAITING
        self.eyes = NOT_EYES
        self.blue = False
        self.blue_since = 0
        """`Life.animation_frames` as it turned blue. Only its picture depends on it."""
        self.look = LOOK_NORMAL
        self.rotor = difficulty.ghost
        self.blue_rotor = difficulty.blue
        self.slow_rotor = difficulty.slow
        self.decision: tuple[int, ...] | None = None
        """The facts of its last decision, in the order that `targeting.Decision` takes them."""
        self.choice = heading
        """The way that it then chose."""

    def head(self, direction: int) -> None:
        """Set both headings and both strides."""
        self.heading = self.next_heading = self.stride = self.next_stride = direction

    def copy(self, difficulty: Difficulty) -> "Ghost":
        new = Ghost(difficulty, self.seat, self.x, self.y)
        new.cell = self.cell
        new.ahead_col = self.ahead_col
        new.ahead_row = self.ahead_row
        new.heading = self.heading
        new.next_heading = self.next_heading
        new.stride = self.stride
        new.next_stride = self.next_stride
        new.reversing = self.reversing
        new.came_from = self.came_from
        new.place = self.place
        new.eyes = self.eyes
        new.blue = self.blue
        new.blue_since = self.blue_since
        new.look = self.look
        new.rotor = self.rotor
        new.blue_rotor = self.blue_rotor
        new.slow_rotor = self.slow_rotor
        new.decision = self.decision
        new.choice = self.choice
        return new
