"""Checks that count occasions: on each one, the clone either followed a rule or did not."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from cabinet.testing.scorecard.behaviours import Behaviour
from cabinet.testing.scorecard.card import Finding, Row


class Check(Enum):
    """A behaviour agrees only if all of its checks do.

    A verdict takes `fewest` occasions. To differ, `share` of all the occasions must be wrong, and
    to agree, no more than a fifth of that share may be wrong or in doubt.
    """

    START = Behaviour.START, "lives start in the right place", 1, 1
    CORNER = Behaviour.CORNERING, "corners are cut", 3
    STEERING = Behaviour.STEERING, "turns are the replay's", 10
    BLUE_TURN = Behaviour.FRIGHT_TURNS, "turns are the replay's", 10
    WRAP = Behaviour.TUNNEL, "wraps are of the right width"
    FIRST_EXIT = Behaviour.HOUSE, "ghosts leave on time on a new level"
    LATER_EXIT = Behaviour.HOUSE, "ghosts leave on time after a death", 3, 0.3
    EXIT_LEFT = Behaviour.HOUSE, "ghosts go left at the door"
    WAVE_REVERSAL = Behaviour.REVERSALS, "new waves turn ghosts back", 3, 0.6
    FRIGHT_REVERSAL = Behaviour.REVERSALS, "ghosts turn back at an energizer", 3, 0.6
    RECOVERY = Behaviour.REVERSALS, "ghosts keep going as a fright ends", 9, 0.9
    REVERSAL_CAUSE = Behaviour.REVERSALS, "other reversals are made together", 5, 0.25
    SCATTER_END = Behaviour.WAVES, "scatters end on time", 2, 0.15
    CHASE_END = Behaviour.WAVES, "chases end on time", 2, 0.15
    PAUSED_END = Behaviour.WAVES, "waves end on time after a fright"
    WAVE = Behaviour.WAVES, "choices belong to the arcade's wave", 8, 0.04
    ELROY_CHASE = Behaviour.ELROY, "choices by Elroy chase in a scatter", 6, 0.75
    FRIGHT = Behaviour.FRIGHT_TIME, "frights last the right time", 1, 0.25
    EYES = Behaviour.EYES, "choices aim at the door", 5, 0.2
    MEETING = Behaviour.COLLISIONS, "meetings on one tile are fatal", 3, 0.2
    DEATH = Behaviour.COLLISIONS, "deaths are on a ghost's tile", 3
    PAUSE = Behaviour.PAUSES, "eaten ghosts stop play for a second"
    DOT = Behaviour.DOTS, "dots go at their tile's edge", 10
    DOT_SCORE = Behaviour.SCORE, "dots score 10", 5
    ENERGIZER_SCORE = Behaviour.SCORE, "energizers score 50"
    GHOST_SCORE = Behaviour.SCORE, "ghosts score the right points", 2, 0.25
    FRUIT_COMES = Behaviour.FRUIT, "fruits come on time"
    FRUIT_GOES = Behaviour.FRUIT, "fruits go on time"
    LIFE_LOST = Behaviour.LIVES, "deaths cost one life", 1
    LEVEL_UP = Behaviour.LIVES, "cleared mazes add one to the level", 1
    DIRECTION = Behaviour.DIRECTIONS, "runs go the way that is logged", 3

    def __init__(self, behaviour: Behaviour, claim: str, fewest: int = 2, share: float = 0.5):
        self.behaviour, self.claim, self.fewest, self.share = behaviour, claim, fewest, share


class Occasion(NamedTuple):
    check: Check
    right: bool | None
    """None if it looks wrong, but the log or a small matter may be to blame."""
    row: Row
    figure: str = ""
    rule: tuple[str, object] | None = None


def tally(check: Check, occasions: Iterable[Occasion]) -> Finding:
    own = [occasion for occasion in occasions if occasion.check is check]
    if not own:
        return Finding(check.behaviour, "untested", f"nothing shows whether {check.claim}")
    wrong = [occasion for occasion in own if occasion.right is False]
    right = [occasion for occasion in own if occasion.right]
    agrees = len(right) >= max(check.fewest, (1 - check.share / 5) * len(own))
    shown = (right if agrees else wrong or own)[0]
    text = f"{len(right)} of {len(own)} {check.claim}" + f" ({shown.figure})" * bool(shown.figure)
    if len(wrong) >= max(check.fewest, check.share * len(own)):
        return Finding(check.behaviour, "differs", text, shown.row, shown.rule)
    return Finding(check.behaviour, "agrees" if agrees else "untested", text)
