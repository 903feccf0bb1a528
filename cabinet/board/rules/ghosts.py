"""How ghosts and their eyes move, and how an energizer turns them blue."""

from typing import Final

from cabinet.board.hardware.geometry import (
    AT_CENTRE_X,
    AT_CENTRE_Y,
    CELL_AT,
    DOWN,
    LEFT,
    NEXT_PIXEL,
    NEXT_TILE,
    NOWHERE,
    RIGHT,
    VERTICAL,
    at_centre,
    look_up,
)
from cabinet.board.hardware.screen import COLOUR_OF, NO_TURN, SLOW
from cabinet.board.rules import house
from cabinet.board.rules.actors import (
    CLYDE,
    DOOR_X,
    DOOR_Y,
    ELROY_SEAT,
    ENERGIZER_REVERSAL,
    EYES_GOING_DOWN,
    EYES_GOING_SIDEWAYS,
    EYES_ROAMING,
    HOUSE_BOTTOM,
    HOUSE_X,
    HOUSE_Y,
    INKY,
    LOOK_BLUE,
    LOOK_EYES,
    LOOK_NORMAL,
    LOOK_WHITE,
    NO_REVERSAL,
    NOT_EYES,
    WAITING,
    Ghost,
)
from cabinet.board.rules.state import NEVER, Life, State

FLASH_BELOW: Final = 256
"""Blue ghosts flash once fewer half-steps of fright than this are left."""
LOOK_PERIOD: Final = 14


def move(state: State, life: Life) -> None:
    """Run one half-step of each ghost that is out and not eyes."""
    memory, any_away = state.memory, life.any_in_house or life.any_eyes
    for ghost in life.ghosts:
        if any_away and (ghost.place or ghost.eyes):
            continue
        if memory[COLOUR_OF[ghost.cell]] == SLOW:
            rotor = ghost.slow_rotor = ghost.slow_rotor.next
        elif ghost.blue:
            rotor = ghost.blue_rotor = ghost.blue_rotor.next
        else:
            rotor = ghost.rotor = ghost.rotor.next
        if rotor.moves:
            # Seven pixels in eight are between two centres, and need only the end of `advance`.
            if VERTICAL[ghost.stride]:
                if not AT_CENTRE_Y[ghost.y]:
                    ghost.y = NEXT_PIXEL[ghost.stride][ghost.y]
                    ghost.cell = CELL_AT[ghost.x][ghost.y]
                    continue
            elif not AT_CENTRE_X[ghost.x]:
                ghost.x = NEXT_PIXEL[ghost.stride][ghost.x]
                ghost.cell = CELL_AT[ghost.x][ghost.y]
                continue
            advance(state, ghost)


def reach_elroy(life: Life, eaten: int) -> None:
    """Blinky takes a faster rotor for the rest of this life, but not while Clyde is waiting."""
    elroy, clyde, row = life.find(ELROY_SEAT), life.find(CLYDE), life.difficulty
    if elroy is None or elroy.place or elroy.eyes:
        return
    if clyde is not None and clyde.place == WAITING:
        return
    if eaten >= row.elroy_at[1]:
        life.elroy, life.elroy_at, elroy.rotor = 2, NEVER, row.elroy[1]
    else:
        life.elroy, life.elroy_at, elroy.rotor = 1, row.elroy_at[1], row.elroy[0]


def advance(state: State, ghost: Ghost) -> None:
    """Move one pixel. At a centre, take the turn decided a tile ago, and queue a decision."""
    if at_centre(ghost.x, ghost.y, ghost.stride):
        col, row = ghost.ahead_col, ghost.ahead_row
        col = -2 if col == 30 else 29 if col == -3 else col
        if ghost.reversing:
            ghost.reversing = NO_REVERSAL
            back = ghost.heading ^ 2 if ghost.came_from == NOWHERE else ghost.came_from
            ghost.next_heading = ghost.next_stride = back
        ghost.came_from = NOWHERE
        ghost.heading = ghost.next_heading
        ghost.stride = stride = ghost.next_stride
        if VERTICAL[stride]:
            ghost.ahead_col, ghost.ahead_row = col, NEXT_TILE[stride][row]
        else:
            ghost.ahead_col = NEXT_TILE[stride][col]
        if state.setup.layout.decides(col, ghost.ahead_col):
            if ghost.blue or state.memory[COLOUR_OF[look_up(col, row)]] != NO_TURN:
                state.queue.append((ghost, ghost.blue))
    if VERTICAL[ghost.stride]:
        ghost.y = NEXT_PIXEL[ghost.stride][ghost.y]
    else:
        ghost.x = NEXT_PIXEL[ghost.stride][ghost.x]
    ghost.cell = CELL_AT[ghost.x][ghost.y]


def move_eyes(state: State, life: Life) -> None:
    """Run one half-step of each pair of eyes: a pixel, with no rotor."""
    life.any_eyes = False
    for ghost in life.ghosts:
        if ghost.eyes == EYES_ROAMING:
            advance(state, ghost)
            if ghost.x == DOOR_X and ghost.y == DOOR_Y:
                ghost.eyes = EYES_GOING_DOWN
        elif ghost.eyes == EYES_GOING_DOWN:
            house.shift(ghost, DOWN)
            if ghost.y == HOUSE_BOTTOM:
                if ghost.seat >= INKY:
                    ghost.eyes = EYES_GOING_SIDEWAYS
                else:
                    _revive(life, ghost)
        elif ghost.eyes == EYES_GOING_SIDEWAYS:
            house.shift(ghost, LEFT if ghost.seat == INKY else RIGHT)
            if ghost.x == HOUSE_X[ghost.seat]:
                _revive(life, ghost)
        if ghost.eyes:
            life.any_eyes = True


def _revive(life: Life, ghost: Ghost) -> None:
    ghost.eyes = NOT_EYES
    ghost.blue = False
    ghost.heading = ghost.next_heading = DOWN
    ghost.ahead_col = HOUSE_X[ghost.seat] >> 3
    ghost.ahead_row = HOUSE_Y >> 3
    ghost.cell = look_up(ghost.ahead_col, ghost.ahead_row)
    ghost.place = WAITING
    ghost.decision = None
    life.any_in_house = True


def energize(life: Life) -> None:
    """Every ghost turns blue, eyes and those in the house too."""
    life.fright = life.difficulty.fright
    life.ghosts_eaten = life.look_counter = 0
    for ghost in life.ghosts:
        if not ghost.blue:
            ghost.blue, ghost.blue_since = True, life.animation_frames
        ghost.reversing = ENERGIZER_REVERSAL
        ghost.look = LOOK_BLUE


def count_down_fright(life: Life) -> None:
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
