"""The review over many deaths of noisy play: its claims, its speed, and a plain beam search.

    python -m tests.bench.review [DEATHS]

It fails if a claim is false. Times are of the processor.
"""

import gc
import random
import signal
import statistics
import sys
import tempfile
from collections import Counter
from itertools import count
from pathlib import Path
from time import process_time

import pyxel

from cabinet import Game, Rules, Settings, mazes
from cabinet.formats.saved_game import Score, Status
from cabinet.frontend import options
from cabinet.frontend.review import findings, open_progress, open_review
from cabinet.frontend.review.screen import ReviewScreen
from cabinet.frontend.review.trial import Stage
from cabinet.host.video import Video
from cabinet.render.monitor import HEIGHT, WIDTH
from cabinet.review import Review
from cabinet.review.escape import last_escape
from cabinet.work import finish
from tests.frontend.review.pupil import follow_way_out
from tests.review.checks import check_review
from tests.review.people import play_noisily
from tests.review.peer import beam_last_escape
from tests.rig import Cabinet

VARIANTS = (
    lambda seed: Game.start(),
    lambda seed: Game.start(Settings(level=2)),
    lambda seed: Game.start(Settings(level=5)),
    lambda seed: Game.start(Settings(level=21)),
    lambda seed: Game.start(Settings(lives=2, level=3), players=2),
    lambda seed: Game.start(Settings(level=4, maze=mazes.generate(seed))),
    lambda seed: Game.start(Settings(level=256)),
    lambda seed: Game.start(Settings(level=9, rules=Rules(speed_up=True))),
    lambda seed: Game.start(Settings(rules=Rules(characters=("pinky:ahead=-2", "random", "inky")))),
)


def timed(function, *arguments):
    start = process_time()
    return function(*arguments), process_time() - start


class Bench:
    def __init__(self, home):
        self.cabinet, self.video, self.rng = Cabinet(home), Video(), random.Random(1)
        self.times = {"beam search": [], "last escape": [], "whole death": []}
        self.frames, self.tally, self.kinds = [], Counter(), Counter()
        self.escapes, self.mistakes, self.turns = [], [], []

    def run_until(self, condition):
        """Each update is drawn. Returns the time of the updates alone."""
        total = 0
        while not condition():
            _, updating = timed(self.cabinet.update)
            _, drawing = timed(self.cabinet.app.draw, self.video)
            self.frames.append(updating + drawing)
            total += updating
        return total

    def review(self, replay):
        cabinet, deaths = self.cabinet, []
        open_review(cabinet.ui, replay)
        self.run_until(lambda: isinstance(cabinet.top, ReviewScreen))
        screen = cabinet.top
        while cabinet.shows("DEATH "):
            self.times["whole death"].append(self.run_until(lambda: screen.card is not None))
            deaths.append(screen.card.death)
            self.compare(deaths[-1])
            if deaths[-1].mistake is not None:
                self.try_way_out()
            cabinet.tap("n")
        cabinet.tap("esc")
        check_review(replay, Review(deaths, [], []))

    def compare(self, death):
        theirs, seconds = timed(beam_last_escape, death)
        self.times["beam search"].append(seconds)
        self.times["last escape"].append(timed(finish, last_escape(death.history))[1])
        ours, theirs = death.last_escape or -1, theirs or -1
        self.tally["later" if ours > theirs else "as late" if ours == theirs else "SOONER"] += 1
        self.kinds[death.kind.value if death.kind else "none"] += 1
        if death.last_escape is not None:
            self.escapes.append(death.frame - death.last_escape)
        if death.mistake is not None:
            self.mistakes.append(death.frame - death.mistake.frame)
            self.turns.append(len(death.mistake.turns))

    def try_way_out(self):
        for hand in ("swipe", self.rng.choice(("tap", "hold"))):
            self.cabinet.preferences[options.TURN_ASSIST] = hand != "hold"
            late, delays = self.rng.randint(3, 8), [self.rng.randint(0, 14) for _ in range(4)]
            stage = follow_way_out(self.cabinet.tap("l"), hand, late, delays)
            self.tally["late tries that got away" if stage is Stage.GOT_AWAY else "CAUGHT"] += 1

    def progress_page(self, replay, games):
        """The worst frame as the page opens and reads its games, with that many on the list."""
        saved = self.cabinet.add_game(replay)._replace(status=Status.OVER, scores=(Score(9, 1),))
        listed = [saved._replace(saved=number, score=number) for number in range(games)]
        self.cabinet.library.games = lambda: listed
        self.frames = [timed(open_progress, self.cabinet.ui)[1]]
        self.run_until(lambda: self.cabinet.top.plots)
        habits = self.cabinet.top.plots.habits
        self.run_until(lambda: habits.counted == len(habits.games))
        return max(self.frames)


def spread(values):
    return f"{min(values)} to {max(values)}, median {statistics.median(values):g}"


def main(wanted=200):
    pyxel.init(WIDTH, HEIGHT, headless=True, capture_sec=0)
    for number in (signal.SIGINT, signal.SIGTERM):  # Pyxel has taken them over.
        signal.signal(number, signal.SIG_DFL)
    findings.perf_counter = process_time  # A busy machine would otherwise shorten each slice.
    with tempfile.TemporaryDirectory() as home:
        bench = Bench(Path(home))
        bench.cabinet.app.draw(bench.video)
        gc.freeze()  # As the window does.
        for seed in count():
            game = VARIANTS[seed % len(VARIANTS)](seed)
            bench.review(play_noisily(game, seed, noise=(0.02, 0.005)[seed % 2]).replay)
            print(f"game {seed + 1}: {dict(bench.tally)}", file=sys.stderr)
            if (deaths := bench.kinds.total()) >= wanted:
                break
        print(f"{deaths} deaths: every escape replays alive, and every reason agrees")
        print(f"escapes for {len(bench.escapes)}: frames before the death {spread(bench.escapes)}")
        print(f"mistakes for {len(bench.mistakes)}: frames before it {spread(bench.mistakes)}")
        print(f"pushes in a way out: {spread(bench.turns)}")
        print(f"against the beam search, and tried: {dict(bench.tally)}")
        print(f"kinds: {dict(bench.kinds.most_common())}")
        for name, times in bench.times.items():
            print(f"{name}: mean {statistics.mean(times):.3f} s, worst {max(times):.3f} s")
        ratio = sum(bench.times["last escape"]) / sum(bench.times["beam search"])
        print(f"last escape / beam search: {ratio:.2f}")
        slow = sum(seconds > 1 / 60 for seconds in bench.frames)
        worst = 1000 * max(bench.frames)
        print(
            f"frames while it works: worst {worst:.1f} ms, {slow} of {len(bench.frames)} too long"
        )
        worst = 1000 * bench.progress_page(game.replay, 5000)
        print(f"the progress page with 5,000 games: worst frame {worst:.1f} ms")
    return int(bool(bench.tally["SOONER"] or bench.tally["CAUGHT"]))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
