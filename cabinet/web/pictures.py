"""The page's pictures, as PNG files: the app's icon, and the cabinet's decorations."""

import io
from typing import Final

from PIL import Image

from cabinet.render import palette
from cabinet.render.resources import Resources

_INKS: Final = {
    ".": palette.BLACK,
    "#": palette.BLUE,
    "Y": palette.YELLOW,
    "o": palette.PEACH,
    "R": palette.RED,
    "w": palette.WHITE,
}
# Pac-Man in an upright cabinet.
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
    """A square. Its size is a multiple of the grid's, so that every pixel is as wide."""
    picture = _image([bytes(_INKS[dot] for dot in row) for row in _PICTURE])
    square = Image.new("P", (grid, grid), palette.BLACK)
    square.paste(picture, ((grid - picture.width) // 2, (grid - picture.height) // 2))
    return _png(square.resize((size, size)), palette.RGB)


def decoration(name: str, resources: Resources) -> bytes:
    return _png(_image(resources.decoration(name)), resources.colours)


def _image(rows: list[bytes]) -> Image.Image:
    return Image.frombytes("P", (len(rows[0]), len(rows)), b"".join(rows))


def _png(image: Image.Image, colours: tuple[int, ...]) -> bytes:
    image.putpalette(b"".join(colour.to_bytes(3) for colour in colours))
    image.save(file := io.BytesIO(), "PNG", transparency=palette.NAVY)
    return file.getvalue()
