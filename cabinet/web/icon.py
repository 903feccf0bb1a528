"""The app's icon: Pac-Man in an upright cabinet."""

import io
from typing import Final

from PIL import Image

from cabinet.render import palette

_INKS: Final = {
    ".": palette.BLACK,
    "#": palette.BLUE,
    "Y": palette.YELLOW,
    "o": palette.PEACH,
    "R": palette.RED,
    "w": palette.WHITE,
}
_PICTURE: Final = (
    ".##############.",
    ".#YYYYYYYYYYYY#.",
    ".##############.",
    ".#............#.",
    ".#...YYY......#.",
    ".#..YYYYY.....#.",
    ".#.YYYYY......#.",
    ".#.YYY....oo..#.",
    ".#.YYY....oo..#.",
    ".#.YYYYY......#.",
    ".#..YYYYY.....#.",
    ".#...YYY......#.",
    ".#............#.",
    "################",
    "####RR##########",
    "####RR###ww#ww##",
    "################",
    ".##############.",
    ".######oo######.",
    ".##############.",
)
FULL: Final = 20
"""A grid that the picture fills, for a browser's tab."""
MASKABLE: Final = 32
"""A grid on which no launcher's mask cuts the picture."""


def icon(size: int, grid: int = MASKABLE) -> bytes:
    """A square PNG. Its size is a multiple of the grid's, so that every pixel is as wide."""
    picture = Image.frombytes(
        "P", (len(_PICTURE[0]), len(_PICTURE)), bytes(_INKS[dot] for dot in "".join(_PICTURE))
    )
    image = Image.new("P", (grid, grid), palette.BLACK)
    image.putpalette(b"".join(colour.to_bytes(3) for colour in palette.RGB))
    image.paste(picture, ((grid - picture.width) // 2, (grid - picture.height) // 2))
    png = io.BytesIO()
    image.resize((size, size), Image.Resampling.NEAREST).save(png, "PNG", optimize=True)
    return png.getvalue()
