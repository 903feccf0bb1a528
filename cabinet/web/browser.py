"""Starts the cabinet in a browser."""

from functools import cache, partial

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
from cabinet.web import transfer
from cabinet.web.bridge import Bridge, save_file
from cabinet.web.built_in import built_in_settings, overlay
from cabinet.web.link import read_link
from cabinet.web.storage import BrowserStorage


def _report(line: str) -> None:
    js.console.warn(printable(line))


def start_app() -> App:
    """On this browser's storage, as the page's address asks."""
    link = read_link(js.location.search)
    page = getattr(js, "cabinetPage", None)
    download = None if page is None else partial(save_file, page)
    storage = BrowserStorage()
    storage.take_in_local_storage()
    platform = Platform(storage, _report, pilot_budget=WEB_BUDGET, is_page=True, save_file=download)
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
    if (page := getattr(js, "cabinetPage", None)) is None:
        _play_in_another_page()
    else:
        bridge = Bridge(start_app(), page)
        page.connect(create_proxy(bridge))
        freeze_heap()
        pyxel.run(bridge.update, bridge.draw)


def _play_in_another_page() -> None:
    """Such a page has not loaded the saves, so the first frames wait for them."""
    storage = BrowserStorage()

    @cache
    def host() -> Host:
        started = Host(start_app())
        freeze_heap()
        return started

    pyxel.run(
        lambda: host().update() if storage.is_loaded else None,
        lambda: host().draw() if storage.is_loaded else None,
    )
