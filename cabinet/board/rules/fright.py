"""Energizers, the fright timer, and how the ghosts look."""

from typing import Final

from cabinet.board.rules.actors import (
    ENERGIZER_REVERSAL,
    LOOK_BLUE,
    LOOK_EYES,
    LOOK_NORMAL,
    LOOK_WHITE,
)
from cabinet.board.rules.state import Life

FLASH_BELOW: Final = 256
LOOK_PERIOD: Final = 14


def energize(life: Life) -> None:
    """Every ghost turns blue, eyes and those in the house too."""
    life.fright = life.difficulty.fright
    life.ghosts_eaten = life.look_counter = 0
    for ghost in life.ghosts:
        if not ghost.blue:
            ghost.blue, ghost.blue_since = True, life.animation_frames
        ghost.reversing = ENERGIZER_REVERSAL
        ghost.look = LOOK_BLUE


def count_down(life: Life) -> None:
    """Run one half-step of fright. It also ends once every ghost has been eaten and revived."""
    if life.fright > 1:
        for ghost in life.ghosts:
            if ghost.blue:
                life.fright -= 1
                return
    life.fright = life.ghosts_eaten = life.look_counter = 0
    for ghost in life.ghosts:
        if not ghost.eyes:
            ghost.blue = False


def refresh_looks(life: Life) -> None:
    for ghost in life.ghosts:
        if not ghost.blue:
            ghost.look = LOOK_NORMAL
        elif life.fright < FLASH_BELOW:
            ghost.look = LOOK_WHITE if ghost.look == LOOK_BLUE else LOOK_BLUE


def show_eyes(life: Life) -> None:
    for ghost in life.ghosts:
        if ghost.eyes:
            ghost.look = LOOK_EYES
