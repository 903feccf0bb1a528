"""The page's pictures: the app's icon, and the marquee that shows while it loads."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Final

import pyxel

from cabinet.board import screen
from cabinet.render import atlas, palette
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


_CHASE: Final = (
    *(("ghost-right-0", colour) for colour in reversed(screen.GHOST_COLOURS)),
    ("pacman-wide-right", screen.YELLOW),
)


def icon(size: int, grid: int = MASKABLE) -> bytes:
    """A square PNG. Its size is a multiple of the grid's, so that every pixel is as wide."""
    image = pyxel.Image(grid, grid)
    rows = ["".join(f"{_INKS[dot]:x}" for dot in row) for row in _PICTURE]
    image.set((grid - len(rows[0])) // 2, (grid - len(rows)) // 2, rows)
    pyxel.colors[:] = list(palette.RGB)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "icon.png"
        image.save(str(path), size // grid)
        return path.read_bytes()


def marquee(name: str, resources: Resources) -> str:
    """SVG shapes, 116 by 44: a name of seven letters over a chase, in the file's own art."""
    letters = [resources.tile(atlas.GLYPHS[letter], screen.YELLOW) for letter in name]
    sprites = [resources.sprite(*each) for each in _CHASE]
    paths: dict[int, str] = {}
    shapes = [(1 + 16 * place, 0, 2, rows) for place, rows in enumerate(letters)]
    shapes += [(x, 28, 1, rows) for x, rows in zip((6, 24, 42, 60, 94), sprites, strict=True)]
    for shape in shapes:
        for index, outline in _runs(*shape):
            paths[index] = paths.get(index, "") + outline
    colours = resources.colours
    return "".join(f'<path fill="#{colours[index]:06x}" d="{d}"/>' for index, d in paths.items())


def _runs(left: int, top: int, scale: int, rows: Sequence[bytes]) -> Iterator[tuple[int, str]]:
    """The palette index and the outline of each run of like pixels that are not black."""
    for y, row in enumerate(rows):
        for run in re.finditer(rb"([^\0])\1*", row):
            corner, width = f"{left + scale * run.start()} {top + scale * y}", scale * len(run[0])
            yield run[0][0], f"M{corner}h{width}v{scale}h-{width}z"
