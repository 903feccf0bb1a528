"""Starts the cabinet in a browser."""

from functools import cache, partial

import js
import pyxel
from pyodide.ffi import create_proxy

from cabinet.formats.files import printable
from cabinet.frontend.app import App
from cabinet.frontend.launch import Launch, Platform
from cabinet.frontend.start import start
from cabinet.host.loop import freeze_heap
from cabinet.render.monitor import CABINET_WIDTH, FPS, HEIGHT, WIDTH
from cabinet.web.bridge import Bridge, save_file
from cabinet.web.link import read_link
from cabinet.web.start import built_in_settings, overlay
from cabinet.web.storage import BrowserStorage


def _report(line: str) -> None:
    js.console.warn(printable(line))


def start_app() -> App:
    """On this browser's storage, as the page's address asks."""
    link = read_link(js.location.search)
    storage = BrowserStorage()
    storage.take_in_local_storage()
    platform = Platform(storage, _report, is_page=True)
    if page := getattr(js, "cabinetPage", None):
        platform = platform._replace(save_file=partial(save_file, page), share=page.share)
    own = built_in_settings()
    launch = Launch(
        adjust=lambda stored: link.adjust(overlay(own, stored)),
        options=link.options,
        xray=link.xray,
        pilot=link.pilot,
        open_screen=(lambda ui: ui.opener("puzzle", link.puzzle)()) if link.puzzle else None,
        generated_maze=link.generated_maze,
    )
    app = start(platform, launch)
    if link.errors or js.location.hash:
        from cabinet.web import transfer

        for error in link.errors:
            transfer.report_bad_link(app, error)
        transfer.follow_link(app, js.location.hash)
    return app


def play() -> None:
    """In our page, whose boot.py has called `pyxel.init`."""
    bridge = Bridge(start_app(), js.cabinetPage)
    js.cabinetPage.connect(create_proxy(bridge))
    freeze_heap()
    pyxel.run(bridge.update, bridge.draw)


def main() -> None:
    """In Pyxel's own page. Pyxel draws the panel too, and the first frames wait for the saves."""
    from cabinet.host.panel_host import PanelHost

    has_room = js.innerWidth > js.innerHeight
    width = CABINET_WIDTH if has_room else WIDTH
    pyxel.init(width, HEIGHT, "Cabinet", FPS, pyxel.KEY_NONE, capture_sec=0)
    storage, host = BrowserStorage(), cache(lambda: PanelHost(start_app(), has_room=has_room))
    pyxel.run(
        lambda: host().update() if storage.is_loaded else None,
        lambda: host().draw() if storage.is_loaded else None,
    )
