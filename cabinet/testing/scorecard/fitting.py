"""Looking for other `Rules` by which the board plays as the clone does.

A rule that fits names the fault with its figure, and lets the comparison go on past it.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, permutations
from typing import Any, Final, NamedTuple

from cabinet.board import CHARACTERS, GHOST_NAMES, Board, Settings
from cabinet.testing.scorecard.behaviours import TARGETS, Behaviour
from cabinet.testing.scorecard.causes import Cause
from cabinet.testing.scorecard.comparison import Comparison, Mismatch, is_play
from cabinet.testing.scorecard.reference import boards

_CONFIRMING: Final = 100
"""How many more frames must agree under the suspect's rule, for each frame of tolerance and one."""
_OVERRULING: Final = 1800
"""The same for any other rule. The end of the trace cuts either short."""
_OVERRULING_AT_LEAST: Final = 240
"""With fewer frames left than this, many rules would explain them, and the suspect stands."""
_SCREENING: Final = 16
"""A rule is first tried on one row in so many frames."""
_FRAMES_A_PIXEL: Final = 200
"""The longest that a speed which is out by one per cent takes to show a pixel's difference."""
_SPEEDS: Final = sorted(range(25, 151), key=lambda percent: abs(percent - 100))
_SECONDS: Final = [halves / 2 if halves & 1 else halves // 2 for halves in range(41)]
_SPEED_RULES: Final = ("ghost_speed", "pacman_speed", "speed_up")
"""These are judged by one actor, so that another's fault does not hide them."""


class Fit(NamedTuple):
    behaviour: Behaviour
    name: str
    """The rule's."""
    settings: Settings
    is_sure: bool
    """Whether the games then agree for so long that another cause is out of the question."""


def fit(comparison: Comparison, settings: Settings, mismatch: Mismatch, cause: Cause) -> Fit | None:
    """The change of one rule that best removes a mismatch. The suspect's rules are tried first."""
    best, longest, end = None, 0, len(comparison.replay)
    frames_left = comparison.frames[-1] - mismatch.frame
    changes = _changes(comparison, settings, mismatch)
    suspects = {cause.behaviour} | ({Behaviour.UP_BUG} & set(cause.others))
    for behaviour, name, value in sorted(changes, key=lambda change: change[0] not in suspects):
        if behaviour not in suspects and frames_left < _OVERRULING_AT_LEAST:
            break
        try:
            tried = replace(settings, rules=replace(settings.rules, **{name: value}))
            Board(tried)
        except ValueError:  # The replay's staging does not allow it.
            continue
        margin = _OVERRULING
        if behaviour in suspects and name != "characters":
            margin = _CONFIRMING * (comparison.reach + 1)
        needed = min(max(mismatch.frame + margin, longest + 1), end)
        if tried == settings or _lasts(comparison, tried, mismatch, name, _SCREENING) < needed:
            continue
        if (lasts := _lasts(comparison, tried, mismatch, name, 1)) >= needed:
            is_sure = min(lasts - mismatch.frame, frames_left) >= _OVERRULING
            best, longest = Fit(behaviour, name, tried, is_sure), lasts
            if lasts == end:
                break
    return best


def _lasts(
    comparison: Comparison, settings: Settings, mismatch: Mismatch, name: str, every: int
) -> int:
    """The frame up to which the trace agrees under these settings."""

    def ends_it(found: Mismatch) -> bool:
        excused = name in _SPEED_RULES and found.frame >= mismatch.frame
        return found.subject == mismatch.subject or (is_play(found.subject) and not excused)

    outcome = comparison.run(settings, every=every, until=ends_it)
    if not outcome.compared or outcome.compared[-1] + every <= mismatch.frame:
        return 0  # Under a wrong rule the game may end early, with nothing left to compare.
    went_astray = any(ends_it(found) or is_play(found.subject) for found in outcome.mismatches)
    return outcome.compared[-1] if went_astray else len(comparison.replay)


def _changes(
    comparison: Comparison, settings: Settings, mismatch: Mismatch
) -> Iterator[tuple[Behaviour, str, Any]]:
    rules, actor = settings.rules, mismatch.subject.partition("_")[0]
    seen_from = max(comparison.play, comparison.frames[0])
    early = mismatch.frame - seen_from < _FRAMES_A_PIXEL * (comparison.reach + 2)
    if actor in GHOST_NAMES:
        yield Behaviour.UP_BUG, "up_bug", not rules.up_bug
        seat = GHOST_NAMES.index(actor)
        casts = [
            (*rules.characters[:seat], one, *rules.characters[seat + 1 :]) for one in CHARACTERS
        ]
        casts += [*((one,) * 4 for one in CHARACTERS), *permutations(GHOST_NAMES)]
        for cast in dict.fromkeys(casts):
            if cast[seat] != rules.characters[seat]:
                yield TARGETS[actor], "characters", cast
        if early or "blinky" not in comparison.subjects:
            yield from ((Behaviour.GHOST_SPEED, "ghost_speed", percent) for percent in _SPEEDS)
        yield from ((Behaviour.WAVES, "scatter_seconds", seconds) for seconds in _SECONDS)
    elif (early and actor == "pacman") or "pacman" not in comparison.subjects:
        yield Behaviour.PACMAN_SPEED, "speed_up", not rules.speed_up
        yield from ((Behaviour.PACMAN_SPEED, "pacman_speed", percent) for percent in _SPEEDS)
    played = islice(boards(comparison.replay, settings), mismatch.frame + 1)
    if any(board.energized and board.in_game for board in played):
        yield from ((Behaviour.FRIGHT_TIME, "fright_seconds", seconds) for seconds in _SECONDS)
