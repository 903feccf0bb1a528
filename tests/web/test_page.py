"""The real page and app in Chromium, on real Pyodide and a stand-in for Pyxel's runtime.

Expected values follow from docs/web.md, except where a test names a trace.
"""

import json
import lzma
from pathlib import Path

import pytest

import cabinet
from tests.web.tab import ADDRESS, DESKTOP, PHONE, Tab, chromium, missing

pytestmark = pytest.mark.skipif(missing() is not None, reason=str(missing()))

TRACES = Path(__file__).parents[1] / "traces"
STATE = "cabinet/cabinet.json"
HELD = "app.room.stick.held and app.room.stick.held.name"
IN_GAME = "app.room.board.in_game"
FRAME = "app.room.board.frame"
# Chromium under test never hides a tab, so the page is told that it has.
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def loaded(browser, dist):
    return Tab(browser, dist, PHONE).open()


@pytest.fixture
def phone(loaded):
    """A fresh cabinet, on a phone that has already loaded the runtime."""
    loaded.page.set_viewport_size(PHONE["viewport"])
    loaded.restart()
    yield loaded
    assert loaded.page.evaluate("standIn.errors") == []
    assert loaded.aborted == []


@pytest.fixture
def new_tab(browser, dist):
    tabs = []

    def make(device, blocked=None):
        tabs.append(Tab(browser, dist, device, blocked))
        return tabs[-1]

    yield make
    for tab in tabs:
        tab.close()


def stored(tab):
    return json.loads(tab.page.evaluate("key => localStorage[key]", STATE))


def test_a_visitor_plays_reloads_and_finds_the_score_and_the_game(phone):
    phone.play()
    phone.press("MUTE")
    phone.stroke((200, 300), (200, 340))
    phone.until("app.room.board.pacman.heading is Direction.DOWN")
    # Stop on a score that only leaving the page can save.
    phone.python("app.save(); saved = app.room.board.score; app._keeper.tick = lambda *_: None")
    phone.until("app.room.board.score > saved")
    score = phone.value("app.room.board.score")

    phone.page.reload()
    assert phone.page.title() == "Cabinet"
    assert "Swipe anywhere" in phone.page.inner_text("#help")
    phone.switch_on()
    phone.page.wait_for_function(
        "standIn.pyodide.runPython('pyxel.callbacks[0].__self__.app.room.board.frame') > 5"
    )
    phone.hold()
    phone.frames(120)
    assert not phone.value(IN_GAME), "Pyxel's tap to start must not start a game too"
    assert phone.value("app.controls.device.name") == "TOUCH"
    phone.page.wait_for_function("standIn.speaker.state === 'running'")
    assert phone.value("app.store.high_score(app._score_key)") == score
    assert phone.page.inner_text("[data-action=MUTE]") == "UNMUTE"

    phone.press("MENU")
    phone.choose("WATCH AND LEARN")
    phone.choose("RESUME THE LAST GAME")
    phone.until("app.room.winding is None")
    assert phone.value("app.room.board.score") == score


def test_a_file_opens_at_level_256_by_keys_with_storage_blocked(new_tab, dist):
    tab = new_tab(DESKTOP)
    tab.page.add_init_script(
        """Object.defineProperty(window, "localStorage", {
            get() { throw new DOMException("Access is denied", "SecurityError"); } })"""
    )
    tab.open((dist / "index.html").as_uri() + "?level=256&lives=<img id=planted src=x>")
    tab.frames(60)
    assert not tab.value(IN_GAME), "the key that switches on must not start a game too"
    assert "Arrows" in tab.page.inner_text("#help")
    assert tab.value("[app.notices.showing, *app.notices._waiting]") == [
        "SCORES CANNOT BE SAVED",
        "BAD LINK: LIVES MUST BE 1, 2, 3 OR 5",
    ]
    assert "planted" not in tab.page.content()
    tab.page.keyboard.press("Space")
    tab.until(f"{IN_GAME} and app.room.board.phase is Phase.PLAY")
    assert tab.value("app.room.board.level, app.settings.lives") == [256, 3]

    tab.page.evaluate("() => { addEventListener('keydown', event => window.key = event, true) }")
    for key in ("ArrowUp", "ArrowDown", "Space", "PageDown", "ArrowRight"):
        tab.page.keyboard.press(key)
        tab.frames(1)
        assert tab.page.evaluate("key.defaultPrevented"), f"{key} could scroll"
    tab.until("app.room.board.pacman.heading is Direction.RIGHT")

    # A button that was clicked does not keep Enter from the game.
    tab.page.click("[data-action=MENU]")
    tab.frames(1)
    assert "QUIT" not in tab.value("[item.label for item in app.menu.page.items]")
    tab.page.keyboard.press("Enter")
    tab.frames(1)
    assert not tab.value("app.menu.is_open")
    assert tab.aborted == tab.page.evaluate("standIn.errors") == []


