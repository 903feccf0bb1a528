"""The built page in Chromium, with every request answered from local files or aborted."""

import json
import os
import shutil
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

import pyxel

HERE = Path(__file__).parent
PYODIDE = HERE / "node_modules" / "pyodide"
GET_PYODIDE = "npm install --no-save --no-package-lock --prefix tests/web pyodide@314.0.4"
RUNTIME = f"https://cdn.jsdelivr.net/gh/kitao/pyxel@{pyxel.VERSION}/wasm/"
ADDRESS = "https://games.example/arcade/cabinet/"
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}

_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
# Takes the clock from the page, so that each update is one frame and a test says when it runs.
_HOLD = """
import pyxel
from itertools import count
from cabinet import *
from cabinet.host.pacing import Pacer
bridge = pyxel.callbacks[0].__self__
app = bridge.app
app._pacer = Pacer((frame / 60 for frame in count()).__next__)
"""


def _chromium():
    names = (os.environ.get("CABINET_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def missing():
    """Why the browser cannot be used here, or None."""
    if find_spec("playwright") is None:
        return 'Playwright is missing: pip install ".[browser]"'
    if _chromium() is None:
        return "Chromium is missing: install it, or name it in CABINET_CHROMIUM"
    if not PYODIDE.is_dir():
        return f"Pyodide is missing: {GET_PYODIDE}"
    return None


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=_chromium())
        yield browser
        browser.close()


@cache
def _package():
    """The `pyxel` package for the browser: our stand-in, and Pyxel's own `play` command."""
    font = {}
    for letter in map(chr, range(32, 127)):
        image = pyxel.Image(4, 6)
        image.text(0, 0, letter, 1)
        font[letter] = [dot for dot, ink in enumerate(image.data_ptr()) if ink]
    constants = {
        name: value
        for name, value in vars(pyxel).items()
        if name.isupper() and isinstance(value, int | str)
    }
    real = Path(pyxel.__file__).parent
    files = {name: (real / name).read_text("utf-8") for name in ("cli.py", "utils.py")}
    files["__init__.py"] = (HERE / "stand_in" / "module.py").read_text("utf-8")
    files["facts.json"] = json.dumps({"constants": constants, "font": font})
    return json.dumps(files)


class Tab:
    """One tab of a fresh profile. Addresses that contain `blocked` cannot be fetched."""

    def __init__(self, browser, dist, device, blocked=None):
        self.dist, self.blocked = dist, blocked
        self.aborted, self.warnings = [], []
        self.context = browser.new_context(**device)
        self.context.set_default_timeout(120_000)
        self.context.route("**/*", self._answer)
        self.page = self.context.new_page()
        self.page.on("console", lambda line: self.warnings.append(line.text))
        self._touch_screen = device.get("has_touch", False)
        self._devtools = self.context.new_cdp_session(self.page)

    def _answer(self, route):
        url = route.request.url
        name = url.removeprefix(RUNTIME)
        if self.blocked and self.blocked in url:
            route.abort()
        elif url.startswith((ADDRESS + "?", self.dist.as_uri())) or url == ADDRESS:
            if urlsplit(url).scheme == "file":
                route.continue_()
            else:
                route.fulfill(path=self.dist / "index.html")
        elif name == "package.json":
            route.fulfill(body=_package(), headers={"Access-Control-Allow-Origin": "*"})
        elif name == "pyxel.js" or name.startswith("pyodide/"):
            file = HERE / "stand_in" / name if name == "pyxel.js" else PYODIDE.parent / name
            headers = {"Access-Control-Allow-Origin": "*"}
            route.fulfill(path=file, content_type=_TYPES.get(file.suffix), headers=headers)
        else:
            self.aborted.append(url)
            route.abort()

    def reach(self, stage):
        self.page.wait_for_selector(f"body[data-stage={stage}], body[data-stage=failed]")
        assert self.page.get_attribute("body", "data-stage") == stage, self.warnings

    def switch_on(self):
        """Pyxel's own start. The finger stays down until the game runs, which is the hard case."""
        self.reach("ready")
        if self._touch_screen:
            self.touch("Start", (195, 250))
            self.reach("running")
            self.touch("End")
        else:
            self.page.keyboard.press("Enter")
            self.reach("running")

    def open(self, address=ADDRESS):
        self.page.goto(address)
        self.switch_on()
        self.hold()
        return self

    def hold(self):
        self.page.evaluate("standIn.held = true")
        self.python(_HOLD)

    def restart(self, query="", stored=None):
        """Run the app again on the loaded runtime, which is much quicker than a reload."""
        self.page.evaluate(
            """([query, stored]) => {
                history.replaceState(null, "", location.pathname + query);
                localStorage.clear();
                Object.assign(localStorage, stored);
                cabinetPage.takeEvents();
                standIn.takeInput();
            }""",
            [query, stored or {}],
        )
        self.warnings.clear()
        self.python("from cabinet.web import browser; browser.play()")
        self.hold()
        self.frames(1)

    def python(self, code):
        self.page.evaluate("code => void standIn.pyodide.runPython(code)", code)

    def value(self, expression):
        code = f"import json; json.dumps(({expression}))"
        return json.loads(self.page.evaluate("code => standIn.pyodide.runPython(code)", code))

    def frames(self, count):
        self.python(f"for _ in range({count}): pyxel.run_update()\npyxel.run_draw()")

    def until(self, condition):
        self.python(f"for _ in range(3000):\n if {condition}: break\n pyxel.run_update()")
        assert self.value(f"bool({condition})"), condition
        self.python("pyxel.run_draw()")

    def touch(self, kind, *points):
        """A real touch event: Start, Move, End or Cancel."""
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        event = {"type": f"touch{kind}", "touchPoints": fingers}
        self._devtools.send("Input.dispatchTouchEvent", event)
        if kind == "Move":  # Moves are delivered with the next picture.
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def stroke(self, first, *rest, end="End"):
        self.touch("Start", first)
        for point in rest:
            self.touch("Move", point)
        if end:
            self.touch(end)
        self.frames(1)

    def middle(self, selector):
        box = self.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def press(self, action):
        assert self.page.is_visible(f"[data-action={action}]"), action
        self.stroke(self.middle(f"[data-action={action}]"))

    def choose(self, label):
        """Tap an item of the menu."""
        labels = self.value("[item.label for item in app.menu.page.items]")
        y = self.value(f"app.menu.page.item_y({labels.index(label)})") + 4
        box = self.page.locator("canvas").bounding_box()
        self.stroke((box["x"] + box["width"] * 60 / 224, box["y"] + box["height"] * y / 288))

    def play(self):
        self.stroke(self.middle("canvas"))
        self.until("app.room.board.in_game and app.room.board.phase is Phase.PLAY")

    def close(self):
        self.context.close()
