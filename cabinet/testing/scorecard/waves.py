"""Reversals, and the times of the scatter and chase waves."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import Final

from cabinet.testing.scorecard.behaviours import Behaviour
from cabinet.testing.scorecard.card import Finding, Row
from cabinet.testing.scorecard.choices import Choice, turns_back
from cabinet.testing.scorecard.lives import Life

_DELAY: Final = 40
"""Frames within which even a slow ghost reaches a tile's centre, where it can turn back."""
_ON_TIME: Final = range(-10, 21)
"""How many frames after a wave's end the first ghost may turn back."""

Waves = list[tuple[Choice, bool]]
"""The choices that show a wave, each with whether it is a chase."""


class Reversals:
    """Each time that a ghost turned back in one life, sorted by what caused it."""

    def __init__(self, life: Life) -> None:
        self.life = life
        self._frames = {ghost: turns_back(life, ghost) for ghost in life.ghosts}
        changes = list(enumerate(pairwise(life.fright), 1))
        self.fright_starts = [frame for frame, (was, now) in changes if now and was is False]
        self.fright_ends = [frame for frame, (was, now) in changes if was and now is False]
        if not life.has_looks and life.meals_are_sure:
            self.fright_starts = [n - 6 for n in life.energizers if life.fright[n - 7] is False]
        self.together: list[int] = []
        """The frames on which all the ghosts began to turn back, with no energizer."""
        self.alone: list[int] = []
        excused = {*life.energizers, *self.fright_starts, *self.fright_ends}
        for frame, ghost in sorted((n, g) for g, frames in self._frames.items() for n in frames):
            state = life.states[ghost][frame]
            if state not in ("normal", "blue") or any(-8 <= frame - n <= _DELAY for n in excused):
                continue
            # A reversal that fell due in the house is made just outside it.
            if not life.is_always(ghost, state, frame - _DELAY, frame + 1):
                continue
            others = [g for g in self.witnesses(frame - _DELAY, frame + _DELAY) if g != ghost]
            joined = any(self.turned(other, frame - _DELAY, frame + _DELAY) for other in others)
            near = range(frame - _DELAY // 2, frame + _DELAY // 2)
            if self.turned(ghost, frame - _DELAY, frame) or (others and not joined):
                self.alone.append(frame)
            elif others and all(self.turned(other, near.start, near.stop) for other in others):
                first = min(n for g in (ghost, *others) for n in self._frames[g] if n in near)
                if not self.together or first - self.together[-1] > _DELAY:
                    self.together.append(first)

    def turned(self, ghost: str, start: int, stop: int) -> bool:
        return any(start <= frame < stop for frame in self._frames[ghost])

    def witnesses(self, start: int, stop: int) -> list[str]:
        """The ghosts that are normal throughout, and so would show a reversal."""
        return [g for g in self.life.ghosts if self.life.is_always(g, "normal", start, stop)]

    def after(self, events: list[int]) -> Iterator[tuple[Row, bool]]:
        """For each ghost that is in the open at each event, whether it then turned back."""
        for frame in events:
            for ghost, states in self.life.states.items():
                seen = states[max(frame - _DELAY, 0) : frame + _DELAY]
                hidden = {"house", "eyes", None} if self.life.has_looks else {"house"}
                if len(seen) == 2 * _DELAY and not hidden.intersection(seen):
                    if seen[_DELAY - 1] and not self.turned(ghost, frame - _DELAY, frame - 1):
                        yield self.life.rows[frame], self.turned(ghost, frame - 1, frame + _DELAY)


def reversal_findings(lives: list[Reversals], waves: Waves) -> Iterator[Finding]:
    of_life = {reversals.life: reversals for reversals in lives}
    at_waves = []
    for (before, was_chase), (after, is_chase) in pairwise(waves):
        life, start, stop = after.life, before.frame - _DELAY, after.frame + _DELAY
        if before.life is life and was_chase != is_chase:
            if ghosts := of_life[life].witnesses(start, stop):
                turned = any(of_life[life].turned(ghost, start, stop) for ghost in ghosts)
                at_waves.append((after.row, turned))
    at_energizers = [seen for each in lives for seen in each.after(each.fright_starts)]
    for events, what in ((at_waves, "changes of wave"), (at_energizers, "ghosts at an energizer")):
        missing = [row for row, turned in events if not turned]
        text = f"{len(events) - len(missing)} of {len(events)} {what} show one"
        if len(missing) >= max(3, 0.6 * len(events)):
            yield Finding(Behaviour.REVERSALS, "differs", text, missing[0])
        else:
            shown = len(events) >= 2 and len(missing) <= len(events) / 5
            yield Finding(Behaviour.REVERSALS, "agrees" if shown else "untested", text)

    at_ends = [seen for each in lives for seen in each.after(each.fright_ends)]
    if len(rows := [row for row, turned in at_ends if turned]) >= max(6, 0.7 * len(at_ends)):
        text = f"{len(rows)} of {len(at_ends)} ghosts turn back as an energizer runs out"
        yield Finding(Behaviour.REVERSALS, "differs", text, rows[0])
    if rows := [each.life.rows[frame] for each in lives for frame in each.alone]:
        text = f"a ghost turns back with no new wave or energizer {len(rows)} times"
        if _turn_back_freely(lives):
            yield Finding(Behaviour.REVERSALS, "differs", text, rows[0])
        elif len(rows) > 1:
            yield Finding(Behaviour.REVERSALS, "untested", text)


def wave_findings(lives: list[Reversals], waves: Waves) -> Iterator[Finding]:
    """The arcade's timetable against the waves that the choices show, and against reversals."""
    clocks = {each.life: _wave_clock(each.life) for each in lives}
    timed, wrong = 0, []
    for choice, is_chase in waves:
        clock, ends = clocks[choice.life], choice.life.figures.wave_ends
        if choice.frame < len(clock) and all(abs(clock[choice.frame] - n) > _DELAY for n in ends):
            timed += 1
            if bisect_right(ends, clock[choice.frame]) % 2 != is_chase:
                when = f"{'chase' if is_chase else 'scatter'} at {clock[choice.frame] / 60:.1f} s"
                wrong.append((choice.row, when))

    on_time, off_time = [], []
    for each in () if _turn_back_freely(lives) else lives:
        clock, ends = clocks[each.life], each.life.figures.wave_ends
        for frame in (frame for frame in each.together if frame < len(clock)):
            end = min(ends, key=lambda end: abs(end - clock[frame]))
            if clock[frame] - end in _ON_TIME:
                on_time.append(end)
            else:
                when = f"{clock[frame] / 60:.1f} s against the arcade's {end / 60:.1f}"
                off_time.append((each.life.rows[frame], when))

    ended = len(on_time) + len(off_time)
    if len(off_time) >= max(1 if len(wrong) >= 3 else 2, ended / 10):
        text = f"{len(off_time)} of {ended} waves end off time, the first at {off_time[0][1]}"
        yield Finding(Behaviour.WAVES, "differs", text, off_time[0][0])
    elif len(wrong) >= max(8, timed / 30):
        text = f"{len(wrong)} of {timed} telling choices are of the wrong wave, first {wrong[0][1]}"
        yield Finding(Behaviour.WAVES, "differs", text, wrong[0][0])
    elif ended:
        times = ", ".join(f"{end / 60:g}" for end in sorted(set(on_time)))
        text = f"{len(on_time)} of {ended} waves end on time" + f", at {times} s" * bool(times)
        shown = len(set(on_time)) >= 3 and not off_time and len(wrong) <= timed / 100
        yield Finding(Behaviour.WAVES, "agrees" if shown else "untested", text)


def _turn_back_freely(lives: list[Reversals]) -> bool:
    alone, together = (sum(len(getattr(r, name)) for r in lives) for name in ("alone", "together"))
    return alone >= max(5, together / 2)


def _wave_clock(life: Life) -> list[int]:
    """The arcade's wave timer on each frame, for as long as the log shows what it would be."""
    clock = [0] if life.from_start and life.level is not None else []
    for fright in life.fright[1:] if clock else ():
        if fright is None:
            break
        clock.append(clock[-1] + (not fright))
    return clock
