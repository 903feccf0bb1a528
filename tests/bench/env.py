"""The environment's speed beside `ALE/MsPacman-v5`, in turns in one process, and baseline scores.

pip install ".[bench]"
python -m tests.bench.env [--rounds N] [--scores [EPISODES]]
"""

import argparse
import time
from statistics import mean, median, stdev

import ale_py
import gymnasium
import numpy as np

from cabinet import Switch
from cabinet.board import machine
from cabinet.pilot import make_pilot

OURS = "cabinet.env:Cabinet/PacMan-v0"
THEIRS = "ALE/MsPacman-v5"
PAIRS = {"rgb": "rgb", "grayscale": "grayscale", "tiles": "ram", "state": "ram"}
"""Each of our observations, and ALE's nearest."""
OUR_STEPS = 4000
THEIR_STEPS = 500


def rate(env, steps, chance):
    """Steps a second of a random agent, with the resets that it needs."""
    actions = chance.integers(env.action_space.n, size=steps).tolist()
    began = time.process_time()
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()
    return steps / (time.process_time() - began)


def speeds(rounds):
    ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
    build = "pure Python" if machine.__file__.endswith(".py") else "compiled"
    print(f"{build}, steps a second with default options, medians of {rounds} rounds")
    chance = np.random.default_rng(1)
    for our_type, their_type in PAIRS.items():
        ours = gymnasium.make(OURS, obs_type=our_type)
        theirs = gymnasium.make(THEIRS, obs_type=their_type)
        ours.reset(seed=1)
        theirs.reset(seed=1)
        rates = [
            (rate(ours, OUR_STEPS, chance), rate(theirs, THEIR_STEPS, chance))
            for _ in range(rounds)
        ]
        ratios = sorted(a / b for a, b in rates)
        our_rate, their_rate = map(median, zip(*rates, strict=True))
        print(
            f"{our_type:9} {our_rate:7,.0f}; ALE's {their_type} {their_rate:,.0f};"
            f" {median(ratios):.1f} times ({ratios[0]:.1f} to {ratios[-1]:.1f})"
        )


def play(agent, seed, **options):
    """One episode's return and last level."""
    env = gymnasium.make(OURS, obs_type="state", **options)
    env.reset(seed=seed)
    env.action_space.seed(seed)
    meanings = env.unwrapped.get_action_meanings()
    actions = {Switch[name if action else "NONE"]: action for action, name in enumerate(meanings)}
    pilot = make_pilot("greedy", seed) if agent == "greedy" else None
    total, over = 0, False
    while not over:
        if pilot:
            action = actions[pilot(env.unwrapped.board)]
        else:
            action = env.action_space.sample() if agent == "random" else 0
        _, reward, terminated, truncated, info = env.step(action)
        total, over = total + reward, terminated or truncated
    return total, info["level"]


def scores(episodes):
    print(f"seeds 0 to {episodes - 1}: mean return with its standard error, best, best level")
    exact = {"frameskip": 1, "repeat_action_probability": 0}
    for agent, options in (("noop", {}), ("random", {}), ("greedy", {}), ("greedy", exact)):
        played = [play(agent, seed, **options) for seed in range(episodes)]
        returns, levels = zip(*played, strict=True)
        error = stdev(returns) / episodes**0.5
        print(
            f"{agent:7}{mean(returns):7,.0f} ± {error:<5,.0f}{max(returns):7,.0f}"
            f"{max(levels):3}  {options or 'default options'}"
        )


def main():
    parser = argparse.ArgumentParser(description="Time the environment beside ale-py's.")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--scores", type=int, nargs="?", const=50, metavar="EPISODES")
    args = parser.parse_args()
    if args.scores:
        scores(args.scores)
    else:
        speeds(args.rounds)


if __name__ == "__main__":
    main()
