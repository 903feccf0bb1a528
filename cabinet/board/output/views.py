"""The actors as read-only values, which stay as they are when the board goes on.

Searches make views by the million, so a view keeps plain numbers and converts them when asked.
"""

from typing import Any, Final, NamedTuple

from cabinet.board.config.character import GHOST_NAMES
from cabinet.board.hardware.geometry import CELL_AT, DX, DY, Tile, look_up
from cabinet.board.output.enums import DIRECTIONS, Direction, Look, Place, Reason
from cabinet.board.rules import actors, targeting
from cabinet.board.rules.state import Life

_LOOKS: Final = tuple(Look)
_PLACES: Final = tuple(Place)


class Cell(NamedTuple):
    tile: int
    colour: int


def address_of(col: int, row: int) -> int:
    """The index in `Board.video_ram` that an actor reads for a tile, on the screen or off it."""
    return look_up(col, row)


def _tile(word: int) -> Tile | None:
    return targeting.tile(word) if word >= 0 else None


class _View:
    """A view is pickled as the arguments that it was made from, and compared by what it shows."""

    __slots__ = ()

    def _arguments(self) -> tuple[Any, ...]:
        raise NotImplementedError

    def _shown(self) -> tuple[Any, ...]:
        return self._arguments()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _View) and self._shown() == other._shown()

    def __hash__(self) -> int:
        return hash(self._shown())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments()


class _ActorView(_View):
    __slots__ = ("_heading", "_x", "_y")
    _x: int
    _y: int
    _heading: int

    @property
    def x(self) -> int:
        return self._x

    @property
    def y(self) -> int:
        return self._y

    @property
    def tile(self) -> Tile:
        return self._x >> 3, self._y >> 3

    @property
    def heading(self) -> Direction:
        """The way that it moves."""
        return DIRECTIONS[self._heading]


class PacManView(_ActorView):
    """Pac-Man, as of one frame."""

    __slots__ = ("_facing",)

    def __init__(self, x: int, y: int, heading: int, facing: int) -> None:
        self._x = x
        self._y = y
        self._heading = heading
        self._facing = facing

    def _arguments(self) -> tuple[Any, ...]:
        return self._x, self._y, self._heading, self._facing

    @property
    def address(self) -> int:
        """The index of Pac-Man's tile in `Board.video_ram`."""
        return CELL_AT[self._x][self._y]

    @property
    def facing(self) -> Direction:
        return DIRECTIONS[self._facing]

    def __repr__(self) -> str:
        return f"<Pac-Man at ({self.x}, {self.y}) heading {self.heading.name.lower()}>"


class DecisionView(_View):
    """A ghost's choice of turn for one tile, and all that went into it."""

    __slots__ = ("_choice", "_facts", "_made", "_traits")

    def __init__(self, character: str, up_bug: bool, facts: tuple[int, ...], choice: int) -> None:
        self._traits = targeting.traits_of(character, up_bug)
        self._facts = facts
        self._choice = choice
        self._made = targeting.Decision(self._traits, facts)

    def _arguments(self) -> tuple[Any, ...]:
        return self._traits.spelling, self._traits.up_bug, self._facts, self._choice

    def _shown(self) -> tuple[Any, ...]:
        made = self._made
        tiles = made.target, made.pacman_tile, made.aim, made.partner_tile
        return made.col, made.row, made.reason, self._choice, made.ways, tiles

    @property
    def tile(self) -> Tile:
        return self._made.col, self._made.row

    @property
    def reason(self) -> Reason:
        return Reason(self._made.reason)

    @property
    def choice(self) -> Direction:
        return DIRECTIONS[self._choice]

    @property
    def target(self) -> Tile | None:
        return _tile(self._made.target)

    @property
    def pacman_tile(self) -> Tile | None:
        """Where Pac-Man was, if the ghost looked."""
        return _tile(self._made.pacman_tile)

    @property
    def aim(self) -> Tile | None:
        """The tile ahead of Pac-Man: Pinky's target, or Inky's pivot."""
        return _tile(self._made.aim)

    @property
    def blinky_tile(self) -> Tile | None:
        """Where the line through the pivot begins: at Blinky, or whichever ghost it doubles."""
        return _tile(self._made.partner_tile)

    @property
    def candidates(self) -> dict[Direction, int | None]:
        """Each open way with its squared distance to the target, in the order that wins a tie."""
        col, row, target = self._made.col, self._made.row, self._made.target
        return {
            DIRECTIONS[way]: (
                targeting.squared_distance(col + DX[way], row + DY[way], target)
                if target >= 0
                else None
            )
            for way in self._made.ways
        }

    def __repr__(self) -> str:
        why = self.reason.name.lower()
        return f"<{self.choice.name.lower()} at {self.tile} for {self.target}: {why}>"


