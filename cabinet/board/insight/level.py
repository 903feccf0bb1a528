"""Facts about a level: its speeds and timers, its hidden terrain, and its most points."""

from collections.abc import Container
from typing import NamedTuple

from cabinet.board.config.settings import Settings, given_or_factory
from cabinet.board.hardware import screen
from cabinet.board.hardware.geometry import MAZE_CELLS, Tile
from cabinet.board.hardware.timing import pixels_a_frame
from cabinet.board.machine import Board, state_of
from cabinet.board.rules.state import Setup


class LevelFigures(NamedTuple):
    """Speeds are averages in pixels a frame, before any stall for a dot. Times are in frames."""

    pacman: float
    energized: float
    ghost: float
    blue: float
    tunnel: float
    elroy: tuple[float, float]
    elroy_at: tuple[int, ...]
    """The dots eaten at each of Elroy's two stages."""
    release_at: tuple[int, ...]
    """By seat, the count of dots that lets a ghost out of the house."""
    idle_limit: int
    fright: int
    wave_ends: tuple[int, ...]


def level_figures(level: int, settings: Settings | None = None) -> LevelFigures:
    """The level may be past 256, where the number on show starts again and the figures do not."""
    if level < 1:
        raise ValueError(f"level must be 1 or more, not {level}")
    setup = Setup(given_or_factory(settings))
    row = setup.difficulty_after(level - 1)
    return LevelFigures(
        pacman=2.0 if setup.speed_up else pixels_a_frame(row.pacman),
        energized=2.0 if setup.speed_up else pixels_a_frame(row.energized),
        ghost=pixels_a_frame(row.ghost),
        blue=pixels_a_frame(row.blue),
        tunnel=pixels_a_frame(row.slow),
        elroy=(pixels_a_frame(row.elroy[0]), pixels_a_frame(row.elroy[1])),
        elroy_at=row.elroy_at,
        release_at=row.release_at,
        idle_limit=row.idle_limit,
        fright=row.fright // 2,
        wave_ends=row.wave_ends,
    )


class Terrain(NamedTuple):
    """What the rules read from the screen, and the player cannot see."""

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
    for tile, cell in MAZE_CELLS:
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
    return (200 << ghosts) - 200
