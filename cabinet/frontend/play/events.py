"""What `CurrentGame` tells its listeners. Saving and `--record` are built on these alone."""

from collections.abc import Callable
from dataclasses import dataclass

from cabinet.frontend.play.attempt import Attempt
from cabinet.frontend.play.timeline import Timeline


@dataclass(frozen=True)
class PoweredOn:
    """Another board has come into play."""

    timeline: Timeline


@dataclass(frozen=True)
class Began:
    """A game has begun or been continued, or a retry has left the game that ended last."""

    attempt: Attempt


@dataclass(frozen=True)
class Ended:
    """The attempt will not change again. With no `ending`, it has been put aside unfinished."""

    attempt: Attempt


@dataclass(frozen=True)
class SettingChosen:
    """The player has chosen a field of `Settings`, or the rule `speed_up`."""

    name: str
    value: object


Event = PoweredOn | Began | Ended | SettingChosen
Listener = Callable[[Event], None]
