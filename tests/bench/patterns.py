"""The shipped patterns' figures, how a beginner does with the coach, and quick refusals.

python -m tests.bench.patterns [--games N] [--coach] [--convert] [--refusals] [--remake]

`--convert` turns each level of the best game into a pattern, and plays them all in one game.
`--remake` runs the command that each shipped file names for this release, and compares. That takes
about twenty minutes in the compiled build.
"""

import argparse
import contextlib
import io
import re
import tempfile
import time
from pathlib import Path

from cabinet import Game, Rules, Settings
from cabinet.cli import main as cabinet
from cabinet.formats.pattern_text import range_words
from cabinet.frontend.coach import open_pattern
from cabinet.frontend.coach.progress import choose
from cabinet.patterns import Pattern, PatternError, check, from_replay, play, survival
from cabinet.patterns.shipped_set import kinds_of_level, shipped_patterns, shipped_text
from cabinet.pilot import best_game
from tests.frontend.coach.beginner import Beginner
from tests.patterns.published import LEVEL_1, LEVEL_21
from tests.rig import Cabinet

DELAYS = {
    "1 turn in 50, 1-4 late": (range(1, 5), 0.02),
    "1 turn in 10, 1-4 late": (range(1, 5), 0.1),
    "Every turn 0-1 late": (range(2), 1),
    "Every turn 0-2 late": (range(3), 1),
}
SETS = {
    "clear": shipped_patterns("clear"),
    "score": [each for each in shipped_patterns("score") if each not in shipped_patterns("clear")],
    "speed-up": shipped_patterns("clear", Settings(rules=Rules(speed_up=True))),
}
SHIPPED = {
    f"{name}: {range_words(pattern.levels, ', ')}": pattern
    for name, patterns in SETS.items()
    for pattern in patterns
}
FRAGMENTS = [
    "7",
    "-",
    "=",
    " ",
    "(",
    "()",
    "(l",
    "l@",
    "l@1,",
    "wait ",
    "wait 1.",
    "1.",
    "[",
    '{"a":',
]


def print_table(head, rows):
    print(f"| {' | '.join(head)} |\n{'| --- ' * len(head)}|")
    for cells in rows:
        print(f"| {' | '.join(map(str, cells))} |", flush=True)


def first_levels(pattern):
    return [kind[0] for kind in kinds_of_level(pattern.settings, pattern.levels)]


def pattern_row(name, pattern, games):
    """Survival is the mean over the pattern's kinds of level."""
    levels = first_levels(pattern)
    reports = [check(pattern, level) for level in levels]
    shares = [
        sum(survival(pattern, n, frames=frames, share=share, games=games) for n in levels)
        for frames, share in DELAYS.values()
    ]
    first, spoilers = reports[0], max(report.spoilers for report in reports)
    counts = first.turns, len(first.quick), len(first.timed)
    cells = [name, f"{first.score:,}", *counts, f"{first.frames / 60:.1f}", spoilers]
    return [*cells, *(f"{share / len(levels):.0%}" for share in shares)]


def sections_passed(pattern, speed, hands):
    """At the first attempt, on the pattern's first level."""
    with tempfile.TemporaryDirectory() as home:
        rig = Cabinet(Path(home))
        choose(rig.preferences, "speed", speed)
        open_pattern(rig.ui, pattern)
        coach, pupil, passed = rig.wait().top, Beginner(rig, hands, seed=pattern.levels[0]), 0
        for section in range(coach.drill.sections):
            coach.begin(section)
            passed += pupil.play().endswith("passed")
    return f"{passed} of {coach.drill.sections}"


def coach_figures():
    ways = {
        "Half speed, keys": (0.5, "keys"),
        "Half speed, swipes": (0.5, "swipes"),
        "Full speed, keys": (1.0, "keys"),
    }
    rows = (
        [name, *(sections_passed(pattern, *way) for way in ways.values())]
        for name, pattern in SHIPPED.items()
    )
    print_table(["Levels", *ways], rows)


def convert_best_game():
    best = best_game()
    game = Game.start(best.settings)
    cleared = sum(play(from_replay(best, level), game) for level in range(1, 257))
    print(f"{cleared} of 256 levels cleared, with {game.board.points:,} points")


def slowest_refusal():
    """Of texts of 65,000 characters that repeat one fragment."""
    times = {}
    for start in ("", "levels ", "levels 1", "lives ", "l "):
        for fragment in FRAGMENTS:
            began = time.process_time()
            with contextlib.suppress(PatternError):
                Pattern.parse((start + fragment * 65_000)[:65_000])
            times[start + fragment] = time.process_time() - began
    slowest = max(times, key=times.get)
    print(f"The slowest of {len(times)} texts, {slowest!r}: {1000 * times[slowest]:.0f} ms")


def remake():
    for pattern in SHIPPED.values():
        if command := re.search(r"^# cabinet (.*)", shipped_text(pattern), re.MULTILINE):
            with contextlib.redirect_stdout(io.StringIO()) as out:
                cabinet(command[1].split())
            print("same" if Pattern.parse(out.getvalue()) == pattern else "DIFFERENT", command[1])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=40, metavar="N", help="for each survival")
    others = {"coach": coach_figures, "refusals": slowest_refusal, "remake": remake}
    others["convert"] = convert_best_game
    for name, run in others.items():
        parser.add_argument(f"--{name}", dest="run", action="store_const", const=run)
    args = parser.parse_args()
    if args.run:
        return args.run()
    published = {"1, published": Pattern(LEVEL_1, (1,)), "21, published": Pattern(LEVEL_21, (21,))}
    head = ["Levels", "Points", "Turns", "Quick", "Timed", "Seconds", "Spoilers", *DELAYS]
    print_table(head, (pattern_row(*pair, args.games) for pair in (SHIPPED | published).items()))


if __name__ == "__main__":
    main()
