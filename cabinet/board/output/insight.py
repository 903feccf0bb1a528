"""What the board is thinking, read from its own state and worked out by its own code."""

from typing import Final, NamedTuple

from cabinet.board.hardware import screen
from cabinet.board.hardware.geometry import CENTRE_X, CENTRE_Y, look_up
from cabinet.board.machine import Board, state_of
from cabinet.board.output.views import Tile
from cabinet.board.rules import house, targets
from cabinet.board.rules.actors import BLINKY, OUT, WAITING, Decision, Ghost
from cabinet.board.rules.state import NEVER, PLAY

Point = tuple[int, int]

_HORIZON: Final = 96
"""Frames that a path looks ahead, at most."""
_STRIDE: Final = 3
"""Frames between the points of a path. Even eyes cross less than a tile in that time."""


class Terrain(NamedTuple):
    """What is on the screen and in the rules, but not to be seen."""

    no_turn: list[Tile]
    slow: list[Tile]
    stray_walls: list[Tile]
    """Walls that are not the maze's own."""
    stray_dots: list[Tile]
    """Dots that are not in the maze's colours."""


def terrain(board: Board) -> Terrain:
    state = state_of(board)
    memory, maze = state.memory, state.setup.layout.empty_maze
    found = Terrain([], [], [], [])
    for col in range(28):
        top = look_up(col, 2) - 2
        for row in range(2, 34):
            cell = top + row
            tile, colour = memory[cell], memory[cell + screen.COLOURS]
            if tile >= screen.FIRST_WALL:
                if tile != maze[cell] or colour != maze[cell + screen.COLOURS]:
                    found.stray_walls.append((col, row))
            elif colour == screen.NO_TURN:
                found.no_turn.append((col, row))
            elif colour == screen.SLOW:
                found.slow.append((col, row))
            elif tile == screen.DOT and colour != screen.MAZE:
                found.stray_dots.append((col, row))
    return found


class Gauge(NamedTuple):
    value: int
    limit: int


class Clocks(NamedTuple):
    """The timers and counters of a life."""

    wave: int
    """From 1."""
    scatter: bool
    wave_left: int | None
    """Frames, or None in the last wave."""
    fright_left: int
    """Frames."""
    elroy: int
    elroy_in: int | None
    """Dots to the next stage, or None at the last."""
    shared: bool
    """Whether the house goes by its shared counter, as it does after a death."""
    waiting: dict[int, Gauge]
    """By seat, the dot counter of each waiting ghost."""
    idle: Gauge


def clocks(board: Board) -> Clocks:
    state = state_of(board)
    life, progress = state.life, state.player.progress
    waiting = {
        ghost.seat: (
            Gauge(life.shared_counter, house.SHARED_LIMITS[ghost.seat])
            if progress.died_here
            else Gauge(progress.counters[ghost.seat], life.difficulty.release_at[ghost.seat])
        )
        for ghost in life.ghosts
        if ghost.place == WAITING and ghost.seat != BLINKY
    }
    return Clocks(
        life.wave + 1,
        not life.wave & 1,
        None if life.wave_end == NEVER else life.wave_end - life.wave_frames,
        (life.fright + 1) // 2,
        life.elroy,
        None if life.elroy_at == NEVER else max(life.elroy_at - progress.eaten, 0),
        progress.died_here,
        waiting,
        Gauge(life.idle, life.difficulty.idle_limit),
    )


def intended_aim(board: Board, seat: int) -> Tile | None:
    """Where a ghost's last decision would have aimed without the up bug, if that is elsewhere."""
    ghost = state_of(board).life.ghosts[seat]
    decision = ghost.decision
    if decision is None or decision.aim < 0:
        return None
    aim = targets.lead(
        decision.pacman_tile, decision.pacman_heading, targets.LEADS[ghost.character], False
    )
    return None if aim == decision.aim else targets.tile(aim)


def _hangs_on_pacman(decision: Decision) -> bool:
    """Blue turns do too, since all four ghosts draw them from one list."""
    return len(decision.ways) > 1 and (decision.pacman_tile >= 0 or decision.target < 0)


def certain_paths(board: Board) -> dict[int, list[Point]]:
    """By seat, where each ghost will go up to the first turn that depends on Pac-Man.

    A copy of the board runs on with him out of reach. What he eats meanwhile can still change a
    path: an energizer, or the dot that makes Blinky Elroy.
    """
    if state_of(board).phase != PLAY or board.dying:
        return {}
    twin = board.copy()
    life = state_of(twin).life
    life.pacman.stall = 2 * _HORIZON
    life.pacman.cell = -1
    life.pacman.y = 16
    followed: list[tuple[Ghost, Decision | None]] = [
        (ghost, ghost.decision) for ghost in life.ghosts if ghost.place == OUT
    ]
    paths = {ghost.seat: [(ghost.x, ghost.y)] for ghost, _ in followed}
    for _ in range(_HORIZON // _STRIDE):
        if not followed:
            break
        for _ in range(_STRIDE):
            twin.step(0)
        for ghost, known in followed.copy():
            path, decision = paths[ghost.seat], ghost.decision
            path.append((ghost.x, ghost.y))
            if decision is not None and decision is not known and _hangs_on_pacman(decision):
                path.append((decision.col * 8 + CENTRE_X, decision.row * 8 + CENTRE_Y))
            elif ghost.place == OUT:
                continue
            followed.remove((ghost, known))
    return paths
