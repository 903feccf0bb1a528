"""The site: our page with the app inside it, and what makes it installable."""

import hashlib
import io
import json
import re
from base64 import b64encode
from pathlib import Path
from typing import Final

import pyxel
from PIL import Image

from cabinet.art.picture import PAINTS, read_pictures
from cabinet.board import Settings
from cabinet.render import palette
from cabinet.render.atlas import DECORATIONS
from cabinet.render.resources import Resources, default_resources
from cabinet.web.engine import read_engine
from cabinet.web.font import truetype
from cabinet.web.package import package
from cabinet.web.transfer import MAX_FILE

PAGE: Final = "index.html"
APP: Final = "cabinet.pyxapp"
WORKER: Final = "cabinet-worker.js"
MANIFEST: Final = "cabinet.webmanifest"

_SOURCES: Final = Path(__file__).with_name("page")
_CDN: Final = f"https://cdn.jsdelivr.net/gh/kitao/pyxel@{pyxel.VERSION}/wasm/pyxel.js"
_ICONS: Final = {"cabinet-192.png": 192, "cabinet-512.png": 512}
_DESCRIPTION: Final = "The 1980 maze arcade board, exact on every frame. An unofficial tribute."


def site(
    engine: Path | None = None, resources: Resources | None = None, settings: Settings | None = None
) -> dict[str, bytes]:
    """Every file by its path, the page last: written in this order, a site is never half new.

    Without an `engine` folder the page loads Pyxel from its CDN.
    """
    files, runtime = ({}, _CDN) if engine is None else read_engine(engine)
    resources = resources or default_resources()
    app = package(resources, settings or Settings(maze=resources.maze()))
    return {
        **files,
        **{name: _icon(size, margin=6) for name, size in _ICONS.items()},
        MANIFEST: _manifest().encode(),
        WORKER: (_SOURCES / "worker.js").read_bytes(),
        APP: app,
        PAGE: _page(app, runtime, resources).encode(),
    }


def _page(app: bytes, runtime: str, resources: Resources) -> str:
    parts = {file.name: file.read_text("utf-8") for file in sorted(_SOURCES.glob("[!.]*.*"))}
    parts |= {
        "description": _DESCRIPTION,
        "favicon": b64encode(_icon(80, margin=0)).decode(),
        "font": b64encode(truetype()).decode(),
        "theme": _theme(resources),
        "touch-icon": next(iter(_ICONS)),
        "manifest": MANIFEST,
        "worker": WORKER,
        "runtime": runtime,
        "max-file": str(MAX_FILE),
        "boot": json.dumps(parts["boot.py"]),
        "app": b64encode(app).decode(),
    }
    parts["build"] = hashlib.sha256("".join(parts.values()).encode()).hexdigest()[:16]
    return re.sub(r"\{\{([\w.-]+)\}\}", lambda slot: parts[slot[1]], parts["page.html"])


def _theme(resources: Resources) -> str:
    """CSS variables: the palette by index, and the decorations by name."""
    theme = [f"--shade-{index}: #{rgb:06x};" for index, rgb in enumerate(resources.colours)]
    for name in DECORATIONS:
        png = b64encode(_png(resources.decoration(name), resources.colours)).decode()
        theme.append(f"--{name}: url(data:image/png;base64,{png});")
    return "\n".join(theme)


def _icon(size: int, margin: int) -> bytes:
    """A launcher's mask may cut the margin, which is in the picture's own pixels."""
    rows = read_pictures(_SOURCES, PAINTS)["icon"].rows
    side, blank = len(rows) + 2 * margin, ("",) * margin
    square = [bytes(map(PAINTS.index, row.center(side, "k"))) for row in blank + rows + blank]
    return _png(square, palette.RGB, size // side)


def _png(rows: list[bytes], colours: tuple[int, ...], scale: int = 1) -> bytes:
    image = Image.frombytes("P", (len(rows[0]), len(rows)), b"".join(rows))
    image.putpalette(b"".join(colour.to_bytes(3) for colour in colours))
    image = image.resize((scale * image.width, scale * image.height))
    image.save(file := io.BytesIO(), "PNG", transparency=palette.NAVY)
    return file.getvalue()


def _manifest() -> str:
    """Every address is relative, so that the site works under any path."""
    icons = [
        {"src": name, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for name, size in _ICONS.items()
        for purpose in ("any", "maskable")
    ]
    manifest = {
        "name": "Cabinet",
        "short_name": "Cabinet",
        "description": _DESCRIPTION,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#000000",
        "theme_color": "#000000",
        "categories": ["games"],
        "icons": icons,
    }
    return json.dumps(manifest, indent=2) + "\n"
