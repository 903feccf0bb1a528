"""What Pac-Man could still do, before a ghost's next move, that would change the move.

Each test errs towards yes: it takes Pac-Man to move at the most that any rules allow, and through
walls.
"""

from enum import auto
from typing import Final

from cabinet.board.hardware.geometry import DX, look_up
from cabinet.board.hardware.screen import ENERGIZER
from cabinet.board.output.enums import Named
from cabinet.board.rules.actors import BLINKY, DOOR_X, DOOR_Y, OUT, Ghost
from cabinet.board.rules.state import Life, State

_PIXELS_A_FRAME: Final = 2
_SPARE_FRAMES: Final = 2
"""A change of speed restarts a ghost's pattern of moves, which can delay it a little."""


class Event(Named):
    """Something that is up to the player."""

    ENERGIZER = auto()
    """Pac-Man eats an energizer."""
    GHOST_EATEN = auto()
    """Pac-Man eats a ghost: this one or another."""
    ELROY = auto()
    """Blinky speeds up."""


def _energizer_within(state: State, pixels: int) -> bool:
    x, y = state.life.pacman.x, state.life.pacman.y
    return any(
        state.memory[look_up(col, (row - 2) % 32 + 2)] == ENERGIZER
        for col in range(x - pixels >> 3, (x + pixels >> 3) + 1)
        for row in range(y - pixels >> 3, (y + pixels >> 3) + 1)
    )


def _can_meet(life: Life, ghost: Ghost, pixels: int) -> bool:
    """Whether the two could share a tile if each moved `pixels` pixels. Positions wrap at 256."""
    gaps = (ghost.x - life.pacman.x) & 255, (ghost.y - life.pacman.y) & 255
    return not ghost.eyes and all(min(gap, 256 - gap) < 2 * pixels + 8 for gap in gaps)


def _would_move_differently_as_eyes(ghost: Ghost) -> bool:
    """True in the house, and for a ghost that crosses the door before its next tile's centre."""
    to_door = (DOOR_X - ghost.x) * DX[ghost.heading]
    return ghost.place != OUT or (ghost.y == DOOR_Y and 0 < to_door < 4)


def possible_events(state: State, ghost: Ghost, free_frames: int) -> tuple[Event, ...]:
    """What could change a move that comes after Pac-Man has had `free_frames` frames to act."""
    life = state.life
    frames = free_frames + _SPARE_FRAMES
    pixels = _PIXELS_A_FRAME * frames
    energizer = _energizer_within(state, pixels)
    edible = [g for g in life.ghosts if (g.blue or energizer) and _can_meet(life, g, pixels)]
    can_reverse = ghost.place == OUT and not ghost.reversing
    # The wave may end before the move or after it, so any change of timing matters.
    # Its timer stands still during fright, which ends early only if no ghost is blue.
    timer_can_run = life.fright <= 2 * frames or not ghost.blue
    racing_wave = can_reverse and timer_can_run and life.wave_end - life.wave_frames <= frames
    elroy_is_near = life.elroy_at - state.player.progress.eaten <= pixels // 2

    events = []
    if energizer and can_reverse:
        events.append(Event.ENERGIZER)
    if (ghost in edible and _would_move_differently_as_eyes(ghost)) or (
        racing_wave and life.fright and edible
    ):
        events.append(Event.GHOST_EATEN)
    if racing_wave and ghost.seat == BLINKY and elroy_is_near:
        events.append(Event.ELROY)
    return tuple(events)
