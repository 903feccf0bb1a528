"""What saving costs: a long game's Continue, a large library, and the browser's storage.

python -m tests.bench.saves           the desktop, on headless Pyxel, in processor time
python -m tests.bench.saves --web     the real engine in Chromium, in its main thread's time
python -m tests.bench.saves --against CHECKOUT     start-up with 5,000 games, side by side
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from cabinet import Replay, Switch
from cabinet.formats.saved_game import Score, Status
from cabinet.pilot import best_game
from tests.frontend.saves.memory_storage import MemoryStorage
from tests.rig import Cabinet

FOUR_HOURS = 4 * 60 * 60 * 60

RUN = """
import os, sys, time, pyxel
from cabinet.host import loop
import cabinet.cli
keys, goal, *words = sys.argv[1:]
init, make_host = pyxel.init, loop.Host.__init__

def remember(self, *args, **more):
    global app
    make_host(self, *args, **more)
    app = self.app

def run(update, draw):
    from cabinet.frontend.input.reader import Inputs
    update(), draw()
    app.update(Inputs(keys.split()))
    while not eval(goal):
        update(), draw()
    print(time.process_time(), flush=True)
    app.save()
    os._exit(0)

pyxel.init = lambda *args, **more: init(*args, **more | {"headless": True})
pyxel.run, loop.Host.__init__ = run, remember
cabinet.cli.main(words)
"""
FIRST_PANEL = """
import pathlib, sys, time
from tests.rig import Cabinet
began = time.process_time()
cabinet = Cabinet(pathlib.Path(sys.argv[1])).update()
cabinet.app.panel(), cabinet.draw(), cabinet.library.top_tens()
print(time.process_time() - began)
"""


def add_human_games(library, count):
    """Three minutes each of random keys: 2.7 presses a second, and mostly a gap between them."""
    rng = random.Random(len(library.games()))
    for _ in range(count):
        replay = Replay(runs=[(4, 0), (2, Switch.COIN), (3, Switch.START1), (255, 0)])
        while len(replay) < 3 * 60 * 60:
            way = rng.choice([Switch.UP, Switch.DOWN, Switch.LEFT, Switch.RIGHT])
            replay.append(way, rng.randint(4, 28))
            replay.append(0, rng.randint(0, 12))
        points = 10 * rng.randint(100, 3000)
        info = library.new_game("lives 3, bonus 10000, normal")._replace(
            status=Status.OVER, counts=True, score=points, level=3, start=10, frame=len(replay)
        )
        library.save(info._replace(scores=(Score(points, 3, "PAC"),)), replay)


def long_game(*, is_the_best):
    """The files of a home with a four-hour game, with no cache and with the one Continue leaves."""
    best, disk = best_game(), MemoryStorage()
    best.truncate(min(FOUR_HOURS, len(best) - 10_000))
    (count, held), *runs = best.runs
    # A push on the stick before the game changes nothing, but the shipped checkpoints do not fit.
    first = [(1, held if is_the_best else held | Switch.UP), (count - 1, held)]
    cabinet = Cabinet(None, storage=disk)
    replay = Replay(best.settings, [*first, *runs])
    info = cabinet.library.new_game("long")._replace(level=1, frame=len(replay), counts=True)
    cabinet.library.save(info, replay)
    cabinet.app.save()
    cold = dict(disk.texts)
    cabinet.answer("Continue").app.save()
    assert cabinet.board.frame == len(replay)
    return cold, dict(disk.texts)


def library_of(count):
    cabinet = Cabinet(None, storage=(disk := MemoryStorage()))
    add_human_games(cabinet.library, count)
    cabinet.app.save()
    return disk.texts


def write_home(home, texts):
    shutil.rmtree(home, ignore_errors=True)
    for name, text in texts.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text, "utf-8")


def desktop(home):
    def seconds(texts, keys="", goal="True", *words, runs=3):
        env = os.environ | {"CABINET_HOME": str(home), "SDL_VIDEODRIVER": "dummy"}
        times = []
        for _ in range(runs):
            write_home(home, texts)
            command = [sys.executable, "-c", RUN, keys, goal, *(words or ["play"])]
            times.append(
                float(subprocess.check_output(command, env=env | {"SDL_AUDIODRIVER": "dummy"}))
            )
        return min(times)

    ordinary = seconds({})
    print(f"an ordinary start: {ordinary:.2f} s")
    playing = "DOWN ENTER", "app.ui.arcade.is_running"
    cold, warm = long_game(is_the_best=False)
    for what, taken in {
        "watch best --level 256": seconds({}, "", "True", "watch", "best", "--level", "256"),
        "Continue, four hours": seconds(warm, *playing),
        "Continue, four hours of the best game, no cache": seconds(
            long_game(is_the_best=True)[0], *playing
        ),
        "Continue, four hours, no cache": seconds(cold, *playing, runs=1),
    }.items():
        print(f"{what}: {taken:.2f} s, {taken / ordinary:.1f} times that")
    for count in (50, 5000):
        added = seconds(library_of(count)) - ordinary
        cabinet = Cabinet(home).tap("esc").move_to("My games")
        began = time.process_time()
        cabinet.tap("enter").texts()
        opened = time.process_time()
        for _ in range(600):
            cabinet.update().panel  # noqa: B018
        frame = (time.process_time() - opened) / 600
        print(
            f"{count} games: start-up {added:+.2f} s, My games opens in "
            f"{1000 * (opened - began):.1f} ms and takes {1000 * frame:.2f} ms a frame"
        )


WRITE_ALL = "files => Object.entries(files).forEach(file => cabinetStore.write(...file))"


def web(folder):
    from cabinet.web.build import site
    from tests.web.browser import ENGINE, Host, chromium, publish
    from tests.web.engine.test_storage import SCRIPT
    from tests.web.tab import PHONE, Tab, new_profile

    with Host(publish(site(ENGINE), folder)) as host, chromium() as browser:
        tab = Tab(new_profile(browser, PHONE))
        tab.page.goto(host.address, wait_until="commit")
        tab.devtools.send("Performance.enable")
        tab.reach("running")

        def clock():
            metrics = tab.devtools.send("Performance.getMetrics")["metrics"]
            return next(each["value"] for each in metrics if each["name"] == "ThreadTime")

        def timed(code, until="True"):
            began = clock()
            tab.python(f"{code}\nskip_until(lambda: {until})")
            return clock() - began

        start = clock()
        print(f"an ordinary start: {start:.1f} s")
        tab.hold()
        tab.restart(stored={f"cabinet/{k}": v for k, v in long_game(is_the_best=False)[1].items()})
        taken = timed("app.update(Inputs(['DOWN', 'ENTER']))", "ui.arcade.is_running")
        print(f"Continue, four hours: {taken:.2f} s more, {1 + taken / start:.2f} times that")
        tab.python("app.update(Inputs(['UP'])); app.save()")
        taken = timed("for _ in range(20): app.update(Inputs()); app.save()")
        print(f"saving that game: {1000 * taken / 20:.1f} ms")
        tab.restart()
        empty = timed("start_app().panel()")
        tab.page.evaluate(WRITE_ALL, library_of(count := 5000))
        assert len(tab.stored()) == count
        began = clock()
        tab.page.evaluate(f"async () => {{ {SCRIPT}; await cabinetStore.loading; }}")
        loading = clock() - began
        added = timed("start_app().panel()") - empty
        print(f"{count} games: {loading:.2f} s to load the store, and start-up {added:+.2f} s")


def start_up(home, other):
    """Both checkouts start on the same 5,000 games, as the other one has saved them."""
    make = f"from tests.bench.saves import *; write_home(Path({str(home)!r}), library_of(5000))"
    subprocess.run([sys.executable, "-c", make], cwd=other, check=True)
    times = {}
    for _ in range(7):
        for checkout in (other, "."):
            for folder in (home, home / "none"):
                command = [sys.executable, "-c", FIRST_PANEL, str(folder)]
                taken = float(subprocess.check_output(command, cwd=checkout))
                times.setdefault((checkout, folder), []).append(taken)
    theirs, ours = (
        min(times[each, home]) - min(times[each, home / "none"]) for each in (other, ".")
    )
    print(f"5,000 games add {ours:.3f} s here and {theirs:.3f} s there: {ours / theirs:.2f} times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if "--against" in sys.argv:
            start_up(Path(scratch) / "home", sys.argv[-1])
        else:
            (web if "--web" in sys.argv else desktop)(Path(scratch) / "home")
