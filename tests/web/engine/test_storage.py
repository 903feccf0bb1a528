"""The page's storage in a real browser: killed, full, blocked, shared by tabs, and migrated.

Expected values are those of the game that the test has just played, or that a release showed.
"""

import json
import os
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

import cabinet.web
from tests.desktop import wait_for
from tests.frontend.saves.memory_storage import MemoryStorage
from tests.frontend.saves.playing import STORED, texts_of
from tests.frontend.saves.test_migration import SEEN
from tests.web.browser import _FLAGS, _program
from tests.web.tab import PHONE, Tab

pytestmark = pytest.mark.slow

SCRIPT = (Path(cabinet.web.__file__).with_name("page") / "storage.js").read_text("utf-8")
RELEASED = json.loads((STORED / "release-1.2" / "local-storage.json").read_text("utf-8"))
SCORES = "[entry.score[::2] for table in ui.library.top_tens().values() for entry in table]"
RECORDS = """sorted(
    [key, entry.score.points, entry.score.level, entry.game.date, entry.score.initials]
    for key, table in ui.library.top_tens().items() for entry in table
)"""
FILES = "Object.fromEntries(cabinetStore.names('').map(name => [name, cabinetStore.read(name)]))"
BLOCK = """() => {
    const { transaction } = IDBDatabase.prototype;
    window.unblock = () => void (IDBDatabase.prototype.transaction = transaction);
    IDBDatabase.prototype.transaction = () => { throw new DOMException("", "SecurityError"); };
}"""
AS_SAFARI = """([isSafari, isInstalled]) => {
    const values = { vendor: isSafari ? "Apple Computer, Inc." : "", standalone: isInstalled };
    for (const [name, value] of Object.entries(values))
        Object.defineProperty(navigator, name, { value, configurable: true });
}"""


def bare_tab(profile, host, before=""):
    """A page of the same site that has only the store, and so loads at once."""
    tab = Tab(profile)
    tab.page.goto(host.address)
    tab.page.evaluate(f"async () => {{ {before}; {SCRIPT}; await cabinetStore.loading; }}")
    return tab


def write(tab, name, text):
    tab.page.evaluate("file => cabinetStore.write(...file)", [name, text])


@contextmanager
def killed_at_the_end(browser, folder):
    """A browser with its profile on disk, all of whose processes are then killed at once."""
    (port := folder / "DevToolsActivePort").unlink(missing_ok=True)
    flags = ["--headless", "--no-sandbox", "--remote-debugging-port=0", f"--user-data-dir={folder}"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        [_program(), *_FLAGS, *flags], start_new_session=True, **quiet
    ) as process:
        try:
            wait_for(lambda: port.exists() and "\n" in port.read_text(), "the browser", 60)
            address = f"http://127.0.0.1:{port.read_text().split()[0]}"
            (profile,) = browser.browser_type.connect_over_cdp(address).contexts
            profile.set_default_timeout(90_000)
            yield profile
        finally:
            os.killpg(process.pid, signal.SIGKILL)


def test_a_result_outlives_a_browser_that_is_killed_a_second_later(
    browser, host, tmp_path, open_cabinet
):
    with killed_at_the_end(browser, tmp_path) as profile:
        tab = Tab(profile).open(host.site + "?lives=1")
        tab.page.keyboard.press("Enter")
        tab.until("is_started()")
        tab.skip_until("playing()")
        tab.skip_until("top() == 'ResultScreen'")
        tab.frames()
        tab.page.wait_for_timeout(1000)
    with killed_at_the_end(browser, tmp_path) as profile:
        files = bare_tab(profile, host).page.evaluate(FILES)
    (game,) = open_cabinet(storage=MemoryStorage(files)).library.games()
    assert (game.status, game.points) == ("over", 70)


def test_the_local_storage_of_release_1_2_is_kept_until_a_later_visit_finds_its_copy(phone):
    in_local_storage = "({ ...localStorage })"
    phone.restart(stored=RELEASED | {"another page's": "own"})
    assert RELEASED.items() < phone.page.evaluate(in_local_storage).items()
    for _ in range(2):
        assert phone.value(SCORES) == [[80, "WEB"]]
        assert phone.value("ui.library.load(ui.library.games()[0]).damage") == ""
        assert "preferences/volume.json" in phone.stored()
        phone.start_app()
    assert phone.page.evaluate(in_local_storage) == {"another page's": "own"}
    assert phone.console == []


def test_a_migrated_game_stays_deleted_and_an_old_tabs_later_save_comes_in(phone):
    game, text = next(iter(RELEASED.items()))
    phone.restart(stored=RELEASED)
    phone.python("ui.library.delete(ui.library.games())")
    phone.start_app()
    assert phone.value(SCORES) == []
    phone.page.evaluate("e => localStorage.setItem(...e)", [game, text.replace("WEB", "OLD")])
    phone.start_app()
    assert phone.value(SCORES) == [[80, "OLD"]]


