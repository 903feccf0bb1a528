"""Starts the cabinet in a browser."""

from functools import cache, partial

import js
import pyxel
from pyodide.ffi import create_proxy

from cabinet.formats.files import printable
from cabinet.frontend.app import App
from cabinet.frontend.launch import Launch, Platform
from cabinet.frontend.start import start
from cabinet.host.loop import Host, freeze_heap
from cabinet.web.bridge import Bridge, save_file
from cabinet.web.built_in import built_in_settings, overlay
from cabinet.web.link import read_link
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
    """Run the cabinet. In a page other than ours, such as Pyxel's own, Pyxel draws the panel."""
    if (page := getattr(js, "cabinetPage", None)) is None:
        _play_in_another_page()
    else:
        bridge = Bridge(start_app(), page)
        page.connect(create_proxy(bridge))
        freeze_heap()
        pyxel.run(bridge.update, bridge.draw)


def _play_in_another_page() -> None:
    """Such a page has not loaded the saves, so the first frames wait for them."""
    from cabinet.host.panel_host import PanelHost

    storage = BrowserStorage()

    @cache
    def host() -> Host:
        started = PanelHost(start_app(), has_room=pyxel.width > pyxel.height)
        freeze_heap()
        return started

    pyxel.run(
        lambda: host().update() if storage.is_loaded else None,
        lambda: host().draw() if storage.is_loaded else None,
    )
