"""The built page in a tab, on the real engine, driven through Chromium's own input.

Once the game is on, the engine runs a frame only when a test asks for one. So a test plays the same
on a slow machine, and no time goes on drawing pictures that nobody looks at.
"""

import json
import time

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 800, "height": 480}}

_RUN = "code => pyxelContext.pyodide.runPython(code)"
_HOLD_FRAMES = """() => {
    let waiting = null;
    for (const name of ["setTimeout", "requestAnimationFrame"]) {
        const schedule = window[name];
        window[name] = (next, ...rest) =>
            next.name === "MainLoop_runner" ? void (waiting = next) : schedule(next, ...rest);
    }
    window.runFrame = () => void waiting?.();
}"""
_RUN_UNTIL = f"code => ({_RUN})(code) || runFrame()"
_STORED = """() => new Promise((resolve) => {
    indexedDB.open("cabinet").onsuccess = ({ target }) => {
        const all = target.result.transaction("files").objectStore("files").getAll();
        all.onsuccess = () => resolve(Object.fromEntries(all.result.map((f) => [f.name, f.text])));
    };
})"""
_NAMES = """
import gc, js, json, pyxel
from cabinet import *
from cabinet.frontend.input.reader import Inputs
from cabinet.web.bridge import Bridge
from cabinet.web.browser import start_app
gc.unfreeze()
(bridge,) = (thing for thing in gc.get_objects() if type(thing) is Bridge)
gc.freeze()
board = lambda: ui.arcade.board
shown = lambda: ui.stack.top.shared.board
playing = lambda: board().in_game and board().phase is Phase.PLAY
is_started = lambda: top() == 'GameScreen'
is_paused = lambda: is_started() and ui.arcade.is_paused
top = lambda: type(ui.stack.top).__name__

def skip_until(condition):
    for _ in range(20_000):
        if condition():
            return
        app.update(Inputs())
    raise AssertionError(f"still not so: {top()}, {board()}")
"""
_APP = "app = bridge.app; ui = app.ui; app._pacer.due = lambda eager: 1"


def new_profile(browser, device):
    profile = browser.new_context(**{"reduced_motion": "reduce"} | device)
    profile.set_default_timeout(90_000)
    return profile


class Tab:
    def __init__(self, profile):
        self.page = profile.new_page()
        self.asked, self.console, self.errors = [], [], []
        self.page.on("request", lambda request: self.asked.append(request.url))
        self.page.on("console", lambda line: self.console.append(line.text))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.devtools = profile.new_cdp_session(self.page)

    def reach(self, stage):
        stages = f"body[data-stage={stage}], body[data-stage=failed]"
        self.page.wait_for_selector(stages, state="attached")
        assert self.page.get_attribute("body", "data-stage") == stage, self.console[-5:]

    def wait_for_offline_copy(self):
        self.page.wait_for_selector("body[data-offline=ready]", state="attached")

    def switch_on(self):
        """Wait for the title screen, which needs no press."""
        self.reach("running")
        self.hold()
        assert not self.value("is_started()")
        return self

    def hold(self):
        """Take over the engine's loop, once it has shown that it runs by itself."""
        self.page.wait_for_function(_RUN, arg="import pyxel; pyxel.frame_count > 2")
        self.page.evaluate(_HOLD_FRAMES)
        self.python(_NAMES + _APP)
        self.settle()

    def open(self, address):
        self.page.goto(address)
        return self.switch_on()

    def restart(self, address="?", stored=None):
        """Start the app again on the loaded engine, which is much quicker than a reload.

        Storage is emptied, and `stored` is what an earlier release has left in `localStorage`.
        """
        self.page.evaluate(
            """([address, stored]) => {
                document.querySelector("dialog").close();
                history.replaceState(null, "", address);
                cabinetStore.names("").forEach(cabinetStore.remove);
                localStorage.clear();
                Object.assign(localStorage, stored);
                cabinetPage.takeEvents();
            }""",
            [address, stored or {}],
        )
        self.start_app()

    def start_app(self):
        self.console.clear()
        self.python(f"bridge.__init__(start_app(), js.cabinetPage); {_APP}")
        self.settle()

    def resize(self, width, height):
        """The picture's new scale is set by an observer, which runs before a paint."""
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate(
            "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )

    def stored(self):
        """What the database itself holds, once the writes that are under way have ended."""
        return self.page.evaluate(_STORED)

    def python(self, code):
        self.page.evaluate(_RUN, f"{code}\nNone")

    def value(self, expression):
        return json.loads(self.page.evaluate(_RUN, f"json.dumps(({expression}))"))

    def until(self, condition):
        """Run the engine's frames until a Python expression is true."""
        self.page.wait_for_function(
            _RUN_UNTIL, arg=f"bool({condition})", polling=17, timeout=30_000
        )

    def frames(self, count=2):
        self.until(f"pyxel.frame_count >= {self.value('pyxel.frame_count') + count}")

    def settle(self):
        """Wait until a tap is no longer the second half of a double tap."""
        self.frames()
        self.python("app._frames_since_opening_click = 99")
        self.page.wait_for_timeout(360)

    def skip_until(self, condition):
        """Run frames as fast as they go, with no input, until a Python expression is true."""
        self.python(f"skip_until(lambda: {condition})")

    def touch(self, kind, *points, **more):
        """A real touch event: Start, Move, End or Cancel."""
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        event = {"type": f"touch{kind}", "touchPoints": fingers, **more}
        self.devtools.send("Input.dispatchTouchEvent", event)

    def stroke(self, first, *rest, end="End"):
        if not rest and end == "End":  # In one call, so that a slow machine makes no hold of it.
            self.page.touchscreen.tap(*first)
            return
        self.touch("Start", first)
        for point in rest:
            self.touch("Move", point)
        if end:
            self.touch(end)

    def double_tap(self, point):
        """The taps bear the times that a finger's would, however slow this machine is."""
        began = time.time()
        for delay in (0, 0.15):
            self.touch("Start", point, timestamp=began + delay)
            self.touch("End", timestamp=began + delay + 0.05)

    def box(self, selector):
        element = self.page.locator(selector)
        element.evaluate("element => element.scrollIntoView({ block: 'nearest' })")
        return element.bounding_box()

    def middle(self, selector):
        box = self.box(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, selector):
        self.stroke(self.middle(selector))
        self.settle()

    def press(self, *labels):
        """Tap the panel's buttons, by their labels, once a person could have seen each."""
        for label in labels:
            age = self.page.locator(row(label)).first.evaluate(
                "row => performance.now() - row.changedAt"
            )
            self.page.wait_for_timeout(max(400 - age, 0))
            self.tap(f"{row(label)} .choice")

    def keys(self, *names):
        for name in names:
            self.page.keyboard.press(name)
            self.frames()

    def labels(self):
        return self.page.locator(".choice b").all_inner_texts()

    def start_game(self):
        self.stroke(self.middle(row("Play")))
        self.until("is_started()")
        self.skip_until("playing()")

    def lose(self):
        """Let the ghosts end the game, and wait until the result takes presses."""
        self.skip_until("top() == 'ResultScreen'")
        self.python("for _ in range(30): app.update(Inputs())")
        self.settle()


def row(label):
    return f".row:has(b:text-is({json.dumps(label)}))"
