"""The sixteen colours of the screen, and the pens that each of the board's colour bytes chooses."""

from typing import Final

BLACK: Final = 0
RED: Final = 1
BROWN: Final = 2
PINK: Final = 3
CYAN: Final = 4
SKY: Final = 5
ORANGE: Final = 6
YELLOW: Final = 7
BLUE: Final = 8
GREEN: Final = 9
TEAL: Final = 10
PEACH: Final = 11
WHITE: Final = 12
# The board has none of these three. They are for overlays.
GREY: Final = 13
DARK_GREY: Final = 14
NAVY: Final = 15

GHOSTS: Final = {"blinky": RED, "pinky": PINK, "inky": CYAN, "clyde": ORANGE}
"""The palette index of each ghost's body."""

RGB: Final = (
    0x000000,
    0xFF0000,
    0xDE9751,
    0xFFB8FF,
    0x00FFFF,
    0x47B8FF,
    0xFFB851,
    0xFFFF00,
    0x2121FF,
    0x00FF00,
    0x47B8AE,
    0xFFB8AE,
    0xDEDEFF,
    0x9797AE,
    0x474751,
    0x101047,
)
"""The colour of each palette index."""

COLOUR_BITS: Final = 0x1F
"""The bits of a colour byte that choose its pens."""

PENS: Final = {
    0x01: (WHITE, BLUE, RED),
    0x03: (WHITE, BLUE, PINK),
    0x05: (WHITE, BLUE, CYAN),
    0x07: (WHITE, BLUE, ORANGE),
    0x09: (BLUE, RED, YELLOW),
    0x0E: (WHITE, BLACK, PEACH),
    0x0F: (RED, GREEN, WHITE),
    0x10: (PEACH, BLACK, BLUE),
    0x11: (GREEN, BLUE, PEACH),
    0x12: (GREEN, WHITE, RED),
    0x14: (RED, BROWN, WHITE),
    0x15: (ORANGE, GREEN, BROWN),
    0x16: (YELLOW, SKY, WHITE),
    0x17: (TEAL, GREEN, WHITE),
    0x18: (CYAN, PINK, YELLOW),
    0x19: (WHITE, BLUE, BLACK),
    0x1A: (PEACH, BLACK, BLUE),
    0x1B: (PEACH, BLACK, BLUE),
    0x1D: (WHITE, PEACH, RED),
    0x1E: (WHITE, BLUE, PEACH),
    0x1F: (PEACH, BLACK, WHITE),
}


def pens(colour: int) -> tuple[int, int, int]:
    """The palette indices of pens 1, 2 and 3 under a colour byte. Pen 0 is always black."""
    return PENS.get(colour & COLOUR_BITS, (BLACK, BLACK, BLACK))


def stored_pens(colour: int) -> tuple[int, ...]:
    """The pens as the resource file has them. Black is navy there, to tell it from pen 0."""
    return tuple(index or NAVY for index in pens(colour))


def recolouring(stored: int, shown: int) -> dict[int, int]:
    """The changes of palette index that show a picture in another colour byte than its own.

    Paint that is none of the three pens stays as it is, unless the colour byte hides the picture.
    """
    if shown & COLOUR_BITS not in PENS:
        return dict.fromkeys(range(len(RGB)), BLACK)
    return dict(zip(stored_pens(stored), pens(shown), strict=True))