@pytest.mark.parametrize("blocked", ["pyxel.js", "pyodide.mjs"])
def test_the_page_says_so_when_the_runtime_cannot_be_fetched(new_tab, blocked):
    tab = new_tab(PHONE, blocked)
    tab.page.goto(ADDRESS)
    tab.reach("failed")
    assert tab.page.is_visible("#message")
    assert "could not fetch Pyxel" in tab.page.inner_text("#message")


def test_the_page_shows_life_while_it_waits_for_the_runtime(new_tab):
    tab = new_tab(PHONE)
    tab.page.clock.install()
    waiting = []
    tab.page.route("**/pyxel.js", lambda route: waiting.append(route))
    tab.page.goto(ADDRESS, wait_until="domcontentloaded")
    assert "Loading" in tab.page.inner_text("#message")
    assert tab.page.evaluate("document.getAnimations().length") > 0
    tab.page.clock.fast_forward(30_000)
    assert "Still loading" in tab.page.inner_text("#message")
    for route in waiting:
        route.abort()


@pytest.mark.parametrize("name", ["03-first-level", "13-split-screen"])
def test_a_trace_replays_identically_in_the_browser(phone, name):
    """Expected values are the trace's. Play has no need of `cabinet.trace`, so it is sent in."""
    texts = {
        "trace.py": Path(cabinet.__file__).with_name("trace.py").read_text("utf-8"),
        "game.replay": (TRACES / f"{name}.replay").read_text("utf-8"),
        "game.csv": lzma.decompress((TRACES / f"{name}.csv.xz").read_bytes()).decode(),
    }
    for file, text in texts.items():
        phone.page.evaluate("file => standIn.pyodide.FS.writeFile(...file)", [f"/tmp/{file}", text])
    phone.python("import runpy; compare = runpy.run_path('/tmp/trace.py')['compare']")
    assert phone.value("compare(Replay.load('/tmp/game.replay'), '/tmp/game.csv')") is None


def test_a_swipe_is_taken_while_the_finger_moves_and_holds_until_the_next(phone):
    phone.play()
    phone.stroke((200, 200), (220, 203), end=None)
    assert phone.value(HELD) == "RIGHT"
    phone.touch("Move", (222, 170))
    phone.frames(1)
    assert phone.value(HELD) == "UP", "one stroke can turn a corner"
    phone.touch("Move", (242, 152))
    phone.touch("End")
    phone.frames(60)
    assert phone.value(HELD) == "UP", "a slant does not turn it, and lifting does not end it"
    assert not phone.value("app.menu.is_open")


@pytest.mark.parametrize("place", ["canvas", "#help", "[data-action=MENU]"])
def test_a_swipe_steers_from_anywhere_and_is_never_a_tap(phone, place):
    x, y = phone.middle(place)
    phone.stroke((x, y), (x - 20, y), (x - 40, y))
    assert phone.value(HELD) == "LEFT"
    phone.frames(60)
    assert phone.value(f"{IN_GAME}, app.menu.is_open") == [False, False]


