"""How well the pilots play, and how long they take over a frame.

python -m tests.bench.pilots [NAME ...] [--games N] [--budget N] [--jobs N]
python -m tests.bench.pilots search --games 1 --times
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median, quantiles
from typing import NamedTuple

from cabinet import Game, Phase
from cabinet.board import machine
from cabinet.pilot import PILOTS, make_pilot

GOAL = 21
MOST_FRAMES = 300_000
OPENING_FRAMES = 120


class Result(NamedTuple):
    level: int
    score: int
    deaths: int
    frames: int
    game: int
    times: list[float]


def play(name, budget, timed, seed):
    """A game with three lives, until it is over or reaches the goal. It opens at random."""
    game = Game.start()
    board, opener, pilot = game.board, make_pilot("random", seed), make_pilot(name, seed, budget)
    for _ in range(OPENING_FRAMES):
        game.step(opener(board))
    deaths, times = 0, []
    while board.level < GOAL and board.phase is not Phase.GAME_OVER and board.frame < MOST_FRAMES:
        lives, playing, began = board.lives, board.phase is Phase.PLAY, time.thread_time()
        game.step(pilot(board))
        if timed and playing:
            times.append(time.thread_time() - began)
        deaths += board.lives < lives
    return Result(board.level, board.score, deaths, board.frame, hash(game.replay.runs), times)


def report(name, results):
    levels = [result.level for result in results]
    print(
        f"{name}: {sum(level >= GOAL for level in levels)} of {len(results)} reach level {GOAL}"
        f" ({len({result.game for result in results})} different games);"
        f" level median {median(levels):g}, best {max(levels)};"
        f" score median {median(result.score for result in results):,.0f};"
        f" {sum(result.deaths for result in results)} deaths;"
        f" frames median {median(result.frames for result in results):,.0f};"
        f" {sum(result.frames >= MOST_FRAMES for result in results)} cut off"
    )
    if times := [1000 * seconds for result in results for seconds in result.times]:
        print(
            f"  CPU ms in a frame of play: median {median(times):.2f},"
            f" p99 {quantiles(times, n=100)[-1]:.2f}, most {max(times):.2f}"
        )


def main():
    parser = argparse.ArgumentParser(description="Play whole games with each pilot.")
    parser.add_argument("names", nargs="*", default=PILOTS, metavar="NAME")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--budget", type=int)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--times", action="store_true", help="time each frame too")
    args = parser.parse_args()
    print("pure Python" if machine.__file__.endswith(".py") else "compiled")
    with ProcessPoolExecutor(args.jobs) as pool:
        for name in args.names:
            one_game = partial(play, name, args.budget, args.times)
            report(name, list(pool.map(one_game, range(args.games))))


if __name__ == "__main__":
    main()
