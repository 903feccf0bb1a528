"""Making a scorecard: read, align, compare, find the causes, and say what was put to the test."""

from contextlib import closing, suppress
from dataclasses import replace
from itertools import pairwise
from statistics import median
from typing import Final

from cabinet.board import Settings
from cabinet.board.config.rules import GHOST_NAMES
from cabinet.formats import trace_foreign
from cabinet.formats.files import StrPath, printable, read_lines
from cabinet.formats.rules_text import rule_word
from cabinet.formats.trace_csv import MAX_SIZE, TraceError
from cabinet.formats.trace_foreign import ForeignTrace
from cabinet.replay import Replay
from cabinet.testing.scorecard.alignment import Origin, align
from cabinet.testing.scorecard.behaviours import Behaviour
from cabinet.testing.scorecard.card import Result, Scorecard
from cabinet.testing.scorecard.comparison import Comparison, Mismatch, Outcome, is_play
from cabinet.testing.scorecard.evidence import tested
from cabinet.testing.scorecard.findings import findings
from cabinet.testing.scorecard.fitting import fit
from cabinet.testing.scorecard.reference import ACTORS, first_frame_of_play

MAX_PIXELS: Final = 16
MAX_FRAMES: Final = 30
_MAX_FITS: Final = 8
_CLOSE_ROWS: Final = 4
"""With rows no more frames apart than this, every tile of a path is seen."""

Faults = dict[Behaviour, Result]


def scorecard(
    replay: Replay, path: StrPath, *, offset: int | None = None, pixels: int = 0, frames: int = 0
) -> Scorecard:
    """Judge the trace that a clone wrote while it was fed this replay's input.

    `offset` is added to the trace's frame numbers to give the replay's; by default it is found
    from the first frame of play. A place may be out by so many `pixels`, and anything may be early
    or late by so many `frames`. A trace that is faulty or shows no play is a `TraceError`.
    """
    for name, value, most in (("pixels", pixels, MAX_PIXELS), ("frames", frames, MAX_FRAMES)):
        if not isinstance(value, int) or not 0 <= value <= most:
            raise ValueError(f"{name} must be a whole number from 0 to {most}, not {value!r}")
    with closing(read_lines(path, limit=MAX_SIZE, error=TraceError)) as lines:
        trace = trace_foreign.read(lines, path)
    play = first_frame_of_play(replay)
    if play is None:
        raise TraceError(path, None, "nothing to compare: the replay ends before a game is played")
    offset, origin = align(trace, replay, play, offset, pixels)
    comparison = Comparison(replay, trace, play, offset, origin, pixels, frames)
    outcome = comparison.run(replay.settings)
    if not outcome.compared:
        cause = f"nothing to compare: with an offset of {offset}, no row falls in the replay's play"
        raise TraceError(path, None, cause)

    faults: Faults = {}
    settings, outcome = _without_absent_ghosts(comparison, trace, outcome, faults)
    settings, outcome = _find_faults(comparison, settings, outcome, faults)
    agreed = tested(comparison, settings, outcome.compared[0], _agreement(comparison, outcome))
    results = tuple(
        faults.get(each)
        or Result(each.title, "agrees" if each in agreed else "untested", each.rule)
        for each in Behaviour
    )
    notes = _notes(comparison, trace, outcome, offset, origin)
    return Scorecard(results, offset, settings.rules, tuple(map(printable, notes)))


def _without_absent_ghosts(
    comparison: Comparison, trace: ForeignTrace, outcome: Outcome, faults: Faults
) -> tuple[Settings, Outcome]:
    """Ghosts whose columns are empty are absent, unless the rest of the trace needs them."""
    settings = comparison.replay.settings
    present = list(GHOST_NAMES[: settings.rules.ghosts])
    while (
        present and f"{present[-1]}_x" in trace.columns and present[-1] not in comparison.subjects
    ):
        present.pop()
    if len(present) == settings.rules.ghosts:
        return settings, outcome
    with suppress(ValueError):  # A staged ghost cannot be left out.
        fewer = replace(settings, rules=replace(settings.rules, ghosts=len(present)))
        without = comparison.run(fewer)
        if without.compared and _astray_from(comparison, without) >= _astray_from(
            comparison, outcome
        ):
            absent = " or ".join(map(_title, GHOST_NAMES[len(present) : settings.rules.ghosts]))
            detail = f"The columns have no place for {absent}. {_remedy('ghosts', fewer)}"
            title, rule = Behaviour.GHOSTS.value
            faults[Behaviour.GHOSTS] = Result(title, "differs", rule, comparison.play, None, detail)
            return fewer, without
    return settings, outcome


