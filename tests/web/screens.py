"""Every screen of the cabinet, found by pressing every button, and a page that shows their panels.

The page has no engine here, so it is quick.
"""

import json
import re
from pathlib import Path

from cabinet import Replay
from cabinet.frontend.input.actions import Choose
from cabinet.frontend.ui.stack import Menu
from cabinet.web.bridge import plain
from cabinet.web.build import PAGE
from tests.rig import Cabinet
from tests.web.tab import Tab, new_profile

GAME = Path(__file__).parents[1] / "traces" / "04-rough-stick.replay"
_PASSED = ("Share", "Play", "Pause", "Resume", "Continue", "New game", "More")
"""Buttons that lead to the screens that are visited first, or out of the cabinet."""
_STAND_IN = """() => cabinetPage.connect({
    pause() {},
    sprite: () => JSON.stringify(Array(16).fill(Array(16).fill(1))),
})"""


def every_screen(home):
    """Yields a name for each screen, and the cabinet while that is on top."""
    cabinet = Cabinet(home, is_page=True)
    vars(cabinet.ui)["platform"] = cabinet.ui.platform._replace(quit=None, share=lambda: None)
    yield "title", cabinet
    cabinet.add_game(Replay.load(GAME))
    yield "game", cabinet.play()
    yield "pause", cabinet.update(200).touch("Pause")
    yield "result", cabinet.touch("Resume").lose()
    yield "result for two", cabinet.touch("Title", "Two players").lose()
    yield "X-ray", cabinet.touch("Practise", "X-ray")
    yield "practice's menu", cabinet.touch("More")
    cabinet.ui.stack.close_all()
    yield "a game's menu", cabinet.play().update(200).touch("Pause", "Menu")
    cabinet.touch("Back to the title").ui.notices.warn("Part of the link is ignored: it is cut.")
    yield "title with Continue and a notice", cabinet
    cabinet.update(600).touch("Menu")
    yield from _explore(cabinet, ["Menu"], set())


def _kind(cabinet):
    """The same for screens that differ only in their figures."""
    words = cabinet.title if isinstance(cabinet.top, Menu) else " ".join(cabinet.labels)
    return re.sub(r"[\d,]+", "#", f"{type(cabinet.top).__name__} {words}")


def _explore(cabinet, path, seen):
    """The screens that the top one leads to, which `path` opens from the title."""
    panel, kind, depth = cabinet.panel, _kind(cabinet), cabinet.ui.stack.depth
    seen.add(kind)
    yield " > ".join(path), cabinet
    for index, button in enumerate(() if panel.is_keyboard else panel.buttons):
        step = kind, re.sub(r"[\d,]+", "#", button.label)
        is_passed = button.value is not None or button.is_destructive or index == panel.back
        if is_passed or step in seen or button.label in _PASSED:
            continue
        seen.add(step)
        while cabinet.ui.stack.depth > depth:
            cabinet.ui.stack.pop()
        if _kind(cabinet) != kind:
            cabinet.ui.stack.close_all()
            _press(cabinet, *path)
        if _press(cabinet, button.label) and _kind(cabinet) not in seen:
            yield from _explore(cabinet, [*path, button.label], seen)


def _press(cabinet, *labels):
    """Returns whether each was there to press."""
    for label in labels:
        if label not in cabinet.labels:
            return False
        cabinet.top.press(Choose(cabinet.labels.index(label)))
        cabinet.update().wait().update(2)
    return True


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
