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

for _name, _options in {"PacMan-v0": {}, "PacManNoFrameskip-v0": {"frameskip": 1}}.items():
    # The tests run Gymnasium's checker, whose wrapper would add to the cost of every step.
    gymnasium.register(
        f"Cabinet/{_name}", "cabinet.env:PacManEnv", kwargs=_options, disable_env_checker=True
    )
