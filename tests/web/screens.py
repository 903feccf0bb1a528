"""Every screen of the cabinet, found by pressing every button, and a page that shows their panels.

The page has no engine here, so it is quick.
"""

import json
import re
from pathlib import Path

from cabinet import Replay
from cabinet.frontend.input.actions import Choose, Device
from cabinet.web.bridge import plain
from cabinet.web.build import PAGE
from tests.rig import Cabinet
from tests.web.tab import Tab, new_profile

GAME = Path(__file__).parents[1] / "traces" / "03-first-level.replay"
_LEAVING = ("Quit", "Share", "Play", "Pause", "Resume", "Continue", "New game")
_STAND_IN = """() => cabinetPage.connect({
    pause() {},
    sprite: () => JSON.stringify(Array(16).fill(Array(16).fill(1))),
})"""


def every_screen(home):
    """Yields a name for each screen, and the cabinet while that is on top."""
    cabinet = Cabinet(home, is_page=True)
    cabinet.ui.input.device = Device.TOUCH
    yield "title", cabinet
    cabinet.add_game(Replay.load(GAME))
    yield "game", cabinet.play()
    yield "pause", cabinet.update(200).touch("Pause")
    yield "result", cabinet.touch("Resume").lose()
    seen = set()
    for path in (["Change name"], ["Practise", "X-ray"]):
        result = cabinet.top
        yield path[-1], cabinet.touch(*path)
        yield from _explore(cabinet, path, seen, None)
        while cabinet.app.can_go_back and cabinet.top is not result:
            cabinet.ui.stack.pop()
    cabinet.play().update(200).touch("Pause", "Menu")
    yield "menu of a game", cabinet
    cabinet.touch("Back to the title")
    cabinet.ui.notices.warn("Part of the link is ignored: rotation must be 0 or 180.")
    yield "title with Continue and a notice", cabinet
    cabinet.update(600).touch("Menu")
    yield from _explore(cabinet, ["Menu"], seen, lambda: cabinet.ui.stack.close_all())


def _explore(cabinet, path, seen, start_again):
    """The screens that the top one leads to. Without `start_again`, stop once it has closed."""
    screen, panel = cabinet.top, cabinet.panel
    for index, button in enumerate(() if panel.is_keyboard else panel.buttons):
        step = re.sub(r"[\d,]+", "#", f"{type(screen).__name__} {panel.title} {button.label}")
        is_passed = button.value is not None or index == panel.back or button.label in _LEAVING
        if step in seen or is_passed or (button.is_destructive and not button.label.endswith("…")):
            continue
        seen.add(step)
        if button.label not in cabinet.labels:
            continue
        _press(cabinet, button.label)
        kind = re.sub(r"[\d,]+", "#", f"{type(cabinet.top).__name__} {cabinet.title}")
        if kind not in seen:
            seen.add(kind)
            yield " > ".join([*path, button.label]), cabinet
            yield from _explore(cabinet, [*path, button.label], seen, start_again)
        while cabinet.app.can_go_back and cabinet.top is not screen:
            cabinet.ui.stack.pop()
        if cabinet.top is not screen:
            if start_again is None:
                return
            start_again()
            for label in path:
                if label not in cabinet.labels:
                    return
                _press(cabinet, label)
            screen = cabinet.top


def _press(cabinet, label):
    cabinet.top.press(Choose(cabinet.labels.index(label)))
    cabinet.update().wait().update(2)


def panel_on(device, cabinet):
    cabinet.ui.input.device = device
    return cabinet.panel


class PanelTab(Tab):
    def __init__(self, browser, dist, device):
        super().__init__(new_profile(browser, device))
        self.is_touch, self.screens = device.get("has_touch", False), 0
        self.page.route("**/pyxel.js", lambda _: None)
        self.page.route("**/*.png", lambda _: None)
        self.page.goto((dist / PAGE).as_uri(), wait_until="domcontentloaded")
        self.page.evaluate(_STAND_IN)

    def show(self, panel, *, is_new=True):
        state = {name: plain(value) for name, value in panel._asdict().items()}
        if is_new:
            self.screens += 1
            state |= {"screen": self.screens, "touch": self.is_touch}
        self.page.evaluate("text => cabinetPage.show(text)", json.dumps(state))