def _astray_from(comparison: Comparison, outcome: Outcome) -> int:
    frames = (mismatch.frame for mismatch in outcome.mismatches if is_play(mismatch.subject))
    return next(frames, len(comparison.replay))


def _find_faults(
    comparison: Comparison, settings: Settings, outcome: Outcome, faults: Faults
) -> tuple[Settings, Outcome]:
    """Go on past each fault that a change of rules explains. Gives the last of each."""

    def note(behaviour: Behaviour, mismatch: Mismatch, *remarks: str) -> None:
        detail = " ".join(filter(None, (_described(mismatch), *remarks)))
        title, rule = behaviour.value
        fault = Result(title, "differs", rule, mismatch.frame, mismatch.line, detail)
        faults.setdefault(behaviour, fault)

    found = findings(comparison, settings, outcome.mismatches)
    for _ in range(_MAX_FITS):
        for mismatch, cause in found:
            if better := fit(comparison, settings, mismatch, cause.behaviour):
                break
        else:
            break
        settings = better.settings
        remark = cause.remark if cause.behaviour is better.behaviour else ""
        note(better.behaviour, mismatch, remark, _remedy(better.name, settings))
        outcome = comparison.run(settings)
        found = findings(comparison, settings, outcome.mismatches)
    for mismatch, cause in found:
        note(cause.behaviour, mismatch, cause.remark)
    return settings, outcome


def _agreement(comparison: Comparison, outcome: Outcome) -> dict[str, int]:
    """By subject, the frame up to which it agrees. Ghosts share their rules, so they share this."""
    until = dict.fromkeys(comparison.subjects, outcome.compared[-1])
    for mismatch in outcome.mismatches:
        ghosts = GHOST_NAMES if mismatch.subject in GHOST_NAMES else ()
        for subject in until.keys() & {mismatch.subject, *ghosts}:
            until[subject] = min(until[subject], mismatch.frame)
    return until


def _title(actor: str) -> str:
    return "Pac-Man" if actor == "pacman" else actor.title()


def _described(mismatch: Mismatch) -> str:
    theirs, ours = (
        ", ".join(f"{cell:g}" if isinstance(cell, float) else str(cell) for cell in cells)
        for cells in (mismatch.theirs, mismatch.ours)
    )
    if mismatch.subject in ACTORS:
        actor = _title(mismatch.subject)
        return f"{actor} is at ({theirs}) in the clone, and at ({ours}) on the board."
    return f"{mismatch.subject} is {theirs} in the clone, and {ours} on the board."


def _remedy(name: str, settings: Settings) -> str:
    word = rule_word(getattr(settings.rules, name))
    return f"Giving the board the rule `{name} {word}` removes the difference."


def _notes(
    comparison: Comparison, trace: ForeignTrace, outcome: Outcome, offset: int, origin: Origin
) -> list[str]:
    compared = outcome.compared
    notes = [
        f"Compared {len(compared):,} frames of play, from {compared[0]} to {compared[-1]}.",
        f"Play begins on frame {comparison.play}, which is the clone's {comparison.play - offset}.",
    ]
    if any(origin):
        notes.append(f"The clone's pixels are taken to be the board's plus {origin}.")
    if trace.left_out:
        more = f" and {len(trace.left_out) - 12} more" if len(trace.left_out) > 12 else ""
        notes.append(f"Columns not compared: {', '.join(trace.left_out[:12])}{more}.")
    if (beyond := trace.rows[-1].frame + offset + 1 - len(comparison.replay)) > 0:
        notes.append(f"The trace goes on for {beyond:,} frames after the replay ends.")
    if outcome.mismatches:
        if unseen := [_title(actor) for actor in ACTORS if actor not in comparison.subjects]:
            notes.append(f"The cause may lie with one who has no columns: {', '.join(unseen)}.")
        if median([b - a for a, b in pairwise(compared)] or [0]) > _CLOSE_ROWS:
            notes.append("A row for every frame would make the cause surer.")
    return notes