def test_a_tap_counts_once_and_does_nothing_in_play(phone):
    phone.play()
    phone.stroke((200, 300), (204, 303))
    assert phone.value(f"{HELD}, app.menu.is_open") == [None, False]
    phone.press("MENU")
    phone.touch("Start", phone.middle("canvas"))
    phone.touch("Cancel")
    assert phone.page.evaluate("standIn.input") == [], "Pyxel must hear of no touch"
    phone.choose("LEVEL")
    phone.frames(5)
    assert phone.value("app.settings.level") == 2


def test_a_cancelled_touch_releases_everything(phone):
    phone.stroke((200, 200), (200, 240), end="Cancel")
    assert phone.value(HELD) is None
    phone.stroke(phone.middle("[data-action=MUTE]"), end="Cancel")
    phone.stroke(phone.middle("canvas"), end="Cancel")
    phone.frames(60)
    assert phone.value(f"{IN_GAME}, app.store.option('muted')") == [False, False]
    assert phone.page.locator(".down").count() == 0


def test_no_touch_scrolls_or_zooms_the_page(phone):
    phone.page.evaluate(
        """() => {
            window.touches = [];
            for (const type of ["touchstart", "touchmove", "touchend"])
                addEventListener(type, event => touches.push(event), true);
        }"""
    )
    phone.stroke((200, 20), (200, 200), (200, 600))
    phone.touch("Start", (180, 300), (220, 300))
    phone.touch("Move", (60, 300), (340, 300))
    phone.touch("End")
    assert phone.page.evaluate("touches.length > 4 && touches.every(t => t.defaultPrevented)")
    assert phone.page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]


def test_pause_and_mute_can_be_reached_by_touch(phone):
    phone.play()
    assert phone.value("len(pyxel.sounding)")
    phone.press("MUTE")
    assert not phone.value("len(pyxel.sounding)")
    phone.press("MENU")
    frame = phone.value(FRAME)
    phone.frames(30)
    assert phone.value(FRAME) == frame
    phone.press("MENU")
    phone.frames(30)
    assert phone.value(FRAME) >= frame + 30


def test_hiding_the_tab_silences_saves_and_pauses(phone):
    phone.play()
    phone.until("app.room.board.score > 0")
    frame, score = phone.value(f"{FRAME}, app.room.board.score")
    phone.page.evaluate(HIDE, True)
    assert not phone.value("len(pyxel.sounding)")
    assert list(stored(phone)["scores"].values()) == [score]
    phone.page.wait_for_function("standIn.speaker.state === 'suspended'")
    phone.page.evaluate(HIDE, False)
    phone.page.wait_for_function("standIn.speaker.state === 'running'")
    phone.frames(30)
    assert phone.value(f"{FRAME}, app.menu.is_open") == [frame, True]


def test_a_frozen_game_gives_fingers_the_practice_buttons(phone):
    phone.play()
    assert not phone.page.is_visible("#practice")
    phone.press("MENU")
    phone.choose("PRACTICE")
    phone.choose("FREEZE")
    frame = phone.value(FRAME)
    for action, change in (("STEP_ON", 1), ("STEP_BACK", 0), ("REWIND", -180)):
        phone.press(action)
        assert phone.value(FRAME) == frame + change
    phone.touch("Start", phone.middle("[data-action=STEP_ON]"))
    phone.page.wait_for_function(
        f"standIn.pyodide.runPython('pyxel.run_update(); {FRAME}') > {frame - 180 + 2}"
    )
    phone.touch("End")
    phone.press("XRAY")
    assert phone.value("app.xray_view, app.room.frozen") == ["all", True]
    phone.press("FREEZE")
    assert not phone.value("app.room.frozen")
    assert phone.page.is_visible("#practice")


def test_the_best_game_can_be_watched_and_a_swipe_takes_it_over(phone):
    phone.press("MENU")
    phone.choose("WATCH AND LEARN")
    phone.choose("WATCH THE BEST GAME")
    phone.until("app.room.board.score > 0")
    assert phone.page.is_visible("#practice")
    phone.stroke((200, 200), (200, 240))
    assert not phone.value("app.room.watching")


