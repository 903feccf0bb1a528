"""cabinet.pyxapp: the package without its tools, packed by Pyxel."""

import io
import re
import shutil
import tempfile
import zipfile
from contextlib import chdir, redirect_stdout
from pathlib import Path
from typing import Final, NamedTuple

import pyxel.cli

from cabinet.board import Settings
from cabinet.formats.files import InputError
from cabinet.formats.pyxres import palette_path, palette_text
from cabinet.render.atlas import RESOURCES
from cabinet.render.resources import Resources
from cabinet.replay import Replay
from cabinet.web.built_in import SETTINGS_FILE

APP: Final = "cabinet.pyxapp"

_PACKAGE: Final = Path(__file__).resolve().parents[1]
# What play does not need, which each phone would download; and what is no source.
_LEFT_OUT: Final = re.compile(
    r"(art|cli|env|study|testing|pilot/solver|web/pyinstaller)/.*|grid\.py|resources\.pyx.*"
    r"|web/(build|engine|font|package|pictures)\.py|formats/study_.*"
    r"|web/page/(?!storage\.js).*|.*\.(pyc|pyd|so)"
)


class Package(NamedTuple):
    app: bytes
    runtime: str
    """The address of the script that loads this Pyxel from its CDN."""


def package(resources: Resources, settings: Settings) -> Package:
    """The same sources always give the same bytes."""
    # Pyxel's commands write into the working directory, and list every file.
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch), redirect_stdout(io.StringIO()):
        staged = Path(Path(APP).stem)
        code = staged / _PACKAGE.name
        _copy_package(code)
        shutil.copyfile(resources.path, staged / RESOURCES.name)
        palette_path(staged / RESOURCES.name).write_bytes(palette_text(resources.colours).encode())
        Replay(settings).save(code / SETTINGS_FILE.relative_to(_PACKAGE))
        pyxel.cli.package_pyxel_app(str(staged), str(code / "__main__.py"))
        pyxel.cli.create_html_from_pyxel_app(APP)
        stock_page = staged.with_suffix(".html").read_text("utf-8")
        app = _without_dates(Path(APP))
    runtime = re.search(r'<script src="([^"]+)"', stock_page)
    if runtime is None:
        raise InputError("cabinet", None, f"Pyxel {pyxel.VERSION} makes a page of an unknown kind")
    return Package(app, runtime[1])


def _copy_package(folder: Path) -> None:
    """Not with `copytree`, which would copy the permissions of a read-only installation."""
    for source in _PACKAGE.rglob("*"):
        place = source.relative_to(_PACKAGE)
        if source.is_file() and not _LEFT_OUT.fullmatch(place.as_posix()):
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, folder / place)


def _without_dates(path: Path) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(path) as dated, zipfile.ZipFile(packed, "w") as plain:
        plain.comment = dated.comment
        for name in sorted(dated.namelist()):
            content = dated.read(name)
            if name.endswith(pyxel.APP_STARTUP_SCRIPT_FILE):
                content = content.replace(b"\\", b"/")  # Pyxel writes Windows's own slashes.
            plain.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    return packed.getvalue()