def test_two_tabs_that_write_one_game_unseen_each_keep_theirs(new_tab, host):
    profile = new_tab(PHONE).page.context
    deaf = "window.BroadcastChannel = class { postMessage() {} }"
    write(first := bare_tab(profile, host, deaf), "games/a.replay", "begun")
    first.stored()
    second = bare_tab(profile, host, deaf)
    for tab, text in ((first, "left"), (second, "right")):
        write(tab, "games/a.replay", text)
        write(tab, "preferences/volume.json", text)
        tab.stored()
    files = bare_tab(profile, host).page.evaluate(FILES)
    assert files.pop("preferences/volume.json") == "right"
    assert sorted(files.values()) == ["left", "right"]
    assert all(name.endswith(".replay") for name in files)


def test_what_another_tab_saves_and_deletes_shows_on_the_title_screen(phone, host):
    export = json.loads((STORED / "release-1.2" / "export.json").read_text("utf-8"))
    name, text = next(iter(export["games"].items()))
    other = bare_tab(phone.page.context, host)
    write(other, f"games/{name}.replay", text)
    phone.page.wait_for_function("cabinetStore.names('games/').length")
    phone.skip_until(f"{SCORES} == [(70, 'PAC')]")
    other.page.evaluate("name => cabinetStore.remove(name)", f"games/{name}.replay")
    phone.page.wait_for_function("!cabinetStore.names('games/').length")
    phone.skip_until("not ui.library.games()")
    other.page.close()


def test_a_full_database_takes_nothing_away_and_is_written_when_there_is_room(new_tab, host):
    tab = bare_tab(new_tab(PHONE).page.context, host)
    quota = {"origin": host.address.rstrip("/")}
    tab.devtools.send("Storage.overrideQuotaForOrigin", quota | {"quotaSize": 200_000})
    write(tab, "games/a.replay", "short")
    tab.stored()
    write(tab, "games/a.replay", long := os.urandom(300_000).hex())
    tab.page.wait_for_function("cabinetStore.error == 'QuotaExceededError'")
    assert tab.stored() == {"games/a.replay": "short"}
    tab.devtools.send("Storage.overrideQuotaForOrigin", quota)
    tab.page.wait_for_function("!cabinetStore.error")
    assert tab.stored() == {"games/a.replay": long}


def test_a_database_that_cannot_be_opened_is_not_called_empty(new_tab, host):
    tab = bare_tab(new_tab(PHONE).page.context, host, "delete window.indexedDB")
    assert tab.page.evaluate("[cabinetStore.isLoaded, cabinetStore.isReadable]") == [True, False]


def test_refused_writes_offer_an_export_between_games_and_ask_before_closing(phone):
    may_close = "dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    phone.restart("?lives=1&level=2")
    phone.stored()
    phone.page.evaluate(BLOCK)
    try:
        phone.start_game()
        phone.until("ui.saves.has_unsaved")
        phone.frames()
        assert not phone.page.is_visible("#files")
        assert any("storage is blocked" in line for line in phone.console)
        phone.lose()
        phone.press("Title")
        assert "Nothing has been deleted" in phone.page.text_content("#outcome")
        with phone.page.expect_download() as waited:
            phone.page.tap("[data-download=export]")
        assert len(json.loads(waited.value.path().read_text("utf-8"))["games"]) == 1
        assert not phone.page.evaluate(may_close)
    finally:
        phone.page.evaluate("unblock()")
        phone.until("not ui.saves.has_unsaved")
    assert phone.page.evaluate(may_close)
    assert sum(name.startswith("games/") for name in phone.stored()) == 1


@pytest.mark.parametrize("is_installed", [False, True])
def test_safari_is_told_once_and_between_games_what_it_erases(phone, is_installed):
    notices = "' '.join(ui.notices.showing)"
    phone.page.evaluate(AS_SAFARI, [True, is_installed])
    try:
        phone.restart("?lives=1")
        assert ("starts empty" in phone.value(notices), "7 days" in phone.value(notices)) == (
            is_installed,
            False,
        )
        phone.start_game()
        phone.lose()
        assert ("7 days" in phone.value(notices)) != is_installed
        phone.press("Share")
        assert phone.page.is_visible("#safari") != is_installed
        assert phone.page.is_visible("[data-download=export]")
    finally:
        phone.page.evaluate(AS_SAFARI, [False, False])


def test_the_first_saved_game_asks_for_persistent_storage(phone):
    phone.page.evaluate("void (navigator.storage.persist = async () => (window.hasAsked = true))")
    assert not phone.page.evaluate("window.hasAsked")
    phone.start_game()
    phone.skip_until("ui.library.games()")
    phone.frames()
    assert phone.page.evaluate("window.hasAsked")


def test_the_store_of_release_1_1_comes_through_whole(phone):
    stored = texts_of(STORED / "release-1.1" / "home")
    phone.restart(stored={f"cabinet/{name}": text for name, text in stored.items()})
    phone.start_app()
    assert phone.value(RECORDS) == SEEN["records"]
    assert phone.value("ui.preferences.progress('coach')") == SEEN["progress"]["coach"]
    assert phone.value("not any(ui.library.load(game).damage for game in ui.library.games())")
    assert phone.console == []
