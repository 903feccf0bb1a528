"""The checks that count events in a log: each case either follows a rule or breaks it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from enum import Enum
from itertools import accumulate, pairwise, product, takewhile
from typing import Final, NamedTuple

from cabinet.board import CENTRE, GHOST_NAMES
from cabinet.testing.scorecard.behaviours import Finding, LogRow
from cabinet.testing.scorecard.lives import (
    STARTS,
    TILE,
    LoggedLife,
    gap,
    in_house,
    is_wrap,
    runs,
    title,
    ways_of,
)

_SHARED_LIMITS: Final = (7, 17)
"""The numbers of dots after a death that let Pinky and Inky out."""
_WAY_OUT: Final = 130
"""The most frames that a released ghost takes to leave the house."""
_TIMER_SLACK: Final = 8
_DRIFT: Final = 1.05
"""A timer that is out by less than this factor is unclear: many clones take 16 ms for a frame."""
_FRUIT_PLACE: Final = (111, 164)
_DELAY: Final = 40
"""Within this many frames even a slow ghost reaches a tile's centre, where it can turn back."""
_ON_TIME: Final = range(-10, 31)
"""The number of frames after a wave's end at which the first ghost may turn back."""


class Check(Enum):
    """One part of a behaviour's rule, which each case in a log either follows or breaks.

    Either verdict takes `fewest` cases. To differ, `share` of all the cases must break the rule.
    To agree, no more than a fifth of that share may break it or be unclear.
    """

    START = "start of play", "starts are in the right place", 4, 0.4
    CORNER = "cornering", "corners are cut", 5
    WRAP = "tunnel", "wraps are of the right width"
    OWN_COUNTER = "ghost house", "ghosts leave at their count on a new level"
    SHARED_COUNTER = "ghost house", "ghosts leave at their count after a death", 3, 0.3
    FRIGHT_REVERSAL = "reversals", "ghosts turn back at an energizer", 3, 0.6
    FRIGHT_END = "reversals", "ghosts keep going as a fright ends", 9, 0.9
    JOINT_REVERSAL = "reversals", "other reversals are made together", 5, 0.25
    CENTRED_REVERSAL = "reversals", "reversals are at a tile's centre", 6, 0.2
    FIRST_SCATTERS = "scatter and chase times", "first or second scatters end on time", 2, 0.15
    FIRST_CHASES = "scatter and chase times", "first or second chases end on time", 2, 0.15
    LATE_WAVES = "scatter and chase times", "later waves end on time", 1, 1
    PAUSED_WAVES = "scatter and chase times", "waves end on time after a fright"
    FIRST_FRIGHT = "fright time", "frights on level 1 last the right time", 1, 0.3
    LATER_FRIGHT = "fright time", "frights on later levels last the right time", 1, 0.3
    PAUSE = "pauses", "eaten ghosts stop play for a second"
    DOT_SCORE = "score", "dots score 10", 5, 0.25
    ENERGIZER_SCORE = "score", "energizers score 50"
    FIRST_GHOST = "score", "first ghosts score 200"
    SECOND_GHOST = "score", "second ghosts score 400"
    LATER_GHOST = "score", "third or fourth ghosts score 800 or 1,600", 1, 0.6
    FIRST_FRUIT = "fruit", "first fruits come at 70 dots", 1, 0.6
    SECOND_FRUIT = "fruit", "second fruits come at 170 dots", 1, 0.6
    FRUIT_TIME = "fruit", "uneaten fruits stay for the right time", 2, 0.2

    def __init__(self, behaviour: str, claim: str, fewest: int = 2, share: float = 0.5) -> None:
        self.behaviour, self.claim, self.fewest, self.share = behaviour, claim, fewest, share


class Observation(NamedTuple):
    """One case of a check."""

    check: Check
    right: bool | None
    """None if the case is unclear: it looks wrong, but the way of logging may be to blame."""
    row: LogRow
    logged: str = ""
    """What the log has at that row, if the case is wrong."""
    rule: tuple[str, object] | None = None


