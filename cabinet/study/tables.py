"""A study's results as CSV."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import Final, NamedTuple

from cabinet.study.intervals import Estimate, mean_of, share_of
from cabinet.study.measures import Measures, measure
from cabinet.study.plan import Condition, Plan
from cabinet.study.trial import Death, Outcome, Trial

OUTCOMES: Final = ("score", "levels", "frames", "dots", "deaths")

Row = Sequence[object]


class Played(NamedTuple):
    condition: Condition
    trial: Trial
    outcome: Outcome

    def number(self, name: str) -> int:
        """One of `OUTCOMES`."""
        return len(self.outcome.deaths) if name == "deaths" else int(getattr(self.outcome, name))


def having(games: Iterable[Played], parameter: str, label: str) -> list[Played]:
    return [game for game in games if game.condition[parameter].label == label]


def by_seed(games: Iterable[Played], outcome: str) -> list[float]:
    """Each seed's mean. Games that share a seed are not independent, so seeds are the sample."""
    numbers = defaultdict(list)
    for game in games:
        numbers[game.trial.seed].append(game.number(outcome))
    return [fmean(numbers[seed]) for seed in sorted(numbers)]


def estimate(games: Sequence[Played], outcome: str) -> Estimate:
    """An outcome's mean, with its interval cut to the values that can occur."""
    mean, low, high = mean_of(by_seed(games, outcome))
    if low is None or high is None:
        return Estimate(mean, None, None)
    most = float(games[0].trial.levels) if outcome == "levels" else high
    return Estimate(mean, max(low, 0.0), min(high, most))


def every(plan: Plan, games: Sequence[Played]) -> Iterator[tuple[str, str]]:
    """Each file's name and text."""
    yield "games.csv", _csv(_games(games))
    yield "summary.csv", _csv(_summary(plan, games))
    yield "effects.csv", _csv(_effects(plan, games))
    yield "deaths.csv", _csv(_deaths(games))


def _labels(condition: Condition) -> list[str]:
    return [choice.label for choice in condition.values()]


def _games(games: Sequence[Played]) -> Iterator[Row]:
    measures = [f"maze_{name}" for name in Measures._fields]
    yield "game", *games[0].condition, "seed", *OUTCOMES, "killer", "cut_off", *measures
    for number, game in enumerate(games, 1):
        condition, trial, outcome = game
        yield (
            *(number, *_labels(condition), trial.seed, *map(game.number, OUTCOMES)),
            outcome.deaths[-1].killer if outcome.deaths else "",
            outcome.cut_off,
            *measure(trial.maze()),
        )


def _headings(names: Iterable[str], first: str = "mean") -> list[str]:
    return [f"{name}_{part}" for name in names for part in (first, "low", "high")]


def _cells(estimates: Iterable[Estimate]) -> list[float | None]:
    return [number for each in estimates for number in each]


def _summary(plan: Plan, games: Sequence[Played]) -> Iterator[Row]:
    yield *games[0].condition, "n", *_headings(OUTCOMES), *_headings(["won"], "share"), "cut_off"
    n = len(plan.seeds)
    for first in range(0, len(games), n):
        own = games[first : first + n]
        estimates = [estimate(own, name) for name in OUTCOMES]
        estimates.append(share_of([game.outcome.levels == plan.levels for game in own]))
        cut_off = sum(game.outcome.cut_off for game in own)
        yield *_labels(own[0].condition), n, *_cells(estimates), cut_off


def _effects(plan: Plan, games: Sequence[Played]) -> Iterator[Row]:
    """Each value against its parameter's first, paired by seed."""
    yield "parameter", "value", "against", "n", *_headings(OUTCOMES, "change")
    for parameter, (first, *others) in plan.vary.items():
        base = having(games, parameter, first.label)
        for choice in others:
            own = having(games, parameter, choice.label)
            pairs = (zip(by_seed(own, name), by_seed(base, name), strict=True) for name in OUTCOMES)
            changes = [mean_of([new - old for new, old in pair]) for pair in pairs]
            yield parameter, choice.label, first.label, len(plan.seeds), *_cells(changes)


def _deaths(games: Sequence[Played]) -> Iterator[Row]:
    yield "game", *Death._fields
    for number, game in enumerate(games, 1):
        for death in game.outcome.deaths:
            yield number, *death


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return round(value, 3) + 0.0  # The sum turns -0.0 into 0.0.
    # A maze's file name must not become a spreadsheet's formula.
    if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")):
        return "'" + value
    return value


def _csv(rows: Iterable[Row]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return text.getvalue()
