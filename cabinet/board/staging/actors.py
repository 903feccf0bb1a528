"""Where the actors can be staged, how they are put there, and which ghosts are blue or eyes."""

from functools import lru_cache
from typing import Final

from cabinet.board.config.character import GHOST_NAMES
from cabinet.board.config.maze import MAZE_WIDTH
from cabinet.board.config.staging import (
    CENTRE,
    ENTERING,
    LEAVING,
    Position,
    Staging,
    StagingError,
)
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
    WAYS,
    Tile,
    look_up,
)
from cabinet.board.hardware.screen import FIRST_WALL
from cabinet.board.rules import turns
from cabinet.board.rules.actors import (
    BLINKY,
    DOOR_X,
    DOOR_Y,
    EYES_GOING_DOWN,
    EYES_GOING_SIDEWAYS,
    EYES_ROAMING,
    HOUSE_BOTTOM,
    HOUSE_TOP,
    HOUSE_X,
    HOUSE_Y,
    INKY,
    LOOK_EYES,
    LOOK_NORMAL,
    OUT,
    RELEASED,
    RISING,
    START_X,
    START_Y,
    Ghost,
)
from cabinet.board.rules.ghosts import advance, reach_elroy
from cabinet.board.rules.state import State

# Every tile that a position can be on. Both axes wrap round.
COLUMNS: Final = range(-2, 30)
ROWS: Final = range(2, 34)
_HOUSE_COLUMNS: Final = range(10, 18)
_HOUSE_ROWS: Final = range(15, 20)
_WALLS_ONLY: Final = bytes([FIRST_WALL if code >= FIRST_WALL else 0 for code in range(256)])
_LONGEST_CUT: Final = 4
"""How far from a tile's centre cornering can take Pac-Man, along and across added together."""
_MOST_EATEN: Final = 4
"""The most ghosts that one energizer can give."""


def place_pacman(state: State, staging: Staging) -> None:
    position = staging.pacman
    if position is None:
        return
    along, across = _check(state, "pacman", position)
    heading = WAYS.index(position.heading)
    # A change of mind in the middle of a corner can leave Pac-Man a pixel short of the centre.
    cutting = 0 <= along <= _LONGEST_CUT - abs(across) or (along, abs(across)) == (-1, 1)
    if across and not (cutting and _is_open(state.memory, position.tile, heading)):
        raise StagingError("pacman", f"{_off_lane(position)}, and no corner is cut that way")
    pacman = state.life.pacman
    pacman.x, pacman.y = _point(position.tile, position.pixel)
    pacman.cell = look_up(*position.tile)
    pacman.ahead_col, pacman.ahead_row = position.tile
    pacman.heading = pacman.facing = pacman.request = pacman.next_heading = heading


def _place_in_maze(state: State, ghost: Ghost, name: str, position: Position) -> None:
    """A ghost goes straight on through its tile if it can. Any other turn is queued."""
    along, across = _check(state, name, position)
    if across:
        raise StagingError(name, f"{_off_lane(position)}, and ghosts do not cut corners")
    heading = WAYS.index(position.heading)
    ghost.place = OUT
    ghost.head(heading)
    ghost.x, ghost.y = _point(position.tile, CENTRE if along > 0 else position.pixel)
    ghost.cell = look_up(*position.tile)
    ghost.ahead_col, ghost.ahead_row = position.tile
    staging = state.setup.settings.staging
    if (
        staging
        and not staging.skip_opening
        and not _is_open(state.memory, position.tile, heading ^ 2)
    ):
        # With a wall behind it, the ghost has just come round a corner.
        sides = [
            way for way in (heading ^ 1, heading ^ 3) if _is_open(state.memory, position.tile, way)
        ]
        ghost.came_from = sides[0] if sides else NOWHERE
    for _ in range(along):
        advance(state, ghost)
    if not _is_open(state.memory, position.tile, heading):
        state.queue.append((ghost, ghost.blue))


def _is_in_house(state: State, position: Position) -> bool:
    """The house begins a pixel below the point above its door."""
    (col, row), (x, y) = position.tile, _point(position.tile, position.pixel)
    if row == DOOR_Y >> 3:
        return x == DOOR_X and y > DOOR_Y and position.heading in ("up", "down")
    # Level 256 removes some of the house's walls, and so opens a part of it to the maze.
    is_within = col in _HOUSE_COLUMNS and row in _HOUSE_ROWS
    return is_within and _why_unreachable(state, position.tile) is not None


def _point(tile: Tile, pixel: tuple[int, int]) -> tuple[int, int]:
    return 8 * tile[0] + pixel[0], 8 * tile[1] + pixel[1]


