"""Between the app and our page. The other half is page/page.js.

The page queues its events, and the bridge takes them at the start of each update. In return it
describes the top screen's controls whenever they change.
"""

import json
from base64 import b64encode
from typing import Any, Final

from cabinet.board import Direction, Phase
from cabinet.frontend import options
from cabinet.frontend.app import App
from cabinet.frontend.input.actions import Action, Choose, Click, Device, Scrub, Steer
from cabinet.host.loop import Host
from cabinet.web import transfer

_BROWSER_KEYS: Final = ("LCTRL", "RCTRL", "TAB", "F5", "F12")
"""The page leaves these to the browser, unless the player has bound them."""


def save_file(page: Any, name: str, content: bytes) -> str:
    """The web's `Platform.save_file`: the browser downloads it."""
    page.saveFile(name, b64encode(content).decode())
    return name


class Bridge:
    max_file = transfer.MAX_FILE

    def __init__(self, app: App, page: Any) -> None:
        self.app = app
        self._page = page
        self._host = Host(app, fullscreen=page.fullscreen)
        self._shown: tuple[object, ...] = ()
        self._unsaved = (False, True)
        if page.touchScreen:
            app.ui.controls.device = Device.TOUCH

    def update(self) -> None:
        if events := self._page.takeEvents():
            for event in json.loads(events):
                self._handle(event)
        self._host.update()
        self._show()
        self._tell_of_unsaved()

    def draw(self) -> None:
        self._host.draw()

    def pause(self) -> None:
        """The page calls this at once, since there may never be another update."""
        self._host.audio.silence()
        self.app.pause()
        self._tell_of_unsaved()

    def transfer(self, call: str, *details: Any) -> str:
        """The Share dialog's calls, which a browser wants answered within the same gesture."""
        try:
            if call == "download":
                name, data, note = transfer.download(self.app, *details)
                answer = {"name": name, "base64": b64encode(data).decode(), "note": note}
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
                app.ui.controls.device = Device.TOUCH
            case ["swipe", direction, x, y]:
                app.touch(Steer(Direction[direction], (x, y)))
            case ["tap", x, y]:
                app.touch(Click(x, y))
            # A mouse or a key may work the page's controls too.
            case ["press", action]:
                app.touch(Action[action], device=None)
            case ["choose", row, way]:
                app.touch(Choose(row, way), device=None)
            case ["scrub", share]:
                app.touch(Scrub(share), device=None)
            case ["fragment", fragment]:
                transfer.follow_link(app, fragment)
            case ["no fullscreen"]:
                app.ui.preferences[options.FULLSCREEN] = False
                app.ui.notices.say("THIS BROWSER DOES NOT ALLOW FULLSCREEN")

    def _tell_of_unsaved(self) -> None:
        """The page asks before it closes on unsaved games, and offers an export between games."""
        app = self.app
        is_at_rest = app.ui.stack.depth == 1 and not app.current.session.board.in_game
        if (state := (app.ui.saves.has_unsaved, is_at_rest)) != self._unsaved:
            self._unsaved = state
            self._page.unsaved(*state)

    def _hints(self) -> list[tuple[str, str]]:
        """The player's own keys or pad buttons, and what they do on the top screen."""
        ui = self.app.ui
        hints = ui.stack.top.hints
        named = ((" ".join(map(ui.controls.name, actions)), does) for actions, does in hints)
        return [(names, does) for names, does in named if names.strip()]

    def _show(self) -> None:
        ui, panel = self.app.ui, self.app.panel()
        phase = self.app.current.session.board.phase
        rest = {
            "screen": id(ui.stack.top),
            "touch": ui.controls.device is Device.TOUCH,
            "muted": ui.preferences[options.MUTED],
            "hints": self._hints(),
            "keys": [name for name in _BROWSER_KEYS if ui.controls.bindings.action(name)],
            "welcome": ui.stack.depth == 1 and phase is Phase.ROLL_CALL,
            "notice": ui.notices.showing if panel.rows else "",
        }
        if (panel, rest) == self._shown:
            return
        self._shown = panel, rest
        rows = [row._asdict() for row in panel.rows]
        buttons = [each._asdict() | {"action": each.action.name} for each in panel.buttons]
        self._page.show(json.dumps(panel._asdict() | rest | {"rows": rows, "buttons": buttons}))
