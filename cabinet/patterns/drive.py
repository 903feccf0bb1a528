"""Playing a route's legs on a board. This is the inner loop of checking and of searching."""

from typing import Final, NamedTuple

from cabinet.board import CENTRE, Board
from cabinet.mazes.graph import FRUIT
from cabinet.mazes.stepping import SearchNode
from cabinet.patterns.route import Leg

# How a leg ends.
GOES_ON: Final = 0
CLEARED: Final = 1
CAUGHT: Final = 2
ASTRAY: Final = 3
"""Pac-Man missed a turn, or stands still."""


class Tally:
    """Sees each frame that is played, and counts the fruits and ghosts that are eaten."""

    def __init__(self, points: int) -> None:
        self.points = points
        self.ghosts = 0
        self.fruits = 0
        self.fruits_missed = 0
        self.fruit_age = 0
        """For how many frames the present fruit has been on show, or 0."""
        self.oldest_fruit = 0
        """The greatest age at which one was eaten."""

    def copy(self) -> "Tally":
        twin = Tally(self.points)
        twin.ghosts = self.ghosts
        twin.fruits = self.fruits
        twin.fruits_missed = self.fruits_missed
        twin.fruit_age = self.fruit_age
        twin.oldest_fruit = self.oldest_fruit
        return twin

    def see(self, board: Board) -> None:
        has_scored = board.points > self.points
        if board.fruit is not None:
            self.fruit_age += 1
        elif self.fruit_age:
            if has_scored and board.pacman_tile[1] == FRUIT[1]:
                self.fruits += 1
                self.oldest_fruit = max(self.oldest_fruit, self.fruit_age)
            else:
                self.fruits_missed += 1
            self.fruit_age = 0
        if has_scored:
            self.points = board.points
            self.ghosts += board.eating_ghost


class Prizes(NamedTuple):
    """What a level offers besides its dots."""

    fruits: int
    ghosts: int


def prizes(board: Board) -> Prizes:
    """For a board at the start of its level."""
    fruits = sum(dots < len(board.dots) for dots in board.level_fruit.due_at)
    can_eat = board.fright.length > 0
    return Prizes(fruits, len(board.energizers) * len(board.ghosts) * can_eat)


def missing_dots(board: Board) -> int:
    """How many of the dots that would clear the level are not on the screen: 121 on level 256."""
    return board.dots_left - len(board.dots)


def follow(node: SearchNode, leg: Leg, missing: int, late: int = 0) -> int:
    """Play a leg, pressing its direction as early as can be, or `late` frames after it is due.

    A level counts as cleared once only the `missing` dots are left.
    """
    arrived = _approach(node, leg, late > 0) and node.hold(leg.heading_switch, late)
    return finish(node, leg, missing) if arrived else _ending(node.board, missing, False)


def finish(node: SearchNode, leg: Leg, missing: int) -> int:
    """Play the rest of a leg, from a place where its direction can be held."""
    board, tile, way_out = node.board, leg.tile, leg.exit
    if way_out is None:
        return _ending(board, missing, True)
    if board.pacman_tile not in leg.tiles:
        # Pac-Man has run past, which only a reversal can make good.
        return _ending(board, missing, leg.turns_back and node.reach(way_out, leg.switch))
    has_left = node.reach(tile, leg.switch) and node.leave(tile, leg.switch)
    return _ending(board, missing, has_left and board.pacman_tile == way_out)


def is_at_wall(board: Board, leg: Leg) -> bool:
    """Whether Pac-Man has come to the middle of a leg's last tile, against the wall."""
    pacman = board.pacman
    along = pacman.x & 7 == CENTRE[0] if leg.heading.delta[0] else pacman.y & 7 == CENTRE[1]
    return along and pacman.tile == leg.tile


def _approach(node: SearchNode, leg: Leg, to_the_end: bool) -> bool:
    """Hold the heading until the leg's direction can be pressed, or until it is due."""
    switch = leg.heading_switch
    if leg.wait is None and leg.direction is not None and not to_the_end:
        return node.reach(leg.tiles[leg.press_from], switch)
    if not node.reach(leg.tile, switch):
        return False
    while leg.wait is not None and not is_at_wall(node.board, leg):
        if not node.hold(switch) or node.board.pacman_tile != leg.tile:
            return False
    return node.hold(switch, leg.wait or 0)


def _ending(board: Board, missing: int, has_arrived: bool) -> int:
    # In the frame of the last dot, a ghost's touch does no harm.
    if board.dots_left <= missing:
        return CLEARED
    if not board.steerable:
        return CAUGHT
    return GOES_ON if has_arrived else ASTRAY
