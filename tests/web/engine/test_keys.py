"""The page under keys and a mouse, on the real engine. Expected values: docs/guide/web.md."""

import pytest

from tests.web.tab import DESKTOP, Tab, new_profile

# Every call from Playwright counts as a gesture, so the page is told whether there is one.
GESTURE = """isActive => void Object.defineProperty(
    navigator, "userActivation", { value: { isActive }, configurable: true })"""
FULL = "document.fullscreenElement === document.documentElement"


@pytest.fixture(scope="module")
def loaded(browser, host):
    return Tab(new_profile(browser, DESKTOP)).open(host.site)


@pytest.fixture
def desk(loaded):
    loaded.restart()
    yield loaded
    assert loaded.errors == []


def keys(tab, *names):
    for name in names:
        tab.page.keyboard.press(name)
        tab.frames()


def test_keys_start_steer_pause_and_continue_after_a_reload(desk):
    desk.restart("?level=256")
    keys(desk, "Space")
    desk.skip_until("playing()")
    desk.page.evaluate("() => { addEventListener('keydown', event => window.key = event, true) }")
    for key in ("PageDown", "Home", "ArrowRight"):
        keys(desk, key)
        assert desk.page.evaluate("key.defaultPrevented"), f"{key} could scroll"
    desk.until("board().pacman.heading is Direction.RIGHT")
    keys(desk, "Escape")
    assert "QUIT" not in desk.value("[row.label for row in app.panel().rows]")
    assert not desk.page.is_visible("#menu"), "the canvas shows it"
    left = desk.value("board().frame, board().score, board().level")
    desk.page.reload()
    desk.switch_on()
    keys(desk, "Enter")
    desk.until("is_paused()")
    assert desk.value("board().frame, board().score, 256") == left


def test_enter_and_space_press_a_focused_button_and_nothing_else(desk):
    desk.page.focus("#mute")
    for key, muted in (("Enter", True), ("Space", False)):
        keys(desk, key)
        assert desk.value("ui.preferences[options.MUTED], is_started()") == [muted, False]
    keys(desk, "Tab", "Enter")
    assert desk.page.is_visible("dialog")
    keys(desk, "m", "Escape")
    assert not desk.page.is_visible("dialog")
    assert desk.value("ui.preferences[options.MUTED], top()") == [False, "PlayScreen"]
    desk.page.click("#mute")
    keys(desk, "Enter")
    assert desk.value("ui.preferences[options.MUTED], is_started()") == [True, True]


def test_after_tab_and_enter_on_the_menu_button_enter_chooses_a_row(desk):
    desk.page.focus("#mute")
    keys(desk, "Shift+Tab")
    for _ in range(2):  # The second is the held key's repeat.
        desk.page.keyboard.down("Enter")
        desk.frames()
    desk.page.keyboard.up("Enter")
    row = desk.value("[row.label for row in app.panel().rows]").index("OPTIONS")
    keys(desk, *["ArrowDown"] * row, "Enter")
    assert desk.value("app.panel().title") == "OPTIONS"


def test_ctrl_tab_and_f5_are_the_browsers_until_the_controls_use_them(desk):
    desk.page.evaluate("() => { addEventListener('keydown', event => window.key = event, true) }")
    for key in ("Control", "F5", "Tab"):
        keys(desk, key)
        assert not desk.page.evaluate("key.defaultPrevented")
    assert not desk.value("is_started()")
    desk.page.evaluate("document.activeElement.blur()")
    desk.python("ui.controls.bindings = ui.controls.bindings.mame()")
    desk.frames()
    desk.page.keyboard.down("ControlLeft")
    desk.until("is_started()")
    desk.skip_until("playing()")
    keys(desk, "ArrowRight")
    desk.until("board().pacman.heading is Direction.RIGHT")
    desk.page.keyboard.up("ControlLeft")
    before = desk.value("ui.view.xray")
    keys(desk, "F5")
    assert desk.page.evaluate("key.defaultPrevented")
    assert desk.value("ui.view.xray") != before
    keys(desk, "Tab")
    assert "OPTIONS" in desk.value("[row.label for row in app.panel().rows]")


def test_the_page_asks_to_be_heard_past_a_mute_switch_unless_the_game_is_muted(desk):
    desk.page.evaluate("navigator.audioSession = { type: 'auto' }")  # Only Safari has one.
    desk.start_app()
    assert desk.page.evaluate("navigator.audioSession.type") == "playback"
    keys(desk, "m")
    assert desk.page.evaluate("navigator.audioSession.type") == "ambient"


def test_the_hints_beside_the_picture_name_the_players_own_keys(desk):
    assert "UP LEFT DOWN RIGHT steer." in desk.page.inner_text("#help")
    desk.python("from cabinet.frontend.input.bindings import Bindings")
    desk.python("ui.controls.bindings = Bindings({'UP': ['I']})")
    desk.frames()
    assert "I LEFT DOWN RIGHT steer." in desk.page.inner_text("#help")


def test_no_hint_about_steering_stands_beside_a_menu(desk):
    assert "steer" in desk.page.inner_text("#help")
    keys(desk, "Escape")
    assert desk.page.inner_text("#help") == ""


def test_the_mouse_hits_the_row_that_it_is_over_on_a_scaled_canvas(desk):
    keys(desk, "Escape")
    row = desk.value("[row.label for row in app.panel().rows]").index("OPTIONS")
    y = desk.value(f"ui.stack.top.rows_shown(ui.stack.top.page)[{row}]") + 4
    box = desk.box("canvas")
    desk.page.mouse.move(box["x"] + box["width"] / 3, box["y"] + box["height"] * y / 288)
    desk.frames()
    desk.page.mouse.down()
    desk.page.mouse.up()
    desk.until("app.panel().title == 'OPTIONS'")


def test_fullscreen_waits_for_a_gesture_and_is_still_chosen_after_the_browser_leaves_it(desk):
    desk.page.evaluate(GESTURE, False)
    desk.restart(stored={"cabinet/cabinet.json": '{"version": 1, "choices": {"fullscreen": true}}'})
    assert not desk.page.evaluate(FULL)
    desk.page.evaluate(GESTURE, True)
    keys(desk, "Enter")
    desk.page.wait_for_function(FULL)
    desk.skip_until("playing()")
    desk.page.evaluate("document.exitFullscreen()")
    desk.until("is_paused()")
    assert desk.value("ui.preferences[options.FULLSCREEN]")
    desk.page.click("#fullscreen")
    desk.page.wait_for_function(FULL)
