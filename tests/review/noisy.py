"""Noisy play: a pilot that flees ghosts, with a hand that is often late or wrong."""

import random

from cabinet import Game, Phase, Settings, Switch
from cabinet.pilot import make_pilot

STICK = (Switch.LEFT, Switch.RIGHT, Switch.UP, Switch.DOWN)


def play_noisily(game, seed, noise=0.02, frames=20_000):
    """Until GAME OVER, or for `frames`. `noise` is the chance in each frame of a slip."""
    rng, pilot = random.Random(seed), make_pilot("greedy", seed)
    held, slip = Switch.NONE, 0
    for _ in range(frames):
        if game.board.phase is Phase.GAME_OVER:
            break
        if slip:
            slip -= 1
        elif rng.random() < noise:
            held, slip = rng.choice((held, *STICK)), rng.randrange(4, 30)
        else:
            held = pilot(game.board)
        game.step(held)
    return game


def noisy_game(seed, settings=None, players=1):
    return play_noisily(Game.start(settings or Settings(), players=players), seed)
