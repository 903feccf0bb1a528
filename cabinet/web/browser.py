"""Starts the cabinet in a browser."""

from functools import partial

import js
import pyxel
from pyodide.ffi import create_proxy

from cabinet.formats.files import printable
from cabinet.frontend.app import App
from cabinet.frontend.launch import Launch
from cabinet.frontend.platform import Platform
from cabinet.frontend.start import start
from cabinet.host.loop import Host, freeze_heap
from cabinet.pilot import WEB_BUDGET
from cabinet.render.monitor import FPS, HEIGHT, WIDTH
from cabinet.web import transfer
from cabinet.web.bridge import Bridge, save_file
from cabinet.web.built_in import built_in_settings, overlay
from cabinet.web.link import read_link
from cabinet.web.local_storage import LocalStorage


def _report(line: str) -> None:
    js.console.warn(printable(line))


def start_app() -> App:
    """On this browser's storage, as the page's address asks."""
    link = read_link(js.location.search)
    page = getattr(js, "cabinetPage", None)
    download = None if page is None else partial(save_file, page)
    platform = Platform(
        LocalStorage(), _report, pilot_budget=WEB_BUDGET, is_page=True, save_file=download
    )
    own = built_in_settings()
    launch = Launch(
        adjust=lambda stored: link.adjust(overlay(own, stored)),
        options=link.options,
        xray=link.xray,
        pilot=link.pilot,
        dealt_maze=link.dealt,
    )
    app = start(platform, launch)
    for error in link.errors:
        transfer.report_bad_link(app, error)
    transfer.follow_link(app, js.location.hash)
    return app


def play() -> None:
    """Run the cabinet. In a page other than ours, such as Pyxel's own, it has keys and pads."""
    pyxel.init(WIDTH, HEIGHT, "Cabinet", FPS, pyxel.KEY_NONE, capture_sec=0)
    app = start_app()
    if (page := getattr(js, "cabinetPage", None)) is None:
        loop: Host | Bridge = Host(app)
    else:
        loop = Bridge(app, page)
        page.connect(create_proxy(loop))
    freeze_heap()
    pyxel.run(loop.update, loop.draw)
