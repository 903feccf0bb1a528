"""Reads Pyxel's resource file (.pyxres) and its palette file (.pyxpal), without Pyxel."""

import io
import json
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any, Final, NamedTuple

from cabinet.formats.files import MEGABYTE, InputError, quoted

MAX_SIZE: Final = 4 * MEGABYTE
"""Of a resource file, both packed and unpacked."""
MAX_PALETTE_SIZE: Final = 4096

_CONTENTS: Final = "pyxel_resource.toml"
_SIDE: Final = 256
"""Pixels each way in an image bank, and tiles in a tilemap."""
_MAX_TABLES: Final = {"[[images]]": 3, "[[tilemaps]]": 8, "[[sounds]]": 64, "[[musics]]": 8}
"""As many of each as Pyxel's editor has."""
_MAX_NOTES: Final = 1024
"""In a sound, and of sounds in a piece of music."""
_MAX_LINES: Final = 2000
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
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            # Python unpacks the other methods with no limit on memory.
            _require(archive.getinfo(_CONTENTS).compress_type <= zipfile.ZIP_DEFLATED)
            text = _read_bounded(archive.open(_CONTENTS), path).decode()
        images, tilemaps, sounds, musics = _tables(text)
        return Pyxres(
            [_rows(image, 1) for image in images],
            [_rows(tilemap, 2) for tilemap in tilemaps],
            [[_channel(each, sounds) for each in music["seqs"]] for music in musics],
        )
    except InputError:
        raise
    except (
        Exception
    ):  # A bad archive, or a table of the wrong shape, raises any of a dozen classes.
        raise InputError(path, None, "it is damaged, or not a file of `pyxel edit`") from None


def read_palette(path: Path) -> tuple[int, ...]:
    """As strict as Pyxel, which reads the same file when it loads the resources."""
    with path.open("rb") as file:
        text = _read_bounded(file, path, MAX_PALETTE_SIZE).decode(errors="replace")
    colours = []
    for number, line in enumerate(text.split("\n"), 1):
        if re.fullmatch("[0-9A-Fa-f]{6}", word := line.strip()):
            colours.append(int(word, 16))
        elif word:
            cause = f"Pyxel needs a colour such as ffb8ae, in plain ASCII, not {quoted(word)}"
            raise InputError(path, number, cause)
    return tuple(colours)


def palette_text(colours: tuple[int, ...]) -> str:
    return "".join(f"{colour:06x}\n" for colour in colours)


def _read_bounded(file: IO[bytes], path: Path, limit: int = MAX_SIZE) -> bytes:
    if len(content := file.read(limit + 1)) > limit:
        most = f"{limit // MEGABYTE} MB" if limit >= MEGABYTE else f"{limit} bytes"
        raise InputError(path, None, f"the file is larger than the limit of {most}")
    return content


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("Pyxel's editor writes no such file")


def _tables(text: str) -> Iterable[list[dict[str, Any]]]:
    """The tables of each kind, from TOML as Pyxel writes it: one key to a line, and only numbers.

    A reader of all TOML is slow to start a game with, and a small file can make it take gigabytes.
    """
    _require(text.count("\n") <= _MAX_LINES)
    tables: dict[str, list[dict[str, Any]]] = {heading: [] for heading in _MAX_TABLES}
    table: dict[str, Any] = {}
    for line in filter(None, map(str.strip, text.split("\n"))):
        if line in tables:
            tables[line].append(table := {})
            _require(len(tables[line]) <= _MAX_TABLES[line])
        else:
            _require(re.fullmatch(r"\w+ = [-\d, \[\]]+", line) and line.count("[") <= _SIDE + 1)
            key, _, value = line.partition(" = ")
            _require(key not in table and (key == "data" or value.count(",") < _MAX_NOTES))
            table[key] = json.loads(value)
    return tables.values()


def _rows(grid: dict[str, Any], depth: int) -> list[bytes]:
    """Pyxel leaves out the repeats of a row's last value, and of the last row."""
    _require(grid["width"] == grid["height"] == _SIDE)
    _require(max(map(len, grid["data"])) <= depth * _SIDE)
    rows = [bytes(row).ljust(depth * _SIDE, bytes(row[-1:])) for row in grid["data"]]
    return rows + [rows[-1]] * (_SIDE - len(rows))


def _channel(numbers: list[int], sounds: list[dict[str, Any]]) -> Channel:
    ticks = sum(
        len(sounds[number]["notes"]) * sounds[number]["speed"] for number in bytes([*numbers])
    )
    return Channel(tuple(numbers), ticks / _TICKS_A_SECOND)
