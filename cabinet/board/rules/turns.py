"""How ghosts, and the demo's Pac-Man, choose their next turn. They do so as a frame ends."""

from cabinet.board.hardware.geometry import (
    DOWN,
    HOME_COL,
    HOME_ROW,
    LEFT,
    RIGHT,
    UP,
    cells_around,
    look_up,
)
from cabinet.board.hardware.screen import FIRST_WALL
from cabinet.board.rules.actors import BLINKY, ELROY_SEAT, PINKY, Ghost
from cabinet.board.rules.state import Life, State
from cabinet.board.rules.tables import BLUE_TURNS
from cabinet.board.rules.targeting import (
    CHANCE,
    CHASE,
    ELROY,
    FRIGHTENED,
    HOME,
    NONE,
    OPEN_WAYS,
    SCATTER,
    Decision,
    mirror,
    nearest,
    word,
)


def make_decisions(state: State) -> None:
    """Make the queued decisions in order, from how things stand now."""
    for ghost, blue in state.queue:
        if ghost is None:
            _decide_for_demo(state, state.life)
        else:
            _decide(state, state.life, ghost, blue)
    state.queue.clear()


def _exits(memory: bytearray, col: int, row: int, heading: int) -> int:
    """A bit for each way on from a tile: not into a wall, and not back."""
    right, down, left, up = cells_around(col, row)
    exits = 0
    if heading != LEFT and memory[right] < FIRST_WALL:
        exits = 1 << RIGHT
    if heading != UP and memory[down] < FIRST_WALL:
        exits |= 1 << DOWN
    if heading != RIGHT and memory[left] < FIRST_WALL:
        exits |= 1 << LEFT
    if heading != DOWN and memory[up] < FIRST_WALL:
        exits |= 1 << UP
    return exits


def _decide(state: State, life: Life, ghost: Ghost, blue: bool) -> None:
    traits, pacman = life.difficulty.traits[ghost.seat], life.pacman
    if blue:
        reason = HOME if ghost.eyes else FRIGHTENED
    elif traits.random:
        reason = CHANCE
    elif life.wave & 1:
        reason = CHASE
    else:
        reason = ELROY if life.elroy and ghost.seat == ELROY_SEAT else SCATTER
    # A partner that is not in the game counts as standing above the door.
    from_col, from_row = HOME_COL, HOME_ROW
    if traits.partner != NONE and (partner := life.find(traits.partner)) is not None:
        from_col, from_row = partner.ahead_col, partner.ahead_row
    col, row, heading = ghost.ahead_col, ghost.ahead_row, ghost.next_heading
    exits = _exits(state.memory, col, row, heading)
    facts = reason, col, row, heading, exits, pacman.x, pacman.y, pacman.heading, from_col, from_row
    ghost.decision = facts

    ways = OPEN_WAYS[exits]
    if reason == FRIGHTENED:
        choice = _blue_turn(life, ways, heading)
    elif not ways:
        choice = heading
    elif reason == CHANCE:
        choice = _random_turn(state, ways)
    elif len(ways) == 1:
        choice = ways[0]
    else:
        choice = nearest(ways, col, row, Decision(traits, ghost.decision).target)
    if reason == HOME:
        choice = state.setup.layout.way_home.get(4 * look_up(col, row) + heading, choice)
    ghost.next_heading = ghost.next_stride = ghost.choice = choice


def _blue_turn(life: Life, ways: tuple[int, ...], heading: int) -> int:
    """The table's next direction, or the first after it that is open, going clockwise."""
    way = BLUE_TURNS[life.blue_turn]
    life.blue_turn = (life.blue_turn + 1) % len(BLUE_TURNS)
    if not ways:
        return heading
    while way not in ways:
        way = (way + 1) & 3
    return way


def _random_turn(state: State, ways: tuple[int, ...]) -> int:
    state.random_state = (state.random_state * 1664525 + 1013904223) & 0xFFFFFFFF
    return ways[(state.random_state >> 16) % len(ways)]


def _decide_for_demo(state: State, life: Life) -> None:
    """The demo's Pac-Man runs from Pinky, or at Pinky while Blinky is blue."""
    pacman, blinky, pinky = life.pacman, life.find(BLINKY), life.find(PINKY)
    target = word(pacman.x >> 3, pacman.y >> 3)
    if pinky is not None:
        pinky_tile = word(pinky.ahead_col, pinky.ahead_row)
        target = pinky_tile if blinky is not None and blinky.blue else mirror(target, pinky_tile)
    ways = OPEN_WAYS[_exits(state.memory, pacman.ahead_col, pacman.ahead_row, pacman.next_heading)]
    if ways:
        pacman.next_heading = nearest(ways, pacman.ahead_col, pacman.ahead_row, target)