@pytest.mark.parametrize("lesson", ["LESSON: PINKY'S BUG", "LESSON: LEVEL 256"])
def test_a_lesson_runs_and_the_back_button_leaves_it(phone, lesson):
    phone.press("MENU")
    phone.choose("WATCH AND LEARN")
    phone.choose(lesson)
    phone.frames(600)
    assert phone.value("app.lesson is not None")
    assert phone.page.inner_text("[data-action=MENU]") == "BACK"
    phone.press("MENU")
    assert phone.value("app.lesson, app.menu.page.title") == [None, "WATCH AND LEARN"]


def test_a_link_can_show_the_autopilot_in_another_maze_under_the_xray(phone):
    phone.restart("?autopilot=1&xray=1&maze=7")
    phone.until(f"{IN_GAME} and app.room.board.score >= 100")
    assert phone.value("app.xray_view, app.settings.maze == Settings().maze") == ["all", False]
    phone.python("app.save()")
    assert phone.value("app.store.settings() == Settings()"), "a link's settings are not stored"


@pytest.mark.parametrize("text", ['{"version": 1, "sco', "x" * 1_100_000], ids=["cut", "huge"])
def test_damaged_storage_is_set_aside_and_the_game_goes_on(phone, text):
    phone.restart(stored={STATE: text, f"{STATE}.damaged-1": "older"})
    assert phone.value("app.notices.showing") == "A DAMAGED SAVE WAS SET ASIDE"
    phone.play()
    phone.frames(90)
    assert stored(phone)["scores"]
    assert phone.page.evaluate("key => localStorage[key]", f"{STATE}.damaged-2") == text


def test_full_storage_gives_one_warning_and_the_game_goes_on(phone):
    phone.page.evaluate(
        """() => {
            for (let size = 1 << 23; size; size >>= 1)
                try { localStorage.setItem(size, "x".repeat(size)); } catch {}
        }"""
    )
    phone.play()
    phone.frames(120)
    assert phone.value("app.room.board.score") > 0
    assert len([line for line in phone.warnings if "will not be saved" in line]) == 1


def test_a_stored_fullscreen_waits_for_a_gesture_and_ends_when_the_browser_leaves_it(phone):
    # Every call from Playwright counts as a gesture, so the page is told that there is none.
    activation = "active => { Object.defineProperty(navigator, 'userActivation', "
    activation += "{ value: { isActive: active }, configurable: true }) }"
    phone.page.evaluate(activation, False)
    phone.restart(stored={STATE: json.dumps({"version": 1, "choices": {"fullscreen": True}})})
    assert phone.page.evaluate("document.fullscreenElement === null")
    phone.page.evaluate(activation, True)
    phone.stroke(phone.middle("canvas"))
    phone.page.wait_for_function("document.fullscreenElement === document.documentElement")
    phone.page.evaluate("document.exitFullscreen()")
    phone.page.wait_for_function(
        "!standIn.pyodide.runPython('pyxel.run_update(); app.store.option(\"fullscreen\")')"
    )


@pytest.mark.parametrize("size", [(320, 454), (390, 664), (568, 300), (844, 340), (768, 1024)])
def test_the_board_and_finger_sized_buttons_fit_the_screen_apart(phone, size):
    phone.page.set_viewport_size({"width": size[0], "height": size[1]})
    boxes = phone.page.evaluate(
        "[...document.querySelectorAll('canvas, button')].map(e => e.getBoundingClientRect())"
    )
    assert boxes[0]["width"] / boxes[0]["height"] == pytest.approx(224 / 288, abs=0.001)
    assert boxes[0]["width"] >= 224
    for place, box in enumerate(boxes):
        assert min(box["width"], box["height"]) >= 44
        assert -0.5 < box["left"] < box["right"] < size[0] + 0.5
        assert -0.5 < box["top"] < box["bottom"] < size[1] + 0.5
        for other in boxes[:place]:
            across = min(box["right"], other["right"]) - max(box["left"], other["left"])
            down = min(box["bottom"], other["bottom"]) - max(box["top"], other["top"])
            assert min(across, down) <= 0
