"""The shipped patterns' figures, and the coach's slowest update.

python -m tests.bench.patterns [--games N] [--remake]

`--remake` runs the command that each shipped file names, and compares. That takes minutes in the
compiled build, and about an hour without it.
"""

import argparse
import contextlib
import io
import re
import tempfile
import time
from pathlib import Path

from tests.frontend.test_coach import coach, follow

from cabinet.cli import main as cabinet
from cabinet.formats.pattern_text import range_words
from cabinet.patterns import Pattern, check, survival
from cabinet.patterns.search import kinds_of_level
from cabinet.patterns.shipped_set import shipped_texts
from tests.patterns.published import LEVEL_1, LEVEL_21
from tests.rig import Cabinet

DELAYS = {
    "1 turn in 50, 1-4 late": (range(1, 5), 0.02),
    "1 turn in 10, 1-4 late": (range(1, 5), 0.1),
    "Every turn 0-1 late": (range(2), 1),
    "Every turn 0-2 late": (range(3), 1),
}


def row(name, pattern, games):
    """Survival is the mean over the pattern's kinds of level."""
    levels = [kind[0] for kind in kinds_of_level(pattern.settings, pattern.levels)]
    reports = [check(pattern, level) for level in levels]
    shares = [
        sum(survival(pattern, n, frames=frames, share=share, games=games) for n in levels)
        for frames, share in DELAYS.values()
    ]
    first, spoilers = reports[0], max(report.spoilers for report in reports)
    cells = [name, first.letters, first.turns, f"{first.frames / 60:.1f}", spoilers]
    return [*cells, *(f"{share / len(levels):.0%}" for share in shares)]


def slowest_update():
    """Milliseconds of processor time, without drawing, while a player is late at every turn."""
    with tempfile.TemporaryDirectory() as home:
        rig, times = Cabinet(Path(home)), []
        update = rig.app.update

        def timed(reading):
            began = time.process_time()
            update(reading)
            times.append(time.process_time() - began)

        rig.app.update = timed
        coach(rig)
        first_late = 1
        while fault := follow(rig, dict.fromkeys(range(first_late, 77), 2)):
            first_late = fault.turn + 1
            rig.tap("enter")
    return 1000 * max(times)


def remake():
    for pattern, text in shipped_texts().items():
        command = re.search(r"# cabinet (.*)", text)[1]
        with contextlib.redirect_stdout(io.StringIO()) as out:
            cabinet(command.split())
        print("same" if Pattern.parse(out.getvalue()) == pattern else "DIFFERENT", command)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=40, metavar="N", help="for each survival")
    parser.add_argument("--remake", action="store_true")
    args = parser.parse_args()
    if args.remake:
        return remake()
    patterns = {range_words(pattern.levels): pattern for pattern in shipped_texts()}
    patterns |= {"1, published": Pattern(LEVEL_1, (1,)), "21, published": Pattern(LEVEL_21, (21,))}
    head = ["Levels", "Letters", "Turns", "Seconds", "Spoilers", *DELAYS]
    print(f"| {' | '.join(head)} |\n{'| --- ' * len(head)}|")
    for name, pattern in patterns.items():
        print(f"| {' | '.join(map(str, row(name, pattern, args.games)))} |", flush=True)
    print(f"The coach's slowest update: {slowest_update():.1f} ms")


if __name__ == "__main__":
    main()
