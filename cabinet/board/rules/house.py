"""The ghosts' house: who leaves it when, and how they move inside."""

from typing import Final

from cabinet.board.hardware.geometry import (
    HOME_COL,
    HOME_ROW,
    LEFT,
    NEXT_PIXEL,
    RIGHT,
    UP,
    VERTICAL,
)
from cabinet.board.rules.actors import (
    BLINKY,
    CLYDE,
    DOOR_X,
    DOOR_Y,
    HOUSE_BOTTOM,
    HOUSE_TOP,
    INKY,
    OUT,
    PINKY,
    RELEASED,
    RISING,
    WAITING,
    Ghost,
)
from cabinet.board.rules.state import LevelProgress, Life

SHARED_LIMITS: Final[tuple[int, ...]] = (-1, 7, 17, 32)
"""For each seat, the shared counter's value that acts on its waiting ghost after a death."""


def counting_for(life: Life) -> int:
    """The seat whose own counter a dot would raise, or Blinky's for none."""
    seat = BLINKY
    for ghost in reversed(life.ghosts):
        if ghost.place != WAITING or ghost.seat == BLINKY:
            break
        seat = ghost.seat
    return seat


def count_dot(life: Life, progress: LevelProgress) -> None:
    if progress.died_here:
        life.shared_counter += 1
    elif life.any_in_house:
        seat = counting_for(life)
        if seat != BLINKY:
            progress.counters[seat] += 1


def _release(ghost: Ghost) -> None:
    ghost.place = RISING if ghost.seat == PINKY else RELEASED


def release_by_dots(life: Life, progress: LevelProgress) -> None:
    for ghost in life.ghosts:
        if ghost.place == WAITING and (seat := ghost.seat) != BLINKY:
            if not progress.died_here:
                if progress.counters[seat] >= life.difficulty.release_at[seat]:
                    _release(ghost)
            elif life.shared_counter == SHARED_LIMITS[seat]:
                if seat == CLYDE:
                    progress.died_here = False
                    life.shared_counter = 0
                else:
                    _release(ghost)


def release_first(life: Life) -> None:
    """Let out the first waiting ghost, because Pac-Man has gone too long without a dot."""
    for ghost in life.ghosts:
        if ghost.place == WAITING and ghost.seat != BLINKY:
            _release(ghost)
            return


def _step(ghost: Ghost, direction: int) -> None:
    if VERTICAL[direction]:
        ghost.y = NEXT_PIXEL[direction][ghost.y]
    else:
        ghost.x = NEXT_PIXEL[direction][ghost.x]


def shift(ghost: Ghost, direction: int) -> None:
    """Move one pixel in the house. The headings follow; the strides and the cell go stale."""
    ghost.heading = ghost.next_heading = direction
    _step(ghost, direction)


def move(life: Life) -> None:
    """Move each ghost that is not out by one pixel."""
    life.any_in_house = False
    for ghost in life.ghosts:
        if ghost.place == OUT:
            continue
        life.any_in_house = True
        if ghost.place == WAITING and ghost.seat == BLINKY:
            ghost.place = RISING
        if ghost.place == WAITING:
            if ghost.y == HOUSE_TOP or ghost.y == HOUSE_BOTTOM:
                ghost.heading = ghost.next_heading = ghost.next_stride = ghost.heading ^ 2
            _step(ghost, ghost.next_stride)
        elif ghost.place == RELEASED:
            shift(ghost, RIGHT if ghost.seat == INKY else LEFT)
            if ghost.x == DOOR_X:
                ghost.place = RISING
        else:
            shift(ghost, UP)
            if ghost.y == DOOR_Y:
                ghost.place = OUT
                ghost.head(LEFT)
                ghost.ahead_col = HOME_COL
                ghost.ahead_row = HOME_ROW
