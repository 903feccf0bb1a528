"""Logs to judge, each with what is known to be wrong with the game that wrote it.

`logs/` holds only positions that public clones gave when a bot played them without a window:
masonicGIT/pacman (`js-clone`), floooh/pacman.c (`c-clone`), bward2/pacman-js, mod-cpp/pacman and
the pacmancode.com tutorial. What is wrong with each is model-labelled, from its source or its
log. The `level-1` logs were fed `level-1.replay`.
"""

import csv
import lzma
from dataclasses import replace
from pathlib import Path
from random import Random

from cabinet import Replay, Rules, Switch, trace

LOGS = Path(__file__).parent / "logs"
TRACES = Path(__file__).parents[2] / "traces"

C_CLONE = {"up bug", "Elroy", "Pac-Man's speed", "ghost speed"}
REAL_CLONES = {
    "js-clone": set(),
    "js-clone-no-up-bug": {"up bug"},
    "js-clone-bold-clyde": {"Clyde's target"},
    "js-clone-no-zones": {"no-turn zones"},
    "c-clone": C_CLONE,
}
"""The behaviours that are plainly wrong."""
_ALL_THREE = {"Pac-Man's speed", "ghost speed", "speeds in fright", "tunnel", "eyes", "Elroy"}
_ALL_THREE |= {"dot pause", "cornering", "ghost house", "scatter targets", "reversals"}
_ALL_THREE |= {"scatter and chase times", "frightened turns"}
_FIRST_TWO = _ALL_THREE | {"up bug", "tie order", "fright time", "collisions", "fruit"}
_MOD_CPP = {"number of ghosts", "Inky's target", "pauses", "score", "lives and levels"}
FREE_CLONES = {
    "bward2": (None, _FIRST_TWO | {"no-turn zones"}),
    "tutorial-30fps": (30, _FIRST_TWO | {"Clyde's target", "dots eaten"}),
    "mod-cpp": (62.5, _ALL_THREE | _MOD_CPP | {"no-turn zones"}),
}
"""Clones that move by fractions of a pixel: the frame rate, and every behaviour that is wrong."""


def also_wrong(name):
    """The behaviours that are wrong too, in ways that a log may be too short to show."""
    # Both double Inky's line from Blinky's present tile, and have their top corners a row lower.
    small = {"Inky's target", "scatter targets"}
    # Clyde measures from the tile before. The rest can be read off the log itself: one speed with
    # or without fright, a wrap at x = 224, eyes at 1.5 pixels a frame, ghosts that leave the house
    # at once after a death, and waves that end at 27 seconds however long the ghosts were blue.
    c_clone = {"Clyde's target", "speeds in fright", "tunnel", "eyes", "ghost house"}
    c_clone |= {"scatter and chase times"}
    return small | c_clone if name.startswith("c-") else small


def read(path):
    """A packed CSV file's rows, as dicts."""
    return list(csv.DictReader(lzma.decompress(path.read_bytes()).decode().splitlines()))


def write(path, table, delimiter=","):
    lines = [table[0].keys(), *(row.values() for row in table)]
    path.write_text("".join(delimiter.join(map(str, line)) + "\n" for line in lines), "utf-8")
    return path


def positions_only(table):
    names = [name for name in table[0] if name in ("frame", "tick") or name.endswith(("_x", "_y"))]
    return [{name: row[name] for name in names} for row in table]


def parts(table, count):
    size = len(table) // count
    return [table[start : start + size] for start in range(0, size * count, size)]


def recorded(name="03-first-level", frames=None):
    replay = Replay.load(TRACES / f"{name}.replay")
    replay.truncate(frames or len(replay))
    return replay


def noisy(settings, frames, seed, players=1):
    """A replay of a stick thrown about at random, with coins and a start now and then."""
    random, runs = Random(seed), []
    start = (Switch.START1, Switch.START2)[players - 1]
    while sum(length for length, _ in runs) < frames:
        runs += [(20, 0), (4, Switch.COIN)] * players + [(20, 0), (4, start)]
        runs += [(random.randint(1, 40), random.randrange(16)) for _ in range(50)]
    return Replay(settings, runs)


def cabinet_log(replay, **rules):
    """Cabinet's own log of a replay's input, played by other rules if any are given."""
    settings = replace(replay.settings, rules=Rules(**rules)) if rules else replay.settings
    played = trace.rows(Replay(settings, replay.runs))
    return [dict(zip(trace.COLUMNS, row, strict=True)) for row in played]


def having(verdict, card):
    """The behaviours that a card gives this verdict."""
    return {result.behaviour for result in card.results if result.verdict == verdict}
