"""Count the scorecard's true, untested and false verdicts on logs whose mistakes are known.

    python -m tests.bench.scorecard [GROUP...] [--seed N] [--pairs N] [--only WORD] [--style WORD]

Each false verdict, and each mistake that is missed, is printed. The exit code is 1 if any is false.
Simulated logs are kept in the system's temporary folder, so a second run only judges them.
"""

import argparse
import gc
import gzip
import hashlib
import json
import sys
import tempfile
from collections import Counter
from itertools import combinations
from pathlib import Path
from random import Random

from cabinet import Rules, Settings
from cabinet.formats.files import write_atomic
from cabinet.testing.scorecard import scorecard
from cabinet.trace import TraceError
from tests.testing.scorecard import samples, simulator
from tests.testing.scorecard.samples import LOGS, TRACES, parts, positions_only, read

FRAMES = 30_000
CACHE = Path(tempfile.gettempdir(), "cabinet-scorecard-logs")
OTHER_RULES = [
    (Rules(ghost_speed=80), "ghost speed"),
    (Rules(ghost_speed=125), "ghost speed"),
    (Rules(pacman_speed=85), "Pac-Man's speed"),
    (Rules(pacman_speed=130), "Pac-Man's speed"),
    (Rules(fright_seconds=10), "fright time"),
    (Rules(up_bug=False), "up bug"),
]
DETAILS = {"Inky's target", "Clyde's target"}
"""A style may have these wrong by a tile, in a detail that the printed rule leaves open."""
BY_LEVEL = {"tunnel", "speeds in fright", "eyes"}
"""With one speed for all levels, these may be right on the first, and are wrong later."""


def told(settings):
    return {"hard": settings.difficulty == "hard"}


def simulated(seed, design):
    """`simulator.play`, kept on disk until the simulator's source changes."""
    key = Path(simulator.__file__).read_text() + repr((FRAMES, seed, sorted(design.items())))
    path = CACHE / f"{hashlib.sha256(key.encode()).hexdigest()[:16]}.json.gz"
    if not path.exists():
        CACHE.mkdir(exist_ok=True)
        rows = [list(row.values()) for row in simulator.play(FRAMES, seed, **design)]
        write_atomic(path, gzip.compress(json.dumps(rows).encode(), 1), sync=False)
    rows = json.loads(gzip.decompress(path.read_bytes()))
    return [dict(zip(simulator.COLUMNS, row, strict=True)) for row in rows]


def real(_):
    for name, wrong in samples.REAL_CLONES.items():
        table = read(LOGS / f"{name}.csv.xz")
        cuts = [table, *parts(table, 2), *parts(table, 3), positions_only(table)]
        for label, cut in zip(("", "1/2", "2/2", "1/3", "2/3", "3/3", "x, y"), cuts, strict=True):
            yield f"{name} {label}", None, cut, wrong, samples.also_wrong(name)
    for name in ("js-clone", "c-clone"):
        replay = samples.Replay.load(LOGS / "level-1.replay")
        table = read(LOGS / f"{name}-level-1.csv.xz")
        yield f"{name}-level-1", replay, table, samples.REAL_CLONES[name], samples.also_wrong(name)


def free(_):
    """The clones that move by fractions of a pixel."""
    for name, (fps, wrong) in samples.FREE_CLONES.items():
        table = read(LOGS / f"{name}.csv.xz")
        cuts = [table, *parts(table, 2), *parts(table, 3), positions_only(table)]
        for label, cut in zip(("", "1/2", "2/2", "1/3", "2/3", "3/3", "x, y"), cuts, strict=True):
            yield f"{name} {label}", None, cut, wrong, set(), {"fps": fps or 60}


def original(_):
    for path in sorted(TRACES.glob("*.replay")):
        replay, table = samples.recorded(path.stem), read(path.with_suffix(".csv.xz"))
        # With no replay to say so, the speed-up chip is a difference from the arcade.
        chip = {"Pac-Man's speed", "dot pause"} if replay.settings.rules.speed_up else set()
        maybe = {"speeds in fright"} if chip else set()
        for label, cut in (("", table), ("x, y", positions_only(table))):
            yield f"{path.stem} {label}", None, cut, chip, maybe, told(replay.settings)
            if len(replay) < 100_000:
                yield f"{path.stem} {label} with replay", replay, cut, set(), set()


