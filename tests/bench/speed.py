"""The board's speed, beside the Atari Pac-Man of `ale-py`, in turns in one process.

pip install ".[bench]"
python -m tests.bench.speed [--rounds N]
"""

import argparse
import pickle
import sys
import time
from pathlib import Path
from random import Random
from statistics import median

from cabinet import Board, Phase, Replay
from tests.bench.compiled import build_name

TRACE = Path(__file__).parents[1] / "traces" / "12-levels-16-to-21.replay"
ALE_FRAMES = 3000
ALE_STRETCH = 10
COPIES = 2000


def open_ale():
    try:
        from ale_py import ALEInterface, LoggerMode, roms
    except ImportError:
        sys.exit('this benchmark needs ale-py: pip install ".[bench]"')
    ALEInterface.setLoggerMode(LoggerMode.Error)
    ale = ALEInterface()
    ale.setInt("random_seed", 1)
    ale.setInt("frame_skip", 1)
    ale.setFloat("repeat_action_probability", 0.0)
    ale.loadROM(str(roms.get_rom_path("pacman")))
    return ale


def board_rate(replay, inputs):
    """Frames a second over the whole trace, from power-on."""
    step = Board(replay.settings).step
    began = time.process_time()
    for switches in inputs:
        step(switches)
    return len(inputs) / (time.process_time() - began)


def ale_rate(ale, rng):
    """Once its game is over `act` does nothing, so a stretch in which it ends is not counted."""
    actions, act = ale.getMinimalActionSet(), ale.act
    frames = seconds = 0
    while frames < ALE_FRAMES:
        stretch = [rng.choice(actions)] * ALE_STRETCH
        began = time.process_time()
        for action in stretch:
            act(action)
        spent = time.process_time() - began
        if ale.game_over():
            ale.reset_game()
        else:
            frames += ALE_STRETCH
            seconds += spent
    return frames / seconds


def microseconds(call):
    began = time.process_time()
    for _ in range(COPIES):
        call()
    return (time.process_time() - began) / COPIES * 1e6


def main():
    parser = argparse.ArgumentParser(description="Time the board beside ale-py.")
    parser.add_argument("--rounds", type=int, default=9)
    args = parser.parse_args()
    ale, rng = open_ale(), Random(1)
    replay = Replay.load(TRACE)
    inputs = list(replay)
    in_play = Board(replay.settings)
    while in_play.phase is not Phase.PLAY or in_play.dots_eaten < 100:
        in_play.step(inputs[in_play.frame])

    rounds = [
        (
            board_rate(replay, inputs),
            ale_rate(ale, rng),
            microseconds(in_play.copy),
            microseconds(ale.cloneState),
        )
        for _ in range(args.rounds)
    ]
    ours, theirs, copy, clone = map(median, zip(*rounds, strict=True))
    steps = sorted(row[0] / row[1] for row in rounds)
    copies = sorted(row[2] / row[3] for row in rounds)
    print(
        f"{build_name()}, {len(inputs):,} frames of {TRACE.name}, medians of {args.rounds} rounds"
    )
    print(
        f"step: {ours:,.0f} frames a second; ALE, which also draws, {theirs:,.0f};"
        f" {median(steps):.1f} times ({steps[0]:.1f} to {steps[-1]:.1f})"
    )
    print(
        f"copy: {copy:.1f} microseconds; ALE's cloneState {clone:.1f};"
        f" {median(copies):.2f} of it ({copies[0]:.2f} to {copies[-1]:.2f})"
    )
    twin = in_play.copy()
    for name, call in {
        "key()": in_play.key,
        "play_key()": in_play.play_key,
        "== of equal boards": lambda: in_play == twin,
        "pickling and unpickling": lambda: pickle.loads(pickle.dumps(in_play)),
    }.items():
        print(f"{name}: {microseconds(call):.1f} microseconds")


if __name__ == "__main__":
    main()
