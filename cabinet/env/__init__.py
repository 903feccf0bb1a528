"""The board as a Gymnasium environment, by the conventions of ALE's v5 games.

`gymnasium.make("cabinet.env:Cabinet/PacMan-v0")` imports this, which registers it.
"""

try:
    import gymnasium
except ModuleNotFoundError as missing:
    message = 'the environment needs Gymnasium: pip install "cabinet-arcade[gym]"'
    raise ModuleNotFoundError(message, name=missing.name) from None

from cabinet.env.environment import PacManEnv
from cabinet.env.observations import PLANES, STATE_FIELDS

__all__ = ["PLANES", "STATE_FIELDS", "PacManEnv"]

gymnasium.register("Cabinet/PacMan-v0", "cabinet.env:PacManEnv")
