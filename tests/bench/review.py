"""The review over many deaths: its claims, its advice tried by other players, and its speed.

    python -m tests.bench.review [DEATHS [FIRST_SEED]]

It fails if a claim is false. Times are of the processor.
"""

import gc
import sys
import tempfile
from collections import Counter, defaultdict
from itertools import count
from pathlib import Path
from statistics import fmean, median
from time import process_time

from cabinet.formats.saved_game import Score, Status
from cabinet.frontend.ui import job
from cabinet.pilot.player import Crowd
from cabinet.review import review
from cabinet.work import finish
from tests.frontend.review.pupil import follow_the_line, open_review
from tests.review.checks import check_review
from tests.review.peer import beam_last_escape
from tests.review.people import beginner_gets_away, varied_game
from tests.rig import Cabinet


def timed(function, *arguments):
    start = process_time()
    return function(*arguments), process_time() - start


class TimedCabinet(Cabinet):
    worst = 0

    def update(self, times=1, seconds=1 / 60):
        for _ in range(times):
            self.worst = max(self.worst, timed(super().update, 1, seconds)[1])
        return self


def measure(death, player, figures):
    mistake = death.mistake
    before = mistake and death.frame - mistake.frame
    for whose in ("all deaths", player):
        figures[f"a mistake 30 frames or more before, {whose}"].append(
            bool(mistake) and before >= 30
        )
    figures["no mistake"].append(mistake is None)
    ours, seconds = timed(getattr, death, "last_escape")
    theirs, their_seconds = timed(beam_last_escape, death)
    figures["last escape: seconds"].append(seconds)
    figures["last escape: the beam search's seconds"].append(their_seconds)
    figures["last escape: sooner than the beam search's"].append((ours or -1) < (theirs or -1))
    if mistake is None:
        return
    figures["frames before the catch"].append(before)
    figures["its tile too is 30 or more before"].append(death.frame - mistake.arrival >= 30)
    figures["its tile is a junction"].append(len(mistake.exits) > 2)
    for name, way in (("advised", mistake.way), ("taken", next(iter(mistake.odds)))):
        crowd = Crowd(death.board(mistake.arrival), way, death.frame + 60, seed=7, delay=24)
        figures[f"the way {name}: odds shown"].append(mistake.odds[way])
        figures[f"the way {name}: other seeds, 0.4 s late"].append(finish(crowd.grow(9)))
        tries = [beginner_gets_away(death, way, seed) for seed in range(4)]
        figures[f"the way {name}: the beginner, 0.4 s late"].append(fmean(tries))


def try_each(cabinet, replay, deaths, figures):
    open_review(cabinet, replay)
    for death in deaths:
        if death.mistake is not None:
            cabinet.touch("Answer")
            for by_touch in (False, True):
                got_away = follow_the_line(
                    cabinet.touch("Try it"), death.frame + by_touch, by_touch
                )
                figures["the pupil's tries"].append(got_away)
        cabinet.touch("Next" if "Next" in cabinet.labels else "Back")


def worst_frame_of_progress(cabinet, replay, games):
    saved = cabinet.add_game(replay)._replace(status=Status.OVER)
    listed = [saved._replace(saved=n, scores=(Score(10**6 + n, 1),)) for n in range(games)]
    cabinet.library.played = lambda: listed
    cabinet.worst = timed(cabinet.ui.opener("progress"))[1]
    cabinet.until(lambda _: not cabinet.shows("Reading"), limit=100_000)
    return cabinet.worst


def main(wanted=200, first_seed=100):
    job.perf_counter = process_time  # A busy machine would otherwise shorten each slice.
    figures, themes, seconds = defaultdict(list), Counter(), 0
    with tempfile.TemporaryDirectory() as home:
        cabinet = TimedCabinet(Path(home))
        cabinet.ui.opener("progress")()
        cabinet.tap("esc")
        gc.freeze()  # As the window does.
        for seed in count(first_seed):
            replay = varied_game(seed).replay
            found, took = timed(review, replay)
            seconds += took
            for death in found.deaths:
                themes[death.theme.value] += 1
                measure(death, "random slips" if seed % 2 else "the beginner", figures)
            check_review(replay, found)
            try_each(cabinet, replay, found.deaths, figures)
            if themes.total() >= wanted:
                break
        print(f"{themes.total()} deaths: every way out replays alive, and every reason agrees")
        for name, values in sorted(figures.items()):
            print(
                f"{name}: mean {fmean(values):.3f}, median {median(values):.3g}, of {len(values)}"
            )
        print(f"themes: {dict(themes.most_common())}")
        print(f"review(): {seconds / themes.total():.3f} s a death (no last escape)")
        print(f"the worst update: {1000 * cabinet.worst:.1f} ms")
        worst = 1000 * worst_frame_of_progress(cabinet, replay, 5000)
        print(f"the worst update of Progress, with 5,000 games: {worst:.1f} ms")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
