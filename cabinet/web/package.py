"""cabinet.pyxapp: the modules that play needs, packaged by Pyxel."""

import ast
import io
import re
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import chdir, redirect_stdout
from itertools import accumulate
from pathlib import Path
from typing import Final, NamedTuple

import pyxel.cli

from cabinet.formats.files import InputError
from cabinet.render.atlas import RESOURCES

APP: Final = "cabinet.pyxapp"

_HERE: Final = Path(__file__).resolve().parent
_ROOT: Final = _HERE.parents[1]
_MAIN: Final = _HERE / "main.py"
_CODE: Final = (".py", ".pyc", ".so", ".pyd", ".typed")
_LIBRARIES: Final = {"cabinet", "pyxel", "js", "pyodide", "filelock"}
"""The app needs filelock only on a desktop."""
_IMPORTABLE: Final = _LIBRARIES | (sys.stdlib_module_names - {"multiprocessing"})


class Package(NamedTuple):
    app: bytes
    runtime: str
    """The address of the script that loads this Pyxel from its CDN."""


def package() -> Package:
    """The same sources always give the same bytes."""
    # Pyxel's commands write into the working directory, and list every file.
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch), redirect_stdout(io.StringIO()):
        staged = Path(Path(APP).stem)
        _stage(staged)
        pyxel.cli.package_pyxel_app(str(staged), str(staged / _MAIN.name))
        pyxel.cli.create_html_from_pyxel_app(APP)
        stock_page = staged.with_suffix(".html").read_text("utf-8")
        app = _without_dates(Path(APP))
    runtime = re.search(r'<script src="([^"]+)"', stock_page)
    if runtime is None:
        raise InputError("cabinet", None, f"Pyxel {pyxel.VERSION} makes a page of an unknown kind")
    return Package(app, runtime[1])


def _stage(folder: Path) -> None:
    places = {source: source.relative_to(_ROOT) for source in _needed()}
    places |= {source: Path(source.name) for source in (_MAIN, RESOURCES)}
    for source, place in places.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / place)


def _needed() -> set[Path]:
    """Every module that main.py can reach and the app can import, and the data beside them."""
    modules = {
        ".".join(file.relative_to(_ROOT).with_suffix("").parts).removesuffix(".__init__"): file
        for file in (_ROOT / "cabinet").rglob("*.py")
    }
    found: set[Path] = set()
    waiting = [_MAIN]
    while waiting:
        names = _imported(ast.walk(_tree(waiting.pop())))
        fresh = set(filter(_can_run, {modules[name] for name in names if name in modules} - found))
        found |= fresh
        waiting += fresh
    packages = {module.parent for module in found}
    folders = packages | {sub for each in packages for sub in each.iterdir() if _holds_data(sub)}
    return found | {file for folder in folders for file in folder.glob("*.*") if _is_data(file)}


def _holds_data(folder: Path) -> bool:
    is_package = (folder / "__init__.py").exists()
    return folder.is_dir() and not is_package and folder.name not in ("__pycache__", "page")


def _is_data(file: Path) -> bool:
    return file.suffix not in _CODE and file != RESOURCES and not file.name.startswith(".")


def _tree(source: Path) -> ast.Module:
    return ast.parse(source.read_bytes(), source)


def _can_run(source: Path) -> bool:
    return all(name.partition(".")[0] in _IMPORTABLE for name in _imported(_tree(source).body))


def _imported(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """Every name that these statements import, and the packages that hold it."""
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            parent = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                yield from accumulate((parent + alias.name).split("."), "{}.{}".format)


def _without_dates(path: Path) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(path) as dated, zipfile.ZipFile(packed, "w") as plain:
        plain.comment = dated.comment
        for name in sorted(dated.namelist()):
            plain.writestr(zipfile.ZipInfo(name), dated.read(name), zipfile.ZIP_DEFLATED, 9)
    return packed.getvalue()
