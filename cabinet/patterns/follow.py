"""Playing a route's legs on a board. This is the inner loop of checking and of searching."""

from collections.abc import Sequence
from typing import Final

from cabinet.board import CENTRE, Board
from cabinet.formats.pattern_text import MAX_WAIT
from cabinet.mazes.stepping import SearchNode
from cabinet.patterns.route import SPLIT_SCREEN, Leg

# How a leg ends.
GOES_ON: Final = 0
CLEARED: Final = 1
CAUGHT: Final = 2
OFF_ROUTE: Final = 3
"""Pac-Man missed a turn, or is stuck at a wall."""


def follow(node: SearchNode, leg: Leg, late: int = 0) -> int:
    """Play a leg, pressing its direction as early as is safe, or `late` frames after it is due."""
    if leg.dies:
        return _lose_life(node, leg)
    board = node.board
    arrived = _approach(node, leg, late > 0) and node.hold(leg.heading_switch, late)
    arrived = arrived and _turn(node, leg)
    if is_cleared(board, leg):
        return CLEARED  # In the frame of the last dot, a ghost's touch does no harm.
    if arrived and (board.steerable or leg.stays):
        return GOES_ON
    return OFF_ROUTE if board.steerable else CAUGHT


def follow_all(node: SearchNode, legs: Sequence[Leg], late: int = 0) -> int:
    """Play legs until one ends the pattern. The first of them is `late` frames late."""
    for leg in legs:
        if ending := follow(node, leg, late):
            return ending
        late = 0
    return GOES_ON


def is_cleared(board: Board, leg: Leg) -> bool:
    """Level 256 never ends, so it counts as cleared once the last life has eaten every dot."""
    if board.level == SPLIT_SCREEN and leg.is_last_life and not board.dots:
        return True
    return board.dots_left == 0


def is_at_wall(board: Board, tile: tuple[int, int]) -> bool:
    """Whether Pac-Man has come to the middle of a tile, which has a wall ahead."""
    pacman = board.pacman
    along = pacman.x & 7 == CENTRE[0] if pacman.heading.delta[0] else pacman.y & 7 == CENTRE[1]
    return along and pacman.tile == tile


def _approach(node: SearchNode, leg: Leg, until_due: bool) -> bool:
    """Hold the heading until the leg's direction can be pressed, or until it is due."""
    board, switch, delay = node.board, leg.heading_switch, leg.delay
    if leg.wait is None and delay is None and leg.direction is not None and not until_due:
        return node.reach(leg.tiles[leg.press_from], switch)
    if not node.reach(leg.tile, switch):
        return False
    while delay:
        # The pause for an eaten ghost varies with the board's clock, so a delay leaves it out.
        was_paused = board.eating_ghost
        if not node.hold(switch):
            return False
        delay -= not (was_paused and board.eating_ghost)
    while leg.wait is not None and not is_at_wall(board, leg.tile):
        if not node.hold(switch) or board.pacman_tile != leg.tile:
            return False
    return node.hold(switch, leg.wait or 0)


def _turn(node: SearchNode, leg: Leg) -> bool:
    """Hold the leg's direction to its end, and say whether Pac-Man got there."""
    board, way_out = node.board, leg.exit
    if way_out is None:
        return True
    if board.pacman_tile not in leg.tiles:
        # Pac-Man has run past, which only a reversal can make good.
        return leg.turns_back and node.reach(leg.tile if leg.stays else way_out, leg.switch)
    if not node.reach(leg.tile, leg.switch):
        return False
    if not leg.stays:
        return node.leave(leg.tile, leg.switch) and board.pacman_tile == way_out
    while board.pacman.heading is not leg.direction and board.steerable:
        node.hold(leg.switch)
        if board.pacman_tile != leg.tile:
            break
    return board.pacman.heading is leg.direction


def _lose_life(node: SearchNode, leg: Leg) -> int:
    """Go straight on until Pac-Man is caught, and then wait for the next life."""
    board = node.board
    if board.steerable and node.hold(leg.heading_switch, MAX_WAIT):
        return OFF_ROUTE
    if not board.dots_left:
        return CLEARED
    while board.in_game and not board.steerable:
        node.hold(0)
    return GOES_ON if board.in_game else CAUGHT
