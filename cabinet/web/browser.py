"""The browser: `localStorage` for saved state, and the bridge to the page's touch and buttons.

The page queues its events, and the bridge takes them at the start of each update. In return it
tells the page which buttons to show. The other half is in page/page.js.
"""

import json
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import count
from typing import Any, Final

import js
import pyxel
from pyodide.ffi import JsException, create_proxy

from cabinet.board import Direction
from cabinet.formats.files import InputError, printable
from cabinet.frontend.canvas import HEIGHT, WIDTH
from cabinet.host.actions import Action, Device
from cabinet.host.app import App, Platform
from cabinet.host.pacing import FPS
from cabinet.pilot import WEB_BUDGET
from cabinet.web.link import read_link

_PREFIX: Final = "cabinet/"
"""Every page of a site shares one storage."""
_GOING_BACK: Final = (Action.REWIND, Action.STEP_BACK)


@contextmanager
def _storage() -> Iterator[Any]:
    """Where storage is blocked, even naming it throws, or it is null."""
    try:
        storage = js.localStorage
        if not hasattr(storage, "getItem"):
            raise OSError("this browser has no storage")
        yield storage
    except JsException as fault:
        raise OSError(str(fault)) from None


class LocalStorage:
    """A `Shelf`."""

    def place(self, name: str) -> str:
        return f"localStorage {_PREFIX}{name}"

    def read(self, name: str, limit: int) -> str | None:
        text = self._get(name)
        if text is not None and len(text) > limit:
            raise InputError(self.place(name), None, f"it is longer than {limit:,} characters")
        return text

    def write(self, name: str, text: str) -> None:
        with _storage() as storage:
            storage.setItem(_PREFIX + name, text)

    def set_aside(self, name: str) -> str:
        names = (f"{name}.damaged-{number}" for number in count(1))
        aside = next(free for free in names if self._get(free) is None)
        self.write(aside, self._get(name) or "")
        with _storage() as storage:
            storage.removeItem(_PREFIX + name)
        return aside

    def locked(self) -> AbstractContextManager[object]:
        """A page can take no lock without waiting, but only the tab in front is playing."""
        return nullcontext()

    def _get(self, name: str) -> str | None:
        with _storage() as storage:
            text = storage.getItem(_PREFIX + name)
        return text if isinstance(text, str) else None  # JavaScript's null is not None.


class Bridge:
    def __init__(self, app: App, page: Any) -> None:
        self.app = app
        self._page = page
        self._practising = False
        self._shown: dict[str, bool] = {}
        if page.touchScreen:
            app.controls.device = Device.TOUCH
        page.connect(create_proxy(self.rest))

    def update(self) -> None:
        if events := self._page.takeEvents():
            for kind, *details in json.loads(events):
                self._hear(kind, details)
        self.app.update()
        self._show_buttons()

    def rest(self) -> None:
        """The tab is hidden or going, so there may never be another update."""
        self.app.audio.silence()
        self.app.save()

    def _hear(self, kind: str, details: list[Any]) -> None:
        app = self.app
        match kind, details:
            case "swipe", [direction]:
                app.controls.swipe(Direction[direction])
            case "release", []:
                app.controls.release()
            case "tap", [across, down]:
                app.controls.tap(int(across * WIDTH // 1), int(down * HEIGHT // 1))
            case "press", [name]:
                # A swipe made later in the game must not steer an earlier moment.
                if Action[name] in _GOING_BACK:
                    app.controls.release()
                app.controls.press(Action[name])
            case "windowed", [refused]:
                app.set_option("fullscreen", False)
                if refused:
                    app.notices.say("THIS BROWSER DOES NOT ALLOW FULLSCREEN")

    def _show_buttons(self) -> None:
        app, room = self.app, self.app.room
        away = app.menu.is_open or app.lesson is not None
        # Once called for, they stay for as long as the game has no high score to lose by a slip.
        spoilt = room.board.in_game and not room.fair
        self._practising = room.frozen or room.watching or (self._practising and spoilt)
        state = {
            "away": away,
            "practice": self._practising and not away and room.winding is None,
            "frozen": room.frozen,
            "xray": app.xray_view is not None,
            "muted": app.store.option("muted"),
        }
        if state != self._shown:
            self._shown = state
            self._page.show(json.dumps(state))


def _report(line: str) -> None:
    js.console.warn(printable(line))


def play() -> None:
    """Run the cabinet. In a page other than ours, such as Pyxel's own, it has keys and pads."""
    page = getattr(js, "cabinetPage", None)
    link = read_link(js.location.search)
    pyxel.init(WIDTH, HEIGHT, "Cabinet", FPS, pyxel.KEY_NONE, capture_sec=0)
    fullscreen = pyxel.fullscreen if page is None else page.fullscreen
    app = App(Platform(LocalStorage(), _report, fullscreen, pilot_budget=WEB_BUDGET), link.adjust)
    app.show_xray(link.xray)
    app.set_pilot(link.pilot)
    for fault in link.faults:
        app.notices.warn(f"BAD LINK: {fault}".upper())
        _report(f"Part of the link is ignored: {fault}")
    pyxel.run(app.update if page is None else Bridge(app, page).update, app.draw)
