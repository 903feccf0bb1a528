"""cabinet.pyxapp: the package without its tools, as the zip file that `pyxel package` makes."""

import io
import re
from pathlib import Path
from typing import Final
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pyxel

from cabinet.board import Settings
from cabinet.formats.pyxres import palette_path, palette_text
from cabinet.render.atlas import RESOURCES
from cabinet.render.resources import Resources
from cabinet.replay import Replay
from cabinet.web.start import SETTINGS_FILE

_PACKAGE: Final = Path(__file__).resolve().parents[1]
# What play does not need, which each phone would download; and what is no source.
_LEFT_OUT: Final = re.compile(
    r"(art|cli|env|study|testing|pilot/solver|web/pyinstaller)/.*|grid\.py|resources\.pyx.*"
    r"|web/(build|engine|font|package)\.py|formats/(study_.*|clone_log\.py|vector_json\.py)"
    r"|(host/screenshot|host/viewer|puzzles/make|review/page)\.py"
    r"|web/page/(?!storage\.js).*|(.*/)?(\.|__pycache__).*|.*\.(pyd|so)"
)


def package(resources: Resources, settings: Settings) -> bytes:
    """It holds no dates, so the same sources always give the same bytes."""
    files = {
        pyxel.APP_STARTUP_SCRIPT_FILE: b"cabinet/__main__.py",
        RESOURCES.name: resources.path.read_bytes(),
        palette_path(RESOURCES).name: palette_text(resources.colours).encode(),
        f"cabinet/web/{SETTINGS_FILE.name}": str(Replay(settings)).encode(),
    }
    for source in _PACKAGE.rglob("*"):
        place = source.relative_to(_PACKAGE).as_posix()
        if source.is_file() and not _LEFT_OUT.fullmatch(place):
            files.setdefault(f"cabinet/{place}", source.read_bytes())
    with ZipFile(packed := io.BytesIO(), "w") as app:
        app.comment = b"".join(re.findall(rb"(?m)^# (\w+: .*\n)", files["cabinet/__main__.py"]))
        for name in sorted(files):
            app.writestr(ZipInfo(f"cabinet/{name}"), files[name], ZIP_DEFLATED, 9)
    return packed.getvalue()
