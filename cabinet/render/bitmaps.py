"""Each tile and sprite as rows of palette indices, read from resources.pyxres without Pyxel."""

import tomllib
import zipfile
from functools import cache

from cabinet.render import atlas, palette


@cache
def _banks() -> list[list[bytes]]:
    """Each image bank's rows. Pyxel leaves out the repeats of a last pixel and of a last row."""
    with zipfile.ZipFile(atlas.RESOURCES) as archive, archive.open("pyxel_resource.toml") as file:
        images = tomllib.load(file)["images"]
    banks = []
    for image in images:
        rows = [bytes(row).ljust(image["width"], bytes(row[-1:])) for row in image["data"]]
        banks.append(rows + rows[-1:] * (image["height"] - len(rows)))
    return banks


def _square(bank: int, u: int, v: int, size: int, colour: int) -> tuple[bytes, ...]:
    shades = bytes.maketrans(bytes(atlas.INKS[1:]), bytes(palette.pens(colour)))
    return tuple(row[u : u + size].translate(shades) for row in _banks()[bank][v : v + size])


@cache
def tile_rows(code: int, colour: int) -> tuple[bytes, ...]:
    """A cell's eight rows of eight pixels."""
    return _square(atlas.TILE_BANK, *atlas.tile_place(code), 8, colour)


@cache
def sprite_rows(name: str, colour: int) -> tuple[bytes, ...]:
    """A sprite's square, in which black is clear. `atlas.SPRITES` has its size and origin."""
    place = atlas.SPRITES[name]
    return _square(atlas.SPRITE_BANK, place.u, place.v, place.size, colour)
