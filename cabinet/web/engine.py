"""A copy of Pyxel's browser runtime and Pyodide, for a site that asks no other host."""

import hashlib
import re
from pathlib import Path
from typing import Final, NamedTuple

from cabinet.formats.files import MEGABYTE, InputError

MAX_FILE: Final = 64 * MEGABYTE

_LOADER: Final = "pyxel.js"
_PYXEL_FILES: Final = (
    "pyxel.css",
    "import_hook.py",
    "images/pyxel_icon_64x64.ico",
    "images/pyxel_logo_76x32.png",
    "images/click_to_start_114x14.png",
    "images/touch_to_start_114x14.png",
)
_PYODIDE_FILES: Final = ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
_CORE: Final = "pyodide.asm.js"
"""Pyodide names it .mjs, which many servers send with a type that browsers refuse to run."""
_LICENCES: Final = ("LICENSE", "pyodide/LICENSE")

_PYODIDE_URL: Final = re.compile(rb'(?<=PYODIDE_URL = ")[^"]*\bv([\d.]+)/[^"]*?(pyodide\.m?js)')
_WHEEL: Final = re.compile(rb'PYXEL_WHEEL_PATH = "([\w.-]+\.whl)"')
_PYODIDE_CORE: Final = re.compile(rb"pyodide\.asm\.m?js")


class Engine(NamedTuple):
    files: dict[str, bytes]
    """By their paths from the page."""
    runtime: str
    """The path of the script that loads the rest."""


def read_engine(folder: Path) -> Engine:
    """From a folder laid out like Pyxel's `wasm/`, with Pyodide in its `pyodide/`.

    The copy's folder is named after its contents, so no browser can mix the files of two engines.
    """
    if not folder.is_dir():
        raise InputError(folder, None, "there is no such folder")
    loader = _read(folder / _LOADER)
    address, wheel = _PYODIDE_URL.search(loader), _WHEEL.search(loader)
    if address is None or wheel is None:
        raise InputError(folder / _LOADER, None, "it is not Pyxel's loader, as of version 2.9.9")
    version, script = address[1].decode(), address[2].decode()
    files = {name: _read(folder / name) for name in (wheel[1].decode(), *_PYXEL_FILES)}
    files |= {name: _read(folder / name) for name in _LICENCES if (folder / name).is_file()}
    # The loader reads Pyodide's version from its address.
    pyodide = f"pyodide/v{version}"
    for name, content in read_pyodide(folder / "pyodide", script, version).items():
        files[f"{pyodide}/{name}"] = content
    digest = hashlib.sha256(b"".join([loader, *files.values()])).hexdigest()
    home = f"engine-{digest[:8]}"
    files[_LOADER] = _PYODIDE_URL.sub(f"{home}/{pyodide}/{script}".encode(), loader)
    return Engine({f"{home}/{name}": data for name, data in files.items()}, f"{home}/{_LOADER}")


def read_pyodide(folder: Path, script: str, version: str) -> dict[str, bytes]:
    text = _read(folder / script)
    core = _PYODIDE_CORE.search(text)
    if core is None or f'"{version}"'.encode() not in text:
        raise InputError(folder / script, None, f"it is not Pyodide {version}, which Pyxel needs")
    return {
        script: _PYODIDE_CORE.sub(_CORE.encode(), text),
        _CORE: _read(folder / core[0].decode()),
        **{name: _read(folder / name) for name in _PYODIDE_FILES},
    }


def _read(file: Path) -> bytes:
    if not file.is_file():
        raise InputError(file, None, "the engine needs this file, and it is missing")
    size = file.stat().st_size
    if not 0 < size <= MAX_FILE:
        limit = f"larger than the limit of {MAX_FILE // MEGABYTE} MB"
        raise InputError(file, None, f"the file is {limit if size else 'empty'}")
    return file.read_bytes()