def _off_lane(position: Position) -> str:
    lane = f"x = {CENTRE_X}" if position.heading in ("up", "down") else f"y = {CENTRE_Y}"
    return f"cannot head {position.heading} at pixel {position.pixel}: the lane is at {lane}"


def _check(state: State, name: str, position: Position) -> tuple[int, int]:
    """Refuse what no actor can do. Returns its pixels past the centre, and beside its lane."""
    tile, heading = position.tile, WAYS.index(position.heading)
    if why := _why_unreachable(state, tile):
        raise StagingError(name, f"cannot be at {tile}: {why}")
    if not (_is_open(state.memory, tile, heading) or _is_open(state.memory, tile, heading ^ 2)):
        sides = "above and below" if VERTICAL[heading] else "to the left and right"
        raise StagingError(name, f"cannot head {position.heading} at {tile}: walls are {sides}")
    right, down = position.pixel[0] - CENTRE_X, position.pixel[1] - CENTRE_Y
    for offset, way in ((right, RIGHT), (down, DOWN), (-right, LEFT), (-down, UP)):
        if offset > 0 and not _is_open(state.memory, tile, way):
            where = f"pixel {position.pixel} of {tile}"
            raise StagingError(name, f"cannot be at {where}: a wall stops it at {CENTRE}")
    return right * DX[heading] + down * DY[heading], right if VERTICAL[heading] else down


def _why_unreachable(state: State, tile: Tile) -> str | None:
    col, row = tile
    if col not in COLUMNS or row not in ROWS:
        return "that is off the maze"
    walls = bytes(state.memory).translate(_WALLS_ONLY)
    if not _is_wall(walls, tile) and tile in _reachable(walls):
        return None
    if not 0 <= col < MAZE_WIDTH:
        return "that is off the maze"
    if col in _HOUSE_COLUMNS and row in _HOUSE_ROWS:
        return "that is the house"
    if _is_wall(state.memory, tile) or not state.setup.settings.maze.is_open(col, row):
        return "that is a wall"
    return "no path leads there"


@lru_cache(maxsize=8)
def _reachable(walls: bytes) -> set[Tile]:
    """The tiles within reach, read from the screen, since level 256 adds and removes walls."""
    waiting = [(START_X >> 3, START_Y >> 3), (DOOR_X >> 3, DOOR_Y >> 3)]
    found = set(waiting)
    while waiting:
        tile = waiting.pop()
        for way in range(4):
            if _is_open(walls, tile, way) and (beside := _beside(tile, way)) not in found:
                found.add(beside)
                waiting.append(beside)
    return found


def _beside(tile: Tile, way: int) -> Tile:
    col, row = tile[0] + DX[way] - COLUMNS.start, tile[1] + DY[way] - ROWS.start
    return COLUMNS[col % len(COLUMNS)], ROWS[row % len(ROWS)]


def _is_wall(memory: bytes | bytearray, tile: Tile) -> bool:
    return 0 <= tile[0] < MAZE_WIDTH and memory[look_up(*tile)] >= FIRST_WALL


def _is_open(memory: bytes | bytearray, tile: Tile, way: int) -> bool:
    """From a tunnel's mouth outwards nothing turns, and nothing stops an actor."""
    if not 0 < tile[0] < MAZE_WIDTH - 1:
        return not VERTICAL[way]
    return not _is_wall(memory, _beside(tile, way))


def place_ghosts(state: State, staging: Staging) -> None:
    life = state.life
    present = {GHOST_NAMES[ghost.seat]: ghost for ghost in life.ghosts}
    named = {name: name for name in GHOST_NAMES if getattr(staging, name)}
    named |= dict.fromkeys(staging.eyes or (), "eyes") | dict.fromkeys(staging.blue or (), "blue")
    for name, field in named.items():
        if name not in present:
            subject = "is" if field == name else f"names {name}, who is"
            raise StagingError(field, f"{subject} not in this game: its rules leave that ghost out")

    in_maze: dict[str, Position] = {}
    for name, ghost in present.items():
        given = getattr(staging, name)
        if given == LEAVING:
            _leave(ghost, HOUSE_X[ghost.seat], HOUSE_Y)
        elif given == ENTERING:
            _enter(ghost, DOOR_X, DOOR_Y)
        elif given and _is_in_house(state, given):
            _place_in_house(ghost, name, given)
        elif given:
            in_maze[name] = given
        if name in (staging.eyes or ()) and not ghost.eyes:
            if ghost.place != OUT and name not in in_maze:
                raise StagingError("eyes", f"needs {name} in the maze, or '{ENTERING}' the house")
            ghost.eyes = EYES_ROAMING
    _set_blue(state, staging, present)
    for name, position in in_maze.items():
        _place_in_maze(state, present[name], name, position)

    if state.player.progress.eaten >= life.elroy_at:
        reach_elroy(life, state.player.progress.eaten)
    turns.make_decisions(state)
    for ghost in life.ghosts:
        ghost.decision = None
        if ghost.eyes == EYES_ROAMING and (ghost.x, ghost.y) == (DOOR_X, DOOR_Y):
            ghost.eyes = EYES_GOING_DOWN


