"""Build resources.pyxres, its palette and the font from the text sources. An edited one is kept."""

import argparse
import os
import sys
import tempfile
import zlib
from pathlib import Path

import pyxel

from cabinet.art.font import bdf
from cabinet.art.music import set_music
from cabinet.art.output import write_resources
from cabinet.art.picture import ArtError
from cabinet.art.sheets import BORDER_TILE, banks
from cabinet.board import ARCADE_MAZE, MAZE_HEIGHT, MAZE_WIDTH
from cabinet.formats.files import InputError, write_atomic
from cabinet.render import atlas, palette


def _set_tilemaps() -> None:
    for tilemap in pyxel.tilemaps:
        tilemap.imgsrc = atlas.BRUSH_BANK
    maze = pyxel.tilemaps[atlas.MAZE_TILEMAP]
    maze.rectb(0, 0, MAZE_WIDTH + 2, MAZE_HEIGHT + 2, BORDER_TILE)
    brushes = {brush.cell: (0, row) for row, brush in enumerate(atlas.BRUSHES)}
    for y, row in enumerate(ARCADE_MAZE.rows, 1):
        for x, cell in enumerate(row, 1):
            maze.pset(x, y, brushes[cell])
    label = pyxel.tilemaps[atlas.LABEL_TILEMAP]
    label.imgsrc = atlas.TILE_BANK
    label.cls(atlas.tile_cell(atlas.BLANK))
    for x, tile in enumerate(atlas.label_tiles(atlas.LAYOUT)):
        label.pset(x, 0, tile)


def build() -> bytes:
    """This uses up the process's `pyxel.init`."""
    images = banks()
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    pyxel.init(8, 8, headless=True, capture_sec=0)
    for bank, rows in images.items():
        pyxel.images[bank].set(0, 0, rows)
    _set_tilemaps()
    set_music()
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder) / atlas.RESOURCES.name
        pyxel.save(str(draft))
        return draft.read_bytes()


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m cabinet.art", description=__doc__)
    parser.add_argument(
        "-o", "--output", type=Path, default=atlas.RESOURCES, help="default: %(default)s"
    )
    target = parser.parse_args().output.absolute()
    try:
        write_resources(target, build(), palette.RGB)
        if target == atlas.RESOURCES:
            write_atomic(atlas.FONT, bdf().encode())
            decorations = bytes(pyxel.images[atlas.BRUSH_BANK].data_ptr())
            write_atomic(atlas.SHIPPED_DECORATIONS, zlib.compress(decorations, 9))
    except (ArtError, InputError) as error:
        print(error, file=sys.stderr)
        return 2
    except OSError as error:
        print(f"{target}: {error.strerror}", file=sys.stderr)
        return 2
    print(f"Wrote {target}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
