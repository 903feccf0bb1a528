"""Reads Pyxel's resource file (.pyxres) and its palette file (.pyxpal), without Pyxel."""

import io
import re
import tomllib
import zipfile
from pathlib import Path
from typing import IO, Any, Final, NamedTuple

from cabinet.formats.files import MEGABYTE, InputError, quoted

MAX_SIZE: Final = 4 * MEGABYTE
"""Of a resource file, both packed and unpacked."""
MAX_PALETTE_SIZE: Final = 4096

_CONTENTS: Final = "pyxel_resource.toml"
_SIDE: Final = 256
"""Pixels each way in an image bank, and tiles in a tilemap."""
_TICKS_A_SECOND: Final = 120


class Channel(NamedTuple):
    """One line of a piece of music."""

    sounds: tuple[int, ...]
    seconds: float


class Pyxres(NamedTuple):
    images: list[list[bytes]]
    """Each bank's rows, a palette index for each pixel."""
    tilemaps: list[list[bytes]]
    """Each tilemap's rows. A tile is two bytes: its column and its row in an image bank."""
    musics: list[list[Channel]]


def palette_path(path: Path) -> Path:
    """Where Pyxel looks for a resource file's palette."""
    return path.with_suffix(".pyxpal")


def check_name(path: Path) -> None:
    if path.suffix.lower() != ".pyxres":
        raise InputError(path, None, "Pyxel needs a resource file's name to end in .pyxres")


def read_pyxres(path: Path) -> Pyxres:
    check_name(path)
    with path.open("rb") as source:
        packed = _read_bounded(source, path)
    try:
        with zipfile.ZipFile(io.BytesIO(packed)) as archive, archive.open(_CONTENTS) as file:
            contents = tomllib.loads(_read_bounded(file, path).decode())
        sounds = contents["sounds"]
        return Pyxres(
            [_rows(image, 1) for image in contents["images"]],
            [_rows(tilemap, 2) for tilemap in contents["tilemaps"]],
            [[_channel(each, sounds) for each in music["seqs"]] for music in contents["musics"]],
        )
    except InputError:
        raise
    except Exception:  # A bad archive, or TOML of the wrong shape, raises any of a dozen classes.
        raise InputError(path, None, "it is damaged, or not a file of `pyxel edit`") from None


def read_palette(path: Path) -> tuple[int, ...]:
    """As strict as Pyxel, which reads the same file when it loads the resources."""
    if path.stat().st_size > MAX_PALETTE_SIZE:
        raise InputError(
            path, None, f"the file is larger than the limit of {MAX_PALETTE_SIZE} bytes"
        )
    colours = []
    for number, line in enumerate(path.read_bytes().decode(errors="replace").split("\n"), 1):
        if re.fullmatch("[0-9A-Fa-f]{6}", word := line.strip()):
            colours.append(int(word, 16))
        elif word:
            cause = f"Pyxel needs a colour such as ffb8ae, in plain ASCII, not {quoted(word)}"
            raise InputError(path, number, cause)
    return tuple(colours)


def palette_text(colours: tuple[int, ...]) -> str:
    return "".join(f"{colour:06x}\n" for colour in colours)


def _read_bounded(file: IO[bytes], path: Path) -> bytes:
    content = file.read(MAX_SIZE + 1)
    if len(content) > MAX_SIZE:
        raise InputError(path, None, f"it is larger than the limit of {MAX_SIZE // MEGABYTE} MB")
    return content


def _rows(grid: dict[str, Any], depth: int) -> list[bytes]:
    """Pyxel leaves out the repeats of a row's last value, and of the last row."""
    if (grid["width"], grid["height"]) != (_SIDE, _SIDE):
        raise ValueError("a bank has another size than the editor's")
    rows = [bytes([*row]).ljust(depth * _SIDE, bytes([row[-1]])) for row in grid["data"]]
    return rows + [rows[-1]] * (_SIDE - len(rows))


def _channel(numbers: list[int], sounds: list[dict[str, Any]]) -> Channel:
    ticks = sum(len(sounds[number]["notes"]) * int(sounds[number]["speed"]) for number in numbers)
    return Channel(tuple(numbers), ticks / _TICKS_A_SECOND)
