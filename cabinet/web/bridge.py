"""Between the app and our page. The other half is page/page.js.

The page queues its events, and the bridge takes them at the start of each update. In return it
sends the parts of the panel that have changed.
"""

import json
from binascii import b2a_base64
from typing import Any, Final

from cabinet.board import Direction
from cabinet.frontend.app import App
from cabinet.frontend.input.actions import Action, Choose, Device, Highlight, Scrub, Steer
from cabinet.host.loop import Host
from cabinet.render.resources import default_resources

_BROWSER_KEYS: Final = ("LCTRL", "RCTRL", "TAB", "F5", "F12")
"""The page leaves these to the browser, unless the player has bound them."""


def save_file(page: Any, name: str, content: bytes) -> str:
    """The web's `Platform.save_file`: the browser downloads it."""
    page.saveFile(name, b2a_base64(content).decode())
    return name


def plain(value: Any) -> Any:
    """Part of a panel as JSON has it. A named tuple is an object that also gives its `kind`."""
    if not isinstance(value, tuple):
        return value
    items = [plain(item) for item in value]
    if names := getattr(value, "_fields", None):
        return dict(zip(names, items, strict=True), kind=type(value).__name__)
    return items


class Bridge:
    def __init__(self, app: App, page: Any) -> None:
        self.app = app
        self._page = page
        self._host = Host(app, fullscreen=page.fullscreen)
        self._shown: dict[str, object] = {}
        self._screen: object = None
        self._screens_seen = 0
        self._unsaved = (False, True)
        self._has_seen_games: bool | None = None
        if page.touchScreen:
            app.ui.input.device = Device.TOUCH

    def update(self) -> None:
        if events := self._page.takeEvents():
            for event in json.loads(events):
                self._handle(event)
        self._host.update()
        self._show()
        self._tell_of_saving()

    def draw(self) -> None:
        self._host.draw()

    def pause(self) -> None:
        """The page calls this at once, since there may never be another update."""
        self._host.audio.silence()
        self.app.pause()
        self._tell_of_saving()

    def sprite(self, name: str, colour: int) -> str:
        """An icon's rows of palette indices."""
        return json.dumps([list(row) for row in default_resources().sprite(name, colour)])

    def transfer(self, call: str, *details: Any) -> str:
        """The Share dialog's calls, which a browser wants answered within the same gesture."""
        from cabinet.web import transfer

        try:
            if call == "download":
                name, data, note = transfer.download(self.app, *details)
                answer = {"name": name, "base64": b2a_base64(data).decode(), "note": note}
            elif call == "names":
                answer = transfer.names(self.app)
            elif call == "link":
                answer = {"fragment": transfer.link(self.app, *details)}
            else:
                name, content = details
                answer = {"said": transfer.open_file(self.app, name, content.to_bytes())}
        except transfer.Refusal as refusal:
            answer = {"refused": str(refusal)}
        return json.dumps(answer)

    def _handle(self, event: list[Any]) -> None:
        app = self.app
        match event:
            case ["touch"]:
                app.ui.input.device = Device.TOUCH
            case ["swipe", direction]:
                app.send(Steer(Direction[direction], is_swipe=True))
            case ["tap"]:
                app.send(Action.TAP)
            case ["choose", button, way]:
                app.send(Choose(button, way))
            case ["highlight", button]:
                app.send(Highlight(button))
            case ["scrub", share]:
                app.send(Scrub(share))
            case ["back"]:
                app.back()
            case ["fragment", fragment]:
                from cabinet.web import transfer

                transfer.follow_link(app, fragment)
            case ["no fullscreen"]:
                app.ui.preferences.set_option("fullscreen", False)
                app.ui.notices.say("This browser does not allow fullscreen.")

    def _tell_of_saving(self) -> None:
        """The page asks before it closes on unsaved games, and gives advice between games."""
        ui = self.app.ui
        if (state := (ui.saves.has_unsaved, not self.app.can_go_back)) != self._unsaved:
            self._unsaved = state
            self._page.unsaved(*state)
        if ui.stack.top.is_menu and not (self._has_seen_games or ui.arcade.is_running):
            if (has_games := bool(ui.library.played())) != self._has_seen_games:
                self._has_seen_games = has_games
                if advice := self._page.storageAdvice(has_games):
                    ui.notices.warn(advice)

    def _show(self) -> None:
        ui = self.app.ui
        if ui.stack.top is not self._screen:
            self._screen = ui.stack.top
            self._screens_seen += 1
        state = self.app.panel()._asdict() | {
            "screen": self._screens_seen,
            # The browser's Back pauses a moving game, and then closes each screen but the first.
            "depth": ui.stack.depth - 1 + (ui.arcade.is_running and not ui.arcade.is_paused),
            "touch": ui.input.device is Device.TOUCH,
            "muted": ui.options.muted,
            "calm": ui.options.reduced_flashing,
            "keys": [name for name in _BROWSER_KEYS if ui.input.bindings.action(name)],
        }
        if state != self._shown:
            changed = [name for name in state if state[name] != self._shown.get(name, ...)]
            self._page.show(json.dumps({name: plain(state[name]) for name in changed}))
            self._shown = state
