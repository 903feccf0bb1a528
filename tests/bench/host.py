"""What a frame costs in the real host, and what a long game costs to keep and to wind through.

python -m tests.bench.host            headless
python -m tests.bench.host --window   also count a minute's frames in a real window
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from cabinet import Phase
from cabinet.frontend.timeline import Timeline
from tests.recordings import first, recording

FOUR_HOURS = 4 * 60 * 60 * 60

WINDOW = """
import sys, time, pyxel
from cabinet.host import window
draw_cost = float(sys.argv[1])

def prepare(app):
    draw, marks = app.draw, []
    def slow_draw():
        draw()
        time.sleep(draw_cost)
        now = time.perf_counter()
        if not marks and app.room.board.frame > 120:
            marks.extend((now, app.room.board.frame))
        if marks and now - marks[0] >= 60:
            print(round((app.room.board.frame - marks[1]) * 60 / (now - marks[0]), 1), flush=True)
            pyxel.quit()
    app.draw = slow_draw
window.play(prepare=prepare)
"""


def report(what, seconds):
    p99 = statistics.quantiles(seconds, n=100)[98]
    figures = (1000 * figure for figure in (statistics.median(seconds), p99, max(seconds)))
    print("{:44} median {:6.2f} ms   p99 {:6.2f} ms   most {:6.2f} ms".format(what, *figures))


def timed(cabinet, more):
    """The cost of each update and draw, in processor time, while `more` holds."""
    costs = []
    while more():
        cabinet.now += 1 / 60
        began = time.thread_time()
        cabinet.app.update()
        cabinet.app.draw()
        costs.append(time.thread_time() - began)
    return costs


def level(cabinet, number, wanted):
    replay = recording(number)
    start = first(number, lambda board: board.level == wanted and board.phase is Phase.PLAY).frame
    cabinet.app.watch(replay)
    cabinet.room.timeline.seek(start)
    return timed(cabinet, lambda: cabinet.board.level == wanted and not cabinet.room.frozen)


def frames(cabinet):
    for view in (None, "all"):
        cabinet.app.show_xray(view)
        for number, wanted in ((7, 1), (13, 256)):
            report(f"level {wanted}, X-ray {view or 'off'}", level(cabinet, number, wanted))


def autopilot(cabinet):
    cabinet.app.new_game(1)
    cabinet.app.show_xray(None)
    cabinet.app.set_pilot("search")
    report("the search pilot, levels 1 to 3", timed(cabinet, lambda: cabinet.board.level < 4))


def long_game(cabinet):
    tracemalloc.start()
    replay = recording(18)
    replay.truncate(FOUR_HOURS)
    line = Timeline(replay)
    line.seek(FOUR_HOURS)
    line.seek(FOUR_HOURS - 1)
    print(f"{'a four-hour game':44} {tracemalloc.get_traced_memory()[0] / 2**20:.1f} MB")
    tracemalloc.stop()
    costs = []
    for frame in random.Random(0).sample(range(FOUR_HOURS), 500):
        began = time.thread_time()
        line.seek(frame)
        costs.append(time.thread_time() - began)
    report("going to any frame of it", costs)
    line.seek(FOUR_HOURS)
    cabinet.app.show_xray(None)
    cabinet.app.watch(replay)
    cabinet.room.timeline = line
    cabinet.room.take_over()
    cabinet.app.save()
    cabinet.press("r")
    report(
        "held rewind in it, saves included", timed(cabinet, lambda: cabinet.room.rewound_for < 1200)
    )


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


def main():
    import pyxel

    from tests.rig import Cabinet

    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_AUDIODRIVER="dummy", CABINET_HOME=home)
        if "--window" in sys.argv:
            real_clock()
        pyxel.init(224, 288, headless=True, capture_sec=0)
        cabinet = Cabinet(Path(home))
        frames(cabinet)
        autopilot(cabinet)
        long_game(cabinet)


if __name__ == "__main__":
    main()
