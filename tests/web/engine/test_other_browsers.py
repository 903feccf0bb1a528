"""The page in Firefox and in WebKit, by Selenium, with real key presses."""

import os
import shutil

import pytest

from tests.desktop import wait_for
from tests.web.tab import Tab

webdriver = pytest.importorskip("selenium.webdriver")


def program(*names):
    """By its path, so that Selenium never looks for one to download."""
    path = next(filter(None, map(shutil.which, names)), None)
    return path or pytest.skip(f"{names[0]} is missing: see docs/internals/web.md")


def firefox(env, address):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    # Whatever else Firefox wants of the network goes to the test's own host, which refuses it.
    options.proxy = webdriver.Proxy({"httpProxy": address, "sslProxy": address})
    options.set_preference("webgl.force-enabled", True)
    # Here and in WebKit, optimising the engine would cost far more than this short game gains.
    options.set_preference("javascript.options.wasm_optimizingjit", False)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"), env=env))


def webkit(env, _):
    env |= {"JSC_useOMGJIT": "false", "JSC_useFTLJIT": "false"}
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=env)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


class Page:
    """The calls of Playwright's that a `Tab` makes."""

    def __init__(self, driver):
        self.goto, self._driver = driver.get, driver

    def evaluate(self, function, arg=None):
        return self._driver.execute_script(f"return ({function})(arguments[0])", arg)

    def wait_for_function(self, function, arg=None, **_):
        return wait_for(lambda: self.evaluate(function, arg), arg or function, 300)


class OtherTab(Tab):
    def __init__(self, driver):
        self.page, self.driver, self.console = Page(driver), driver, []

    def reach(self, stage):
        self.page.evaluate("() => document.getElementById('dots').remove()")  # Costly to animate.
        ended = f"() => /{stage}|failed/.exec(document.body.dataset.stage)?.[0]"
        reached = self.page.wait_for_function(ended)
        assert reached == stage, self.driver.find_element("id", "message").text

    def settle(self):
        self.frames()

    def key(self, key):
        webdriver.ActionChains(self.driver).send_keys(key).perform()
        self.frames()


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_game_starts_is_steered_and_is_continued_from_storage(start, host, display, tmp_path):
    env = os.environ | {"DISPLAY": display, "HOME": str(tmp_path)}
    with start(env, f"127.0.0.1:{host.server_port}") as driver:
        driver.set_window_size(500, 450)
        tab = OtherTab(driver).open(host.site)
        tab.key(webdriver.Keys.ENTER)
        tab.until("is_started()")
        tab.skip_until("playing() and board().score")
        tab.key(webdriver.Keys.ARROW_RIGHT)
        tab.until("board().pacman.heading is Direction.RIGHT")
        tab.key(webdriver.Keys.ESCAPE)
        tab.until("app.panel().title")
        left = tab.value("board().frame, board().score")

        tab.start_app()  # It knows only what the browser has stored.
        assert not tab.value("board().in_game")
        tab.key(webdriver.Keys.ARROW_DOWN)
        tab.key(webdriver.Keys.ENTER)
        tab.until("board().in_game")
        assert tab.value("board().frame, board().score") == left
        assert tab.page.evaluate("() => [...document.fonts][0].status") == "loaded"
        assert driver.find_elements("id", "pyxel-error-overlay") == []