def _leave(ghost: Ghost, x: int, y: int) -> None:
    ghost.x, ghost.y = x, y
    ghost.place = RISING if x == DOOR_X else RELEASED
    ghost.head(UP if x == DOOR_X else RIGHT if x < DOOR_X else LEFT)
    if ghost.seat == BLINKY:  # The others start in the house, so theirs are already there.
        ghost.ahead_row = HOUSE_Y >> 3
        ghost.cell = look_up(ghost.ahead_col, ghost.ahead_row)


def _enter(ghost: Ghost, x: int, y: int) -> None:
    ghost.x, ghost.y = x, y
    ghost.place = OUT
    ghost.eyes = EYES_GOING_SIDEWAYS if y == HOUSE_BOTTOM else EYES_GOING_DOWN
    ghost.head(DOWN if x == DOOR_X else LEFT if x < DOOR_X else RIGHT)
    ghost.ahead_col, ghost.ahead_row = DOOR_X >> 3, DOOR_Y >> 3
    ghost.cell = look_up(ghost.ahead_col, ghost.ahead_row)


def _place_in_house(ghost: Ghost, name: str, position: Position) -> None:
    """The ghost's heading tells whether it is leaving the house, or entering it as eyes."""
    heading, home = WAYS.index(position.heading), HOUSE_X[ghost.seat]
    x, y = _point(position.tile, position.pixel)
    if VERTICAL[heading]:
        if position.pixel == CENTRE and x >> 3 == DOOR_X >> 3:
            x = DOOR_X
        # At the bottom, Blinky's and Pinky's eyes have arrived, and the others' go on sideways.
        lowest = HOUSE_BOTTOM if heading == UP or ghost.seat >= INKY else HOUSE_BOTTOM - 1
        is_leaving, is_on_path = heading == UP, x == DOOR_X and y <= lowest
    else:
        is_leaving = heading == (RIGHT if ghost.seat == INKY else LEFT)
        highest = HOUSE_TOP if is_leaving else HOUSE_BOTTOM
        is_on_path = min(home, DOOR_X) < x < max(home, DOOR_X) and highest <= y <= HOUSE_BOTTOM
    if not is_on_path:
        where = f"{position.heading} at pixel {position.pixel} of {position.tile}"
        raise StagingError(
            name, f"cannot head {where}: that is not its way into or out of the house"
        )
    (_leave if is_leaving else _enter)(ghost, x, y)


def _set_blue(state: State, staging: Staging, present: dict[str, Ghost]) -> None:
    """In a fright, a ghost that is eyes or is not blue has been eaten on this energizer."""
    life = state.life
    for ghost in life.ghosts:
        if ghost.eyes:
            ghost.blue, ghost.look, life.any_eyes = True, LOOK_EYES, True
    if staging.fright is None:
        if staging.blue or staging.ghosts_eaten:
            raise StagingError("blue" if staging.blue else "ghosts_eaten", "needs fright too")
        return

    edible = [name for name, ghost in present.items() if not ghost.eyes]
    most = _MOST_EATEN - (staging.ghosts_eaten or 0)
    if staging.blue is None:
        blue = edible.copy()
        for name in reversed(edible):
            if len(blue) > most and not getattr(staging, name):
                blue.remove(name)
    elif both := set(staging.blue) - set(edible):
        raise StagingError("blue", f"cannot name {min(both)}, who is eyes")
    else:
        blue = list(staging.blue)
    if len(blue) > most:
        cause = f"cannot be {staging.ghosts_eaten} while {len(blue)} of the ghosts are still blue"
        raise StagingError("ghosts_eaten", cause)
    if edible and not blue and not life.any_eyes:
        raise StagingError("fright", "ends once every ghost has been eaten and is itself again")

    for name in edible:
        if name not in blue:
            present[name].blue, present[name].look = False, LOOK_NORMAL
    eaten = len(present) - len(blue) if staging.ghosts_eaten is None else staging.ghosts_eaten
    life.ghosts_eaten = eaten
    state.player.points += sum(200 << earlier for earlier in range(eaten))
