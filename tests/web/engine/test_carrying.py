"""Saving in a browser: a game outlives its tab and its host, and travels by file and by link.

Expected values are those of the game that the test has just played.
"""

from cabinet import Replay
from tests.frontend.saves.playing import STORED
from tests.frontend.saves.test_migration import SEEN, texts_of
from tests.web.browser import Host
from tests.web.tab import PHONE, Tab

SIDEWAYS = PHONE | {"viewport": {"width": 780, "height": 280}, "device_scale_factor": 3}
GAME = "board().frame, board().score, board().pacman.tile"
RECORDS = """sorted(
    [key, entry.score.points, entry.score.level, entry.game.date, entry.score.initials]
    for key, table in ui.library.top_tens().items() for entry in table
)"""


def download(tab, kind):
    with tab.page.expect_download() as waited:
        tab.page.tap(f"[data-download={kind}]")
    return {"name": waited.value.suggested_filename, "buffer": waited.value.path().read_bytes()}


def open_file(tab, file):
    tab.press("Share")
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
    tab.stroke(tab.middle("canvas"))
    tab.until("is_paused()")
    tab.settle()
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
    tab.press("Share")
    export, replay = download(tab, "export"), download(tab, "game")
    assert len(Replay.parse(replay["buffer"].decode())) == game[0]
    tab.page.tap("[data-link=game]")
    link = tab.page.input_value("#link")
    assert link.startswith(site + "index.html#game=")
    assert tab.errors == []
    tab.page.close()

    other = new_tab(SIDEWAYS).open(link.replace(site, host.site))
    other.skip_until("not ui.stack.top.timeline.has_future")
    other.frames()
    other.press("Take over")
    assert other.value("current.session.is_running")
    other.python(f"current.session.timeline.seek({game[0]})")
    assert other.value(GAME) == game

    other.restart()
    assert open_file(other, export) == "Games: 1 added. Settings: none new."
    assert other.value("ui.library.games()[0].scores[0].points") == game[1]
    assert continued(other) == game
    assert open_file(other, replay) == ""
    assert other.value("top(), len(ui.stack.replay)") == ["WatchScreen", game[0]]

    hostile = {"name": "<img id=planted src=x>", "buffer": b"cabinet-replay 1\n<b>"}
    assert open_file(other, hostile).startswith("<img id=planted src=x>:2: ")
    assert other.page.locator("#planted, #outcome *").count() == 0
    other.page.evaluate("location.hash = '#maze=cut'")
    other.until("ui.notices.showing == 'BAD LINK: IT IS DAMAGED OR CUT SHORT'")
    assert other.errors == []


def test_a_game_is_played_killed_continued_and_entered_in_the_top_ten(phone):
    phone.restart("?lives=1")
    phone.page.evaluate("void (navigator.storage.persist = async () => (window.hasAsked = true))")
    phone.start_game()
    phone.skip_until("any(game.score == 70 for game in ui.library.games())")
    phone.frames()
    assert phone.page.evaluate("window.hasAsked"), "persistent storage was not asked for"
    phone.start_app()  # As after a kill: the old app is given no chance to save.
    phone.stroke(phone.middle("canvas"))
    phone.until("is_paused()")
    phone.page.keyboard.press("ArrowLeft")
    phone.until("not is_paused()")
    phone.skip_until("top() == 'InitialsScreen'")
    for letter in "pac":
        phone.page.keyboard.press(letter)
        phone.frames()
    phone.start_app()
    assert [[record[1], record[4]] for record in phone.value(RECORDS)] == [[70, "PAC"]]


def test_the_store_of_release_1_1_comes_through_whole(phone):
    stored = texts_of(STORED / "release-1.1" / "home")
    phone.restart(stored={f"cabinet/{name}": text for name, text in stored.items()})
    phone.start_app()
    assert phone.value(RECORDS) == SEEN["records"]
    assert phone.value("ui.preferences.progress('coach')") == SEEN["progress"]["coach"]
    assert phone.value("not any(ui.library.load(game).damage for game in ui.library.games())")
    assert phone.console == []
