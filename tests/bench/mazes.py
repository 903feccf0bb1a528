"""How long a maze takes to make and read, and how styles differ: `python -m tests.bench.mazes`."""

from random import Random
from statistics import fmean
from time import process_time

from cabinet.board import ARCADE_MAZE
from cabinet.mazes import STYLES, generate, parse
from cabinet.study.measures import measure
from tests.mazes.retyping import retyped

SEEDS = range(200)
COLUMNS = ("junctions", "independent_loops", "longest_corridor", "mean_distance", "tunnels", "dots")


def report(name, mazes, *more):
    measures = [measure(maze) for maze in mazes]
    means = (f"{fmean(getattr(each, column) for each in measures):.1f}" for column in COLUMNS)
    print(name, *means, *more, sep=" | ")


def main():
    print("style", *COLUMNS, "mean ms", "worst ms", sep=" | ")
    report("arcade", [ARCADE_MAZE])
    for style in STYLES:
        mazes, times = [], []
        for seed in SEEDS:
            began = process_time()
            mazes.append(generate(seed, style))
            times.append(1000 * (process_time() - began))
        report(style, mazes, round(fmean(times)), round(max(times)))

    times, right = [], 0
    for seed, maze in enumerate(mazes):
        text = retyped(maze, Random(seed))
        began = process_time()
        right += parse(text) == maze
        times.append(1000 * (process_time() - began))
    took = f"mean {fmean(times):.0f} ms, worst {max(times):.0f} ms"
    print(f"retyped mazes read back: {right} of {len(mazes)}; {took}")


if __name__ == "__main__":
    main()
