"""Reading Pyxel's screen, for tests that have the `video` fixture."""

import pyxel

from cabinet.art.picture import read_pictures
from cabinet.art.sheets import SOURCES, sprites, tiles
from cabinet.render import atlas
from cabinet.render.palette import BLACK

_DRAWN = read_pictures(SOURCES)
_TILES = tiles(_DRAWN)
_SPRITES = sprites(_DRAWN)
_LETTERS = {
    "".join(_TILES[code].rows).replace("#", "1").replace(".", "0"): letter
    for letter, code in atlas.GLYPHS.items()
} | {"0" * 64: " "}


def area(x=0, y=0, width=224, height=288):
    """The palette indices of a rectangle, row by row."""
    screen = bytes(pyxel.screen.data_ptr())
    return b"".join(screen[224 * row + x : 224 * row + x + width] for row in range(y, y + height))


def shades(x=0, y=0, width=224, height=288):
    """The colours in a rectangle, other than black."""
    return set(area(x, y, width, height)) - {BLACK}


def read(col, row, length):
    """The text that the pixels of some cells spell, and its colours. ~ is no character."""
    cells = [area(8 * (col + place), 8 * row, 8, 8) for place in range(length)]
    shapes = ["".join("0" if shade == BLACK else "1" for shade in cell) for cell in cells]
    text = "".join(_LETTERS.get(shape, "~") for shape in shapes)
    return text, *sorted(shades(8 * col, 8 * row, 8 * length, 8))


def shows(name, left, top, **pens):
    """Whether a sprite's source is on the screen from this corner, with `pen1=RED` and so on."""
    return all(
        pyxel.pget(left + x, top + y) == pens[f"pen{'.o+#'.index(pen)}"]
        for y, row in enumerate(_SPRITES[name].rows)
        for x, pen in enumerate(row)
        if pen != "."
    )
