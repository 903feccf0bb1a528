"""A study's results as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from cabinet.formats.study_journal import Death
from cabinet.study.effects import by_condition, effects, estimate, typical
from cabinet.study.intervals import Estimate
from cabinet.study.measures import Measures, measure
from cabinet.study.parameters import Condition
from cabinet.study.plan import Plan
from cabinet.study.trial import Played

OUTCOMES: Final = ("score", "levels", "frames", "dots", "deaths")

Row = Sequence[object]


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
    for game in games:
        number, condition, trial, outcome = game
        yield (
            *(number, *_labels(condition), trial.seed, *map(game.measure, OUTCOMES)),
            outcome.deaths[-1].killer if outcome.deaths else "",
            outcome.cut_off,
            *measure(trial.maze()),
        )


def _headings(names: Iterable[str], first: str = "mean") -> list[str]:
    return [f"{name}_{part}" for name in names for part in (first, "low", "high")]


def _cells(estimates: Iterable[Estimate]) -> list[float | None]:
    return [number for each in estimates for number in each]


def _summary(plan: Plan, games: Sequence[Played]) -> Iterator[Row]:
    headings = *_headings(OUTCOMES), *_headings(["won"], "share")
    yield *games[0].condition, "n", *headings, "cut_off", "typical_game"
    for own in by_condition(plan, games):
        estimates = [estimate(own, name) for name in (*OUTCOMES, "won")]
        cut_off = sum(game.outcome.cut_off for game in own)
        yield *_labels(own[0].condition), len(own), *_cells(estimates), cut_off, typical(own).number


def _effects(plan: Plan, games: Sequence[Played]) -> Iterator[Row]:
    yield "parameter", "value", "against", "n", *_headings(OUTCOMES, "change"), "typical_game"
    for effect in effects(plan, games):
        names = effect.parameter, effect.label, effect.against
        changes = _cells(map(effect.change, OUTCOMES))
        yield *names, len(plan.seeds), *changes, typical(effect.games).number


def _deaths(games: Sequence[Played]) -> Iterator[Row]:
    yield "game", *Death._fields
    for game in games:
        for death in game.outcome.deaths:
            yield game.number, *death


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
