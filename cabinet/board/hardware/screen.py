"""The screen's memory: 1,024 tile codes, then the colours of the same cells.

The rules read walls, dots and zones from here and from nowhere else, so whatever is drawn on the
screen is part of the game.
"""

from typing import Final

from cabinet.board.hardware.geometry import address

COLOURS: Final = 1024
SIZE: Final = 2048
MAZE_START: Final = 64
MAZE_END: Final = 960

DOT: Final = 0x10
LARGE_DOT: Final = 0x12
ENERGIZER: Final = 0x14
EMPTY: Final = 0x40
FIRST_WALL: Final = 0xC0
BLANK_WALL: Final = 0xFC

BLACK: Final = 0x00
RED: Final = 0x01
PINK: Final = 0x03
CYAN: Final = 0x05
ORANGE: Final = 0x07
YELLOW: Final = 0x09
PEACH: Final = 0x0E
WHITE: Final = 0x0F
MAZE: Final = 0x10
DOOR: Final = 0x18
NO_TURN: Final = 0x1A
SLOW: Final = 0x1B
FLASH: Final = 0x1F
GHOST_COLOURS: Final = (RED, PINK, CYAN, ORANGE)

# An actor far off the maze looks for a zone past the end of the memory, and finds these zeros.
_BEYOND: Final = 288
COLOUR_OF: Final = tuple(range(COLOURS, SIZE + _BEYOND))
"""The address of each cell's colour. The interpreter reads this faster than it adds."""
_TOP_COLOURS: Final = bytes([WHITE]) * (COLOURS - MAZE_END)
CLEARED: Final = bytes([EMPTY]) * COLOURS + bytes(MAZE_END) + _TOP_COLOURS + bytes(_BEYOND)
"""Empty tiles. The top two rows are white, ready for the scores, and the rest black."""
_WITHOUT_DOTS: Final = bytes.maketrans(bytes([DOT, LARGE_DOT, ENERGIZER]), bytes([EMPTY]) * 3)

# Letters and digits have their ASCII codes.
_CODES: Final = bytes.maketrans(b' ."/-!@', b"\x40\x25\x26\x3a\x3b\x5b\x5c")


def put(memory: bytearray, col: int, row: int, tile: int, colour: int) -> None:
    cell = address(col, row)
    memory[cell] = tile
    memory[cell + COLOURS] = colour


def write(memory: bytearray, col: int, row: int, text: str, colour: int) -> None:
    """Write capitals, digits and `. " / - !` from left to right."""
    for tile in text.encode("ascii").translate(_CODES):
        put(memory, col, row, tile, colour)
        col += 1


def copy_maze(memory: bytearray, source: bytes) -> None:
    """Take rows 2 to 33 from another screen, and make the top rows white. The bottom rows stay."""
    memory[MAZE_START:MAZE_END] = source[MAZE_START:MAZE_END]
    memory[COLOURS + MAZE_START : SIZE] = source[COLOURS + MAZE_START : SIZE]


def erase_dots(memory: bytearray) -> None:
    """Empty every cell of rows 2 to 33 that shows a dot or an energizer."""
    memory[MAZE_START:MAZE_END] = memory[MAZE_START:MAZE_END].translate(_WITHOUT_DOTS)


def blacken(memory: bytearray) -> None:
    """Make every cell black. The tiles stay."""
    memory[COLOURS:SIZE] = bytes(COLOURS)


def paint_maze(memory: bytearray, colour: int) -> None:
    """Give all of rows 2 to 33 one colour."""
    memory[COLOURS + MAZE_START : COLOURS + MAZE_END] = bytes([colour]) * (MAZE_END - MAZE_START)
