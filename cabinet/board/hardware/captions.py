"""Which tiles spell the fruit's points and show the nail. The art is cut to fit these tables."""

from typing import Final

FRUIT_POINTS: Final[dict[int, tuple[int, int, int, int]]] = {
    100: (0x40, 0x81, 0x85, 0x40),
    300: (0x40, 0x82, 0x85, 0x40),
    500: (0x40, 0x83, 0x85, 0x40),
    700: (0x40, 0x84, 0x85, 0x40),
    1000: (0x40, 0x86, 0x8D, 0x8E),
    2000: (0x87, 0x88, 0x8D, 0x8E),
    3000: (0x89, 0x8A, 0x8D, 0x8E),
    5000: (0x8B, 0x8C, 0x8D, 0x8E),
}
"""The tiles of columns 12 to 15."""

NAIL: Final[tuple[tuple[tuple[int, int, int], ...], ...]] = (
    ((15, 20, 0x60), (15, 21, 0x61)),
    ((15, 20, 0x62), (15, 21, 0x63)),
    ((15, 20, 0x64), (15, 21, 0x65), (14, 21, 0x66)),
    ((15, 20, 0x67), (15, 21, 0x68), (14, 20, 0x69), (14, 21, 0x6A)),
    ((15, 20, 0x6B), (15, 21, 0x6C), (14, 21, 0x6D)),
)
"""Column, row and tile for the bare nail, the sheet caught, stretched, stretched more, and torn."""
NAIL_COLOUR: Final = 0x1D
