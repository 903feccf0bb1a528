"""Making a scorecard: read, align, compare, find the causes, and say what was put to the test."""

from contextlib import closing
from itertools import pairwise
from statistics import median
from typing import Final

from cabinet.board import GHOST_NAMES
from cabinet.formats import trace_foreign
from cabinet.formats.files import StrPath, printable, read_lines
from cabinet.formats.trace_csv import MAX_SIZE, TraceError
from cabinet.formats.trace_foreign import ForeignTrace
from cabinet.replay import Replay
from cabinet.testing.scorecard.alignment import align
from cabinet.testing.scorecard.behaviours import Behaviour
from cabinet.testing.scorecard.card import Result, Scorecard
from cabinet.testing.scorecard.comparison import Comparison, Outcome
from cabinet.testing.scorecard.evidence import tested
from cabinet.testing.scorecard.faults import Fault, find_faults
from cabinet.testing.scorecard.reference import ACTORS, first_frame_of_play, title
from cabinet.testing.scorecard.units import Units, are_too_coarse, converted

MAX_PIXELS: Final = 16
MAX_FRAMES: Final = 30
_CLOSE_ROWS: Final = 4
"""With rows no more frames apart than this, every tile of a path is seen."""
_TOO_COARSE: Final = (
    "the places are in whole tiles, or other units larger than a pixel: "
    "write pixels, at 8 or more a tile, or tiles with their fractions"
)
_NO_UNITS: Final = (
    "the first places in play are not the board's at any scale or origin: "
    "see that x runs to the right, and that the trace is of this replay from its start"
)


def scorecard(
    replay: Replay, path: StrPath, *, offset: int | None = None, pixels: int = 0, frames: int = 0
) -> Scorecard:
    """Judge the trace that a clone wrote while it was fed this replay's input.

    `offset` is added to the trace's frame numbers to give the replay's; by default it is found
    from the first frame of play. A place may be out by so many `pixels`, and anything may be early
    or late by so many `frames`. A trace that is faulty or cannot be compared is a `TraceError`.
    """
    for name, value, most in (("pixels", pixels, MAX_PIXELS), ("frames", frames, MAX_FRAMES)):
        if not isinstance(value, int) or not 0 <= value <= most:
            raise ValueError(f"{name} must be a whole number from 0 to {most}, not {value!r}")
    with closing(read_lines(path, limit=MAX_SIZE, error=TraceError)) as lines:
        trace = trace_foreign.read(lines, path)
    play = first_frame_of_play(replay)
    if play is None:
        raise TraceError(path, None, "nothing to compare: the replay ends before a game is played")
    offset, units = align(trace, replay, play, offset, pixels)
    if are_too_coarse(trace, units or Units()):
        raise TraceError(path, None, _TOO_COARSE)
    if units is None:
        raise TraceError(path, None, _NO_UNITS)
    comparison = Comparison(replay, converted(trace, units), play, offset, pixels, frames)
    outcome = comparison.run(replay.settings)
    if not outcome.compared:
        cause = f"nothing to compare: with an offset of {offset}, no row falls in the replay's play"
        raise TraceError(path, None, cause)

    faults, settings, outcome = find_faults(comparison, trace, outcome)
    agreed = tested(comparison, settings, outcome.compared[0], _agreement(comparison, outcome))
    notes = _notes(comparison, trace, outcome, offset, units)
    return Scorecard(_results(faults, agreed), offset, settings.rules, tuple(map(printable, notes)))


def _results(faults: list[Fault], agreed: set[Behaviour]) -> tuple[Result, ...]:
    """A suspect never agrees, however often it did before the difference.

    Only the distance measure can be cleared: it is the same for every decision, and it agrees only
    if a ghost went the board's way where the other measure would not have.
    """
    cleared = agreed & {Behaviour.DISTANCE}
    differing: dict[Behaviour, Result] = {}
    suspected: dict[Behaviour, Result] = {}
    for suspects, frame, line, detail in faults:
        first, *others = (each for each in suspects if each not in cleared)
        titles = tuple(other.title for other in others)
        result = Result(first.title, "differs", first.rule, frame, line, detail, titles)
        differing.setdefault(first, result)
        for other in others:
            suspected.setdefault(other, Result(other.title, "suspect", other.rule, frame, line))
    return tuple(
        differing.get(each)
        or suspected.get(each)
        or Result(each.title, "agrees" if each in agreed else "untested", each.rule)
        for each in Behaviour
    )


def _agreement(comparison: Comparison, outcome: Outcome) -> dict[str, int]:
    """By subject, the frame up to which it agrees. Ghosts share their rules, so they share this."""
    until = dict.fromkeys(comparison.subjects, outcome.compared[-1])
    for mismatch in outcome.mismatches:
        ghosts = GHOST_NAMES if mismatch.subject in GHOST_NAMES else ()
        for subject in until.keys() & {mismatch.subject, *ghosts}:
            until[subject] = min(until[subject], mismatch.frame)
    return until


def _notes(
    comparison: Comparison, trace: ForeignTrace, outcome: Outcome, offset: int, units: Units
) -> list[str]:
    compared = outcome.compared
    notes = [
        f"Compared {len(compared):,} frames of play, from {compared[0]} to {compared[-1]}.",
        f"Play begins on frame {comparison.play}, which is the clone's {comparison.play - offset}.",
    ]
    if units.departures:
        notes.append(str(units))
    if trace.left_out:
        more = f" and {len(trace.left_out) - 12} more" if len(trace.left_out) > 12 else ""
        notes.append(f"Columns not compared: {', '.join(trace.left_out[:12])}{more}.")
    if (last := trace.rows[-1].frame + offset) >= len(comparison.replay):
        notes.append(f"The trace goes on past the replay's end, to frame {last}.")
    if outcome.mismatches:
        if unseen := [title(actor) for actor in ACTORS if actor not in comparison.subjects]:
            notes.append(f"The cause may lie with one who has no columns: {', '.join(unseen)}.")
        if median([b - a for a, b in pairwise(compared)] or [0]) > _CLOSE_ROWS:
            notes.append("A row for every frame would make the cause surer.")
    return notes
