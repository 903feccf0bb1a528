"""The dots that a staging has eaten, and all that counts them: the house, the score, the lives."""

from cabinet.board.config.maze import MAZE_WIDTH
from cabinet.board.config.staging import MOST_LIVES, Staging, StagingError
from cabinet.board.hardware.geometry import look_up
from cabinet.board.hardware.screen import DOT, EMPTY, ENERGIZER
from cabinet.board.rules import house
from cabinet.board.rules.bottom_rows import apply, life_icons
from cabinet.board.rules.state import State
from cabinet.board.staging.actors import ROWS, Tile


def eat(state: State, staging: Staging) -> None:
    life, player = state.life, state.player
    progress = player.progress
    eaten = _eaten(state, staging)
    # The house counts them as it would have from the level's start, with no ghost named.
    level_start = state.setup.new_life(player)
    for tile in eaten:
        house.release_by_dots(level_start, progress)
        house.count_dot(level_start, progress)
        player.points += 10 if state.memory[look_up(*tile)] == DOT else 50
        state.memory[look_up(*tile)] = EMPTY
    progress.eaten = life.pacman.noted_dots = len(eaten)
    progress.died_here = bool(staging.after_death)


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


def set_score_and_lives(state: State, staging: Staging) -> None:
    """Unless it is given, the score is what the eaten dots were worth."""
    player = state.player
    if staging.score is not None:
        if staging.score % 10:
            raise StagingError("score", f"cannot be {staging.score}: all points come in tens")
        player.points = staging.score
    player.score = player.points
    state.high_score = max(state.high_score, player.score)
    player.bonus_given = player.score >= state.setup.bonus
    if staging.lives == MOST_LIVES and not player.bonus_given:
        raise StagingError("lives", f"can be {MOST_LIVES} only once the score has earned the bonus")
    player.lives = staging.lives or player.lives
    apply(state.memory, life_icons(player.lives - 1))
