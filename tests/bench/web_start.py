"""The page's start beside an empty Pyxel app's: `python -m tests.bench.web_start [ROUNDS]`.

Each is timed from the address to its third frame, on a first visit and then on a second. The empty
app is the page that `pyxel app2html` makes, on the same engine, and its prompt is answered at once.
"""

import io
import re
import sys
import tempfile
import time
import zipfile
from base64 import b64encode
from pathlib import Path
from statistics import median

from cabinet.web.build import PAGE, site
from tests.web.browser import ENGINE, Host, chromium, missing, publish
from tests.web.tab import PHONE, new_profile

EMPTY_APP = "import pyxel\npyxel.init(224, 288, fps=60)\npyxel.run(lambda: 0, lambda: pyxel.cls(0))"
EMPTY_PAGE = """<!doctype html><body><script src="{}"></script><script>
new MutationObserver(() => document.getElementById("pyxel-prompt") && document.body.click())
    .observe(document.body, {{ childList: true, subtree: true }});
launchPyxel({{ command: "play", name: "empty.pyxapp", base64: "{}" }});
</script>"""
# The engine's loop asks for each of its frames through one of these.
COUNT_FRAMES = """window.thirdFrame = new Promise((resolve) => {
    let frames = 0;
    for (const name of ["setTimeout", "requestAnimationFrame"]) {
        const schedule = window[name];
        window[name] = (next, ...rest) =>
            next.name === "MainLoop_runner" && ++frames > 3 ? resolve() : schedule(next, ...rest);
    }
})"""


def empty_page(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as app:
        app.writestr("empty/.pyxapp_startup_script", "main.py")
        app.writestr("empty/main.py", EMPTY_APP)
    runtime = next(name for name in files if re.fullmatch(r"engine-\w+/pyxel\.js", name))
    return EMPTY_PAGE.format(runtime, b64encode(packed.getvalue()).decode()).encode()


def cpu_time(devtools):
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    return next(each["value"] for each in metrics if each["name"] == "ThreadTime")


def visit(profile, address):
    """Seconds on the clock, and seconds of the main thread's CPU time."""
    with profile.new_page() as page:
        page.add_init_script(COUNT_FRAMES)
        devtools = profile.new_cdp_session(page)
        devtools.send("Performance.enable")
        began = time.perf_counter()
        page.goto(address, wait_until="commit")
        page.evaluate("thirdFrame")
        clock = time.perf_counter() - began
        cpu = cpu_time(devtools)
        if address.endswith(PAGE):
            page.wait_for_selector("body[data-offline=ready]", state="attached")
            page.wait_for_timeout(2000)  # The page keeps its bytecode after a second.
    return clock, cpu


def main(rounds=5):
    if reason := missing() or (None if ENGINE else "Name an engine in CABINET_ENGINE"):
        sys.exit(reason)
    files = site(ENGINE)
    files["empty.html"] = empty_page(files)
    times = {}
    with (
        tempfile.TemporaryDirectory() as folder,
        Host(publish(files, Path(folder))) as host,
        chromium() as browser,
    ):
        host.types[".wasm"] = "application/wasm"
        for _ in range(rounds):
            for name in (PAGE, "empty.html"):
                with new_profile(browser, PHONE) as profile:
                    for which in ("first", "second"):
                        seconds = visit(profile, host.address + name)
                        times.setdefault((which, name), []).append(seconds)
    for which in ("first", "second"):
        for place, kind in enumerate(("clock", "CPU")):
            ours, empty = (
                median(each[place] for each in times[which, name]) for name in (PAGE, "empty.html")
            )
            print(f"{which} visit, {kind}: {ours:.2f} s against {empty:.2f} s, {ours / empty:.2f}x")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
