"""Traces as a clone would write them: of this board, with a fault or without, in any style."""

from dataclasses import replace

import pytest

from cabinet import Replay, Rules, trace
from tests.desktop import ROOT

PLAY = 305
"""The first frame of play in `FIRST_LEVEL`."""
FIRST_LEVEL = "03-first-level"


def recorded(name=FIRST_LEVEL, frames=None):
    replay = Replay.load(ROOT / f"tests/traces/{name}.replay")
    replay.truncate(frames or len(replay))
    return replay


def rows(replay, fault=None, **rules):
    """Each frame as a dict, played by other rules or with a fault from tests/board/faults.py."""
    played = Replay(replace(replay.settings, rules=Rules(**rules)), replay.runs)
    with pytest.MonkeyPatch.context() as patch:
        if fault:
            fault(patch)
        return [dict(zip(trace.COLUMNS, row, strict=True)) for row in trace.rows(played)]


def text(table, delimiter=","):
    lines = [table[0].keys(), *(row.values() for row in table)]
    return "".join(delimiter.join(map(str, line)) + "\n" for line in lines)


def in_their_style(table, play=PLAY):
    """Places only, from the first frame of play, under other names and from another origin."""
    names = {"clyde": "Orange", "pacman": "Pac", "blinky": "Red", "pinky": "Pink", "inky": "Cyan"}
    return [
        {
            "time": f"{number / 60:.3f}",
            **{f"{theirs}Y": row[f"{ours}_y"] - 24 for ours, theirs in names.items()},
            **{f"{theirs}X": row[f"{ours}_x"] + 1 for ours, theirs in names.items()},
            "Tick": number + 1,
        }
        for number, row in enumerate(table[play:])
    ]
