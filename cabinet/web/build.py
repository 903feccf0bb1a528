"""The site: our page with the app inside it, and what makes it installable."""

import hashlib
import json
import re
from base64 import b64encode
from pathlib import Path
from typing import Final

from cabinet.board import Settings
from cabinet.render.atlas import DECORATIONS
from cabinet.render.resources import Resources, default_resources
from cabinet.web.engine import read_engine
from cabinet.web.font import truetype
from cabinet.web.package import APP, package
from cabinet.web.pictures import FULL, decoration, icon

PAGE: Final = "index.html"
WORKER: Final = "cabinet-worker.js"
MANIFEST: Final = "cabinet.webmanifest"

_SOURCES: Final = Path(__file__).with_name("page")
_ICONS: Final = {"cabinet-192.png": 192, "cabinet-512.png": 512}
_DESCRIPTION: Final = "The 1980 maze arcade board, exact on every frame. An unofficial tribute."


def site(
    engine: Path | None = None, resources: Resources | None = None, settings: Settings | None = None
) -> dict[str, bytes]:
    """Every file by its path, the page last: written in this order, a site is never half new.

    Without an `engine` folder the page loads Pyxel from its CDN.
    """
    copy = None if engine is None else read_engine(engine)
    resources = resources or default_resources()
    app, cdn = package(resources, settings or Settings(maze=resources.maze()))
    files, runtime = copy or ({}, cdn)
    return {
        **files,
        **{name: icon(size) for name, size in _ICONS.items()},
        MANIFEST: _manifest().encode(),
        WORKER: (_SOURCES / "worker.js").read_bytes(),
        APP: app,
        PAGE: _page(app, runtime, resources).encode(),
    }


def _page(app: bytes, runtime: str, resources: Resources) -> str:
    parts = {file.name: file.read_text("utf-8") for file in sorted(_SOURCES.glob("[!.]*.*"))}
    parts |= {
        "description": _DESCRIPTION,
        "favicon": b64encode(icon(4 * FULL, FULL)).decode(),
        "font": b64encode(truetype()).decode(),
        "theme": _theme(resources),
        "touch-icon": next(iter(_ICONS)),
        "manifest": MANIFEST,
        "worker": WORKER,
        "runtime": runtime,
        "boot": json.dumps(parts["boot.py"]),
        "app": b64encode(app).decode(),
    }
    parts["build"] = hashlib.sha256("".join(parts.values()).encode()).hexdigest()[:16]
    return re.sub(r"\{\{([\w.-]+)\}\}", lambda slot: parts[slot[1]], parts["page.html"])


def _theme(resources: Resources) -> str:
    """CSS variables: the palette by index, and the decorations by name."""
    theme = [f"--shade-{index}: #{rgb:06x};" for index, rgb in enumerate(resources.colours)]
    for name in DECORATIONS:
        png = b64encode(decoration(name, resources)).decode()
        theme.append(f"--{name}: url(data:image/png;base64,{png});")
    return "\n".join(theme)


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
