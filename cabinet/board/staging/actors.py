"""Where in the maze Pac-Man and the ghosts can be staged, and how they are put there."""

from typing import Final

from cabinet.board.config.maze import MAZE_WIDTH
from cabinet.board.config.staging import CENTRE, HEADINGS, Position, Staging, StagingError
from cabinet.board.hardware.geometry import (
    CENTRE_X,
    CENTRE_Y,
    DOWN,
    DX,
    DY,
    LEFT,
    NOWHERE,
    RIGHT,
    UP,
    VERTICAL,
    Tile,
    look_up,
)
from cabinet.board.hardware.screen import FIRST_WALL
from cabinet.board.rules import ghosts
from cabinet.board.rules.actors import DOOR_X, DOOR_Y, OUT, Ghost
from cabinet.board.rules.state import State

# Every tile that a position can be on. Both axes wrap round.
COLUMNS: Final = range(-2, 30)
ROWS: Final = range(2, 34)
_HOUSE_COLUMNS: Final = range(10, 18)
_HOUSE_ROWS: Final = range(15, 20)
_LONGEST_CUT: Final = 4
"""How far from a tile's centre cornering can take Pac-Man, along and across added together."""


def place_pacman(state: State, staging: Staging) -> None:
    position = staging.pacman
    if position is None:
        return
    along, across = _check(state, "pacman", position)
    heading = HEADINGS.index(position.heading)
    # A change of mind in the middle of a corner can leave Pac-Man a pixel short of the centre.
    cutting = 0 <= along <= _LONGEST_CUT - abs(across) or (along, abs(across)) == (-1, 1)
    if across and not (cutting and _is_open(state, position.tile, heading)):
        raise StagingError("pacman", f"{_off_lane(position)}, and no corner is cut that way")
    pacman = state.life.pacman
    pacman.x, pacman.y = point(position.tile, position.pixel)
    pacman.cell = look_up(*position.tile)
    pacman.ahead_col, pacman.ahead_row = position.tile
    pacman.heading = pacman.facing = pacman.request = pacman.next_heading = heading


def place_in_maze(state: State, ghost: Ghost, name: str, position: Position) -> None:
    """A ghost goes straight on through its tile if it can. Any other turn is queued."""
    along, across = _check(state, name, position)
    if across:
        raise StagingError(name, f"{_off_lane(position)}, and ghosts do not cut corners")
    heading = HEADINGS.index(position.heading)
    ghost.place = OUT
    ghost.head(heading)
    ghost.x, ghost.y = point(position.tile, CENTRE if along > 0 else position.pixel)
    ghost.cell = look_up(*position.tile)
    ghost.ahead_col, ghost.ahead_row = position.tile
    staging = state.setup.settings.staging
    if staging and not staging.skip_opening and not _is_open(state, position.tile, heading ^ 2):
        # With a wall behind it, the ghost has just come round a corner.
        sides = [way for way in (heading ^ 1, heading ^ 3) if _is_open(state, position.tile, way)]
        ghost.came_from = sides[0] if sides else NOWHERE
    for _ in range(along):
        ghosts.advance(state, ghost)
    if not _is_open(state, position.tile, heading):
        state.queue.append((ghost, ghost.blue))


def is_in_house(state: State, position: Position) -> bool:
    """The house begins a pixel below the point above its door."""
    (col, row), (x, y) = position.tile, point(position.tile, position.pixel)
    if row == DOOR_Y >> 3:
        return x == DOOR_X and y > DOOR_Y and position.heading in ("up", "down")
    # Level 256 removes some of the house's walls, and so opens a part of it to the maze.
    is_within = col in _HOUSE_COLUMNS and row in _HOUSE_ROWS
    return is_within and _why_unreachable(state, position.tile) is not None


def point(tile: Tile, pixel: tuple[int, int]) -> tuple[int, int]:
    return 8 * tile[0] + pixel[0], 8 * tile[1] + pixel[1]


def _off_lane(position: Position) -> str:
    lane = f"x = {CENTRE_X}" if position.heading in ("up", "down") else f"y = {CENTRE_Y}"
    return f"cannot head {position.heading} at pixel {position.pixel}: the lane is at {lane}"


def _check(state: State, name: str, position: Position) -> tuple[int, int]:
    """Refuse what no actor can do. Returns its pixels past the centre, and beside its lane."""
    tile, heading = position.tile, HEADINGS.index(position.heading)
    if why := _why_unreachable(state, tile):
        raise StagingError(name, f"cannot be at {tile}: {why}")
    if not (_is_open(state, tile, heading) or _is_open(state, tile, heading ^ 2)):
        sides = "above and below" if VERTICAL[heading] else "to the left and right"
        raise StagingError(name, f"cannot head {position.heading} at {tile}: walls are {sides}")
    right, down = position.pixel[0] - CENTRE_X, position.pixel[1] - CENTRE_Y
    for offset, way in ((right, RIGHT), (down, DOWN), (-right, LEFT), (-down, UP)):
        if offset > 0 and not _is_open(state, tile, way):
            where = f"pixel {position.pixel} of {tile}"
            raise StagingError(name, f"cannot be at {where}: a wall stops it at {CENTRE}")
    return right * DX[heading] + down * DY[heading], right if VERTICAL[heading] else down


def _why_unreachable(state: State, tile: Tile) -> str | None:
    col, row = tile
    if col not in COLUMNS or row not in ROWS:
        return "that is off the maze"
    if not _is_wall(state, tile) and tile in _reachable(state):
        return None
    if not 0 <= col < MAZE_WIDTH:
        return "that is off the maze"
    if col in _HOUSE_COLUMNS and row in _HOUSE_ROWS:
        return "that is the house"
    if _is_wall(state, tile) or not state.setup.settings.maze.is_open(col, row):
        return "that is a wall"
    return "no path leads there"


def _reachable(state: State) -> set[Tile]:
    """By the screen and not by the maze, since level 256 draws walls and removes others."""
    start = state.setup.new_life(state.player).pacman
    waiting = [(start.x >> 3, start.y >> 3), (DOOR_X >> 3, DOOR_Y >> 3)]
    found = set(waiting)
    while waiting:
        tile = waiting.pop()
        for way in range(4):
            if _is_open(state, tile, way) and (beside := _beside(tile, way)) not in found:
                found.add(beside)
                waiting.append(beside)
    return found


def _beside(tile: Tile, way: int) -> Tile:
    col, row = tile[0] + DX[way] - COLUMNS.start, tile[1] + DY[way] - ROWS.start
    return COLUMNS[col % len(COLUMNS)], ROWS[row % len(ROWS)]


def _is_wall(state: State, tile: Tile) -> bool:
    return 0 <= tile[0] < MAZE_WIDTH and state.memory[look_up(*tile)] >= FIRST_WALL


def _is_open(state: State, tile: Tile, way: int) -> bool:
    """From a tunnel's mouth outwards nothing turns, and nothing stops an actor."""
    if not 0 < tile[0] < MAZE_WIDTH - 1:
        return not VERTICAL[way]
    return not _is_wall(state, _beside(tile, way))
