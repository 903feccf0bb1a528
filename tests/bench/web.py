"""The site's size, and its speed on a real engine in Chromium: `python -m tests.bench.web`."""

import sys
import tempfile
from pathlib import Path

from cabinet.pilot import best_game
from cabinet.web.build import APP, PAGE, site
from cabinet.web.link import fragment_of
from tests.web.browser import ENGINE, Host, chromium, missing, publish
from tests.web.tab import PHONE, Tab, new_profile

MEASURE = """
import sys
from statistics import mean, quantiles
from time import perf_counter

def frame_costs(frames):
    costs = []
    for _ in range(frames):
        start = perf_counter()
        bridge.update()
        bridge.draw()
        costs.append(1000 * (perf_counter() - start))
    return mean(costs), quantiles(costs, n=100)[-1], max(costs)
"""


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
        versions = tab.value("sys.version.split()[0], pyxel.VERSION")
        print("Chromium {}, Python {}, Pyxel {}".format(browser.version, *versions))
        tab.start_game()
        print(
            "update and draw in a game: mean {:.2f} ms, p99 {:.1f} ms".format(
                *tab.value("frame_costs(600)")
            )
        )
        for query in ("?autopilot=search", "?autopilot=search&xray=1"):
            tab.restart(query)
            tab.skip_until("shown().steerable")
            average, p99, _ = tab.value("frame_costs(1500)")
            print(f"{query}: mean {average:.2f} ms, p99 {p99:.1f} ms")
        tab.restart("?level=5")
        tab.start_game()
        tab.lose()
        tab.keys("e")
        _, p99, worst = tab.value("frame_costs(600)")
        assert tab.value("top()") == "DeathScreen"
        print(f"while a game is reviewed: p99 {p99:.1f} ms, worst {worst:.1f} ms")


if __name__ == "__main__":
    main()