def tally(check: Check, observations: Iterable[Observation]) -> Finding:
    """The verdict of one check. Its evidence never counts an unclear case as a wrong one."""
    cases = [case for case in observations if case.check is check]
    wrong = [case for case in cases if case.right is False]
    right = sum(case.right is True for case in cases)
    text = f"{right} of {right + len(wrong)} {check.claim}"
    if not right and not wrong:
        text = f"no case shows whether {check.claim}"
    if wrong and wrong[0].logged:
        text += f" ({wrong[0].logged})"
    if len(wrong) >= max(check.fewest, check.share * len(cases)):
        return Finding(check.behaviour, "differs", text, wrong[0].row, wrong[0].rule)
    if right >= max(check.fewest, (1 - check.share / 5) * len(cases)):
        return Finding(check.behaviour, "agrees", text)
    if unclear := len(cases) - right - len(wrong):
        text += f", with {unclear} unclear"
    elif right and not wrong:
        text += f", but a verdict takes {check.fewest}"
    return Finding(check.behaviour, "untested", text)


def event_cases(lives: list[LoggedLife]) -> list[Observation]:
    finders = (_start, _moves, _points, _frights, _fruit, _house, _reversals, _other_reversals)
    cases = [case for life in lives for find in finders for case in find(life)]
    if tally(Check.JOINT_REVERSAL, cases).verdict == "differs":
        # Ghosts that turn back at will sometimes do so together, and that ends no wave.
        return [case for case in cases if case.check.behaviour != "scatter and chase times"]
    return cases


def _start(life: LoggedLife) -> Iterator[Observation]:
    """The first row may come after the first move, which is to the left."""
    for actor, (start_x, start_y) in STARTS.items():
        if life.from_start and life.ghosts and actor in life.paths:
            x, y = life.exact(actor, 0)
            off = max(abs(x + 1 - start_x), abs(y - start_y))
            right = True if off <= 2 else None if off < 4 else False
            yield Observation(Check.START, right, life.rows[0], f"{title(actor)} at ({x:g}, {y:g})")


def _moves(life: LoggedLife) -> Iterator[Observation]:
    for actor, path in life.paths.items():
        for row, (a, b) in zip(life.rows, pairwise(path), strict=False):
            if is_wrap(a, b):
                text = f"{title(actor)} goes from x = {a[0]} to {b[0]}"
                yield Observation(Check.WRAP, abs(abs(b[0] - a[0]) - 255) <= 4, row, text)
    # A player who turns late cuts no corner even in the arcade, so this can only agree.
    for step, start, stop in runs(life.steps["pacman"]):
        if len(ways_of(step)) == 2 and stop - start > 1:
            yield Observation(Check.CORNER, True, life.rows[start])


def _points(life: LoggedLife) -> Iterator[Observation]:
    """Ghosts and fruit score whole hundreds, so the rest of a gain is a dot's or an energizer's."""
    for frame, gain in life.changes("score").items():
        row, text = life.rows[frame], f"the score rises by {gain}"
        if all(gap(life.tiles["pacman"][frame], tile) > 1 for tile in life.energizer_tiles):
            if 0 < gain < 100:
                yield Observation(Check.DOT_SCORE, gain == 10, row, text)
        elif life.fright[frame - 2 : frame + 3 : 4] == [False, True] and gain != 10:
            yield Observation(Check.ENERGIZER_SCORE, gain % 100 == 50, row, text)


