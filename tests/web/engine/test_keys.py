"""The page under keys and a mouse, on the real engine. Expected values: docs/reference/web.md."""

import pytest

from tests.web.tab import DESKTOP, Tab, new_profile, row

# Every call from Playwright counts as a gesture, so the page is told whether there is one.
GESTURE = """isActive => void Object.defineProperty(
    navigator, "userActivation", { value: { isActive }, configurable: true })"""
FOCUSED = "document.activeElement.ariaLabel"
FULL = "document.fullscreenElement === document.documentElement"


@pytest.fixture(scope="module")
def loaded(browser, host):
    return Tab(new_profile(browser, DESKTOP)).open(host.site)


@pytest.fixture
def desk(loaded):
    loaded.restart()
    yield loaded
    assert loaded.errors == []


def use_mame_layout(tab):
    tab.python("ui.input.bindings = ui.input.bindings.mame()")
    tab.frames()


def test_keys_start_steer_pause_and_continue_after_a_reload(desk):
    desk.restart("?level=256")
    desk.keys("Space")
    desk.skip_until("playing()")
    desk.page.evaluate("() => { addEventListener('keydown', event => window.key = event, true) }")
    for key in ("PageDown", "Home", "ArrowRight"):
        desk.keys(key)
        assert desk.page.evaluate("key.defaultPrevented"), f"{key} could scroll"
    desk.until("board().pacman.heading is Direction.RIGHT")
    desk.keys("Escape")
    assert "Settings" in desk.labels()
    assert "Quit" not in desk.labels()
    left = desk.value("board().frame, board().score, board().level")
    desk.page.reload()
    desk.switch_on()
    assert desk.labels()[:2] == ["Play", "Continue"]
    desk.keys("ArrowDown", "Enter")
    desk.until("is_paused()")
    assert desk.value("board().frame, board().score, 256") == left


def test_five_games_in_a_row_take_one_key_each(desk):
    desk.restart("?lives=1&level=21")
    for _ in range(5):
        desk.keys("Enter")
        assert desk.value("is_started() and not is_paused()")
        desk.lose()
    assert desk.value("len(ui.library.games())") == 5


def test_the_focus_and_the_cursor_are_one(desk):
    cursor = "app.panel().buttons[app.panel().cursor].label"
    labels = desk.labels()
    for key, place in (("Tab", 1), ("ArrowDown", 2), ("Shift+Tab", 1)):
        desk.keys(key)
        assert [desk.page.evaluate(FOCUSED), desk.value(cursor)] == [labels[place]] * 2
    desk.keys(*["Tab"] * (labels.index("Menu") - 1))
    for _ in range(2):  # The second is the held key's repeat.
        desk.page.keyboard.down("Enter")
        desk.frames()
    desk.page.keyboard.up("Enter")
    assert desk.value("app.panel().title") == "Menu"
    desk.keys(*["Tab"] * desk.labels().index("Settings"), "Enter", "Tab", "ArrowRight")
    assert desk.page.evaluate(FOCUSED) == "Lives, 5"


def test_beside_a_board_enter_presses_the_button_that_tab_has_reached(desk):
    desk.keys("Enter", "p")
    desk.page.focus(f"{row('Resume')} .choice")
    desk.keys(*["Tab"] * desk.labels().index("Mute"), "Enter")
    assert desk.value("ui.options.muted, is_paused()") == [True, True]
    desk.keys("ArrowLeft", "p", "Enter")
    assert desk.value("ui.options.muted, is_paused()") == [True, False], "steering took the focus"


def test_the_dialog_keeps_the_keys_while_it_is_open(desk):
    desk.keys("Escape")
    desk.keys(*["ArrowDown"] * desk.labels().index("Share"), "Enter")
    assert desk.page.is_visible("dialog")
    desk.keys("m", "Escape")
    assert not desk.page.is_visible("dialog")
    assert desk.value("ui.options.muted, app.panel().title") == [False, "Menu"]
    assert desk.page.evaluate(FOCUSED) == "Share"


