"""Tiles, sprites and whole frames as palette indices, a byte a pixel, row by row.

The art is read from resources.pyxres, as the window reads it.
"""

import tomllib
import zipfile
from functools import cache, lru_cache
from typing import Final

from cabinet.board import Picture, Sprite
from cabinet.render import atlas, palette
from cabinet.render.monitor import SPRITE_ROWS, WIDTH

_COLUMNS: Final = WIDTH // 8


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


@lru_cache(maxsize=256)
def _row_of_cells(codes: bytes, colours: bytes) -> bytes:
    tiles = map(tile_rows, codes, colours)
    return b"".join([b"".join(line) for line in zip(*tiles, strict=True)])


def _draw_sprite(frame: bytearray, sprite: Sprite) -> None:
    place = atlas.SPRITES[sprite.name]
    for y, row in enumerate(sprite_rows(sprite.name, sprite.colour), sprite.y - place.y):
        if y in SPRITE_ROWS:
            for x, shade in enumerate(row, sprite.x - place.x):
                if shade != palette.BLACK and 0 <= x < WIDTH:
                    frame[WIDTH * y + x] = shade


def frame_pixels(picture: Picture) -> bytes:
    frame = bytearray()
    for first in range(0, len(picture.tiles), _COLUMNS):
        cells = slice(first, first + _COLUMNS)
        frame += _row_of_cells(picture.tiles[cells], picture.colours[cells])
    for sprite in picture.sprites:
        _draw_sprite(frame, sprite)
    return bytes(frame)