def _frights(life: LoggedLife) -> Iterator[Observation]:
    """A fright that is cut short can still be too long. A clone's timer may run during pauses."""
    due = life.figures.fright
    check = Check.FIRST_FRIGHT if life.level == 1 else Check.LATER_FRIGHT
    for fright, start, stop in runs(life.fright):
        # Another energizer would start the timer and the ghosts' points again.
        tiles = life.tiles["pacman"][max(start - 8, 0) : stop + 4]
        if fright and start and len(life.energizer_tiles.intersection(tiles)) == 1:
            yield from _eaten_ghosts(life, start, stop)
            ran_out = any(
                s[stop - 1 : stop + 1] == ["blue", "normal"] for s in life.states.values()
            )
            too_long = (frames := stop - start) > due * _DRIFT + _TIMER_SLACK
            if life.level and (ran_out or too_long):
                wrong = (
                    too_long or life.times[stop] - life.times[start] < due / _DRIFT - _TIMER_SLACK
                )
                right = False if wrong else abs(frames - due) <= _TIMER_SLACK or None
                text = f"{frames} frames{'' if ran_out else ' or more'} against the arcade's {due}"
                rule = ("fright_seconds", round(frames / 60, 1)) if ran_out else None
                yield Observation(check, right, life.rows[start], text, rule)


def _eaten_ghosts(life: LoggedLife, start: int, stop: int) -> Iterator[Observation]:
    frames = product(range(max(start, 3), min(stop + 1, len(life) - 3)), life.ghosts)
    eaten = [n for n, g in frames if life.cells[f"{g}_look"][n - 1 : n + 1] == ["blue", "eyes"]]
    for number, frame in enumerate(eaten[:4]):
        if sum(abs(frame - other) < 6 for other in eaten) > 1:
            continue
        # A log may leave a pause out, so one that is missing shows nothing.
        if pause := life.times[frame + 3] - life.times[frame - 3] - 6:
            is_a_second = abs(pause - 60) <= _TIMER_SLACK
            yield Observation(Check.PAUSE, is_a_second, life.rows[frame], f"{pause} frames")
        if life.changes("score"):  # A demo game scores nothing.
            points = life.cells["score"][frame + 3] - life.cells["score"][frame - 3]
            check = (Check.FIRST_GHOST, Check.SECOND_GHOST, Check.LATER_GHOST)[min(number, 2)]
            text = f"the score rises by {points} at ghost {number + 1}"
            right = points // 50 == 4 << number if points >= 50 else None
            yield Observation(check, right, life.rows[frame], text)


def _fruit(life: LoggedLife) -> Iterator[Observation]:
    for shown, start, stop in runs(life.column("fruit") or ()):
        if shown and start and life.eaten and life.figures.elroy_at[1] > 170:
            dots = life.eaten[start]
            check, due = (Check.FIRST_FRUIT, 70) if dots < 120 else (Check.SECOND_FRUIT, 170)
            yield Observation(check, abs(dots - due) <= 1, life.rows[start], f"one comes at {dots}")
        path = life.paths["pacman"][start : stop + 1]
        if shown and start and stop < len(life) and all(gap(p, _FRUIT_PLACE) > 12 for p in path):
            frames = life.times[stop] - life.times[start]
            is_near = 540 / _DRIFT <= frames <= 600 * _DRIFT
            right = is_near and (abs(frames - 570) <= 30 + _TIMER_SLACK or None)
            yield Observation(Check.FRUIT_TIME, right, life.rows[start], f"{frames} frames")


def _house(life: LoggedLife) -> Iterator[Observation]:
    """A ghost counts only if no idle timer could have let it out, and no eyes have come home."""
    if not (life.from_start and life.eaten and life.level):
        return
    check, limits = Check.SHARED_COUNTER, list(_SHARED_LIMITS)
    if life.eaten[0] <= 1:
        check, limits = Check.OWN_COUNTER, list(accumulate(life.figures.release_at[1:]))
    for ghost, limit in zip(takewhile(life.ghosts.count, GHOST_NAMES[1:]), limits, strict=False):
        due = bisect_left(life.eaten, life.eaten[0] + limit)
        out = next((n for n, at in enumerate(life.paths[ghost]) if not in_house(at)), len(life) - 1)
        idle = max((b - a for _, a, b in runs(life.eaten[: min(due, out)])), default=0)
        is_plain = idle < life.figures.idle_limit - _TIMER_SLACK and None not in life.fright[:out]
        right = due - _TIMER_SLACK <= out < due + _WAY_OUT
        if is_plain and (limit or not right) and (out < len(life) - 1 or out >= due + _WAY_OUT):
            dots = life.eaten[out] - life.eaten[0]
            text = f"{title(ghost)} is still in at {dots} dots" if out > due else ""
            text = text or f"{title(ghost)} is out at {dots} dots"
            yield Observation(check, right, life.rows[out], f"{text}, against the arcade's {limit}")


