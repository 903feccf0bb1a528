"""The mistake: the choice after which simulated players fare much worse than after another.

The search goes back from the catch through the player's choices. At each, a few simulated players
take the way that was taken. Where most of them are caught, others try the other ways.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from cabinet.board import Direction, Tile
from cabinet.pilot.player import WAIT, Crowd
from cabinet.replay import Replay
from cabinet.review.history import History
from cabinet.review.way_out import Turn, WayOut, find_way_out
from cabinet.work import Work

JUDGED_AFTER: Final = 60
"""A simulated player has got away if alive this many frames after the real death."""
RISKY: Final = 0.7
"""A way that is safer than this is never blamed."""
PLOTTED: Final = 180
"""Safety is measured for at least this many frames before the catch."""

_IN_TIME: Final = 30
"""Frames. A choice that is nearer than this to the catch leaves a person no time to think."""
_LOOKS_BACK: Final = 270
_APART: Final = 20
"""Frames between the choices that are tried in a corridor, or at a wall."""
_FEW: Final = 4
_SOME: Final = 10
_MANY: Final = 20
"""Crowds: for a first look, for odds that are shown, and for the way that is advised."""
_MOST_CAUGHT: Final = 7
"""A way is not advised if more than this many of `_MANY` are caught."""
_MUCH_SAFER: Final = 0.29

# A choice's clarity is the safety of its best way, less these.
_TAKEN_WEIGHT: Final = 0.3
"""Times the safety of the way that was taken."""
_IN_A_CORRIDOR: Final = 0.16
_JUST_BEFORE: Final = 0.16
"""If it is not in time, though its push may be."""
_TOO_LATE: Final = 0.3
"""If its push is not either. Each frame adds more, so that a reflex is never the mistake."""
_TURNING_BACK: Final = 0.06
"""If that is its best way. A turn is easier to see, and can be pushed early."""
_ENERGIZER_SPENT: Final = 0.03
_RECOVERED: Final = 0.08
"""For each later junction at which the player was safe again, up to three."""
_WORTH_TRYING: Final = 0.06
"""An earlier choice is tried only if it could be this much clearer than the best so far."""
_GOOD_ENOUGH: Final = 0.55
"""With less clarity than this, the search goes further back than the plot needs."""


@dataclass(frozen=True)
class Mistake:
    """The choice that lost the life."""

    frame: int
    """The `board.frame` at which to push the better way."""
    tile: Tile
    """Where the way out leaves the route that was taken."""
    arrival: int
    """When Pac-Man was there. It is `frame`, unless that was in the last half second."""
    heading: Direction
    """Pac-Man's, on coming there."""
    exits: tuple[Direction, ...]
    """The ways that are open there."""
    taken: Direction | None
    """The way that the player went from there, or None if Pac-Man stood still."""
    odds: dict[Direction, float]
    """For each way, the share of simulated players who get away. A way into a wall is to wait."""
    way_out: WayOut = field(repr=False)
    """Its `inputs` begin at `frame`, and its `route` at `arrival`."""
    history: History = field(repr=False, compare=False)

    @property
    def turns(self) -> tuple[Turn, ...]:
        """The pushes of the way out, each held until the next. The first is the better way."""
        return self.way_out.turns

    @property
    def way(self) -> Direction:
        """The better way."""
        return self.turns[0].direction

    @property
    def replay(self) -> Replay:
        """The game up to `frame`, and then the way out."""
        return self.history.branch(self.frame, self.way_out.inputs)


class _Choice(NamedTuple):
    frame: int
    taken: Direction
    is_junction: bool
    """Standing at a wall counts as one. Elsewhere the only other way is back."""


def find_mistake(history: History) -> Work[tuple[Mistake | None, dict[int, float]]]:
    """The mistake, and by frame the safety of the way that the player took there."""
    until, safety = history.last + JUDGED_AFTER, {history.last: 0.0}
    mistake, clarity, doubt = None, 0.0, 0.0
    for choice in _choices(history):
        before = history.last - choice.frame
        if before > (PLOTTED if clarity > _GOOD_ENOUGH else _LOOKS_BACK):
            break
        yield min(before / PLOTTED, 0.95)
        at_best = 1 - doubt - (0 if choice.is_junction else _IN_A_CORRIDOR)
        is_candidate = at_best > clarity + _WORTH_TRYING
        if not is_candidate and min(safety) - choice.frame < 1.5 * _APART:
            continue
        taken = Crowd(history.board(choice.frame), choice.taken, until)
        if (yield from taken.grow(_FEW)) < 1 and is_candidate:
            yield from taken.grow(_SOME)
        safety[choice.frame] = taken.safety
        if taken.safety > RISKY:
            if choice.is_junction and before >= _IN_TIME:
                doubt = min(doubt + _RECOVERED, 3 * _RECOVERED)
        elif is_candidate and at_best - _TAKEN_WEIGHT * taken.safety > clarity:
            crowds = yield from _try_other_ways(history, taken)
            ranked = {_clarity(history, choice, taken, each) - doubt: each for each in crowds}
            for found in sorted(ranked, reverse=True):
                if found > clarity:
                    blamed = yield from _mistake(history, choice, ranked[found], [taken, *crowds])
                    if blamed is not None:
                        mistake, clarity = blamed, found
    return mistake, dict(sorted(safety.items()))


