"""What a board tells about itself: values that stay as they are when the board goes on."""

from enum import Enum
from typing import Final, NamedTuple

from cabinet.board.config.rules import CHARACTERS, GHOST_NAMES
from cabinet.board.hardware.geometry import DX, DY
from cabinet.board.hardware.switches import Switch
from cabinet.board.rules import actors, targets

Tile = tuple[int, int]
"""A column and a row."""


class Direction(Enum):
    RIGHT = 0
    DOWN = 1
    LEFT = 2
    UP = 3

    @property
    def switch(self) -> Switch:
        """The stick pushed this way."""
        return Switch[self.name]


class Look(Enum):
    NORMAL = 0
    BLUE = 1
    WHITE = 2
    EYES = 3
    POINTS = 4


class Place(Enum):
    """Where a ghost stands with the house."""

    OUT = 0
    WAITING = 1
    RELEASED = 2
    RISING = 3


class Reason(Enum):
    """Why a ghost aimed where it did."""

    SCATTER = 0
    CHASE = 1
    ELROY = 2
    """Blinky chases through a scatter wave."""
    SHY = 3
    """Clyde is within eight tiles of Pac-Man."""
    FRIGHTENED = 4
    HOME = 5
    CHANCE = 6
    """The `random` character, which the arcade does not have."""


class Phase(Enum):
    ROLL_CALL = 0
    PARADE = 1
    START_SCREEN = 2
    GET_READY = 3
    PLAY = 4
    LIFE_LOST = 5
    GAME_OVER = 6
    CLEARED = 7
    INTERMISSION = 8


_DIRECTIONS: Final = tuple(Direction)
_LOOKS: Final = tuple(Look)
_PLACES: Final = tuple(Place)
PHASES: Final = tuple(Phase)


class Cell(NamedTuple):
    tile: int
    colour: int


class PacManView:
    """Pac-Man, as of one frame."""

    def __init__(self, pacman: actors.PacMan) -> None:
        self.x = pacman.x
        self.y = pacman.y
        self.tile: Tile = (pacman.x >> 3, pacman.y >> 3)
        self.heading = _DIRECTIONS[pacman.heading]
        """The way he moves, and what the ghosts aim by."""
        self.facing = _DIRECTIONS[pacman.facing]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PacManView) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"<Pac-Man at ({self.x}, {self.y}) heading {self.heading.name.lower()}>"


def _tile(word: int) -> Tile | None:
    return targets.tile(word) if word >= 0 else None


class DecisionView:
    """A ghost's choice of turn for one tile, and all that went into it."""

    def __init__(self, decision: actors.Decision) -> None:
        col, row, target = decision.col, decision.row, decision.target
        self.tile: Tile = (col, row)
        self.reason = Reason(decision.reason)
        self.choice = _DIRECTIONS[decision.choice]
        self.target = _tile(target)
        self.candidates: dict[Direction, int | None] = {
            _DIRECTIONS[way]: (
                targets.squared_distance(col + DX[way], row + DY[way], target)
                if target >= 0
                else None
            )
            for way in decision.ways
        }
        """Each open way with its squared distance to the target, in the order that wins a tie."""
        self.pacman_tile = _tile(decision.pacman_tile)
        """Where Pac-Man was, if the ghost looked."""
        self.aim = _tile(decision.aim)
        """The tile ahead of Pac-Man: Pinky's target, or Inky's pivot."""
        self.blinky_tile = _tile(decision.blinky_tile)
        """Where Inky's line through the pivot begins."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DecisionView) and vars(self) == vars(other)

    def __repr__(self) -> str:
        why = self.reason.name.lower()
        return f"<{self.choice.name.lower()} at {self.tile} for {self.target}: {why}>"


class GhostView:
    """A ghost, as of one frame."""

    def __init__(self, ghost: actors.Ghost) -> None:
        self.name = GHOST_NAMES[ghost.seat]
        self.character = CHARACTERS[ghost.character]
        self.x = ghost.x
        self.y = ghost.y
        self.tile: Tile = (ghost.x >> 3, ghost.y >> 3)
        self.ahead: Tile = (ghost.ahead_col, ghost.ahead_row)
        """The tile whose centre it reaches next."""
        self.heading = _DIRECTIONS[ghost.heading]
        self.next_heading = _DIRECTIONS[ghost.next_heading]
        """The turn it takes there, and where its eyes look."""
        self.look = _LOOKS[ghost.look]
        self.place = _PLACES[ghost.place]
        self.blue = ghost.blue
        self.eyes = bool(ghost.eyes)
        self._decision = ghost.decision

    @property
    def decision(self) -> DecisionView | None:
        """Its last decision, if it has made one since it left the house."""
        return None if self._decision is None else DecisionView(self._decision)

    @property
    def target(self) -> Tile | None:
        """The target of its last decision. A frightened ghost has none."""
        return None if self._decision is None else _tile(self._decision.target)

    @property
    def reason(self) -> Reason | None:
        """Why it made its last decision."""
        return None if self._decision is None else Reason(self._decision.reason)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GhostView) and self._facts() == other._facts()

    def _facts(self) -> dict[str, object]:
        return {**vars(self), "_decision": self.decision}

    def __repr__(self) -> str:
        return f"<{self.name.title()} at ({self.x}, {self.y}) {self.look.name.lower()}>"