def _reversals(life: LoggedLife) -> Iterator[Observation]:
    """Where each ghost turns back, and whether it does as a fright begins and ends."""
    for ghost, states in life.states.items():
        for frame in life.reversals[ghost]:
            # The last row before a reversal may be up to a step short of the turning point.
            step = max(sum(map(abs, s or ())) for s in life.steps[ghost][frame - 1 : frame + 3])
            if states[frame] in ("normal", "blue") and step <= 2:
                places = zip(life.exact(ghost, frame - 1), CENTRE, strict=True)
                off = max(abs((at - centre + 4) % TILE - 4) for at, centre in places)
                text = f"{title(ghost)} turns back {off:.1f} pixels from one"
                yield Observation(Check.CENTRED_REVERSAL, off <= 2, life.rows[frame - 1], text)
        for frame in _fright_changes(life):
            seen = states[frame - _DELAY : frame + _DELAY]
            in_the_open = len(seen) == 2 * _DELAY and set(seen) == {"normal", "blue"}
            if in_the_open and not life.turns_back(ghost, frame - _DELAY, frame - 1):
                turned = life.turns_back(ghost, frame - 1, frame + _DELAY)
                check = Check.FRIGHT_REVERSAL if life.fright[frame] else Check.FRIGHT_END
                yield Observation(check, turned == bool(life.fright[frame]), life.rows[frame])


def _other_reversals(life: LoggedLife) -> Iterator[Observation]:
    """Reversals that no energizer explains. Those that the ghosts make together end a wave."""
    visits = [n for n, tile in enumerate(life.tiles["pacman"]) if tile in life.energizer_tiles]
    excused = visits + _fright_changes(life)
    known = takewhile(lambda fright: fright is not None, life.fright)
    timer = list(accumulate(not fright for fright in known)) if life.from_start else []
    for frame in sorted({frame for frames in life.reversals.values() for frame in frames}):
        around = frame - _DELAY, frame + _DELAY
        # A reversal that fell due in the house is made just outside it.
        turned = [
            life.turns_back(g, *around) for g in life.ghosts if life.is_always(g, "normal", *around)
        ]
        is_first = not any(life.turns_back(ghost, around[0], frame) for ghost in life.ghosts)
        if is_first and len(turned) > 1 and any(turned):
            if not any(-8 <= frame - n <= _DELAY for n in excused):
                if sum(turned) > 1 or len(turned) > 2:
                    yield Observation(Check.JOINT_REVERSAL, sum(turned) > 1, life.rows[frame])
                if sum(turned) > 1 and life.level and frame < len(timer):
                    yield _wave_end(life, frame, timer[frame])


def _wave_end(life: LoggedLife, frame: int, time: int) -> Observation:
    ends = life.figures.wave_ends
    end = min(ends, key=lambda end: abs(end - time))
    check = (Check.FIRST_SCATTERS, Check.FIRST_CHASES)[ends.index(end) % 2]
    if ends.index(end) >= 4:
        check = Check.LATE_WAVES
    elif frame - time > 60:
        check = Check.PAUSED_WAVES
    text = f"ghosts turn back at {time / 60:.1f} s against the arcade's {end / 60:.1f}"
    right = time - end in _ON_TIME or (None if end / _DRIFT < time < end * _DRIFT else False)
    return Observation(check, right, life.rows[frame], text)


def _fright_changes(life: LoggedLife) -> list[int]:
    """The frames on which the first ghost turns blue, or the last is blue no more."""
    return [start for _, start, _ in runs(map(bool, life.fright))][1:]
