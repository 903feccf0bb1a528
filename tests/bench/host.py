"""What a frame costs in the real host, and what a long game costs to keep and to seek in.

python -m tests.bench.host            headless
python -m tests.bench.host --window   also count a minute's frames in a real window
python -m tests.bench.host --start    only the window's start, beside an empty Pyxel app's
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pyxel

from cabinet import Phase
from cabinet.host.loop import freeze_heap
from cabinet.host.panel_host import PanelHost
from cabinet.pilot import best_game
from cabinet.timeline import Timeline
from tests.host_rig import play_from
from tests.recordings import first, recording
from tests.rig import Cabinet

HOUR = 60 * 60 * 60

WINDOW = """
import sys, time, pyxel
from cabinet.cli import main
from cabinet.host.panel_host import PanelHost
draw, draw_cost, marks = PanelHost.draw, float(sys.argv[1]), []

def slow_draw(host):
    draw(host)
    time.sleep(draw_cost)
    now, frame = time.perf_counter(), host.app.ui.arcade.board.frame
    if not marks and frame > 120:
        marks.extend((now, frame))
    if marks and now - marks[0] >= 60:
        print(round((frame - marks[1]) * 60 / (now - marks[0]), 1), flush=True)
        pyxel.quit()
PanelHost.draw = slow_draw
main([])
"""

FIRST_FRAME = """
import os, sys, pyxel
run = pyxel.run
pyxel.run = lambda update, draw: run(update, lambda: (draw(), os._exit(0)))
if sys.argv[1] == "cabinet":
    from cabinet.cli import main
    main(["--scale", "1"])
pyxel.init(512, 288, display_scale=1, capture_sec=0)
pyxel.run(lambda: None, lambda: pyxel.cls(0))
"""


def report(what, seconds):
    p99 = statistics.quantiles(seconds, n=100)[98]
    figures = (1000 * figure for figure in (statistics.median(seconds), p99, max(seconds)))
    print("{:44} median {:6.2f} ms   p99 {:6.2f} ms   most {:6.2f} ms".format(what, *figures))


def timed(cabinet, host, more):
    """The cost of each update and draw, in processor time, while `more` holds."""
    costs = []
    while more():
        cabinet.now += 1 / 60
        began = time.thread_time()
        host.update()
        host.draw()
        costs.append(time.thread_time() - began)
        time.sleep(0)  # Between frames the window waits, and the thread that saves can run.
    return costs


def play_along(cabinet, host, number, level):
    """A recording's level, played as a game, so that it is saved as it goes."""
    start = first(number, lambda board: board.level == level and board.phase is Phase.PLAY).frame
    return play_on(cabinet, host, recording(number), start, lambda board: board.level == level)


def play_on(cabinet, host, replay, start, more):
    play_from(cabinet, replay, start)
    return timed(cabinet, host, lambda: cabinet.arcade.is_running and more(cabinet.board))


def games(cabinet, host):
    for number, level in ((7, 1), (13, 256)):
        report(f"playing level {level}", play_along(cabinet, host, number, level))
    start = len(best_game()) - 4000
    costs = play_on(cabinet, host, best_game(), start, lambda board: board.frame < start + 2000)
    report("playing on, four hours into a game", costs)
    cabinet.preferences.set_option("rotation", 90)
    report("playing level 1, turned", play_along(cabinet, host, 7, 1))
    cabinet.preferences.set_option("rotation", 0)


def practice(cabinet, host):
    for view in (None, "all"):
        cabinet.ui.opener("practice at a level", 1, "search")()
        cabinet.top.xray = view
        costs = timed(cabinet, host, lambda: cabinet.board.level < 3)
        report(f"the search pilot, levels 1-2, X-ray {view or 'off'}", costs)
        cabinet.app.watch(recording(7))
        cabinet.wait().update(600).top.xray = view
        costs = timed(cabinet, host, lambda: cabinet.board.level < 2)
        report(f"watching level 1, X-ray {view or 'off'}", costs)


def long_game(cabinet, host):
    cabinet.app.watch(best_game())
    cabinet.top.go_to(len(best_game()) - 3000)
    timeline, costs = cabinet.wait().timeline, []
    practice = cabinet.top.practice
    pyxel.set_btn(pyxel.KEY_R, True)
    host.update()
    pyxel.flip()
    report(
        "held rewind in the best game", timed(cabinet, host, lambda: practice.rewound_for < 1200)
    )
    for frame in random.Random(0).sample(range(len(best_game()) - 3000), 500):
        began = time.thread_time()
        timeline.seek(frame)
        costs.append(time.thread_time() - began)
    report("going to any frame of it", costs)


def memory():
    tracemalloc.start()
    line = Timeline(recording(18))
    line.seek(HOUR)
    print(f"{'an hour of a game':44} {tracemalloc.get_traced_memory()[0] / 2**20:.1f} MB")
    tracemalloc.stop()


def real_clock():
    from tests.desktop import ROOT, virtual_display

    with virtual_display() as display:
        for draw_cost in (0, 0.02):
            command = [sys.executable, "-c", WINDOW, str(draw_cost)]
            env = os.environ | {"DISPLAY": display}
            counted = subprocess.check_output(command, cwd=ROOT, env=env, text=True).strip()
            print(
                f"{f'frames a minute, {1000 * draw_cost:.0f} ms added to each draw':44} {counted}"
            )


def start_up():
    from tests.desktop import ROOT, virtual_display

    with virtual_display() as display:
        env, times = os.environ | {"DISPLAY": display}, {"empty": [], "cabinet": []}
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        for _ in range(10):
            for app, seconds in times.items():
                began = sum(os.times()[2:4])
                subprocess.run(
                    [sys.executable, "-c", FIRST_FRAME, app], cwd=ROOT, env=env, check=True
                )
                seconds.append(sum(os.times()[2:4]) - began)
    empty, cabinet = (statistics.median(seconds[1:]) for seconds in times.values())
    print(f"processor time to the first frame: {cabinet:.2f} s, and {empty:.2f} s for an empty app")


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_AUDIODRIVER="dummy", CABINET_HOME=home)
        if "--start" in sys.argv:
            return start_up()
        if "--window" in sys.argv:
            real_clock()
        pyxel.init(512, 288, headless=True, capture_sec=0)
        cabinet = Cabinet(Path(home), writer=ThreadPoolExecutor(1))
        host = PanelHost(cabinet.app, has_room=True)
        freeze_heap()
        games(cabinet, host)
        practice(cabinet, host)
        long_game(cabinet, host)
        memory()


if __name__ == "__main__":
    main()
