"""Pixels, tiles and directions, as the checks of a log need them."""

from functools import cache, lru_cache
from typing import Final

from cabinet.board import MAZE_WIDTH, Tile
from cabinet.mazes.graph import MazeGraph

Point = tuple[int, int]
"""A position in the board's pixels, or a step between two."""

TILE: Final = 8
STARTS: Final = {"pacman": (111, 212), "blinky": (111, 116)}
WAYS: Final[dict[str, Point]] = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}
"""In the order that wins a tie."""


@lru_cache(maxsize=1 << 14)
def tile_of(point: Point) -> Tile:
    return point[0] // TILE, point[1] // TILE


def gap(one: Point, other: Point) -> int:
    """The distance along the axis on which two points are farther apart."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


@cache
def ways_of(step: Point | None) -> list[Point]:
    """The direction of a step. A diagonal step has two, and standing still has none."""
    return [way for way in WAYS.values() if step and way[0] * step[0] + way[1] * step[1] > 0]


def is_wrap(before: Point, after: Point) -> bool:
    """Whether a jump is from one end of a tunnel to the other."""
    return abs(after[0] - before[0]) > 208 and abs(after[1] - before[1]) < 6


def in_house(point: Point) -> bool:
    """Whether a point is in the ghosts' house or its doorway."""
    return 84 <= point[0] < 140 and 118 <= point[1] < 156


def is_in_maze(point: Point, graph: MazeGraph) -> bool:
    """Whether a point is in a corridor, or in the part of a tunnel that is off the screen."""
    col, row = tile_of(point)
    return -4 <= col < MAZE_WIDTH + 4 and (min(max(col, 0), MAZE_WIDTH - 1), row) in graph


def title(actor: str) -> str:
    return "Pac-Man" if actor == "pacman" else actor.title()
