"""The art, tunes and maze of a resource file: Cabinet's own, or a copy that someone has edited."""

import zlib
from functools import cache
from pathlib import Path
from typing import Final

from cabinet.board import ARCADE_MAZE, MAZE_HEIGHT, MAZE_WIDTH, TRACKS, Maze
from cabinet.formats.files import InputError
from cabinet.formats.pyxres import Channel, palette_path, read_palette, read_pyxres
from cabinet.render import atlas, palette
from cabinet.render.monitor import FPS

_SILENCE: Final = Channel((), 0)


class Resources:
    """Reads and checks a file. One that does not fit raises `InputError`."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()  # `pyxel.init` changes the working directory.
        self._name = path
        self._file = read_pyxres(path)
        self._layout = self._read_layout()
        self.colours = self._read_colours()
        """RGB, by palette index."""
        self._check_pixels()
        self.tunes = self._read_tunes()
        """By the name that a `Voice` has for it, each tune's melody and bass."""

    def tile(self, code: int, colour: int) -> list[bytes]:
        """A cell's eight rows of eight palette indices."""
        u, v = atlas.tile_place(code)
        return self._square(atlas.TILE_BANK, u, v, 8, atlas.tile_colour(code), colour)

    def sprite(self, name: str, colour: int) -> list[bytes]:
        """A sprite's square, in which black is clear. `atlas.SPRITES` has its size and origin."""
        u, v, size, _, _ = atlas.SPRITES[name]
        return self._square(atlas.SPRITE_BANK, u, v, size, atlas.sprite_colour(name), colour)

    def decoration(self, name: str) -> list[bytes]:
        """The rows of one of `atlas.DECORATIONS`."""
        u, v, width, height = atlas.DECORATIONS[name]
        bank = self._file.images[atlas.BRUSH_BANK] if self._layout > 1 else _shipped_decorations()
        return [row[u : u + width] for row in bank[v : v + height]]

    def maze(self) -> Maze:
        """The one drawn in the tilemap. It is checked here, since only new games need it."""
        rows = range(1, MAZE_HEIGHT + 1)
        columns = range(1, MAZE_WIDTH + 1)
        maze = Maze(tuple("".join(self._cell(col, row) for col in columns) for row in rows))
        if maze != ARCADE_MAZE:
            from cabinet.mazes import why_unplayable

            if cause := why_unplayable(maze):
                raise self._error(f"tilemap {atlas.MAZE_TILEMAP}, {cause}")
        return maze

    def _square(self, bank: int, u: int, v: int, size: int, stored: int, shown: int) -> list[bytes]:
        changes = palette.recolouring(stored, shown)
        table = bytes.maketrans(bytes(changes), bytes(changes.values()))
        return [row[u : u + size].translate(table) for row in self._file.images[bank][v : v + size]]

    def _cell(self, col: int, row: int) -> str:
        u, v = self._file.tilemaps[atlas.MAZE_TILEMAP][row][2 * col : 2 * col + 2]
        if u or v >= len(atlas.BRUSHES):
            place = f"tilemap {atlas.MAZE_TILEMAP}, row {row}, column {col}"
            brushes = f"the {len(atlas.BRUSHES)} at the top left of image {atlas.BRUSH_BANK}"
            raise self._error(f"{place}: a maze's tiles are {brushes}")
        return atlas.BRUSHES[v].cell

    def _read_layout(self) -> int:
        images, tilemaps, musics = self._file
        has_banks = len(images) > atlas.BRUSH_BANK and len(tilemaps) > atlas.LABEL_TILEMAP
        if has_banks and len(musics) >= len(atlas.TUNES):
            for layout in range(1, atlas.LAYOUT + 1):
                label = bytes(number for tile in atlas.label_tiles(layout) for number in tile)
                if tilemaps[atlas.LABEL_TILEMAP][0].startswith(label):
                    return layout
        cause = f"tilemap {atlas.LABEL_TILEMAP} does not read CABINET {atlas.LAYOUT}"
        advice = "start from the copy that `cabinet resources` writes"
        raise self._error(f"it is not laid out for this Cabinet ({cause}): {advice}")

    def _read_colours(self) -> tuple[int, ...]:
        path = palette_path(self._name)
        colours = read_palette(path) if path.exists() else palette.RGB
        if len(colours) != len(palette.RGB):
            cause = f"Cabinet needs {len(palette.RGB)} colours, not {len(colours)}"
            raise InputError(path, None, cause)
        return colours

    def _check_pixels(self) -> None:
        decorations = [atlas.BRUSH_BANK] if self._layout > 1 else []
        for bank in (atlas.TILE_BANK, atlas.SPRITE_BANK, *decorations):
            for y, row in enumerate(self._file.images[bank]):
                if (index := max(row)) >= len(self.colours):
                    place = f"image {bank}, at ({row.index(index)},{y})"
                    raise self._error(f"{place}: the palette has no colour {index}")

    def _read_tunes(self) -> dict[str, Channel]:
        tunes = {}
        for number, names in enumerate(atlas.TUNES):
            channels = self._file.musics[number] + [_SILENCE] * len(names)
            if any(channel.sounds for channel in channels[len(names) :]):
                raise self._error(f"music {number}: a tune has only channels 0 and 1")
            for name, channel in zip(names, channels, strict=False):
                track = TRACKS[name]
                if not track.loop and round(channel.seconds * FPS) > len(track.lead):
                    raise self._error(
                        f"music {number} lasts {channel.seconds:.2f} seconds, and the game waits "
                        f"for {len(track.lead) / FPS:.2f}: take notes out, or lower their SPEED"
                    )
                tunes[name] = channel
        return tunes

    def _error(self, cause: str) -> InputError:
        return InputError(self._name, None, cause)


@cache
def _shipped_decorations() -> list[bytes]:
    pixels = zlib.decompress(atlas.SHIPPED_DECORATIONS.read_bytes())
    return [pixels[start : start + 256] for start in range(0, len(pixels), 256)]


@cache
def default_resources() -> Resources:
    return Resources(atlas.RESOURCES)
