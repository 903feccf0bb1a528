"""What a frame costs under Pyodide in Chromium: `python -m tests.bench.web`.

Drawing is left out, because it would measure the stand-in and not Pyxel.
"""

import sys
import tempfile
from pathlib import Path

from cabinet.web.build import APP, PAGE, build
from tests.web.tab import PHONE, Tab, chromium, missing

GAME = Path(__file__).parents[1] / "traces" / "12-levels-16-to-21.replay"

MEASURE = """
import sys
from statistics import mean, median, quantiles
from time import perf_counter

def step_cost(replay):
    board, frames = Board(replay.settings), list(replay)
    start = perf_counter()
    for switches in frames:
        board.step(switches)
    return 1000 * (perf_counter() - start) / len(frames)

def update_costs(frames):
    costs = []
    for _ in range(frames):
        start = perf_counter()
        pyxel.run_update()
        costs.append(1000 * (perf_counter() - start))
    return mean(costs), quantiles(costs, n=100)[-1]
"""


def main():
    if missing():
        sys.exit(missing())
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        dist = Path(folder)
        build(dist)
        for name in (PAGE, APP):
            print(f"{name}: {(dist / name).stat().st_size / 1000:.0f} KB")
        tab = Tab(browser, dist, PHONE).open()
        tab.python(MEASURE + f"replay = Replay.parse({GAME.read_text('utf-8')!r})")
        print(f"Chromium {browser.version}, Python {tab.value('sys.version.split()[0]')}")
        frames, cost = tab.value("len(replay), median(step_cost(replay) for _ in range(5))")
        print(f"step: {cost:.3f} ms a frame (median of 5 runs of {frames:,} frames)")
        for pilot in ("greedy", "search"):
            tab.restart(f"?autopilot={pilot}")
            tab.until("app.room.board.in_game and app.room.board.phase is Phase.PLAY")
            average, p99 = tab.value("update_costs(3000)")
            print(f"update with the {pilot} pilot: mean {average:.2f} ms, p99 {p99:.1f} ms")


if __name__ == "__main__":
    main()
