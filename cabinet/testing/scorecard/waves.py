"""Reversals, and the times of the scatter and chase waves."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise, product, takewhile
from typing import Final

from cabinet.testing.scorecard.checks import Check, Occasion, tally
from cabinet.testing.scorecard.choices import Choice
from cabinet.testing.scorecard.lives import Life

_DELAY: Final = 40
"""Frames within which even a slow ghost reaches a tile's centre, where it can turn back."""
_ON_TIME: Final = range(-10, 31)
"""How many frames after a wave's end the first ghost may turn back."""

Waves = list[tuple[Choice, bool]]
"""The choices that show a wave, each with whether it is a chase."""


def wave_occasions(lives: list[Life], waves: Waves) -> Iterator[Occasion]:
    others = [(life, *reversal) for life in lives for reversal in _other_reversals(life)]
    causes = [Occasion(Check.REVERSAL_CAUSE, joined, life.rows[n]) for life, n, joined in others]
    yield from causes
    for life in lives:
        yield from _fright_reversals(life)
    for (before, was_chase), (after, is_chase) in pairwise(waves):
        if before.life is after.life and was_chase != is_chase:
            if turned := _witnesses(after.life, before.frame - _DELAY, after.frame + _DELAY):
                yield Occasion(Check.WAVE_REVERSAL, any(turned.values()), after.row)

    clocks = {life: _wave_clock(life) for life in lives}
    for choice, is_chase in waves:
        clock, ends = clocks[choice.life], choice.life.figures.wave_ends
        if choice.frame < len(clock) and all(abs(clock[choice.frame] - n) > _DELAY for n in ends):
            right = bisect_right(ends, clock[choice.frame]) % 2 == is_chase
            text = f"a {'chase' if is_chase else 'scatter'} at {clock[choice.frame] / 60:.1f} s"
            yield Occasion(Check.WAVE, right, choice.row, "" if right else text)
    # Ghosts that turn back at will sometimes do so together.
    if tally(Check.REVERSAL_CAUSE, causes).verdict != "differs":
        for life, frame, joined in dict.fromkeys(others):
            first = not any(life.turns_back(g, frame - _DELAY, frame) for g in life.ghosts)
            if joined and first and frame < len(clocks[life]):
                yield _wave_end(life, frame, clocks[life][frame])


def _witnesses(life: Life, start: int, stop: int) -> dict[str, bool]:
    """For each ghost that is normal throughout these frames, whether it turns back in them."""
    ghosts = (ghost for ghost in life.ghosts if life.is_always(ghost, "normal", start, stop))
    return {ghost: life.turns_back(ghost, start, stop) for ghost in ghosts}


def _fright_changes(life: Life) -> list[int]:
    return [n for n, pair in enumerate(pairwise(life.fright), 1) if set(pair) == {True, False}]


def _fright_reversals(life: Life) -> Iterator[Occasion]:
    for frame, ghost in product(_fright_changes(life), life.ghosts):
        seen = life.states[ghost][frame - _DELAY : frame + _DELAY]
        in_the_open = len(seen) == 2 * _DELAY and set(seen) == {"normal", "blue"}
        if in_the_open and not life.turns_back(ghost, frame - _DELAY, frame - 1):
            turned = life.turns_back(ghost, frame - 1, frame + _DELAY)
            check = Check.FRIGHT_REVERSAL if life.fright[frame] else Check.RECOVERY
            yield Occasion(check, turned == life.fright[frame], life.rows[frame])


def _other_reversals(life: Life) -> Iterator[tuple[int, bool]]:
    """The frame of each reversal that no energizer explains, and whether the others join in."""
    excused = life.energizers + _fright_changes(life)
    for ghost in life.ghosts:
        for frame in life.reversals[ghost]:
            # A reversal that fell due in the house is made just outside it.
            settled = life.is_always(ghost, "normal", frame - _DELAY, frame + 1)
            if settled and not any(-8 <= frame - n <= _DELAY for n in excused):
                turned = _witnesses(life, frame - _DELAY, frame + _DELAY)
                turned.pop(ghost, None)
                if life.turns_back(ghost, frame - _DELAY, frame):
                    yield frame, False
                elif len(set(turned.values())) == 1:
                    yield frame, all(turned.values())


def _wave_end(life: Life, frame: int, time: int) -> Occasion:
    ends = life.figures.wave_ends
    end = min(ends, key=lambda end: abs(end - time))
    check = (Check.SCATTER_END, Check.CHASE_END)[ends.index(end) % 2]
    text = f"{time / 60:.1f} s against the arcade's {end / 60:.1f}"
    paused = frame - time > 60
    return Occasion(
        Check.PAUSED_END if paused else check, time - end in _ON_TIME, life.rows[frame], text
    )


def _wave_clock(life: Life) -> list[int]:
    """The arcade's wave timer on each frame, for as long as the log shows what it would be."""
    known = takewhile(lambda fright: fright is not None, life.fright)
    times = accumulate(int(not fright) for fright in known)
    return list(times) if life.from_start and life.level is not None else []
