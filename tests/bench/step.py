"""The time of a board's step beside another checkout's, and of its picture and voices.

python -m tests.bench.step OTHER_CHECKOUT [--rounds N]
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from cabinet import Board, Replay

ROOT = Path(__file__).parents[2]
TRACE = ROOT / "tests" / "traces" / "07-levels-1-to-6.replay"


def microseconds(work):
    """For each frame of the trace, the least of three runs."""
    replay = Replay.load(TRACE)
    inputs = [int(switches) for switches in replay]
    times = []
    for _ in range(3):
        board = Board(replay.settings)
        began = time.process_time()
        work(board, inputs)
        times.append(time.process_time() - began)
    return min(times) / len(inputs) * 1e6


def steps(board, inputs):
    for switches in inputs:
        board.step(switches)


def steps_and(read):
    def work(board, inputs):
        for switches in inputs:
            board.step(switches)
            read(board)

    return work


def step_time_in(checkout):
    """This file, run with that checkout's `cabinet`."""
    env = os.environ | {"PYTHONPATH": str(checkout)}
    return float(subprocess.check_output([sys.executable, "-B", __file__], env=env))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("other", nargs="?", type=Path, help="without it, print one step's time")
    parser.add_argument("--rounds", type=int, default=9)
    args = parser.parse_args()
    if args.other is None:
        print(microseconds(steps))
        return
    if not (args.other / "cabinet").is_dir():
        parser.error(f"{args.other} is not a checkout of Cabinet")
    pairs = [(step_time_in(ROOT), step_time_in(args.other)) for _ in range(args.rounds)]
    ours, theirs = map(median, zip(*pairs, strict=True))
    ratio = median(one / other for one, other in pairs)
    print(f"step       {ours:5.1f} µs, against {theirs:.1f} µs: {ratio:.2f} times as long")
    for name, read in (("picture()", Board.picture), ("voices", lambda board: board.voices)):
        print(f"{name:10} {microseconds(steps_and(read)) - microseconds(steps):5.1f} µs")


if __name__ == "__main__":
    main()
