"""Where a pattern's letters lead in a maze. No board is needed for that."""

from typing import Final

from cabinet.board import MAZE_WIDTH, Direction, Maze

Tile = tuple[int, int]

START: Final[Tile] = (13, 26)
FRUIT: Final[Tile] = (13, 20)
DIRECTIONS: Final = {direction.name[0]: direction for direction in Direction}
OFFSETS: Final = {"R": (1, 0), "D": (0, 1), "L": (-1, 0), "U": (0, -1)}
OPPOSITE: Final = {"R": "L", "D": "U", "L": "R", "U": "D"}


class WallError(ValueError):
    """A letter leads into a wall. `position` counts letters from 1."""

    def __init__(self, position: int, letter: str, tile: Tile) -> None:
        super().__init__(f"letter {position}, {letter}, leads into a wall at tile {tile}")
        self.position = position


def neighbour(tile: Tile, letter: str) -> Tile:
    across, down = OFFSETS[letter]
    return (tile[0] + across) % MAZE_WIDTH, tile[1] + down


def exits(maze: Maze, tile: Tile) -> str:
    return "".join([letter for letter in OFFSETS if maze.is_open(*neighbour(tile, letter))])


def takes_letter(maze: Maze, tile: Tile) -> bool:
    """Whether a tile is a junction, a corner or a dead end."""
    return exits(maze, tile) not in ("RL", "DU")


def corridor(maze: Maze, first: Tile, heading: str) -> list[Tile]:
    """The tiles from `first` straight on to one that takes a letter, both included."""
    tiles = [first]
    # A row that is open from end to end, with no turning, never comes to such a tile.
    while not takes_letter(maze, tiles[-1]) and len(tiles) <= MAZE_WIDTH:
        tiles.append(neighbour(tiles[-1], heading))
    return tiles


class Leg:
    """One letter: the way from the tile after one junction until Pac-Man leaves the next.

    A letter is held for its whole leg. So one that reverses Pac-Man acts at once, in the leg's
    first tile, unless the corridor is a dead end: then it waits for the last.
    """

    def __init__(self, maze: Maze, first: Tile, heading: str, letter: str) -> None:
        tiles = corridor(maze, first, heading)
        reverses = letter == OPPOSITE[heading]
        reverses_at_once = reverses and len(exits(maze, tiles[-1])) > 1
        if reverses_at_once:
            tiles = corridor(maze, first, letter)
        self.letter = letter
        self.heading = heading
        """The way that Pac-Man comes in."""
        self.is_turn = letter != heading
        self.tiles = tuple(tiles)
        self.junction: Tile = tiles[-1]
        self.turn_tile: Tile = first if reverses_at_once else tiles[-1]
        self.exit: Tile = neighbour(tiles[-1], letter)
        self.switch: int = DIRECTIONS[letter].switch.value
        self.heading_switch: int = DIRECTIONS[heading].switch.value
        self.early_switch: int = self.heading_switch if reverses else self.switch
        """What is held on the way to `turn_tile`, when the letter is pressed early."""


def route(letters: str, maze: Maze) -> tuple[Leg, ...]:
    """A leg for each letter, or a WallError."""
    legs: list[Leg] = []
    first, heading = START, "L"
    for position, letter in enumerate(letters, 1):
        leg = Leg(maze, first, heading, letter)
        if not maze.is_open(*leg.exit):
            raise WallError(position, letter, leg.junction)
        legs.append(leg)
        first, heading = leg.exit, letter
    return tuple(legs)


def onward(maze: Maze, leg: Leg) -> Leg:
    """The last letter is held as far as the next junction, where it may meet a wall."""
    return Leg(maze, leg.exit, leg.letter, leg.letter)
