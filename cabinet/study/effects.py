"""What a study's games say: each outcome's mean, and its change with each value of a parameter."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import inf
from statistics import fmean, median, pstdev
from typing import Final, NamedTuple

from cabinet.render.monitor import FPS
from cabinet.study.intervals import Estimate, Sample, change_of, differs, mean_of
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
        return change_of(_sample(self.games, outcome), _sample(self.base, outcome))

    def is_shown(self, outcome: str, risk: float) -> bool:
        """Whether a value that did nothing would show so great a change less often than `risk`."""
        return differs(_sample(self.games, outcome), _sample(self.base, outcome), risk)

    def changes_nothing(self) -> bool:
        return all(a.outcome == b.outcome for a, b in zip(self.games, self.base, strict=True))


def having(games: Iterable[Played], parameter: str, label: str) -> list[Played]:
    return [game for game in games if game.condition[parameter].label == label]


def by_condition(plan: Plan, games: Sequence[Played]) -> Iterator[Sequence[Played]]:
    for first in range(0, len(games), len(plan.seeds)):
        yield games[first : first + len(plan.seeds)]


def estimate(games: Sequence[Played], outcome: str) -> Estimate:
    return mean_of(_sample(games, outcome))


def _sample(games: Sequence[Played], outcome: str) -> Sample:
    """Each seed's mean. Games that share a seed are not independent, so seeds are the sample."""
    by_seed = defaultdict(list)
    for game in games:
        by_seed[game.trial.seed].append(game)
    values = [fmean(game.measure(outcome) for game in own) for own in by_seed.values()]
    most = max(fmean(_most(game, outcome) for game in own) for own in by_seed.values())
    if outcome in ("score", "frames"):
        return Sample(values, most)
    # One game may count anything from nothing to an event more than the most that was seen.
    event = max(map(_dots_a_level, games)) if outcome == "dots" else 1
    swing = min(max(game.measure(outcome) for game in games) + event, most)
    return Sample(values, max(most, *values), swing * len(by_seed) / len(games))


def _most(game: Played, outcome: str) -> float:
    """The largest value that could occur. The extra life counts only where it was earned."""
    trial = game.trial
    if outcome == "deaths":
        settings = trial.settings()
        return settings.lives + (game.outcome.score >= (settings.bonus or inf))
    if outcome == "dots":
        return trial.levels * _dots_a_level(game)
    return {"won": 1, "levels": trial.levels, "frames": FPS * trial.max_seconds}.get(outcome, inf)


def _dots_a_level(game: Played) -> int:
    return sum(row.count(".") + row.count("o") for row in game.trial.maze().rows)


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
