"""What a study's games say: each outcome's mean, its change with each parameter, and a ranking."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from math import inf
from statistics import fmean, median, pstdev
from typing import NamedTuple

from cabinet.board import Settings
from cabinet.formats.study_journal import Outcome
from cabinet.render.monitor import FPS
from cabinet.study.intervals import RISK, Estimate, Sample, change_of, differs, mean_of
from cabinet.study.measures import measure
from cabinet.study.plan import Condition, NamedValue, Plan
from cabinet.study.trial import Trial


class Played(NamedTuple):
    number: int
    """Its place in the study, from 1."""
    condition: Condition
    trial: Trial
    settings: Settings
    outcome: Outcome

    def measure(self, name: str) -> int:
        """A number of its outcome, the count of its `deaths`, or 1 if it was `won`."""
        if name == "deaths":
            return self.settings.lives if self.outcome.failure else len(self.outcome.deaths)
        if name == "won":
            return int(self.outcome.levels == self.trial.levels)
        return int(getattr(self.outcome, name))

    def most(self, name: str) -> float:
        """The most that `measure` could be. The extra life counts only where it was earned."""
        if name == "deaths":
            return self.settings.lives + (self.outcome.score >= (self.settings.bonus or inf))
        levels, frames = self.trial.levels, FPS * self.trial.max_seconds
        if name == "dots":
            return levels * measure(self.settings.maze).dots
        return {"won": 1, "levels": levels, "frames": frames}.get(name, inf)


class GameGroup:
    """Some of a study's games. Each outcome's sample is worked out once."""

    def __init__(self, games: Sequence[Played]) -> None:
        self.games = games
        self.failures = [game for game in games if game.outcome.failure]
        self.sample = cache(self._sample)

    def values(self, outcome: str) -> list[int]:
        return [game.measure(outcome) for game in self.games]

    def having(self, parameter: str, value: NamedValue) -> "GameGroup":
        return GameGroup([game for game in self.games if game.condition[parameter] is value])

    def estimate(self, outcome: str) -> Estimate:
        return mean_of(self.sample(outcome))

    @cached_property
    def typical(self) -> int:
        """The game nearest to the medians of score, levels and deaths, each scaled by spread."""
        distances = []
        for values in map(self.values, ("score", "levels", "deaths")):
            middle, spread = median(values), pstdev(values) or 1
            distances.append([abs(value - middle) / spread for value in values])
        totals = list(map(sum, zip(*distances, strict=True)))
        return self.games[totals.index(min(totals))].number

    def _sample(self, outcome: str) -> Sample:
        """Each seed's mean. Games that share a seed are not independent, so they count once."""
        by_seed = defaultdict(list)
        for game in self.games:
            by_seed[game.trial.seed].append(game)
        means = [fmean(game.measure(outcome) for game in own) for own in by_seed.values()]
        most = max(fmean(game.most(outcome) for game in own) for own in by_seed.values())
        if outcome in ("score", "frames"):
            return Sample(means, most)
        # One game may count anything from nothing to an event more than the most that was seen.
        event = max(measure(g.settings.maze).dots for g in self.games) if outcome == "dots" else 1
        swing = min(max(self.values(outcome)) + event, most)
        return Sample(means, max(most, *means), swing * len(by_seed) / len(self.games))


class Effect(NamedTuple):
    """One value of a parameter against another, averaged over the other parameters."""

    parameter: str
    value: NamedValue
    against: NamedValue
    new: GameGroup
    old: GameGroup
    """The same games with the other value, in the same order."""

    def change(self, outcome: str) -> Estimate:
        return change_of(self.new.sample(outcome), self.old.sample(outcome))

    def is_shown(self, outcome: str, risk: float) -> bool:
        """Whether a value that did nothing would show so great a change less often than `risk`."""
        return differs(self.new.sample(outcome), self.old.sample(outcome), risk)

    def changes_nothing(self) -> bool:
        return [g.outcome for g in self.new.games] == [g.outcome for g in self.old.games]


class Standing(NamedTuple):
    """A pilot's place in a tournament. Pilots with the same mean score share a rank."""

    rank: int
    pilot: NamedValue
    group: GameGroup
    beats_next: bool
    """Whether the 95% interval of its lead over the next pilot leaves out zero."""


class StudyResults:
    def __init__(self, plan: Plan, outcomes: Sequence[Outcome]) -> None:
        games = [
            Played(index + 1, condition, trial, trial.settings(), outcomes[index])
            for index, (condition, trial) in enumerate(plan.trials)
        ]
        self.plan, self.all = plan, GameGroup(games)
        size = plan.games
        self.conditions = [GameGroup(games[n : n + size]) for n in range(0, len(games), size)]
        self.by_value = {
            name: {value: self.all.having(name, value) for value in values}
            for name, values in plan.vary.items()
        }
        self.effects = [
            Effect(name, value, first, self.by_value[name][value], self.by_value[name][first])
            for name, (first, *others) in plan.vary.items()
            for value in others
        ]

    @cached_property
    def ranking(self) -> list[Standing]:
        """A tournament's pilots by mean score. Any other study has none."""
        groups = self.by_value["pilot"] if self.plan.is_tournament else {}
        points = {pilot: sum(group.values("score")) for pilot, group in groups.items()}
        order = sorted(groups, key=lambda pilot: -points[pilot])
        scores = [groups[pilot].sample("score") for pilot in order]
        return [
            Standing(
                1 + sum(others > points[pilot] for others in points.values()),
                pilot,
                groups[pilot],
                pilot is not order[-1] and differs(scores[place], scores[place + 1], RISK),
            )
            for place, pilot in enumerate(order)
        ]
