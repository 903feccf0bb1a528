"""Futures: copies of the board, played on a tile at a time."""

from typing import Final

from cabinet.board.config.layout import HOME_COL, HOME_ROW
from cabinet.board.hardware.geometry import look_up
from cabinet.board.hardware.screen import DOT, ENERGIZER
from cabinet.board.machine import Board, state_of
from cabinet.board.rules.actors import Ghost
from cabinet.board.rules.fruit import FRUIT_X, FRUIT_Y
from cabinet.board.rules.state import DYING, PLAY, State
from cabinet.pilot.roads import SHUT, Roads

PUSH: Final[tuple[int, ...]] = (2, 8, 1, 4)
"""By direction, the stick's switch."""

FRUIT_CELL: Final = look_up(FRUIT_X >> 3, FRUIT_Y >> 3)
DOOR_CELL: Final = look_up(HOME_COL, HOME_ROW)

_STAND_FRAMES: Final = 6
_TURN_BACK_FRAMES: Final = 4
_LONGEST_STEP: Final = 48


class Future:
    """A board, with how it was reached from an earlier one."""

    __slots__ = ("board", "clock", "cost", "inputs", "parent", "pieces")

    def __init__(self, board: Board, parent: "Future | None" = None) -> None:
        self.board = board
        self.parent = parent
        self.inputs: list[int] = []
        """The switches of each frame since the parent."""
        self.clock: int = 0 if parent is None else parent.clock
        """Frames since the first board, less the pauses in which a ghost's points show.

        Under rules that change his speed it runs faster or slower too, so a tile takes as long.
        """
        self.pieces: int = 0 if parent is None else parent.pieces
        """How many more separate runs of dots there are than on the first board."""
        self.cost = 0

    def branch(self) -> "Future":
        return Future(self.board.copy(), self)

    def step(self, roads: Roads, way: int) -> bool:
        """Hold a direction into the next tile, or stand a moment if a wall is that way.

        The turn is taken on a tile's first pixel, which cuts the corner as far as it can be cut.
        Says whether he lived.
        """
        board = self.board
        state = state_of(board)
        life, progress = state.life, state.player.progress
        pacman = life.pacman
        cell, eaten, switch = pacman.cell, progress.eaten, PUSH[way]
        least = _TURN_BACK_FRAMES if way == pacman.heading ^ 2 else 0
        most = _STAND_FRAMES if roads.links[cell][way] == SHUT else _LONGEST_STEP
        speed = state.setup.rules.pacman_speed
        hundredths = frames = 0
        while True:
            board.step(switch)
            self.inputs.append(switch)
            if life.pause:
                if life.pause == DYING:
                    return False
                if state.phase == PLAY:
                    continue
            hundredths += speed
            frames = hundredths // 100
            if (pacman.cell != cell and frames >= least) or frames >= most or state.phase != PLAY:
                break
        self.clock += max(frames, 1)
        if progress.eaten != eaten:
            self.pieces += _dots_beside(state.memory, roads, pacman.cell) - 1
        return True

    def all_inputs(self) -> list[int]:
        """The switches of each frame since the first board."""
        stretches: list[list[int]] = []
        future: Future | None = self
        while future is not None:
            stretches.append(future.inputs)
            future = future.parent
        return [switch for stretch in reversed(stretches) for switch in stretch]


def _dots_beside(memory: bytearray, roads: Roads, cell: int) -> int:
    count = 0
    for neighbour in roads.links[cell]:
        if neighbour != SHUT:
            tile = memory[neighbour]
            if tile == DOT or tile == ENERGIZER:
                count += 1
    return count


def choices(state: State, roads: Roads) -> list[int]:
    """The open directions, and straight on into a wall, which is how he waits."""
    pacman = state.life.pacman
    ways = roads.ways[pacman.cell]
    return [*ways, pacman.heading] if roads.links[pacman.cell][pacman.heading] == SHUT else ways


def onward(state: State, roads: Roads) -> list[int]:
    """The open directions other than back, or back if there is no other."""
    pacman = state.life.pacman
    back = pacman.heading ^ 2
    return [way for way in roads.ways[pacman.cell] if way != back] or [back]


def cleared(state: State) -> bool:
    return state.player.progress.eaten == state.setup.layout.dot_total


def whereabouts(ghost: Ghost) -> int:
    """A ghost's cell, counting one in the house as at its door."""
    return DOOR_CELL if ghost.place else ghost.cell


def situation(state: State, salt: int) -> int:
    """A number that is the same when everyone is on the same tile, heading the same way."""
    pacman = state.life.pacman
    key = (salt * 4357 + pacman.cell * 4 + pacman.heading) & 0xFFFFFFFFFFF
    for ghost in state.life.ghosts:
        key = (key * 4357 + ghost.cell * 4 + ghost.next_heading) & 0xFFFFFFFFFFF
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


def in_play(board: Board) -> bool:
    """Whether the stick can do anything in the next frame."""
    state = state_of(board)
    return state.phase == PLAY and not (state.attract or board.dying or cleared(state))