def test_ctrl_tab_and_f5_are_the_browsers_until_the_controls_use_them(desk):
    desk.page.evaluate("() => { addEventListener('keydown', event => window.key = event, true) }")
    for key in ("Control", "F5", "Tab", "Shift+Tab"):
        desk.keys(key)
        assert not desk.page.evaluate("key.defaultPrevented")
    assert not desk.value("is_started()")
    use_mame_layout(desk)
    desk.page.keyboard.down("ControlLeft")
    desk.until("is_started()")
    desk.skip_until("playing()")
    desk.keys("ArrowRight")
    desk.until("board().pacman.heading is Direction.RIGHT")
    desk.page.keyboard.up("ControlLeft")
    desk.keys("F5")
    assert desk.page.evaluate("key.defaultPrevented")
    desk.keys("Tab")
    assert "Settings" in desk.labels()


def test_alt_and_r_in_the_mame_layout_do_not_restart_the_app(desk):
    use_mame_layout(desk)
    desk.keys("Enter")
    desk.page.evaluate("void (window.resetPyxel = () => (window.hasRestarted = true))")
    for key in ("AltLeft", "r"):
        desk.page.keyboard.down(key)
        desk.frames()
    desk.keys("r", "AltLeft")
    assert not desk.page.evaluate("window.hasRestarted")
    assert desk.value("is_started() and not is_paused()")


def test_the_page_asks_to_be_heard_past_a_mute_switch_unless_the_game_is_muted(desk):
    desk.page.evaluate("navigator.audioSession = { type: 'auto' }")  # Only Safari has one.
    desk.start_app()
    assert desk.page.evaluate("navigator.audioSession.type") == "playback"
    desk.keys("m")
    assert desk.page.evaluate("navigator.audioSession.type") == "ambient"


def test_the_mouse_moves_the_cursor_and_a_double_click_counts_once(desk):
    desk.page.hover(row("Menu"))
    desk.page.mouse.move(*(place + 2 for place in desk.middle(row("Menu"))))
    desk.until(f"app.panel().cursor == {desk.labels().index('Menu')}")
    for place in ("#glass", row("Play")):
        desk.restart()
        desk.page.mouse.move(*desk.middle(place))
        for count in (1, 2):
            desk.page.mouse.down(click_count=count)
            desk.page.mouse.up(click_count=count)
            desk.frames()
        assert desk.value("top(), is_paused()") == ["GameScreen", False]


def test_a_click_that_only_brings_back_the_focus_does_not_resume(desk):
    """Chromium under test never loses the focus, so the page is told that it has."""
    desk.restart("?xray=1")
    board = desk.middle("#glass")
    desk.page.evaluate("dispatchEvent(new Event('blur'))")
    desk.page.evaluate(
        "addEventListener('pointerdown', () => dispatchEvent(new Event('focus')),"
        " { capture: true, once: true })"
    )
    for label in ("Play", "Pause"):
        desk.page.mouse.click(*board)
        desk.settle()
        assert desk.labels()[0] == label


def test_fullscreen_waits_for_a_gesture_and_is_still_chosen_after_the_browser_leaves_it(desk):
    desk.page.evaluate(GESTURE, False)
    desk.restart(stored={"cabinet/cabinet.json": '{"version": 1, "choices": {"fullscreen": true}}'})
    assert not desk.page.evaluate(FULL)
    desk.page.evaluate(GESTURE, True)
    desk.keys("Enter")
    desk.page.wait_for_function(FULL)
    desk.skip_until("playing()")
    desk.page.evaluate("document.exitFullscreen()")
    desk.until("is_paused()")
    desk.frames()
    assert desk.value("ui.options.fullscreen")
    desk.page.click("#fullscreen")
    desk.page.wait_for_function(FULL)
