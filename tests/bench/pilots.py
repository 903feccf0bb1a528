"""How well the pilots play, and how long they take over a frame.

python -m tests.bench.pilots [NAME ...] [--games N] [--budget N] [--jobs N]
python -m tests.bench.pilots search --games 1 --times [--level N] [--frames N]
"""

import argparse
import time
from functools import partial
from statistics import median, quantiles
from typing import NamedTuple

from cabinet import Game, Phase, Settings
from cabinet.cli.options import cores, pilot_name
from cabinet.pilot import PILOTS, make_pilot
from cabinet.processes import ordered_map
from tests.bench.compiled import build_name

GOAL = 21
MOST_FRAMES = 300_000
OPENING_FRAMES = 120


class Result(NamedTuple):
    level: int
    score: int
    deaths: int
    frames: int
    game: int
    times: tuple[list[float], list[float]]
    """The seconds of each frame outside play, and of each frame of play."""


def play(name, args, seed):
    """A game with three lives, until it is over or reaches the goal. It opens at random."""
    game = Game.start(Settings(level=args.level))
    board, opener = game.board, make_pilot("random", seed)
    pilot = make_pilot(name, seed, args.budget)
    for _ in range(OPENING_FRAMES):
        game.step(opener(board))
    deaths, times = 0, ([], [])
    goal = GOAL if args.level < GOAL else args.level + 1
    while board.level < goal and board.phase is not Phase.GAME_OVER and board.frame < args.frames:
        lives, playing, began = board.lives, board.phase is Phase.PLAY, time.thread_time()
        game.step(pilot(board))
        if args.times:
            times[playing].append(time.thread_time() - began)
        deaths += board.lives < lives
    return Result(board.level, board.score, deaths, board.frame, hash(game.replay.runs), times)


def report(name, results, most_frames):
    levels = [result.level for result in results]
    print(
        f"{name}: {sum(level >= GOAL for level in levels)} of {len(results)} reach level {GOAL}"
        f" ({len({result.game for result in results})} different games);"
        f" level median {median(levels):g}, best {max(levels)};"
        f" score median {median(result.score for result in results):,.0f};"
        f" {sum(result.deaths for result in results)} deaths;"
        f" frames median {median(result.frames for result in results):,.0f};"
        f" {sum(result.frames >= most_frames for result in results)} cut off"
    )
    others, times = ([1000 * s for result in results for s in result.times[n]] for n in (0, 1))
    if times:
        print(
            f"  CPU ms in a frame of play: median {median(times):.2f},"
            f" p99 {quantiles(times, n=100)[-1]:.2f}; worst of any frame {max(times + others):.2f}"
        )


def main():
    parser = argparse.ArgumentParser(description="Play whole games with each pilot.")
    parser.add_argument("names", nargs="*", type=pilot_name, default=PILOTS, metavar="NAME")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--budget", type=int)
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument("--level", type=int, default=1)
    parser.add_argument("--frames", type=int, default=MOST_FRAMES, help="cut a game off here")
    parser.add_argument("--times", action="store_true", help="time each frame too")
    args = parser.parse_args()
    print(build_name())
    for name in args.names:
        games = ordered_map(partial(play, name, args), range(args.games), args.jobs)
        report(name, list(games), args.frames)


if __name__ == "__main__":
    main()
