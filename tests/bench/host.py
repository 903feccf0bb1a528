"""What a frame costs in the real host, and what a long game costs to keep and to seek in.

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
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pyxel

from cabinet import Phase, Switch
from cabinet.frontend.play.timeline import Timeline
from cabinet.host.loop import Host, freeze_heap
from cabinet.pilot import best_game
from tests.recordings import first, recording
from tests.rig import Cabinet

HOUR = 60 * 60 * 60

WINDOW = """
import sys, time, pyxel
from cabinet.host import loop, window
draw, draw_cost, marks = loop.Host.draw, float(sys.argv[1]), []

def slow_draw(host):
    draw(host)
    time.sleep(draw_cost)
    now, frame = time.perf_counter(), host.app.current.session.board.frame
    if not marks and frame > 120:
        marks.extend((now, frame))
    if marks and now - marks[0] >= 60:
        print(round((frame - marks[1]) * 60 / (now - marks[0]), 1), flush=True)
        pyxel.quit()
loop.Host.draw = slow_draw
window.play()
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
    """A recording's level, played as the game in hand, so that it is saved as it goes."""
    start = first(number, lambda board: board.level == level and board.phase is Phase.PLAY).frame
    timeline = Timeline(recording(number))
    timeline.seek(start)
    inputs = recording(number).frames(start)
    cabinet.current.take_over(timeline)
    cabinet.session.practice.stick.read = lambda *_: next(inputs, Switch.NONE)
    return timed(cabinet, host, lambda: cabinet.board.level == level and cabinet.session.is_running)


def frames(cabinet, host):
    for view in (None, "all"):
        cabinet.ui.view.show_xray(view)
        for number, level in ((7, 1), (13, 256)):
            report(
                f"level {level}, X-ray {view or 'off'}", play_along(cabinet, host, number, level)
            )


def autopilot(cabinet, host):
    for view in (None, "all"):
        cabinet.current.leave()
        cabinet.current.play()
        cabinet.ui.view.show_xray(view)
        cabinet.current.set_pilot("search")
        costs = timed(cabinet, host, lambda: cabinet.board.level < 3)
        report(f"the search pilot, levels 1-2, X-ray {view or 'off'}", costs)


def long_game(cabinet, host):
    cabinet.ui.view.show_xray(None)
    cabinet.app.watch(best_game())
    viewer = cabinet.top
    viewer.go_to_level(256)
    timed(cabinet, host, lambda: viewer.seek is not None)
    costs = []
    for frame in random.Random(0).sample(range(viewer.timeline.explored), 500):
        began = time.thread_time()
        viewer.timeline.seek(frame)
        costs.append(time.thread_time() - began)
    report("going to any frame of the best game", costs)
    viewer.timeline.seek(viewer.timeline.explored - 3000)
    cabinet.current.take_over(viewer.timeline.copy())
    cabinet.ui.stack.close_all()
    end = cabinet.board.frame + 600
    report("playing on in it", timed(cabinet, host, lambda: cabinet.board.frame < end))
    pyxel.set_btn(pyxel.KEY_R, True)
    host.update()
    pyxel.flip()
    playback = cabinet.session.playback
    report("held rewind in it", timed(cabinet, host, lambda: playback.rewound_for < 1200))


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


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_AUDIODRIVER="dummy", CABINET_HOME=home)
        if "--window" in sys.argv:
            real_clock()
        pyxel.init(224, 288, headless=True, capture_sec=0)
        cabinet = Cabinet(Path(home), writer=ThreadPoolExecutor(1))
        host = Host(cabinet.app)
        freeze_heap()
        frames(cabinet, host)
        autopilot(cabinet, host)
        long_game(cabinet, host)
        memory()


if __name__ == "__main__":
    main()
