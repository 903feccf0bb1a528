"""How far a staged game has got: its dots, counters and timers, and the scores and lives."""

from typing import Final

from cabinet.board.config.character import GHOST_NAMES
from cabinet.board.config.maze import MAZE_WIDTH
from cabinet.board.config.staging import FULL, MODES, MOST_LIVES, Staging, StagingError
from cabinet.board.hardware.geometry import Tile, look_up
from cabinet.board.hardware.screen import DOT, EMPTY, ENERGIZER
from cabinet.board.hardware.timing import after_seconds
from cabinet.board.rules import ghosts, house
from cabinet.board.rules.actors import NO_REVERSAL
from cabinet.board.rules.bottom_rows import apply, life_icons
from cabinet.board.rules.state import NEVER, Player, State
from cabinet.board.staging.actors import ROWS

_LONGEST_FRUIT: Final = after_seconds(-1, 10)
"""The frames left to a fruit that has come out just as a second begins."""


def eat_dots(state: State, staging: Staging) -> None:
    eaten = _eaten(state, staging)
    for tile in eaten:
        state.player.points += _points_for(state.memory[look_up(*tile)])
        state.memory[look_up(*tile)] = EMPTY
    _count_eaten(state, state.player, len(eaten))
    state.life.pacman.noted_dots = len(eaten)
    state.player.progress.died_here = bool(staging.after_death)


def _points_for(code: int) -> int:
    return 10 if code == DOT else 50


def _count_eaten(state: State, player: Player, count: int) -> None:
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


def set_wave(state: State, staging: Staging) -> None:
    """A mode alone means the first wave of that mode."""
    life = state.life
    number = staging.wave or 1 + MODES.index(staging.mode or "scatter")
    wave = number - 1
    if staging.mode not in (None, MODES[wave & 1]):
        raise StagingError("mode", f"cannot be {staging.mode}: wave {number} is {MODES[wave & 1]}")
    life.wave = wave
    life.wave_frames, life.wave_end = (0, *life.difficulty.wave_ends, NEVER)[wave : wave + 2]
    if staging.wave_left is not None:
        if life.wave_end == NEVER:
            raise StagingError("wave_left", f"cannot be given for wave {number}, which never ends")
        length = life.wave_end - life.wave_frames
        life.wave_frames = life.wave_end - _frames("wave_left", staging.wave_left, length)


def set_fright(state: State, staging: Staging) -> None:
    """The ghosts have already turned round, and flash in step with the time that has gone."""
    if staging.fright is None:
        return
    life = state.life
    ghosts.energize(life)
    for ghost in life.ghosts:
        ghost.reversing = NO_REVERSAL
    longest = (life.fright + 1) // 2
    for _ in range(longest - _frames("fright", staging.fright, longest)):
        life.fright -= 2
        if not life.look_counter:
            life.look_counter = ghosts.LOOK_PERIOD
            ghosts.refresh_looks(life)
        life.look_counter -= 1


def set_fruit(state: State, staging: Staging) -> None:
    """A fruit whose count of dots is past has come and gone, unless it is the one on show."""
    life, progress = state.life, state.player.progress
    # With no fruit on show, one that the last dot has just earned is still to come out.
    progress.fruits_seen = _fruits_brought_out(state, progress.eaten - (staging.fruit is None))
    if staging.fruit is not None:
        life.fruit = life.fruit_timer_running = True
        state.next_timer_at = state.frame + _frames("fruit", staging.fruit, _LONGEST_FRUIT)
        state.fruit_timers = (state.next_timer_at,)


def _fruits_brought_out(state: State, eaten: int) -> int:
    """A bit for each fruit that this many dots have earned."""
    fruit_at = state.setup.layout.fruit_at
    return sum(1 << which for which, dots in enumerate(fruit_at) if eaten >= dots)


def _frames(name: str, given: int | str, longest: int) -> int:
    frames = longest if given == FULL else int(given)
    if frames > longest:
        raise StagingError(name, f"cannot be {frames} frames: here it lasts {longest} at most")
    return frames


def set_up_players(state: State, staging: Staging) -> None:
    _set_score_and_lives(state, state.player, staging.score, staging.lives)
    apply(state.memory, life_icons(state.player.lives - 1))
    state.turn = (staging.player or 1) - 1
    if staging.players == 2:
        try:
            _set_up_other(state, dict(staging.other or ()))
        except StagingError as error:
            raise StagingError("other", str(error)) from None


def _set_up_other(state: State, given: dict[str, int]) -> None:
    other, total = state.other, state.setup.layout.dot_total
    other.levels_cleared = given.get("level", other.level()) - 1
    left = given.get("dots", total)
    if left > total:
        raise StagingError("dots", f"cannot be {left}: the maze has {total}")
    eaten, codes = total - left, other.progress.dots
    other.points = sum(map(_points_for, codes[:eaten]))
    other.progress.dots = bytes([EMPTY] * eaten) + codes[eaten:]
    _count_eaten(state, other, eaten)
    other.progress.fruits_seen = _fruits_brought_out(state, eaten)
    _set_score_and_lives(state, other, given.get("score"), given.get("lives"))
    # Only a death passes the turn, so a waiting player who has played has died on that level.
    other.progress.died_here = state.turn == 1 or eaten > 0 or other.score > 0


def _set_score_and_lives(
    state: State, player: Player, score: int | None, lives: int | None
) -> None:
    """Unless it is given, the score is what the eaten dots and ghosts were worth."""
    if score is not None:
        if score % 10:
            raise StagingError("score", f"cannot be {score}: all points come in tens")
        player.points = score
    player.score = player.points
    state.high_score = max(state.high_score, player.score)
    player.bonus_given = player.score >= state.setup.bonus
    if lives == MOST_LIVES and not player.bonus_given:
        raise StagingError("lives", f"can be {MOST_LIVES} only once the score has earned the bonus")
    if lives is not None:
        player.lives = lives
