"""How Pac-Man steers, corners and eats."""

from typing import Final

from cabinet.board.hardware import sound
from cabinet.board.hardware.geometry import (
    AT_CENTRE_X,
    AT_CENTRE_Y,
    CELL_AT,
    CENTRE_X,
    CENTRE_Y,
    DOWN,
    LEFT,
    NEXT_PIXEL,
    NEXT_TILE,
    NEXT_TO,
    NOWHERE,
    RIGHT,
    UP,
    VERTICAL,
    at_centre,
)
from cabinet.board.hardware.screen import DOT, EMPTY, ENERGIZER, FIRST_WALL
from cabinet.board.hardware.switches import STICK_BITS
from cabinet.board.rules import ghosts, house
from cabinet.board.rules.actors import PacMan
from cabinet.board.rules.scoring import FRUIT_X, FRUIT_Y, award, eat_fruit
from cabinet.board.rules.state import PLAY, Life, State

# By the switches, the stick's direction: the first of left, right, up, down.
STICK: Final = tuple(
    [
        LEFT if bits & 1 else RIGHT if bits & 2 else UP if bits & 4 else DOWN if bits else NOWHERE
        for bits in [switches & STICK_BITS for switches in range(256)]
    ]
)
SELF_DRIVEN: Final = -2
"""This stands for the stick's direction in the demo and the scenes."""

_CLEAR_OF_TUNNEL_MOUTH: Final = tuple([8 <= x < 216 for x in range(256)])
_EDIBLE: Final = tuple([tile in (DOT, ENERGIZER) for tile in range(256)])


def move(state: State, life: Life, stick: int) -> None:
    """Run one half-step of Pac-Man."""
    pacman = life.pacman
    if pacman.stall:
        pacman.stall -= 1
        return
    if life.fright:
        rotor = pacman.energized_rotor = pacman.energized_rotor.next
    else:
        rotor = pacman.rotor = pacman.rotor.next
    if not rotor.moves and not state.setup.speed_up:
        return
    pacman.noted_dots = state.player.progress.eaten
    x, y = pacman.x, pacman.y
    on_maze = _CLEAR_OF_TUNNEL_MOUTH[x]

    if stick == SELF_DRIVEN:
        _follow_plan(state, pacman)
    elif not on_maze:
        if stick == LEFT or stick == RIGHT:
            pacman.heading = pacman.facing = stick
    elif stick != NOWHERE and state.memory[NEXT_TO[pacman.cell][stick]] < FIRST_WALL:
        pacman.heading = pacman.facing = pacman.request = stick
    else:
        if stick != NOWHERE:
            pacman.request = stick
        if state.memory[NEXT_TO[pacman.cell][pacman.heading]] >= FIRST_WALL:
            if at_centre(x, y, pacman.facing):
                return
            if stick == NOWHERE:
                pacman.facing = pacman.request

    heading = pacman.heading
    if VERTICAL[heading]:
        y = NEXT_PIXEL[heading][y]
    else:
        x = NEXT_PIXEL[heading][x]
    # Cornering: off the middle of the lane, Pac-Man also slides a pixel towards it.
    if VERTICAL[pacman.facing]:
        if not AT_CENTRE_X[x]:
            x += 1 if x & 7 < CENTRE_X else -1
    elif not AT_CENTRE_Y[y]:
        y += 1 if y & 7 < CENTRE_Y else -1
    pacman.x, pacman.y, pacman.cell = x, y, CELL_AT[x][y]

    if on_maze:
        if life.fruit and x == FRUIT_X and y == FRUIT_Y:
            eat_fruit(state)
        if _EDIBLE[state.memory[pacman.cell]]:
            _eat(state, life)


def _follow_plan(state: State, pacman: PacMan) -> None:
    """Like a ghost, Pac-Man turns only at a tile's centre, as decided a tile earlier."""
    if not at_centre(pacman.x, pacman.y, pacman.heading):
        return
    col = pacman.ahead_col
    col = -2 if col == 30 else 29 if col == -3 else col
    if pacman.reversing:
        pacman.reversing = False
        pacman.next_heading = pacman.heading ^ 2
    heading = pacman.heading = pacman.facing = pacman.next_heading
    if VERTICAL[heading]:
        pacman.ahead_col, pacman.ahead_row = col, NEXT_TILE[heading][pacman.ahead_row]
    else:
        pacman.ahead_col = NEXT_TILE[heading][col]
    if state.phase == PLAY and state.setup.layout.decides(col, pacman.ahead_col):
        state.queue.append((None, False))


def _sound_dot(state: State, eaten: int) -> None:
    """The two dot sounds take turns, and each cuts off the other. A new siren starts afresh."""
    sounds = state.sounds
    effect = sound.DOT_UP if eaten & 1 else sound.DOT_DOWN
    sounds.request_third(effect, state.frame, sound.DOT_UP | sound.DOT_DOWN)
    if eaten in state.setup.faster_siren_at and sounds.background == sound.SIREN:
        sounds.background_since = state.frame


def _eat(state: State, life: Life) -> None:
    progress, tile = state.player.progress, state.memory[life.pacman.cell]
    state.memory[life.pacman.cell] = EMPTY
    progress.eaten += 1
    house.count_dot(life, progress)
    _sound_dot(state, progress.eaten)
    if not state.setup.speed_up:
        life.pacman.stall = 2 if tile == DOT else 7
    if tile == DOT:
        award(state, 10, 1)
    else:
        award(state, 50, 1)
        ghosts.energize(life)
