"""The board's recordings, and ways to reach a moment in them or in a game."""

import random
from functools import cache
from pathlib import Path

from cabinet import Board, Replay, Switch

TRACES = Path(__file__).parent / "traces"
STICKS = (Switch.LEFT, Switch.RIGHT, Switch.UP, Switch.DOWN)


@cache
def _load(number):
    return Replay.load(next(TRACES.glob(f"{number:02}-*.replay")))


def recording(number):
    return _load(number).copy()


def frames_of(number):
    """One board, as each frame of a recording ends."""
    replay = recording(number)
    board = Board(replay.settings)
    for switches in replay:
        board.step(switches)
        yield board


def first(number, condition):
    """The board in the first frame of a recording in which something holds."""
    return next(filter(condition, frames_of(number)))


def rough_input(seed, frames, extras=()):
    """Short runs of any stick, diagonals and opposites too, and now and then one of `extras`."""
    chance = random.Random(seed)
    switches = []
    while len(switches) < frames:
        held = chance.choice(STICKS) if chance.random() < 0.7 else Switch(chance.randrange(16))
        if extras and chance.random() < 0.05:
            held |= chance.choice(extras)
        switches += [held] * chance.randint(1, 24)
    return switches[:frames]
