"""The site's size, and its speed on a real engine in Chromium: `python -m tests.bench.web`."""

import sys
import tempfile
from pathlib import Path

from cabinet.pilot import best_game
from cabinet.web.build import APP, PAGE, site
from cabinet.web.link import fragment_of
from tests.bench.web_start import cpu_time
from tests.web.browser import ENGINE, Host, chromium, missing, publish
from tests.web.tab import PHONE, Tab, new_profile

MEASURE = """
import sys
from statistics import quantiles
from time import perf_counter

def frame_costs(frames):
    costs = []
    for _ in range(frames):
        start = perf_counter()
        bridge.update()
        bridge.draw()
        costs.append(1000 * (perf_counter() - start))
    return quantiles(costs, n=100)[-1], max(costs)
"""


def report(tab, what, frames):
    """Update, draw and the panel's layout. The mean is in CPU time, and the rest by the clock."""
    before = cpu_time(tab.devtools)
    p99, worst = tab.value(f"frame_costs({frames})")
    mean = 1000 * (cpu_time(tab.devtools) - before) / frames
    print(f"{what}: mean {mean:.2f} ms, p99 {p99:.1f} ms, worst {worst:.1f} ms")


def main():
    if reason := missing() or (None if ENGINE else "Name an engine in CABINET_ENGINE"):
        sys.exit(reason)
    files = site(ENGINE)
    for name in (PAGE, APP):
        print(f"{name}: {len(files[name]) / 1000:.0f} KB")
    print(f"the site with its engine: {sum(map(len, files.values())) / 1e6:.1f} MB")
    print(f"a link to the best game: {len(fragment_of(best_game())):,} characters")
    with (
        tempfile.TemporaryDirectory() as folder,
        Host(publish(files, Path(folder))) as host,
        chromium() as browser,
    ):
        tab = Tab(new_profile(browser, PHONE))
        tab.open(host.address)
        tab.python(MEASURE)
        tab.devtools.send("Performance.enable")
        versions = tab.value("sys.version.split()[0], pyxel.VERSION")
        print("Chromium {}, Python {}, Pyxel {}".format(browser.version, *versions))
        tab.start_game()
        report(tab, "in a game", 600)
        for query in ("?autopilot=search", "?autopilot=search&xray=1"):
            tab.restart(query)
            tab.skip_until("shown().steerable")
            report(tab, query, 1500)
        tab.restart("?level=5")
        tab.start_game()
        tab.lose()
        tab.keys("e")
        report(tab, "while a game is reviewed", 600)
        assert tab.value("top()") == "DeathScreen"


if __name__ == "__main__":
    main()