def earliest_push(history: History, frame: int, way: Direction, most: int) -> int:
    """How early, by up to `most` frames, a push that is due at `frame` can be held instead.

    Held early, it takes the first opening that way, so there must be none that Pac-Man passed by.
    """
    start, corner = frame, history.pacman(frame)
    while start > max(frame - most, history.first) and way is not corner.heading.opposite:
        pacman = history.pacman(start - 1)
        corner = pacman if corner.heading is way else corner
        is_opening = pacman.tile != corner.tile and way in history.graph.exits_at[pacman.address]
        if is_opening or pacman.heading is not corner.heading or pacman.heading is way.opposite:
            break
        start -= 1
    return start


def _choices(history: History) -> Iterator[_Choice]:
    """Latest first: each junction and turning back, and some places between them."""
    latest = history.last
    for frame in range(history.last - 1, history.first - 1, -1):
        pacman, earlier = history.pacman(frame), history.pacman(max(frame - 1, history.first))
        exits = history.graph.exits_at[pacman.address]
        is_due = latest - frame >= _APART or latest > history.last - _IN_TIME >= frame
        is_standing = pacman == earlier and pacman.heading not in exits
        is_entering = earlier.tile != pacman.tile or frame == history.first
        is_junction = (is_entering and len(exits) > 2) or (is_standing and is_due)
        turns_back = history.pacman(frame + 1).heading is pacman.heading.opposite
        if is_junction or turns_back or (is_entering and is_due):
            if (taken := _way_taken(history, frame)) is not None:
                yield _Choice(latest := frame, taken, is_junction)


def _way_taken(history: History, frame: int) -> Direction | None:
    """It is into a wall if Pac-Man stood there, and None if Pac-Man only dithered and came back."""
    tile = history.pacman(frame).tile
    soon = [history.pacman(at) for at in range(frame, min(frame + WAIT, history.last) + 1)]
    left = next((count for count, each in enumerate(soon) if each.tile != tile), len(soon) - 1)
    if any(each.tile == tile for each in soon[left + 1 : left + _APART]):
        return None
    return soon[left].heading


def _try_other_ways(history: History, taken: Crowd) -> Work[list[Crowd]]:
    """A crowd grows only while its way looks safe. Waiting is tried if no open way is."""
    pacman, crowds = taken.board.pacman, list[Crowd]()
    exits = history.graph.exits_at[pacman.address]
    for way in dict.fromkeys((*exits, pacman.heading)):
        if way is not taken.way and (way in exits or all(c.safety <= RISKY for c in crowds)):
            crowds.append(Crowd(taken.board, way, taken.until))
            if (yield from crowds[-1].grow(_FEW, most_caught=2)) >= 0.5:
                yield from crowds[-1].grow(_MANY, _MOST_CAUGHT)
    return crowds


def _clarity(history: History, choice: _Choice, taken: Crowd, better: Crowd) -> float:
    """How well the choice would teach: best if it is at a junction, in time, and decisive."""
    if better.size < _MANY or better.safety - taken.safety < _MUCH_SAFER:
        return 0
    clarity = better.safety - _TAKEN_WEIGHT * taken.safety
    if not choice.is_junction:
        clarity -= _IN_A_CORRIDOR
    if better.way is better.board.pacman.heading.opposite:
        clarity -= _TURNING_BACK
    if better.survivors[0][0].energized and not better.board.energized:
        clarity -= _ENERGIZER_SPENT
    if history.last - choice.frame < _IN_TIME:
        short_by = _IN_TIME - (history.last - _due(history, choice, better.way))
        clarity -= _JUST_BEFORE + (_TOO_LATE + short_by / _IN_TIME if short_by else 0)
    return clarity


def _due(history: History, choice: _Choice, way: Direction) -> int:
    """A turn just before the catch was decided on the way to it, so its push is due then."""
    return earliest_push(history, choice.frame, way, choice.frame - history.last + _IN_TIME)


def _mistake(
    history: History, choice: _Choice, better: Crowd, crowds: list[Crowd]
) -> Work[Mistake | None]:
    """None if the better way only leads into a later trap."""
    way_out = yield from find_way_out(better, history.deadline)
    if way_out is None:
        return None
    pacman, frame = better.board.pacman, _due(history, choice, better.way)
    exits, odds = history.graph.exits_at[pacman.address], {}
    for crowd in crowds:
        if crowd.way in exits or crowd.way in (choice.taken, better.way):
            odds[crowd.way] = yield from crowd.grow(_SOME)
    run_up = bytes(map(history.switches, range(frame, choice.frame)))
    way_out = way_out._replace(inputs=history.up_to_deadline(frame, run_up + way_out.inputs))
    taken = choice.taken if choice.taken in exits else None
    return Mistake(
        frame, pacman.tile, choice.frame, pacman.heading, exits, taken, odds, way_out, history
    )
