"""The dots that a staging has eaten, and the house's counters."""

from cabinet.board.config.character import GHOST_NAMES
from cabinet.board.config.maze import MAZE_WIDTH
from cabinet.board.config.staging import Staging, StagingError
from cabinet.board.hardware.geometry import Tile, look_up
from cabinet.board.hardware.screen import DOT, EMPTY, ENERGIZER
from cabinet.board.rules import house
from cabinet.board.rules.player import Player
from cabinet.board.rules.state import State
from cabinet.board.staging.actors import ROWS


def eat(state: State, staging: Staging) -> None:
    eaten = _eaten(state, staging)
    for tile in eaten:
        state.player.points += points_for(state.memory[look_up(*tile)])
        state.memory[look_up(*tile)] = EMPTY
    count_eaten(state, state.player, len(eaten))
    state.life.pacman.noted_dots = len(eaten)
    state.player.progress.died_here = bool(staging.after_death)


def points_for(code: int) -> int:
    return 10 if code == DOT else 50


def count_eaten(state: State, player: Player, count: int) -> None:
    """The house counts them as it would have from the level's start, with no ghost named."""
    level_start = state.setup.new_life(player)
    for _ in range(count):
        house.release_by_dots(level_start, player.progress)
        house.count_dot(level_start, player.progress)
    player.progress.eaten = count


def _eaten(state: State, staging: Staging) -> list[Tile]:
    """The tiles whose dots are gone. For a count, those are the nearest to Pac-Man."""
    col, row = state.life.pacman.x >> 3, state.life.pacman.y >> 3
    shown = [
        (across, down)
        for down in ROWS
        for across in range(MAZE_WIDTH)
        if state.memory[look_up(across, down)] in (DOT, ENERGIZER)
    ]
    shown.sort(key=lambda tile: (tile[0] - col) ** 2 + (tile[1] - row) ** 2)
    energizers = [tile for tile in shown if state.memory[look_up(*tile)] == ENERGIZER]
    if staging.fright and energizers:
        shown.remove(energizers[0])
        shown.insert(0, energizers[0])
    for_fruit = state.setup.layout.fruit_at[0] if staging.fruit else 0

    left = staging.dots
    if left is None:
        eaten = shown[: max(for_fruit, 1 if staging.fright else 0)]
    elif isinstance(left, int):
        if left > len(shown):
            raise StagingError("dots", f"cannot be {left}: this level has {len(shown)}")
        eaten = shown[: len(shown) - left]
    else:
        if missing := set(left) - set(shown):
            raise StagingError("dots", f"cannot include {min(missing)}: this level has none there")
        eaten = sorted(set(shown) - set(left))

    if staging.fright and set(energizers).isdisjoint(eaten):
        raise StagingError("fright", "needs an energizer to have been eaten, and none has")
    if len(eaten) < for_fruit:
        raise StagingError("fruit", f"comes once {for_fruit} dots are eaten, not {len(eaten)}")
    return eaten


def set_house_counters(state: State, staging: Staging) -> None:
    life, progress = state.life, state.player.progress
    for name, count in staging.house or ():
        if name == "shared":
            life.shared_counter, progress.died_here = count, True
        elif name != "idle":
            progress.counters[GHOST_NAMES.index(name)] = count
        elif count < (limit := life.difficulty.idle_limit):
            life.idle = count
        else:
            raise StagingError("house", f"idle cannot be {count}: here it starts again at {limit}")
