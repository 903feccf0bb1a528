"""What the rules read from the screen and the player cannot see."""

from typing import Final, NamedTuple

from cabinet.board.hardware import screen
from cabinet.board.hardware.geometry import Tile, look_up
from cabinet.board.machine import Board, state_of

_CELLS: Final = [((col, row), look_up(col, row)) for row in range(2, 34) for col in range(28)]


class Terrain(NamedTuple):
    no_turn: tuple[Tile, ...]
    """A ghost that leaves one of these makes no choice for the next tile, unless it is blue."""
    slow: tuple[Tile, ...]
    stray_walls: tuple[Tile, ...]
    """Walls that are not the maze's own, as on level 256."""
    stray_dots: tuple[Tile, ...]
    """Dots that are not in the maze's colours."""


def terrain(board: Board) -> Terrain:
    """The zones of the maze on the screen, and its hidden walls and dots."""
    state = state_of(board)
    memory, maze = state.memory, state.setup.layout.empty_maze
    no_turn, slow, walls, dots = [], [], [], []
    for tile, cell in _CELLS:
        code, colour = memory[cell], memory[cell + screen.COLOURS]
        if code >= screen.FIRST_WALL:
            if code != maze[cell] or colour != maze[cell + screen.COLOURS]:
                walls.append(tile)
        elif colour == screen.NO_TURN:
            no_turn.append(tile)
        elif colour == screen.SLOW:
            slow.append(tile)
        elif code == screen.DOT and colour != screen.MAZE:
            dots.append(tile)
    return Terrain(tuple(no_turn), tuple(slow), tuple(walls), tuple(dots))
