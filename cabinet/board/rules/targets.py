"""Where each ghost aims, and how it chooses a turn.

The board keeps a tile as one 16-bit word: the column in the high byte, counted from the right,
and the row in the low byte. A direction is a word of the same kind.
"""

from typing import Final

from cabinet.board.config.layout import HOME_COL, HOME_ROW
from cabinet.board.hardware.geometry import DOWN, DX, DY, LEFT, RIGHT, UP, cells_around, look_up
from cabinet.board.hardware.screen import FIRST_WALL
from cabinet.board.rules.actors import BLINKY, CLYDE, INKY, PINKY, RANDOM, Decision, Ghost
from cabinet.board.rules.state import Life, State
from cabinet.board.rules.tables import BLUE_TURNS

# A queued decision is a seat, with this flag if the ghost was blue, or else the demo's Pac-Man.
BLUE_DECISION: Final = 4
DEMO_DECISION: Final = 8

# Reasons.
SCATTER: Final = 0
CHASE: Final = 1
ELROY: Final = 2
SHY: Final = 3
FRIGHTENED: Final = 4
HOME: Final = 5
CHANCE: Final = 6

CLYDE_RANGE: Final = 64
"""The squared distance within which Clyde heads for the scatter corner."""
LEADS: Final[tuple[int, ...]] = (0, 4, 2, 0, 0)
"""By character, how many tiles ahead of Pac-Man it aims."""


def word(col: int, row: int) -> int:
    return ((59 - col) & 255) << 8 | (row + 30) & 255


def tile(word: int) -> tuple[int, int]:
    return 59 - (word >> 8), (word & 255) - 30


# The up bug. Each byte of a direction is signed on its own, so up is (0, -1), or 00FF. Used as
# one number that is +255: a column to the left and a row up. The true -1 would be FFFF.
_HEADING_WORDS: Final[tuple[int, ...]] = (0xFF00, 0x0001, 0x0100, 0x00FF)
_TRUE_WORDS: Final[tuple[int, ...]] = (0xFF00, 0x0001, 0x0100, 0xFFFF)

_CORNERS: Final[tuple[int, ...]] = (word(25, -1), word(2, -1), word(27, 34), word(0, 34))
_HOME: Final = word(HOME_COL, HOME_ROW)

# For each set of directions, its members in the order that wins a tie.
_TIE_ORDER: Final = tuple(
    [tuple([way for way in (UP, LEFT, DOWN, RIGHT) if ways >> way & 1]) for ways in range(16)]
)


def lead(origin: int, heading: int, tiles: int, up_bug: bool) -> int:
    """The tile so far ahead of another, by one 16-bit multiply and add."""
    return (origin + tiles * (_HEADING_WORDS if up_bug else _TRUE_WORDS)[heading]) & 0xFFFF


def _mirror(pivot: int, origin: int) -> int:
    """The tile as far beyond the pivot as the origin is short of it, byte by byte."""
    return ((2 * (pivot >> 8) - (origin >> 8)) & 255) << 8 | (2 * pivot - origin) & 255


def squared_distance(col: int, row: int, target: int) -> int:
    across = ((59 - col) & 255) - (target >> 8)
    down = ((row + 30) & 255) - (target & 255)
    return (across * across + down * down) & 0xFFFF


def exits(memory: bytearray, col: int, row: int, heading: int) -> tuple[int, ...]:
    """The ways on from a tile: not into a wall, and not back. Up comes first, then left, down."""
    right, down, left, up = cells_around(col, row)
    ways = 0
    if heading != LEFT and memory[right] < FIRST_WALL:
        ways = 1 << RIGHT
    if heading != UP and memory[down] < FIRST_WALL:
        ways |= 1 << DOWN
    if heading != RIGHT and memory[left] < FIRST_WALL:
        ways |= 1 << LEFT
    if heading != DOWN and memory[up] < FIRST_WALL:
        ways |= 1 << UP
    return _TIE_ORDER[ways]


