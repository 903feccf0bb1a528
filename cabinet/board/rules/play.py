"""A frame of play: two half-steps, then the house, the waves, the looks and the fruit."""

from typing import Final

from cabinet.board.hardware import sound
from cabinet.board.hardware.clock import after_ticks
from cabinet.board.hardware.switches import SKIP_BIT, STICK_BITS
from cabinet.board.rules import fright, fruit, ghosts, house, pacman
from cabinet.board.rules.actors import EYES_ROAMING, LOOK_POINTS, OUT, Ghost
from cabinet.board.rules.fright import LOOK_PERIOD
from cabinet.board.rules.pacman import SELF_DRIVEN, STICK
from cabinet.board.rules.scoring import award
from cabinet.board.rules.state import (
    DYING,
    GHOST_CAUGHT,
    NEVER,
    NO_PAUSE,
    PACMAN_ALONE,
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
_GHOSTS_GO: Final = 120
COLLAPSE_BEGINS: Final = 180
_LAST_GASP: Final = 315
_LIFE_TAKEN: Final = 440


def frame(state: State, switches: int) -> int:
    life, progress, layout = state.life, state.player.progress, state.setup.layout
    if switches & SKIP_BIT:
        return SKIPPED
    if progress.eaten == layout.dot_total:
        return LEVEL_CLEARED

    stick = SELF_DRIVEN if state.attract else STICK[switches & STICK_BITS]
    for _ in _HALF_STEPS:
        if half_step(state, life, stick):
            if life.fright:
                fright.count_down(life)
            if life.housed:
                house.release_by_dots(life, progress)

    if progress.eaten != life.pacman.noted_dots:
        life.idle = 0
    else:
        life.idle += 1
        if life.idle == life.difficulty.idle_limit:
            life.idle = 0
            house.release_first(life)
    if not life.pause:
        if life.house_moves and life.housed:
            house.move(life)
        life.house_moves = not life.house_moves

    if not life.fright and life.wave_end != NEVER:
        life.wave_frames += 1
        if life.wave_frames >= life.wave_end:
            _next_wave(life)

    if not life.pause:
        if not life.look_counter:
            life.look_counter = LOOK_PERIOD
            fright.refresh_looks(life)
        life.look_counter -= 1
    if life.eyes:
        fright.show_eyes(life)

    if life.pause == DYING:
        return DIED if life.dying >= _LIFE_TAKEN else GOES_ON
    if progress.eaten in layout.fruit_at:
        fruit.offer(state)
    return GOES_ON


def half_step(state: State, life: Life, stick: int) -> bool:
    """Eyes, collisions, Pac-Man, ghosts. Says whether it got as far as moving them."""
    if life.pause or life.eyes:
        if _held_up(state, life):
            return False
    cell = life.pacman.cell
    for ghost in life.ghosts:
        if ghost.cell == cell or life.fright:
            if _collide(state, life):
                return False
            break
    pacman.move(state, life, stick)
    ghosts.move(state, life)
    return True


def _held_up(state: State, life: Life) -> bool:
    if life.pause == DYING:
        _die(state, life)
        return True
    if life.pause == POINTS_SHOWN:
        life.pause = NO_PAUSE
        life.ghosts[life.caught].eyes = EYES_ROAMING
        life.eyes = True
    if life.eyes:
        ghosts.move_eyes(state, life)
    if life.pause == GHOST_CAUGHT:
        life.pause = POINTS_SHOWING
        life.pause_ends = after_ticks(state.frame, 10)
        life.ghosts[life.caught].look = LOOK_POINTS
    elif life.pause == POINTS_SHOWING and state.frame >= life.pause_ends:
        life.pause = POINTS_SHOWN
    return life.pause != NO_PAUSE


def _die(state: State, life: Life) -> None:
    life.dying += 1
    if life.dying == _GHOSTS_GO:
        state.shown = PACMAN_ALONE
    elif life.dying == COLLAPSE_BEGINS:
        state.sounds.start_effect(sound.DEATH, state.frame)
    elif life.dying == _LAST_GASP:
        state.sounds.start_effect(sound.DEATH_END, state.frame)
    elif life.dying == _LIFE_TAKEN:
        state.player.lives -= 1


def _touching(state: State, life: Life) -> Ghost | None:
    """The ghost that he meets, trying Clyde first.

    Only tiles are compared, so two actors that swap tiles pass through each other. Energized, he
    also reaches three pixels down and to the left, and so through the arcade's door.
    """
    hero = life.pacman
    near: Ghost | None = None
    on_tile: Ghost | None = None
    for ghost in life.ghosts:
        if ghost.eyes:
            continue
        if ghost.cell == hero.cell:
            on_tile = ghost
        elif life.fright and (ghost.y - hero.y) & 255 < 4 and (hero.x - ghost.x) & 255 < 4:
            if ghost.place == OUT or state.setup.layout.arcade:
                near = ghost
    return near if on_tile is None else on_tile


def _collide(state: State, life: Life) -> bool:
    ghost = _touching(state, life)
    if ghost is None:
        return False
    life.caught = ghost.seat
    if ghost.blue:
        life.pause = GHOST_CAUGHT
        award(state, 200 << life.ghosts_eaten)
        life.ghosts_eaten += 1
        state.sounds.start_effect(sound.GHOST, state.frame)
    else:
        life.pause = DYING
    return True


def _next_wave(life: Life) -> None:
    life.wave += 1
    ends = life.difficulty.wave_ends
    life.wave_end = ends[life.wave] if life.wave < len(ends) else NEVER
    for ghost in life.ghosts:
        ghost.reversing = True
