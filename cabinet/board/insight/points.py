"""The most points that a level can give."""

from collections.abc import Container

from cabinet.board.hardware.geometry import Tile
from cabinet.board.insight.terrain import terrain
from cabinet.board.machine import Board


def most_points(
    board: Board, reachable: Container[Tile] | None = None, *, one_life: bool = False
) -> int:
    """The points for every dot and fruit still to be had, and every ghost on every energizer.

    `reachable` holds the tiles that Pac-Man can get to, as `mazes.graph_of(board)` does. Without
    it every dot counts. The dots in level 256's garbage come back with each life, and so count
    for each, unless `one_life`.
    """
    tiles = list(board.dots)
    if board.level == 256 and not one_life:
        tiles += terrain(board).stray_dots * (board.lives - 1)
    tiles = [tile for tile in tiles if reachable is None or tile in reachable]
    to_eat = min(len(tiles), board.dots_left)
    energizers = min(len(set(board.energizers).intersection(tiles)), to_eat)

    fruit, fright = board.level_fruit, board.fright
    fruits = sum(0 <= due - board.dots_eaten <= to_eat for due in fruit.due_at)
    if board.fruit is not None:
        fruits += 1
    per_energizer = 50 + _ghost_points(len(board.ghosts) if fright.length else 0)
    blue = sum(ghost.blue and not ghost.eyes for ghost in board.ghosts)
    return (
        10 * (to_eat - energizers)
        + per_energizer * energizers
        + (_ghost_points(blue) << fright.ghosts_eaten)
        + fruit.points * fruits
    )


def _ghost_points(ghosts: int) -> int:
    """The points for that many ghosts on one energizer, each worth twice the one before."""
    return 200 * (2**ghosts - 1)
