"""What a study's games say: each outcome's mean, and its change with each value of a parameter."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean, median, pstdev
from typing import Final, NamedTuple

from cabinet.study.intervals import Estimate, chance_of, mean_of
from cabinet.study.plan import Plan
from cabinet.study.trial import Played

_TYPICAL_IN: Final = ("score", "levels", "deaths")


class Effect(NamedTuple):
    """A value of a parameter against the first of its list, averaged over the other parameters."""

    parameter: str
    label: str
    against: str
    games: Sequence[Played]
    base: Sequence[Played]
    """The same games with the first value, in the same order."""

    def change(self, outcome: str) -> Estimate:
        return mean_of(self._differences(outcome))

    def chance(self, outcome: str) -> float:
        """How often a value that did nothing would show so great a change."""
        return chance_of(self._differences(outcome))

    def changes_nothing(self) -> bool:
        return all(a.outcome == b.outcome for a, b in zip(self.games, self.base, strict=True))

    def _differences(self, outcome: str) -> list[float]:
        pairs = zip(by_seed(self.games, outcome), by_seed(self.base, outcome), strict=True)
        return [new - old for new, old in pairs]


def having(games: Iterable[Played], parameter: str, label: str) -> list[Played]:
    return [game for game in games if game.condition[parameter].label == label]


def by_condition(plan: Plan, games: Sequence[Played]) -> Iterator[Sequence[Played]]:
    for first in range(0, len(games), len(plan.seeds)):
        yield games[first : first + len(plan.seeds)]


def by_seed(games: Iterable[Played], outcome: str) -> list[float]:
    """Each seed's mean. Games that share a seed are not independent, so seeds are the sample."""
    numbers = defaultdict(list)
    for game in games:
        numbers[game.trial.seed].append(game.measure(outcome))
    return [fmean(numbers[seed]) for seed in sorted(numbers)]


def estimate(games: Sequence[Played], outcome: str) -> Estimate:
    """An outcome's mean, with its interval cut to the values that can occur."""
    mean, low, high = mean_of(by_seed(games, outcome))
    if low is None or high is None:
        return Estimate(mean, None, None)
    most = float(games[0].trial.levels) if outcome == "levels" else high
    return Estimate(mean, max(low, 0.0), min(high, most))


def effects(plan: Plan, games: Sequence[Played]) -> Iterator[Effect]:
    for parameter, (first, *others) in plan.vary.items():
        base = having(games, parameter, first.label)
        for choice in others:
            own = having(games, parameter, choice.label)
            yield Effect(parameter, choice.label, first.label, own, base)


def typical(games: Sequence[Played]) -> Played:
    """The game nearest to the medians of score, levels and deaths, each in units of its spread."""
    distances = [0.0] * len(games)
    for outcome in _TYPICAL_IN:
        values = [game.measure(outcome) for game in games]
        middle, spread = median(values), pstdev(values) or 1
        distances = [d + abs(v - middle) / spread for d, v in zip(distances, values, strict=True)]
    return games[distances.index(min(distances))]
