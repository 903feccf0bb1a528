"""The faults in a comparison, going on past each that a change of rules explains."""

from contextlib import suppress
from dataclasses import replace
from typing import Final, NamedTuple

from cabinet.board import GHOST_NAMES, Settings
from cabinet.formats.rules_text import rule_word
from cabinet.formats.trace_foreign import ForeignTrace
from cabinet.testing.scorecard.behaviours import TARGETS, Behaviour
from cabinet.testing.scorecard.causes import Cause
from cabinet.testing.scorecard.comparison import Comparison, Mismatch, Outcome, is_play
from cabinet.testing.scorecard.findings import findings
from cabinet.testing.scorecard.fitting import Fit, fit
from cabinet.testing.scorecard.reference import ACTORS, title

_MAX_FITS: Final = 8


class Fault(NamedTuple):
    suspects: tuple[Behaviour, ...]
    """The likeliest first."""
    frame: int
    line: int | None
    detail: str


def find_faults(
    comparison: Comparison, trace: ForeignTrace, outcome: Outcome
) -> tuple[list[Fault], Settings, Outcome]:
    """The faults, the settings with each rule that fits, and the outcome under those."""
    faults: list[Fault] = []
    settings, outcome = _without_absent_ghosts(comparison, trace, outcome, faults)
    found = findings(comparison, settings, outcome.mismatches)
    for _ in range(_MAX_FITS):
        for finding in found:
            if better := fit(comparison, settings, *finding):
                break
        else:
            break
        mismatch, cause = finding
        recast = _recast(settings, better.settings)
        fitted = comparison.run(better.settings)
        later = findings(comparison, better.settings, fitted.mismatches)
        behaviour = _mended(cause, better)
        if later and (simpler := _one_cause(cause, behaviour, recast, later[0].cause)):
            found[found.index(finding)] = finding._replace(cause=simpler)
            break
        remark = cause.remark if behaviour in cause.suspects else ""
        in_doubt = not better.is_sure and behaviour in cause.suspects
        suspects = [behaviour, *(cause.suspects if in_doubt else ())]
        if recast:
            suspects += [*recast, Behaviour.SCATTER]
        faults.append(_fault(mismatch, suspects, remark, _remedy(better.name, better.settings)))
        settings, outcome, found = better.settings, fitted, later
    faults += [_fault(mismatch, list(cause.suspects), cause.remark) for mismatch, cause in found]
    return faults, settings, outcome


def _recast(before: Settings, after: Settings) -> list[Behaviour]:
    """The chase targets of the ghosts that are given other characters."""
    casts = zip(GHOST_NAMES, before.rules.characters, after.rules.characters, strict=False)
    return [TARGETS[name] for name, was, now in casts if was != now]


def _mended(cause: Cause, better: Fit) -> Behaviour:
    """A character has a scatter target and a chase target, and mends the one that was in use."""
    scatters = better.name == "characters" and Behaviour.SCATTER in cause.suspects
    return Behaviour.SCATTER if scatters else better.behaviour


def _one_cause(
    cause: Cause, mended: Behaviour, recast: list[Behaviour], following: Cause
) -> Cause | None:
    """What explains both a difference that a fit removes, and the next one under that fit."""
    if recast and following.behaviour in {Behaviour.SCATTER, *recast} - {mended}:
        # The other characters mend one kind of target only by breaking the other kind.
        return Cause(mended, cause.remark)
    if mended is Behaviour.UP_BUG and following.behaviour in {*cause.suspects} - {mended}:
        others = tuple(each for each in cause.suspects if each is not following.behaviour)
        return Cause(following.behaviour, cause.remark, others)
    return None


def _fault(mismatch: Mismatch, suspects: list[Behaviour], *remarks: str) -> Fault:
    detail = " ".join(filter(None, (_described(mismatch), *remarks)))
    return Fault(tuple(dict.fromkeys(suspects)), mismatch.frame, mismatch.line, detail)


def _without_absent_ghosts(
    comparison: Comparison, trace: ForeignTrace, outcome: Outcome, faults: list[Fault]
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
            absent = " or ".join(map(title, GHOST_NAMES[len(present) : settings.rules.ghosts]))
            detail = f"The columns have no place for {absent}. {_remedy('ghosts', fewer)}"
            faults.append(Fault((Behaviour.GHOSTS,), comparison.play, None, detail))
            return fewer, without
    return settings, outcome


def _astray_from(comparison: Comparison, outcome: Outcome) -> int:
    frames = (mismatch.frame for mismatch in outcome.mismatches if is_play(mismatch.subject))
    return next(frames, len(comparison.replay))


def _described(mismatch: Mismatch) -> str:
    theirs, ours = (
        ", ".join(f"{cell:g}" if isinstance(cell, float) else str(cell) for cell in cells)
        for cells in (mismatch.theirs, mismatch.ours)
    )
    if mismatch.subject in ACTORS:
        actor = title(mismatch.subject)
        return f"{actor} is at ({theirs}) in the clone, and at ({ours}) on the board."
    return f"{mismatch.subject} is {theirs} in the clone, and {ours} on the board."


def _remedy(name: str, settings: Settings) -> str:
    word = rule_word(getattr(settings.rules, name))
    return f"Giving the board the rule `{name} {word}` removes the difference."
