"""Saving in a browser: a game outlives its tab and its host, and travels by file and by link.

Expected values are those of the game that the test has just played.
"""

import pytest

from cabinet import Replay
from tests.web.browser import Host
from tests.web.tab import PHONE, Tab

pytestmark = pytest.mark.slow

SIDEWAYS = PHONE | {"viewport": {"width": 780, "height": 280}, "device_scale_factor": 3}
GAME = "board().frame, board().score, board().pacman.tile"


def download(tab, kind):
    with tab.page.expect_download() as waited:
        tab.page.tap(f"[data-download={kind}]")
    return {"name": waited.value.suggested_filename, "buffer": waited.value.path().read_bytes()}


def open_file(tab, file):
    tab.press("Menu", "Share")
    with tab.page.expect_file_chooser() as waited:
        tab.page.tap("#open")
    waited.value.set_files({**file, "mimeType": "application/octet-stream"})
    tab.page.wait_for_selector("#outcome:not(:empty), dialog:not([open])", state="attached")
    said = tab.page.text_content("#outcome")
    if said:
        tab.page.tap("#close")
    tab.settle()
    return said


def continued(tab):
    tab.press("Continue")
    tab.until("is_paused()")
    return tab.value(GAME)


def test_a_game_comes_back_offline_and_goes_to_another_profile(new_tab, served, host):
    tab = new_tab(PHONE)
    with Host(served) as own_host:
        site = host.site.replace(host.address, own_host.address)
        tab.open(site).wait_for_offline_copy()
    tab.start_game()
    tab.stroke((200, 200), (200, 240))
    tab.frames()
    tab.skip_until("board().score > 80")
    # Only the closing of the tab can now save the end of the game.
    tab.python("app.save(); ui.saves.update = lambda *_, **__: None; saved = board().frame")
    tab.until("board().frame > saved + 5")
    game = tab.value(GAME)
    tab.page.close(run_before_unload=True)

    tab = Tab(tab.page.context).open(site + "index.html?utm_source=home")
    assert continued(tab) == game
    tab.press("Menu", "My games", "Export or import")
    export, replay = download(tab, "export"), download(tab, "game")
    assert len(Replay.parse(replay["buffer"].decode())) == game[0]
    tab.page.tap("[data-link=game]")
    link = tab.page.input_value("#link")
    assert link.startswith(site + "index.html#game=")
    assert tab.errors == []
    tab.page.close()

    other = new_tab(SIDEWAYS).open(link.replace(site, host.site))
    other.skip_until("not ui.stack.top.shared.has_future")
    assert other.value(GAME.replace("board()", "ui.stack.top.shared.board")) == game

    other.restart()
    assert open_file(other, export) == "Games: 1 added. Settings: none new."
    assert other.value("ui.library.games()[0].scores[0].points") == game[1]
    other.press("Back")
    assert continued(other) == game
    assert open_file(other, replay) == ""
    assert other.value("top(), len(ui.stack.top.shared.replay)") == ["PracticeScreen", game[0]]

    other.restart()
    hostile = {"name": "<img id=planted src=x>", "buffer": b"cabinet-replay 1\n<b>"}
    assert open_file(other, hostile).startswith("<img id=planted src=x>:2: ")
    assert other.page.locator("#planted, #outcome *").count() == 0
    other.page.evaluate("location.hash = '#maze=cut'")
    other.until("any('damaged or cut short' in notice for notice in ui.notices.showing)")
    assert other.errors == []
