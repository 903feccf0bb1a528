"""A frame of play: two half-steps, then the waves, house, looks, siren and fruit."""

from typing import Final

from cabinet.board.hardware import sound
from cabinet.board.hardware.sound import EYES, FRIGHT, SILENCE, SIREN
from cabinet.board.hardware.switches import SKIP_BIT
from cabinet.board.hardware.timing import after_ticks
from cabinet.board.rules import ghosts, house, pacman
from cabinet.board.rules.actors import EYES_ROAMING, LOOK_POINTS, OUT, WAVE_REVERSAL, Ghost
from cabinet.board.rules.ghosts import LOOK_PERIOD
from cabinet.board.rules.house import SHARED_LIMITS
from cabinet.board.rules.pacman import SELF_DRIVEN, STICK
from cabinet.board.rules.scoring import award, offer_fruit
from cabinet.board.rules.state import (
    DYING,
    GHOST_CAUGHT,
    NEVER,
    NO_GHOSTS,
    NO_PAUSE,
    POINTS_SHOWING,
    POINTS_SHOWN,
    Life,
    State,
)

# How a frame ends.
GOES_ON: Final = 0
SKIPPED: Final = 1
LEVEL_CLEARED: Final = 2
DIED: Final = 3

_HALF_STEPS: Final[tuple[int, ...]] = (1, 2)

_REACH: Final = 4
"""An energized Pac-Man also meets a ghost that is fewer pixels than this down and to the left."""

# Pac-Man's death, by its count of half-steps.
COLLAPSE_AFTER: Final[tuple[int, ...]] = (120, *range(180, 316, 15), 345)
"""Past each of these comes the next collapsing picture, and past the last there is none."""
_GHOSTS_HIDDEN: Final = COLLAPSE_AFTER[0] + 1
_DEATH_SOUND: Final = COLLAPSE_AFTER[1] + 1
_DEATH_END_SOUND: Final = COLLAPSE_AFTER[10] + 1
_LIFE_TAKEN: Final = 440


def frame(state: State, switches: int) -> int:
    life, progress, layout = state.life, state.player.progress, state.setup.layout
    if switches & SKIP_BIT:
        return SKIPPED
    if progress.eaten == layout.dot_total:
        return LEVEL_CLEARED

    stick = SELF_DRIVEN if state.attract else STICK[switches]
    life.animation_frames += 1
    half_steps(state, life, stick, True)

    if progress.eaten != life.pacman.noted_dots:
        life.idle = 0
    else:
        life.idle += 1
        if life.idle == life.difficulty.idle_limit:
            life.idle = 0
            house.release_first(life)

    if life.fright:
        background = FRIGHT
    else:
        background = SIREN
        if life.wave_end != NEVER:
            life.wave_frames += 1
            if life.wave_frames >= life.wave_end:
                _next_wave(life)

    pause = life.pause
    if not pause:
        if life.house_moves and life.any_in_house:
            house.move(life)
        life.house_moves = not life.house_moves
        if not life.look_counter:
            life.look_counter = LOOK_PERIOD
            ghosts.refresh_looks(life)
        life.look_counter -= 1
    if life.any_eyes:
        ghosts.show_eyes(life)
        background = EYES

    if pause == DYING:
        state.sounds.background = SILENCE
        return DIED if life.death_count >= _LIFE_TAKEN else GOES_ON
    if background != state.sounds.background:
        state.sounds.start_background(background, state.frame)
    if progress.eaten in layout.fruit_at:
        offer_fruit(state)
    return GOES_ON


def half_steps(state: State, life: Life, stick: int, timers: bool) -> None:
    """Run two half-steps: eyes, collisions, Pac-Man, ghosts, and with `timers` fright and house."""
    actor, progress = life.pacman, state.player.progress
    paused, x, y, facing = life.pause, actor.x, actor.y, actor.facing
    for _ in _HALF_STEPS:
        if (life.pause or life.any_eyes) and _eyes_and_pauses(state, life):
            continue
        # Only tiles are compared, so two actors that swap tiles pass through each other. Of
        # several ghosts, Pac-Man meets the last.
        met = _within_reach(state, life) if life.fright else None
        cell = actor.cell
        for ghost in life.ghosts:
            if ghost.cell == cell and not ghost.eyes:
                met = ghost
        if met is not None:
            _collide(state, life, met)
            continue
        pacman.move(state, life, stick)
        if progress.eaten >= life.elroy_at:
            ghosts.reach_elroy(life, progress.eaten)
        ghosts.move(state, life)
        if life.fright and timers:
            ghosts.count_down_fright(life)
        if life.any_in_house and timers:
            if not progress.died_here or life.shared_counter in SHARED_LIMITS:
                house.release_by_dots(life, progress)
    if life.pause and not paused:
        # Pictures are chosen as a frame ends, and not in a pause: the last frame's stay.
        life.held_pacman, life.held_frames = (x, y, facing), life.animation_frames - 1


def _eyes_and_pauses(state: State, life: Life) -> bool:
    """Move any eyes, and run any pause. Returns whether the half-step ends here."""
    if life.pause == DYING:
        _die(state, life)
        return True
    if life.pause == POINTS_SHOWN:
        life.pause = NO_PAUSE
        life.ghost(life.caught).eyes = EYES_ROAMING
        life.any_eyes = True
    if life.any_eyes:
        ghosts.move_eyes(state, life)
    if life.pause == GHOST_CAUGHT:
        life.pause = POINTS_SHOWING
        life.pause_ends = after_ticks(state.frame, 10)
        life.ghost(life.caught).look = LOOK_POINTS
    elif life.pause == POINTS_SHOWING and state.frame >= life.pause_ends:
        life.pause = POINTS_SHOWN
    return life.pause != NO_PAUSE


def _die(state: State, life: Life) -> None:
    life.death_count += 1
    if life.death_count == _GHOSTS_HIDDEN:
        state.shown = NO_GHOSTS
    elif life.death_count == _DEATH_SOUND:
        state.sounds.request_third(sound.DEATH, state.frame)
    elif life.death_count == _DEATH_END_SOUND:
        state.sounds.request_third(sound.DEATH_END, state.frame, sound.DEATH)
    elif life.death_count == _LIFE_TAKEN:
        state.player.lives -= 1


def _within_reach(state: State, life: Life) -> Ghost | None:
    """An energized Pac-Man reaches three pixels down and to the left, even through the door."""
    x, y = life.pacman.x, life.pacman.y
    near: Ghost | None = None
    for ghost in life.ghosts:
        if (x - ghost.x) & 255 < _REACH and (ghost.y - y) & 255 < _REACH and not ghost.eyes:
            if ghost.place == OUT or state.setup.layout.arcade:
                near = ghost
    return near


def _collide(state: State, life: Life, ghost: Ghost) -> None:
    life.caught = ghost.seat
    if ghost.blue:
        life.pause = GHOST_CAUGHT
        award(state, 200 << life.ghosts_eaten, 0)
        life.ghosts_eaten += 1
        state.sounds.request_third(sound.GHOST, state.frame)
    else:
        life.pause = DYING


def _next_wave(life: Life) -> None:
    life.wave += 1
    ends = life.difficulty.wave_ends
    life.wave_end = ends[life.wave] if life.wave < len(ends) else NEVER
    for ghost in life.ghosts:
        ghost.reversing = WAVE_REVERSAL
