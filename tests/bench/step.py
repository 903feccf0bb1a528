"""The cost of a board's step beside another checkout's, and of its picture and voices.

python -m tests.bench.step OTHER_CHECKOUT [--rounds N] [--trace NAME]

Both boards run in this process, in turns of 100 frames, so a busy machine slows both alike.
"""

import argparse
import sys
import time
from importlib import import_module
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parents[2]
TURN = 100


def load(checkout, trace):
    """That checkout's `Board`, and the trace's settings and switches in its own types."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "cabinet"]:
        del sys.modules[name]
    sys.path.insert(0, str(checkout))
    cabinet = import_module("cabinet")
    replay = cabinet.Replay.load(trace)
    loaded = cabinet.Board, replay.settings, list(replay)
    sys.path.pop(0)
    return loaded


def microseconds(runs):
    """For each run, the CPU time of one frame. A run is a loaded game, and what to read of it."""
    boards = [board(settings) for (board, settings, _), _ in runs]
    totals = [0.0] * len(runs)
    frames = len(runs[0][0][2])
    for first in range(0, frames, TURN):
        for index, ((_, _, inputs), read) in enumerate(runs):
            board, turn = boards[index], inputs[first : first + TURN]
            began = time.process_time()
            for switches in turn:
                board.step(switches)
                if read:
                    read(board)
            totals[index] += time.process_time() - began
    return [total / frames * 1e6 for total in totals]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("other", type=Path)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--trace", default="12-levels-16-to-21")
    args = parser.parse_args()
    if not (args.other / "cabinet").is_dir():
        parser.error(f"{args.other} is not a checkout of Cabinet")
    sys.dont_write_bytecode = True
    trace = ROOT / "tests" / "traces" / f"{args.trace}.replay"
    other, this = load(args.other, trace), load(ROOT, trace)

    rounds = [microseconds([(this, None), (other, None)]) for _ in range(args.rounds)]
    ours, theirs = map(median, zip(*rounds, strict=True))
    ratios = sorted(one / another for one, another in rounds)
    print(
        f"step       {ours:5.1f} µs, against {theirs:.1f} µs:"
        f" {median(ratios):.3f} of it ({ratios[0]:.3f} to {ratios[-1]:.3f})"
    )
    reads = [None, lambda board: board.picture(), lambda board: board.voices]
    step, picture, voices = microseconds([(this, read) for read in reads])
    print(f"picture()  {picture - step:5.1f} µs\nvoices     {voices - step:5.1f} µs")


if __name__ == "__main__":
    main()
