"""Where a ghost aims, by its character.

The board keeps a tile as one 16-bit word: the column in the high byte, counted from the right,
and the row in the low byte. A direction is a word of the same kind.
"""

from functools import lru_cache
from typing import Final

from cabinet.board.config.character import GHOST_NAMES, Character
from cabinet.board.hardware.geometry import DOWN, DX, DY, HOME_COL, HOME_ROW, LEFT, RIGHT, UP, Tile

# Reasons.
SCATTER: Final = 0
CHASE: Final = 1
ELROY: Final = 2
SHY: Final = 3
FRIGHTENED: Final = 4
HOME: Final = 5
CHANCE: Final = 6

NONE: Final = -1
"""This stands for no tile, or for no seat."""

# The up bug. Each byte of a direction is signed on its own, so up is (0, -1), or 00FF. Used as
# one number that is +255: a column to the left and a row up. The true -1 would be FFFF.
_HEADING_WORDS: Final[tuple[int, ...]] = (0xFF00, 0x0001, 0x0100, 0x00FF)
_TRUE_WORDS: Final[tuple[int, ...]] = (0xFF00, 0x0001, 0x0100, 0xFFFF)

OPEN_WAYS: Final = tuple(
    [tuple([way for way in (UP, LEFT, DOWN, RIGHT) if ways >> way & 1]) for ways in range(16)]
)
"""The directions in each set of four bits, in the order that wins a tie."""


def word(col: int, row: int) -> int:
    return ((59 - col) & 255) << 8 | (row + 30) & 255


def tile(word: int) -> Tile:
    return 59 - (word >> 8), (word & 255) - 30


def lead(origin: int, heading: int, tiles: int, up_bug: bool) -> int:
    """The tile that is `tiles` ahead of another, by one 16-bit multiply and add."""
    return (origin + tiles * (_HEADING_WORDS if up_bug else _TRUE_WORDS)[heading]) & 0xFFFF


def mirror(pivot: int, origin: int) -> int:
    """The tile as far beyond the pivot as the origin is short of it, byte by byte."""
    return ((2 * (pivot >> 8) - (origin >> 8)) & 255) << 8 | (2 * pivot - origin) & 255


def squared_distance(col: int, row: int, target: int) -> int:
    across = ((59 - col) & 255) - (target >> 8)
    down = ((row + 30) & 255) - (target & 255)
    return (across * across + down * down) & 0xFFFF


def nearest(ways: tuple[int, ...], col: int, row: int, target: int) -> int:
    """The way whose next tile is nearest to the target. The first wins a tie."""
    best, least = ways[0], 0x10000
    for way in ways:
        distance = squared_distance(col + DX[way], row + DY[way], target)
        if distance < least:
            best, least = way, distance
    return best


class Traits:
    """A character in the form that play reads. It never changes."""

    def __init__(self, spelling: str, up_bug: bool) -> None:
        character = Character.parse(spelling)
        self.spelling = spelling
        self.up_bug = up_bug
        self.ahead: int = character.ahead
        self.partner: int = GHOST_NAMES.index(character.doubles) if character.doubles else NONE
        """The seat of the ghost that it doubles from."""
        self.shy: int = character.shy
        self.corner: int = word(*character.corner)
        self.random: bool = character.random


@lru_cache(maxsize=256)
def traits_of(spelling: str, up_bug: bool) -> Traits:
    return Traits(spelling, up_bug)


class Decision:
    """A ghost's target, worked out from the facts that it noted when it came to choose a turn.

    Four turns in five have only one way open. So a ghost keeps just the facts, and this is made
    from them at a junction, or when someone asks.
    """

    def __init__(self, traits: Traits, facts: tuple[int, ...]) -> None:
        reason, col, row, heading, ways, x, y, pacman_heading, partner_col, partner_row = facts
        self.reason = reason
        self.col = col
        self.row = row
        self.heading = heading
        self.ways: tuple[int, ...] = OPEN_WAYS[ways]
        self.pacman_heading = pacman_heading
        # Each is a word, or NONE if it played no part. `aim` is the tile ahead of Pac-Man.
        self.target = self.pacman_tile = self.aim = self.partner_tile = NONE
        if reason == SCATTER:
            self.target = traits.corner
        elif reason == HOME:
            self.target = word(HOME_COL, HOME_ROW)
        elif reason == CHASE or reason == ELROY:
            self.target = self.pacman_tile = word(x >> 3, y >> 3)
            if traits.shy and squared_distance(col, row, self.target) < traits.shy * traits.shy:
                self.reason, self.target = SHY, traits.corner
            elif traits.ahead or traits.partner != NONE:
                self.aim = lead(self.pacman_tile, pacman_heading, traits.ahead, traits.up_bug)
                self.target = self.aim
                if traits.partner != NONE:
                    self.partner_tile = word(partner_col, partner_row)
                    self.target = mirror(self.aim, self.partner_tile)
