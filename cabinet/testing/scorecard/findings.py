"""From first differences to faults: which of them are causes, and which only follow."""

from itertools import islice
from typing import Final, NamedTuple

from cabinet.board import Board, Direction, Settings
from cabinet.testing.scorecard.behaviours import COUNTERS, Behaviour
from cabinet.testing.scorecard.causes import Cause, likely_cause, other_choice
from cabinet.testing.scorecard.comparison import Comparison, Mismatch, is_play
from cabinet.testing.scorecard.paths import AFTER, BEFORE, Paths
from cabinet.testing.scorecard.reference import ACTORS, boards

_LEAD: Final = 24
"""A direction or a count may differ this many frames before the place that causes it."""
# What can be judged of Pac-Man after a ghost has gone astray, and the other way round.
_INDEPENDENT: Final = (
    Behaviour.PACMAN_SPEED,
    Behaviour.DOT_PAUSE,
    Behaviour.CORNERING,
    Behaviour.GHOST_SPEED,
    Behaviour.SCATTER,
    Behaviour.TIES,
    Behaviour.NO_TURN,
)
_AFFECTING_ALL: Final = (
    Behaviour.START,
    Behaviour.COLLISIONS,
    Behaviour.PAUSES,
    Behaviour.FRIGHT_TIME,
)


class Finding(NamedTuple):
    mismatch: Mismatch
    cause: Cause


def findings(
    comparison: Comparison, settings: Settings, mismatches: list[Mismatch]
) -> list[Finding]:
    """The first difference in play comes first, and then any that cannot follow from it."""
    lead = _LEAD + comparison.reach
    in_play = [m for m in mismatches if is_play(m.subject)]
    found = _in_play(comparison, settings, in_play) if in_play else []
    for mismatch in mismatches:
        if is_play(mismatch.subject) or (in_play and mismatch.frame + lead >= in_play[0].frame):
            continue
        if found and not any(actor in comparison.subjects for actor in ACTORS):
            break
        earlier = {finding.cause.behaviour for finding in found}
        if mismatch.subject not in COUNTERS:
            found.append(Finding(mismatch, _direction(comparison, settings, mismatch)))
        elif mismatch.subject != "score" or earlier.isdisjoint((Behaviour.DOTS, Behaviour.FRUIT)):
            found.append(Finding(mismatch, Cause(COUNTERS[mismatch.subject])))
    return found


def _direction(comparison: Comparison, settings: Settings, mismatch: Mismatch) -> Cause:
    """A ghost's other direction is a decision, unless its place shows that it was never taken."""
    name, way = mismatch.subject.removesuffix("_dir"), Direction[mismatch.theirs[0].upper()]
    if name == "pacman":
        return Cause(Behaviour.DIRECTIONS)
    played = islice(boards(comparison.replay, settings), mismatch.frame, mismatch.frame + _LEAD)
    board, *later = [board.copy() for board in played]
    decision = board.ghost(name).decision
    goes_on = len(later) == _LEAD - 1 and all(each.steerable for each in later)
    seen = (
        goes_on and name in comparison.subjects and mismatch.frame + _LEAD < comparison.frames[-1]
    )
    if seen or decision is None or way not in decision.candidates:
        return Cause(Behaviour.DIRECTIONS)
    return other_choice(board, name, way)


def _in_play(
    comparison: Comparison, settings: Settings, mismatches: list[Mismatch]
) -> list[Finding]:
    # On one frame, a look says more than a place.
    first = min(mismatches, key=lambda m: (m.frame, m.subject in ACTORS))
    start = max(first.frame - BEFORE, 0)
    played = islice(boards(comparison.replay, settings), start, mismatches[-1].frame + AFTER)
    copies = {board.frame - 1: board.copy() for board in played}

    def explained(mismatch: Mismatch) -> Finding:
        if mismatch.subject not in ACTORS:
            return Finding(mismatch, Cause(_look(mismatch)))
        paths = Paths(comparison, copies, mismatch.subject, mismatch.frame)
        return Finding(mismatch, likely_cause(paths))

    found = [explained(first)]
    of_pacman = first.subject == "pacman"
    other = next((m for m in mismatches if (m.subject == "pacman") != of_pacman), None)
    if other is not None and found[0].cause.behaviour not in _AFFECTING_ALL:
        between = [copies[frame] for frame in range(first.frame, other.frame + 1)]
        if all(_are_apart(board, of_pacman) for board in between):
            second = explained(other)
            if second.cause.behaviour in _INDEPENDENT:
                found.append(second)
    return found


def _are_apart(board: Board, pacman_is_astray: bool) -> bool:
    """Whether the side that has gone astray has no effect on the other in this frame."""
    return board.steerable and not board.energized and (board.wave.scatter or not pacman_is_astray)


def _look(mismatch: Mismatch) -> Behaviour:
    looks = {*mismatch.theirs, *mismatch.ours}
    if "eyes" not in looks:
        return Behaviour.FRIGHT_TIME
    return Behaviour.COLLISIONS if "blue" in looks else Behaviour.EYES
