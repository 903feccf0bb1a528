"""Futures: copies of the board, played on a tile at a time."""

from typing import Final

from cabinet.board import Board, Direction, GhostView, Phase, Place, address_of
from cabinet.pilot.roads import DOT, ENERGIZER, SHUT, Roads

_DIRECTIONS: Final[tuple[Direction, ...]] = tuple(Direction)
PUSH: Final[tuple[int, ...]] = tuple([direction.switch.value for direction in Direction])
"""By way, the stick's switch."""

FRUIT_CELL: Final = address_of(13, 20)
_DOOR_CELL: Final = address_of(13, 14)

# Looking a member up on its enum is slow.
_PLAY: Final = Phase.PLAY
OUT: Final = Place.OUT

_STAND_FRAMES: Final = 6
_TURN_BACK_FRAMES: Final = 4
_LONGEST_STEP: Final = 48
_SPEED_UP_PERCENT: Final = 200


def way_of(direction: Direction) -> int:
    """Its value, found faster than by `value`."""
    return _DIRECTIONS.index(direction)


def _speed_of(board: Board) -> int:
    rules = board.settings.rules
    return _SPEED_UP_PERCENT if rules.speed_up else rules.pacman_speed


class Future:
    """A board, with how it was reached from an earlier one."""

    __slots__ = ("board", "clock", "cost", "inputs", "parent", "pieces", "speed")

    def __init__(self, board: Board, parent: "Future | None" = None) -> None:
        self.board = board
        self.parent = parent
        self.inputs: list[int] = []
        """The switches of each frame since the parent."""
        self.speed: int = _speed_of(board) if parent is None else parent.speed
        """Pac-Man's, in per cent of the arcade's."""
        self.clock: int = 0 if parent is None else parent.clock
        """Frames since the first board, less the pauses in which a ghost's points show.

        It is scaled by `speed`, so that a tile takes as long under any rules.
        """
        self.pieces: int = 0 if parent is None else parent.pieces
        """How many more separate runs of dots there are than on the first board."""
        self.cost = 0

    def branch(self) -> "Future":
        return Future(self.board.copy(), self)

    def step(self, roads: Roads, way: int) -> bool:
        """Hold a direction into the next tile, or stand a moment if a wall is that way.

        The turn is taken on a tile's first pixel, which cuts the corner as far as it can be cut.
        Says whether Pac-Man lived.
        """
        board, switch = self.board, PUSH[way]
        pacman, tile, eaten = board.pacman, board.pacman_tile, board.dots_eaten
        least = _TURN_BACK_FRAMES if way == way_of(pacman.heading) ^ 2 else 0
        most = _STAND_FRAMES if roads.links[pacman.address][way] == SHUT else _LONGEST_STEP
        hundredths = frames = 0
        while True:
            board.step(switch)
            self.inputs.append(switch)
            if board.dying:
                return False
            playing = board.phase is _PLAY
            if playing and board.eating_ghost:
                continue
            hundredths += self.speed
            frames = hundredths // 100
            if not playing or frames >= most or (frames >= least and board.pacman_tile != tile):
                break
        self.clock += max(frames, 1)
        if board.dots_eaten != eaten:
            self.pieces += _dots_beside(board, roads) - 1
        return True

    def all_inputs(self) -> list[int]:
        """The switches of each frame since the first board."""
        stretches: list[list[int]] = []
        future: Future | None = self
        while future is not None:
            stretches.append(future.inputs)
            future = future.parent
        return [switch for stretch in reversed(stretches) for switch in stretch]


def _dots_beside(board: Board, roads: Roads) -> int:
    ram, count = board.video_ram, 0
    for neighbour in roads.links[board.pacman.address]:
        if neighbour != SHUT:
            tile = ram[neighbour]
            if tile == DOT or tile == ENERGIZER:
                count += 1
    return count


def choices(board: Board, roads: Roads) -> list[int]:
    """The open directions, and straight on into a wall, which is how Pac-Man waits."""
    pacman = board.pacman
    cell, ahead = pacman.address, way_of(pacman.heading)
    ways = roads.ways[cell]
    return [*ways, ahead] if roads.links[cell][ahead] == SHUT else ways


def onward(board: Board, roads: Roads) -> list[int]:
    """The open directions other than back, or back if there is no other."""
    pacman = board.pacman
    back = way_of(pacman.heading) ^ 2
    return [way for way in roads.ways[pacman.address] if way != back] or [back]


def cleared(board: Board) -> bool:
    return board.dots_left == 0


def whereabouts(ghost: GhostView) -> int:
    """A ghost's cell, counting one in the house as at its door."""
    return ghost.address if ghost.place is OUT else _DOOR_CELL


def situation(board: Board, salt: int) -> int:
    """A number that is the same when everyone is on the same tile, heading the same way."""
    pacman = board.pacman
    key = (salt * 4357 + pacman.address * 4 + way_of(pacman.heading)) & 0xFFFFFFFFFFF
    for ghost in board.ghosts:
        key = (key * 4357 + ghost.address * 4 + way_of(ghost.next_heading)) & 0xFFFFFFFFFFF
    return key


class Dice:
    """A small seeded generator, the same in every Python and cheap when compiled."""

    __slots__ = ("_state",)

    def __init__(self, seed: int) -> None:
        self._state = (seed * 2654435761 + 12345) % 2147483646 + 1

    def roll(self, sides: int) -> int:
        """From 0 to one less than `sides`."""
        self._state = self._state * 48271 % 2147483647
        return (self._state >> 8) % sides
