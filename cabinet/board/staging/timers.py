"""A staging's wave, fright and fruit, each with its time left."""

from typing import Final

from cabinet.board.config.staging import FULL, MODES, Staging, StagingError
from cabinet.board.hardware.clock import after_seconds
from cabinet.board.rules import fright
from cabinet.board.rules.actors import NO_REVERSAL
from cabinet.board.rules.state import NEVER, State

_LONGEST_FRUIT: Final = after_seconds(-1, 10)
"""The frames left to a fruit that has come out just as a second begins."""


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
    fright.energize(life)
    for ghost in life.ghosts:
        ghost.reversing = NO_REVERSAL
    longest = (life.fright + 1) // 2
    for _ in range(longest - _frames("fright", staging.fright, longest)):
        life.fright -= 2
        if not life.look_counter:
            life.look_counter = fright.LOOK_PERIOD
            fright.refresh_looks(life)
        life.look_counter -= 1


def set_fruit(state: State, staging: Staging) -> None:
    """A fruit whose count of dots is past has come and gone, unless it is the one on show."""
    life, progress = state.life, state.player.progress
    # With no fruit on show, one that the last dot has just earned is still to come out.
    progress.fruits_seen = fruits_brought_out(state, progress.eaten - (staging.fruit is None))
    if staging.fruit is not None:
        life.fruit = life.fruit_timer_running = True
        state.next_timer_at = state.frame + _frames("fruit", staging.fruit, _LONGEST_FRUIT)
        state.fruit_timers = (state.next_timer_at,)


def fruits_brought_out(state: State, eaten: int) -> int:
    """A bit for each fruit that this many dots have earned."""
    fruit_at = state.setup.layout.fruit_at
    return sum(1 << which for which, dots in enumerate(fruit_at) if eaten >= dots)


def _frames(name: str, given: int | str, longest: int) -> int:
    frames = longest if given == FULL else int(given)
    if frames > longest:
        raise StagingError(name, f"cannot be {frames} frames: here it lasts {longest} at most")
    return frames
