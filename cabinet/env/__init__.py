"""The board as a Gymnasium environment, by the conventions of ALE's v5 games.

`gymnasium.make("cabinet.env:Cabinet/PacMan-v0")` imports this, which registers it.
"""

import sys

try:
    import gymnasium
except ModuleNotFoundError as missing:
    message = f"the environment needs Gymnasium: run {sys.executable} -m pip install gymnasium"
    raise ModuleNotFoundError(message, name=missing.name) from None

from cabinet.env.environment import PacManEnv
from cabinet.env.observations import PLANES, STATE_FIELDS

__all__ = ["PLANES", "STATE_FIELDS", "PacManEnv"]

gymnasium.register("Cabinet/PacMan-v0", "cabinet.env:PacManEnv")
gymnasium.register("Cabinet/PacManNoFrameskip-v0", "cabinet.env:PacManEnv", kwargs={"frameskip": 1})