class GhostView(_ActorView):
    """A ghost, as of one frame."""

    __slots__ = (
        "_ahead",
        "_blue",
        "_cell",
        "_character",
        "_decision",
        "_eyes",
        "_look",
        "_next_heading",
        "_place",
        "_seat",
    )

    def __init__(
        self,
        seat: int,
        character: str,
        x: int,
        y: int,
        cell: int,
        ahead: Tile,
        heading: int,
        next_heading: int,
        look: int,
        place: int,
        blue: bool,
        eyes: bool,
        decision: tuple[Any, ...] | None,
    ) -> None:
        self._seat = seat
        self._character = character
        self._x = x
        self._y = y
        self._cell = cell
        self._ahead = ahead
        self._heading = heading
        self._next_heading = next_heading
        self._look = look
        self._place = place
        self._blue = blue
        self._eyes = eyes
        self._decision = decision

    def _arguments(self) -> tuple[Any, ...]:
        return (
            self._seat,
            self._character,
            self._x,
            self._y,
            self._cell,
            self._ahead,
            self._heading,
            self._next_heading,
            self._look,
            self._place,
            self._blue,
            self._eyes,
            self._decision,
        )

    def _shown(self) -> tuple[Any, ...]:
        return *self._arguments()[:-1], self.decision

    @property
    def name(self) -> str:
        return GHOST_NAMES[self._seat]

    @property
    def character(self) -> str:
        """The spelling of its `Character`."""
        return self._character

    @property
    def address(self) -> int:
        """The index in `Board.video_ram` at which it meets Pac-Man. In the house it goes stale."""
        return self._cell

    @property
    def ahead(self) -> Tile:
        """The tile whose centre it reaches next."""
        return self._ahead

    @property
    def next_heading(self) -> Direction:
        """The turn it takes there, and where its eyes look."""
        return DIRECTIONS[self._next_heading]

    @property
    def look(self) -> Look:
        return _LOOKS[self._look]

    @property
    def place(self) -> Place:
        return _PLACES[self._place]

    @property
    def blue(self) -> bool:
        return self._blue

    @property
    def eyes(self) -> bool:
        return self._eyes

    @property
    def decision(self) -> DecisionView | None:
        """Its last decision, if it has made one since it left the house."""
        return None if self._decision is None else DecisionView(self._character, *self._decision)

    @property
    def target(self) -> Tile | None:
        """The target of its last decision. A frightened ghost has none."""
        decision = self.decision
        return None if decision is None else decision.target

    @property
    def reason(self) -> Reason | None:
        """Why it made its last decision."""
        decision = self.decision
        return None if decision is None else decision.reason

    def __repr__(self) -> str:
        return f"<{self.name.title()} at ({self.x}, {self.y}) {self.look.name.lower()}>"


def ghost_view(life: Life, ghost: actors.Ghost) -> GhostView:
    traits, facts = life.difficulty.traits[ghost.seat], ghost.decision
    return GhostView(
        ghost.seat,
        traits.spelling,
        ghost.x,
        ghost.y,
        ghost.cell,
        (ghost.ahead_col, ghost.ahead_row),
        ghost.heading,
        ghost.next_heading,
        ghost.look,
        ghost.place,
        ghost.blue,
        ghost.eyes != 0,
        None if facts is None else (traits.up_bug, facts, ghost.choice),
    )
