"""Where each picture, each tune and the maze lie in resources.pyxres."""

from pathlib import Path
from string import ascii_uppercase, digits
from typing import Final, NamedTuple

from cabinet.board import WAYS

SPRITE_BANK: Final = 0
TILE_BANK: Final = 1
BRUSH_BANK: Final = 2

BLANK: Final = 0x40
TILES_ACROSS: Final = 16

GLYPHS: Final = {
    **{letter: ord(letter) for letter in digits + ascii_uppercase},
    **{".": 0x25, '"': 0x26, "”": 0x27, "/": 0x3A, "-": 0x3B, "!": 0x5B, "©": 0x5C},
}
"""The tile of each character."""

FRUITS: Final = {
    **{"cherry": 0x14, "strawberry": 0x0F, "peach": 0x15, "bell": 0x16},
    **{"apple": 0x14, "melon": 0x17, "flagship": 0x09, "key": 0x16},
}
"""Each one's colour byte, in the order of their icons' tile codes."""
FIRST_FRUIT: Final = 0x90
MARKS: Final = {0x01: "mark-blinky", 0x03: "mark-pinky", 0x05: "mark-inky", 0x07: "mark-clyde"}
"""By a ghost's colour byte."""


class SpritePlace(NamedTuple):
    """A sprite's square in its bank, and the pixel of it that stands on the actor's point."""

    u: int
    v: int
    size: int
    x: int
    y: int


_SPRITE_ROWS: Final = (
    ["pacman-shut", *(f"pacman-{mouth}-{way}" for way in WAYS for mouth in ("half", "wide"))],
    [f"collapse-{step}" for step in range(11)],
    [*(f"ghost-{way}-{n}" for way in WAYS for n in (0, 1)), "blue-0", "blue-1", *MARKS.values()],
    [*FRUITS, "points-200", "points-400", "points-800", "points-1600"],
    ["torn-up", "torn-look", "patched-0", "patched-1", "bare-0", "bare-1", "sheet-0", "sheet-1"],
)
SPRITES: Final = {
    **{
        name: SpritePlace(16 * place, 16 * row, 16, 7, 8)
        for row, names in enumerate(_SPRITE_ROWS)
        for place, name in enumerate(names)
    },
    **{
        f"giant-{mouth}": SpritePlace(32 * place, 16 * len(_SPRITE_ROWS), 32, 15, 24)
        for place, mouth in enumerate(("shut", "half", "wide"))
    },
}


def tile_cell(code: int) -> tuple[int, int]:
    """A tile's column and row in its bank: its code's last hexadecimal digit, and the rest."""
    return code % TILES_ACROSS, code // TILES_ACROSS


def tile_place(code: int) -> tuple[int, int]:
    """A tile's top left pixel in its bank."""
    col, row = tile_cell(code)
    return 8 * col, 8 * row


# A picture is stored in the colours that it usually has in the game. These are their colour bytes.
_TILE_COLOURS: Final = {
    range(0x10, 0x16): 0x10,  # Dots.
    range(0x20, 0x24): 0x09,  # The life icon.
    range(0x60, 0x6E): 0x01,  # The nail.
    range(0x81, 0x8F): 0x03,  # The fruit's points.
    **{
        range(FIRST_FRUIT + 4 * place, FIRST_FRUIT + 4 * place + 4): colour
        for place, colour in enumerate(FRUITS.values())
    },
    range(0xB0, 0xB6): 0x01,  # The roll call's ghost.
    range(0xCE, 0xD0): 0x18,  # The door.
    range(0xC0, 0xFC): 0x10,  # Walls.
}
_TEXT_COLOUR: Final = 0x0F
_SPRITE_COLOURS: Final = {
    **{"pacman": 0x09, "collapse": 0x09, "giant": 0x16, "ghost": 0x01, "blue": 0x11},
    **{"torn": 0x1D, "patched": 0x1D, "sheet": 0x1D, "bare": 0x1E},
    **{"points": 0x18, "mark": _TEXT_COLOUR, **FRUITS},
}


def tile_colour(code: int) -> int:
    """The colour byte that a tile is stored in."""
    return next((each for codes, each in _TILE_COLOURS.items() if code in codes), _TEXT_COLOUR)


def sprite_colour(name: str) -> int:
    """The colour byte that a sprite is stored in."""
    return _SPRITE_COLOURS[name.partition("-")[0]]


TUNES: Final = (("opening", "opening-bass"), ("intermission", "intermission-bass"))
"""By the number of a piece of music, the names of its channels."""


class Brush(NamedTuple):
    cell: str
    """Its character in a `Maze`."""
    name: str


BRUSHES: Final = (
    *(Brush("_", "PATH"), Brush("#", "WALL"), Brush(".", "DOT")),
    *(Brush("o", "POWER"), Brush("-", "DOOR")),
)
"""The tiles that a maze is drawn with. They run down the left edge of their bank."""
MAZE_TILEMAP: Final = 0
"""The maze starts at (1,1), so that the editor numbers its cells as error messages do."""

DECORATIONS: Final = {
    "marquee": (0, 64, 128, 48),
    "banner": (128, 64, 128, 48),
    "ghosts": (0, 112, 128, 72),
    "deck": (128, 112, 128, 56),
    "trophy": (64, 0, 32, 32),
    "wallpaper": (112, 0, 32, 32),
    "bezel": (160, 0, 8, 32),
    "pointer": (184, 0, 8, 12),
}
"""The cabinet round the board: each picture's u, v, width and height in the brushes' bank.
In these, navy is clear."""

LAYOUT: Final = 2
"""The version of this layout. Layout 1 has no decorations."""
LABEL_TILEMAP: Final = 7


def label_tiles(layout: int) -> list[tuple[int, int]]:
    """A layout's version, spelt out for a tilemap, where the editor keeps it."""
    return [tile_cell(GLYPHS.get(letter, BLANK)) for letter in f"CABINET {layout}"]


def _resource_file() -> Path:
    """A checkout's file, beside the package, comes before a copy inside it, as a wheel has."""
    package = Path(__file__).resolve().parent.parent
    beside = package.parent / "resources.pyxres"
    return beside if beside.exists() else package / beside.name


# Found on import, because `pyxel.init` changes the working directory.
RESOURCES: Final = _resource_file()
FONT: Final = Path(__file__).resolve().parent / "data" / "font.bdf"
SHIPPED_DECORATIONS: Final = FONT.with_name("decorations.zlib")
"""The pixels of the brushes' bank as shipped, for files of layout 1: `RESOURCES` may be one."""
