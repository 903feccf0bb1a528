"""The bottom rows: the fruit counter, whose loop makes level 256, and the life icons."""

from typing import Final

from cabinet.board.data import words
from cabinet.board.hardware import screen

Write = tuple[int, int, int]
"""A cell, with the tile and the colour written to it."""

# Twenty pairs of fruit, then whatever followed them on the board.
_TABLE: Final = tuple(
    [(int(pair[:2], 16), int(pair[3:], 16)) for pair in words("fruit-overflow.txt")]
)
_ICON_CELLS: Final[tuple[int, ...]] = (0, 1, 32, 33)
_PLACES: Final = 7
_LIFE_ICON: Final = 0x20


def _icon(cell: int, tile: int, colour: int) -> list[Write]:
    return [(cell + offset, (tile + n) & 255, colour) for n, offset in enumerate(_ICON_CELLS)]


def _blank(cell: int, colour: int) -> list[Write]:
    return [(cell + offset, screen.EMPTY, colour) for offset in _ICON_CELLS]


def fruit_counter(level_byte: int) -> list[Write]:
    """What the counter writes, in order, four writes to an icon. The byte holds `level - 1`.

    The loop draws first and tests afterwards, and counts in a byte. So when 255 + 1 makes 0, it
    draws 256 icons, off the bottom rows and up through the maze.
    """
    counter = (level_byte + 1) & 255
    pair = 0
    if counter > _PLACES:
        pair, counter = min(counter, 19) - _PLACES, _PLACES
    writes: list[Write] = []
    cell = 4
    drawn = 0
    while True:
        tile, colour = _TABLE[pair + drawn]
        writes += _icon(cell, tile, colour)
        cell += 2
        drawn += 1
        counter = (counter - 1) & 255
        if counter == 0:
            break
    for place in range((_PLACES - drawn) & 255):
        writes += _blank(cell + 2 * place, 0)
    return writes


def life_icons(count: int) -> list[Write]:
    writes: list[Write] = []
    for place in range(5):
        cell = 26 - 2 * place
        if place < count:
            writes += _icon(cell, _LIFE_ICON, screen.YELLOW)
        else:
            writes += _blank(cell, screen.YELLOW)
    return writes


def apply(memory: bytearray, writes: list[Write]) -> None:
    for cell, tile, colour in writes:
        memory[cell] = tile
        memory[cell + screen.COLOURS] = colour