def _nearest(ways: tuple[int, ...], col: int, row: int, target: int) -> int:
    best, least = ways[0], 0x10000
    for way in ways:
        distance = squared_distance(col + DX[way], row + DY[way], target)
        if distance < least:
            best, least = way, distance
    return best


def _hunt(state: State, life: Life, ghost: Ghost, decision: Decision) -> None:
    character = ghost.character
    scatter = not life.wave & 1
    if scatter and not (life.elroy and ghost.seat == BLINKY):
        decision.reason, decision.target = SCATTER, _CORNERS[character]
        return
    pacman = life.pacman
    decision.reason = ELROY if scatter else CHASE
    decision.pacman_tile = decision.target = pacman_tile = word(pacman.x >> 3, pacman.y >> 3)
    if character == PINKY or character == INKY:
        decision.pacman_heading = pacman.heading
        decision.aim = lead(pacman_tile, pacman.heading, LEADS[character], state.setup.up_bug)
        decision.target = decision.aim
        if character == INKY:
            blinky = life.ghosts[BLINKY]
            decision.blinky_tile = word(blinky.ahead_col, blinky.ahead_row)
            decision.target = _mirror(decision.aim, decision.blinky_tile)
    elif (
        character == CLYDE
        and squared_distance(decision.col, decision.row, pacman_tile) < CLYDE_RANGE
    ):
        decision.reason, decision.target = SHY, _CORNERS[CLYDE]


def _blue_turn(life: Life, ways: tuple[int, ...], heading: int) -> int:
    """The table's next direction, or the first after it that is open, going clockwise."""
    way = BLUE_TURNS[life.blue_turn]
    life.blue_turn = (life.blue_turn + 1) % len(BLUE_TURNS)
    if not ways:
        return heading
    while way not in ways:
        way = (way + 1) & 3
    return way


def _by_chance(state: State, ways: tuple[int, ...]) -> int:
    state.random_state = (state.random_state * 1664525 + 1013904223) & 0xFFFFFFFF
    return ways[(state.random_state >> 16) % len(ways)]


def _decide(state: State, life: Life, ghost: Ghost, blue: bool) -> None:
    col, row, heading = ghost.ahead_col, ghost.ahead_row, ghost.next_heading
    ways = exits(state.memory, col, row, heading)
    decision = ghost.decision = Decision(col, row, heading, ways)
    if blue and not ghost.eyes:
        decision.reason = FRIGHTENED
        decision.choice = _blue_turn(life, ways, heading)
    elif not blue and ghost.character == RANDOM:
        decision.reason = CHANCE
        if ways:
            decision.choice = _by_chance(state, ways)
    else:
        if blue:
            decision.reason, decision.target = HOME, _HOME
        else:
            _hunt(state, life, ghost, decision)
        if len(ways) > 1:
            decision.choice = _nearest(ways, col, row, decision.target)
        elif ways:
            decision.choice = ways[0]
        if blue:
            way_home = state.setup.layout.way_home
            decision.choice = way_home.get(4 * look_up(col, row) + heading, decision.choice)
    ghost.next_heading = ghost.next_stride = decision.choice


def _decide_for_demo(state: State, life: Life) -> None:
    """The demo's Pac-Man runs from Pinky, or at Pinky while Blinky is blue."""
    pacman = life.pacman
    target = word(pacman.x >> 3, pacman.y >> 3)
    if len(life.ghosts) > PINKY:
        pinky = word(life.ghosts[PINKY].ahead_col, life.ghosts[PINKY].ahead_row)
        target = pinky if life.ghosts[BLINKY].blue else _mirror(target, pinky)
    ways = exits(state.memory, pacman.ahead_col, pacman.ahead_row, pacman.next_heading)
    if ways:
        pacman.next_heading = _nearest(ways, pacman.ahead_col, pacman.ahead_row, target)


def make_decisions(state: State) -> None:
    """At the end of a frame, from how things stand then, in the order queued."""
    life = state.life
    for queued in state.queue:
        if queued == DEMO_DECISION:
            _decide_for_demo(state, life)
        else:
            _decide(state, life, life.ghosts[queued & 3], queued >= BLUE_DECISION)
    state.queue.clear()
