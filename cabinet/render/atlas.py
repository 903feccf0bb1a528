"""Where each picture lies in resources.pyxres. The builder and the video both go by this."""

from pathlib import Path
from string import ascii_uppercase, digits
from typing import Final, NamedTuple

from cabinet.board import WAYS

TILE_BANK: Final = 0
SPRITE_BANK: Final = 1

INKS: Final = (0, 7, 5, 8)
"""The banks hold pens, not colours. These stand for pens 0 to 3: black, white, blue and red in
`pyxel edit`, where a ghost then looks like Blinky."""

BLANK: Final = 0x40
CODES: Final = 256
TILES_ACROSS: Final = 16

GLYPHS: Final = {
    **{letter: ord(letter) for letter in digits + ascii_uppercase},
    **{".": 0x25, '"': 0x26, "”": 0x27, "/": 0x3A, "-": 0x3B, "!": 0x5B, "©": 0x5C},
    # The board has no codes for these, so they follow its 256 tiles.
    **{letter: CODES + place for place, letter in enumerate(",:?'()+=%<>*←↑→↓▶◀")},
}
"""The tile of each character."""

FRUITS: Final = ("cherry", "strawberry", "peach", "bell", "apple", "melon", "flagship", "key")
"""In the order of their icons' tile codes."""
MARKS: Final = {0x01: "mark-blinky", 0x03: "mark-pinky", 0x05: "mark-inky", 0x07: "mark-clyde"}
"""By a ghost's colour byte."""


class Place(NamedTuple):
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
        name: Place(16 * place, 16 * row, 16, 7, 8)
        for row, names in enumerate(_SPRITE_ROWS)
        for place, name in enumerate(names)
    },
    **{
        f"giant-{mouth}": Place(32 * place, 16 * len(_SPRITE_ROWS), 32, 15, 24)
        for place, mouth in enumerate(("shut", "half", "wide"))
    },
}


def tile_place(code: int) -> tuple[int, int]:
    """A tile's top left pixel in its bank. A code's two hexadecimal digits are row and column."""
    return 8 * (code % TILES_ACROSS), 8 * (code // TILES_ACROSS)


def _resource_file() -> Path:
    """In a wheel the file is inside the package; in a checkout or the web build, beside it."""
    package = Path(__file__).resolve().parent.parent
    inside = package / "resources.pyxres"
    return inside if inside.exists() else package.parent / inside.name


# Found on import, because `pyxel.init` changes the working directory.
RESOURCES: Final = _resource_file()
