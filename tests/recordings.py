"""The board's recordings, and ways to reach a moment in them or in a game."""

import random
from functools import cache
from pathlib import Path

from hypothesis import strategies as st

from cabinet import Board, Replay, Switch
from cabinet.board import GHOST_NAMES, Character

TRACES = Path(__file__).parent / "traces"
STICKS = (Switch.LEFT, Switch.RIGHT, Switch.UP, Switch.DOWN)

characters = st.builds(
    Character,
    ahead=st.integers(-16, 16),
    doubles=st.sampled_from([None, *GHOST_NAMES]),
    shy=st.just(0) | st.integers(0, 40),
    corner=st.sampled_from([(25, -1), (0, 34)])
    | st.tuples(st.integers(-8, 35), st.integers(-8, 43)),
)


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


def switch_runs(switches, runs):
    """A Hypothesis strategy for input: `runs` short runs of these switches, frame by frame."""
    run = st.tuples(switches, st.integers(1, 24))
    drawn = st.lists(run, min_size=runs, max_size=runs)
    return drawn.map(lambda runs: [held for held, count in runs for _ in range(count)])


def rough_input(seed, frames, extras=()):
    """A fixed sample of play: short runs of any stick, and now and then one of `extras`."""
    rng = random.Random(seed)
    switches = []
    while len(switches) < frames:
        held = rng.choice(STICKS) if rng.random() < 0.7 else Switch(rng.randrange(16))
        if extras and rng.random() < 0.05:
            held |= rng.choice(extras)
        switches += [held] * rng.randint(1, 24)
    return switches[:frames]