def cabinet(_):
    """Cabinet's own logs have the attract mode, the waits and the scenes too."""
    for path in sorted(TRACES.glob("*.replay")):
        replay = samples.recorded(path.stem, 24_000)
        if len(replay) > 5000 and not replay.settings.rules.speed_up:
            table = samples.cabinet_log(replay)
            yield path.stem, None, table, set(), set(), told(replay.settings)
            yield f"{path.stem} 2/2 x, y", None, positions_only(parts(table, 2)[1]), set(), set()


def noisy(args):
    """Cabinet under a random stick: as it is, and then with one of its own rules changed."""
    games = [(Settings(lives=5, level=level), set()) for level in (1, 1, 2, 5, 9, 17, 21)]
    games += [(Settings(difficulty="hard"), set())]
    games += [(Settings(lives=5, rules=rules), {wrong}) for rules, wrong in OTHER_RULES]
    for seed, (settings, wrong) in enumerate(games, args.seed):
        table = samples.cabinet_log(samples.noisy(settings, 20_000, seed, players=1 + seed % 2))
        label = f"level {settings.level}, {wrong or 'no mistake'}, seed {seed}"
        yield label, None, table, wrong, set(), told(settings)
        if not wrong:
            yield f"{label} x, y", None, positions_only(table), wrong, set()


def planted(names, seed, args, cut=list, every=simulator.STYLES):
    """The seed also picks the style of clone, so four seeds in a row try a mistake in each."""
    styles = [style for style in every if args.style in style]
    style = styles[seed % len(styles)]
    design, wrong = every[style]
    for behaviour, changes in map(simulator.MISTAKES.get, names):
        design, wrong = design | changes, wrong | {behaviour}
    label = f"{' + '.join(names) or 'no mistake'}, {style}, seed {seed}"
    already = every[style][1] - {simulator.MISTAKES[name][0] for name in names}
    if design.get("one_speed"):
        already |= BY_LEVEL
    return label, None, cut(simulated(seed, design)), wrong - already, already


def singles(args, cut=list, shift=0, styles=simulator.STYLES):
    for seed, names in enumerate([()] * 4 + list(zip(simulator.MISTAKES)), args.seed + shift):
        if args.only in " ".join(names):
            yield planted(names, seed, args, cut, styles)


def thirds(args):
    return singles(args, lambda table: parts(table, 3)[1], 1)


def positions(args):
    return singles(args, positions_only, 2)


def fractions(args):
    return singles(args, styles=simulator.WITH_FRACTIONS)


def pairs(args):
    mistakes = simulator.MISTAKES
    both = [(a, b) for a, b in combinations(mistakes, 2) if mistakes[a][0] != mistakes[b][0]]
    for seed, names in enumerate(Random(args.seed).sample(both, args.pairs), args.seed):
        yield planted(names, seed, args)


def count(cases, path):
    counts = Counter()
    for label, replay, table, wrong, maybe, *options in cases:
        counts["logs"] += 1
        try:
            card = scorecard(replay, samples.write(path, table), **dict(*options))
        except TraceError as error:
            counts["refused"] += 1
            print(f"  refused  {label}: {error.cause[:40]}")
            continue
        for result in card.results:
            is_wrong = result.behaviour in wrong
            if result.verdict in ("untested", "suspect"):
                kind = "missed" if is_wrong else result.verdict
            elif result.behaviour in maybe - wrong and result.verdict == "agrees":
                kind = "true agrees" if result.behaviour in BY_LEVEL | DETAILS else "FALSE"
            elif (is_wrong or result.behaviour in maybe) == (result.verdict == "differs"):
                kind = f"true {result.verdict}"
            else:
                kind = "FALSE"
            counts[kind] += 1
            if kind in ("FALSE", "missed", "suspect"):
                print(f"  {kind:8} {label}: {result.behaviour} {result.verdict}: ", end="")
                print(result.detail[:170], result.line or "")
        sys.stdout.flush()
    return counts


def main():
    every = (real, original, cabinet, noisy, singles, thirds, positions, pairs, free, fractions)
    groups = {group.__name__: group for group in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", default=list(groups))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--pairs", type=int, default=60)
    parser.add_argument("--only", default="", help="plant only mistakes with this in their names")
    parser.add_argument("--style", default="", help="use only styles with this in their names")
    args = parser.parse_args()
    gc.set_threshold(100_000)  # A log is a million small objects, which form no cycles.
    false = 0
    with tempfile.TemporaryDirectory() as folder:
        for name in args.groups:
            counts = count(groups[name](args), Path(folder, "log.csv"))
            print(name, dict(sorted(counts.items())), flush=True)
            false += counts["FALSE"]
    return int(false > 0)


if __name__ == "__main__":
    sys.exit(main())
