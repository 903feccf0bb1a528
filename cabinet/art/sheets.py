"""Every tile and sprite, put together from the drawn pictures."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Final, NamedTuple

from cabinet.art.picture import PAINTS, PENS, ArtError, Drawing, read_pictures
from cabinet.board import WAYS, captions, walls
from cabinet.render import atlas, palette

SOURCES: Final = Path(__file__).resolve().parent / "pictures"
DECORATIONS: Final = SOURCES.with_name("decorations")

Drawn = dict[str, Drawing]

# Each piece's first code, and how many turns of it there are.
_WALLS: Final = {
    "single": (walls.SINGLE, 4),
    "double": (walls.DOUBLE, 4),
    "outer-corner": (walls.OUTER_CORNER, 4),
    "house-corner": (walls.HOUSE_CORNER, 4),
    "inner-corner": (walls.INNER_CORNER, 4),
    "inner-lined-below": (walls.INNER_LINED_BELOW, 4),
    "inner-lined-left": (walls.INNER_LINED_LEFT, 4),
    "double-corner": (walls.DOUBLE_CORNER, 4),
    "bar": (walls.BAR, 2),
    "bar-end": (walls.BAR_END, 4),
    "bar-elbow": (walls.BAR_ELBOW, 4),
    "bar-tee": (walls.BAR_TEE, 4),
    "bar-cross": (walls.BAR_CROSS, 1),
    "bar-post": (walls.BAR_POST, 1),
}
# An icon's tiles run top right, top left, bottom right, bottom left.
_ICON: Final = ((1, 0), (0, 0), (1, 1), (0, 1))
_NUMERAL_PITCH: Final = 5

BORDER_TILE: Final = (0, len(atlas.BRUSHES) + 1)
"""In the brushes' bank. It runs round the maze in the tilemap, and stops the editor's fill."""


class _Placed(NamedTuple):
    u: int
    v: int
    picture: Drawing
    pens: Sequence[int] = ()
    """The palette indices of pens 1 to 3. With none, the picture is in full colour."""


def _framed(picture: Drawing, width: int, height: int, x: int = 0, y: int = 0) -> Drawing:
    return Drawing.blank(width, height).under(picture, x, y)


def _numerals(drawn: Drawn, number: int) -> Drawing:
    line = Drawing.blank(_NUMERAL_PITCH * len(str(number)) - 1, 7)
    for place, digit in enumerate(str(number)):
        line = line.under(drawn[f"small-{digit}"], _NUMERAL_PITCH * place)
    return line


def _ghost_points(drawn: Drawn, points: int) -> Drawing:
    if points < 1000:
        return _framed(_numerals(drawn, points), 16, 16, 1, 5).in_pen("o")
    # Four numerals fit only if the 1 is a bare stroke.
    stroke = _framed(Drawing(("#",) * 7), 16, 16, 0, 5)
    return stroke.under(_numerals(drawn, points - 1000), 2, 5).in_pen("o")


def sprites(drawn: Drawn) -> dict[str, Drawing]:
    """By name, each the size of its place in the bank."""
    pacmen = {name: drawn[name] for name in atlas.SPRITES if name.startswith("collapse-")}
    pacmen["pacman-shut"] = drawn["pacman-shut"]
    ghosts = {}
    for turn, way in enumerate(WAYS):
        for mouth in ("half", "wide"):
            pacmen[f"pacman-{mouth}-{way}"] = drawn[f"pacman-{mouth}"].turned(turn)
        for skirt in (0, 1):
            ghosts[f"ghost-{way}-{skirt}"] = drawn[f"body-{skirt}"].under(drawn[f"eyes-{way}"])
    for skirt in (0, 1):
        ghosts[f"blue-{skirt}"] = drawn[f"body-{skirt}"].in_pen("+").under(drawn["face"])

    made = {name: _framed(picture, 16, 16, 1, 2) for name, picture in pacmen.items()}
    made |= {name: _framed(picture, 16, 16, 1, 1) for name, picture in ghosts.items()}
    made |= {name: _framed(drawn[name], 16, 16, 4, 9) for name in atlas.MARKS.values()}
    made |= {f"points-{points}": _ghost_points(drawn, points) for points in (200, 400, 800, 1600)}
    return {
        name: made.get(name) or _framed(drawn[name], place.size, place.size)
        for name, place in atlas.SPRITES.items()
    }


def _wall_tiles(drawn: Drawn) -> dict[int, Drawing]:
    made = {
        code + turn: drawn[name].turned(turn)
        for name, (code, turns) in _WALLS.items()
        for turn in range(turns)
    }
    made[walls.JAMB_LEFT], made[walls.JAMB_RIGHT] = drawn["jamb"], drawn["jamb"].mirrored()
    made[walls.DOOR_LEFT], made[walls.DOOR_RIGHT] = drawn["door"], drawn["door"].mirrored()
    return made


def _caption_tiles(drawn: Drawn) -> dict[int, Drawing]:
    made = {}
    for points, codes in captions.FRUIT_POINTS.items():
        caption = _framed(_numerals(drawn, points), 32, 8, 9 if points < 1000 else 7, 1)
        for col, code in enumerate(codes):
            if code != atlas.BLANK:
                made[code] = caption.tile(col, 0)
    for stage, tile_codes in enumerate(captions.NAIL):
        for (col, row), code in zip(captions.NAIL_CELLS, tile_codes, strict=True):
            if code != atlas.BLANK:
                made[code] = drawn[f"nail-{stage}"].tile(col - 14, row - 20)
    return made


def tiles(drawn: Drawn) -> dict[int, Drawing]:
    """By code. A code that is not here shows nothing."""
    made = {code: _framed(drawn[letter], 8, 8, 1) for letter, code in atlas.GLYPHS.items()}
    made |= {value: made[ord(f"{value:X}")] for value in range(16)}
    for code, name in ((0x10, "dot"), (0x12, "large-dot"), (0x14, "energizer")):
        made[code] = made[code + 1] = drawn[name]
    made |= {0x3C + turn: drawn["bracket"].turned(turn) for turn in range(4)}
    made |= {0x28 + col: drawn["wordmark"].tile(col, 0) for col in range(7)}
    made |= {0x5D + col: drawn["pts"].tile(col, 0) for col in range(3)}
    icons = {atlas.FIRST_FRUIT + 4 * place: name for place, name in enumerate(atlas.FRUITS)}
    for code, name in (icons | {0x20: "life"}).items():
        made |= {code + part: drawn[name].tile(*cell) for part, cell in enumerate(_ICON)}
    portrait = _framed(drawn["body-0"].under(drawn["eyes-right"]), 16, 24, 1, 5)
    made |= {0xB0 + part: portrait.tile(part % 2, part // 2) for part in range(6)}
    made |= _wall_tiles(drawn) | _caption_tiles(drawn)
    return {code: _framed(picture, 8, 8) for code, picture in made.items()}


def _tile_bank(drawn: Drawn) -> Iterator[_Placed]:
    for code, tile in tiles(drawn).items():
        yield _Placed(*atlas.tile_place(code), tile, palette.stored_pens(atlas.tile_colour(code)))


def _sprite_bank(drawn: Drawn) -> Iterator[_Placed]:
    for name, sprite in sprites(drawn).items():
        place = atlas.SPRITES[name]
        yield _Placed(place.u, place.v, sprite, palette.stored_pens(atlas.sprite_colour(name)))


def _brush_bank(drawn: Drawn) -> Iterator[_Placed]:
    """Each brush, with its name beside it, and the decorations."""
    pens, grey = (palette.PEACH, palette.PINK, palette.BLUE), [palette.GREY] * 3
    pictures = {"#": "wall-brush", ".": "dot", "o": "energizer", "-": "door"}
    for row, brush in enumerate(atlas.BRUSHES):
        if brush.cell in pictures:
            yield _Placed(0, 8 * row, drawn[pictures[brush.cell]], pens)
        for col, letter in enumerate(brush.name, 2):
            yield _Placed(8 * col, 8 * row, drawn[letter], grey)
    yield _Placed(8 * BORDER_TILE[0], 8 * BORDER_TILE[1], drawn["border"], grey)
    decorations = read_pictures(DECORATIONS, PAINTS)
    for name, (u, v, width, height) in atlas.DECORATIONS.items():
        yield _Placed(u, v, _framed(decorations[name], width, height))


def _bank(pictures: Iterable[_Placed]) -> list[str]:
    rows = ["0" * 256] * 256
    for u, v, picture, pens in pictures:
        characters, indices = (PENS, (palette.BLACK, *pens)) if pens else (PAINTS, range(16))
        digits = str.maketrans(characters, "".join(f"{index:x}" for index in indices))
        for y, line in enumerate(picture.rows, v):
            rows[y] = rows[y][:u] + line.translate(digits) + rows[y][u + len(line) :]
    return rows


def banks(folder: Path = SOURCES) -> dict[int, list[str]]:
    """The image banks by number, as Pyxel takes them: rows of one hexadecimal digit a pixel."""
    drawn = read_pictures(folder)
    try:
        return {
            atlas.TILE_BANK: _bank(_tile_bank(drawn)),
            atlas.SPRITE_BANK: _bank(_sprite_bank(drawn)),
            atlas.BRUSH_BANK: _bank(_brush_bank(drawn)),
        }
    except KeyError as error:
        raise ArtError(f"{folder}: there is no picture named {error.args[0]}") from None
    except ArtError as error:
        raise ArtError(f"{folder}: {error}") from None
