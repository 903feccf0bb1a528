"""Stage what play needs, have Pyxel package it, and put Pyxel's page inside our own."""

import ast
import io
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import chdir, redirect_stdout
from itertools import accumulate
from pathlib import Path
from typing import Final

import pyxel.cli

from cabinet.formats.files import InputError, write_atomic
from cabinet.render.atlas import RESOURCES

PAGE: Final = "index.html"
APP: Final = "cabinet.pyxapp"

_HERE: Final = Path(__file__).resolve().parent
_ROOT: Final = _HERE.parents[1]
_MAIN: Final = _HERE / "main.py"
_DATA: Final = (".txt", ".replay")


def _modules() -> dict[str, Path]:
    """All our source files, by the names that import them."""
    files = (_ROOT / "cabinet").rglob("*.py")
    return {
        ".".join(file.relative_to(_ROOT).with_suffix("").parts).removesuffix(".__init__"): file
        for file in files
    }


def _imported(source: Path) -> Iterator[str]:
    """Every name that a file imports, at its top or later, and the packages that hold it."""
    for node in ast.walk(ast.parse(source.read_bytes(), source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                yield from accumulate((package + alias.name).split("."), "{}.{}".format)


def _needed() -> set[Path]:
    """Every module that main.py can reach, and the data that lies beside them."""
    modules = _modules()
    found: set[Path] = set()
    waiting = [_MAIN]
    while waiting:
        fresh = {modules[name] for name in _imported(waiting.pop()) if name in modules} - found
        found |= fresh
        waiting += fresh
    folders = {module.parent for module in found}
    return found | {file for folder in folders for file in folder.iterdir() if file.suffix in _DATA}


def _stage(folder: Path) -> None:
    places = {source: source.relative_to(_ROOT) for source in _needed()}
    places |= {source: Path(source.name) for source in (_MAIN, RESOURCES)}
    for source, place in places.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / place)


def _dress(stock: str) -> str:
    """Our page, with the runtime's address and the packed app from the page that Pyxel made."""
    runtime = re.search(r'<script src="([^"]+)"', stock)
    app = re.search(r'base64: "([A-Za-z0-9+/=]+)"', stock)
    if runtime is None or app is None:
        raise InputError("cabinet", None, f"Pyxel {pyxel.VERSION} makes a page of an unknown kind")
    parts = {file.name: file.read_text("utf-8") for file in (_HERE / "page").glob("[!.]*")}
    parts |= {"runtime": runtime[1], "name": APP, "app": app[1]}
    return re.sub(r"\{\{([\w.]+)\}\}", lambda slot: parts[slot[1]], parts["page.html"])


def build(folder: Path) -> list[Path]:
    """Write the page and the app into a folder, and give their paths."""
    if folder.exists() and not folder.is_dir():
        raise InputError(folder, None, "it is a file, not a folder")
    # Pyxel's commands write into the working directory, and list every file.
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch), redirect_stdout(io.StringIO()):
        staged = Path(Path(APP).stem)
        _stage(staged)
        pyxel.cli.package_pyxel_app(str(staged), str(staged / _MAIN.name))
        pyxel.cli.create_html_from_pyxel_app(APP)
        page = _dress(staged.with_suffix(".html").read_text("utf-8"))
        contents = {folder / PAGE: page.encode(), folder / APP: Path(APP).read_bytes()}
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in contents.items():
        write_atomic(path, content)
    return list(contents)
