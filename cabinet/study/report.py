"""A study's results as text: a report in Markdown, and tables in CSV."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Final

from cabinet.formats.files import printable
from cabinet.formats.study_journal import DeathRecord
from cabinet.study.findings import WORDINGS, code, outcomes_of
from cabinet.study.intervals import Estimate
from cabinet.study.measures import Measures, measure
from cabinet.study.plan import NamedValue
from cabinet.study.results import StudyResults

_OUTCOMES: Final = ("score", "levels", "frames", "dots", "deaths")
_TYPICAL: Final = "A typical game"


def report(study: StudyResults, findings: Iterable[str], command: Callable[[int], str]) -> str:
    """The findings, then tables. `command` gives the command that replays a game, by its number."""
    plan, outcomes = study.plan, outcomes_of(study.plan)
    headings = *(WORDINGS[outcome].heading for outcome in outcomes), _TYPICAL

    def cells(estimate: Callable[[str], Estimate], game: int, sign: str = "") -> list[str]:
        return [*(_figures(o, estimate(o), sign) for o in outcomes), code(command(game))]

    fixed = ", ".join(f"{code(name)} {code(value.label)}" for name, value in plan.fixed.items())
    lines = ["# Findings", "", *(line for finding in findings for line in (finding, ""))]
    lines += [
        f"Games: {len(study.all.games):,}, with {plan.games:,} in each condition. Levels to clear "
        f"for a win: {plan.levels}." + (f" Set for all: {fixed}." if fixed else ""),
        "",
        "Brackets hold 95% intervals. A row's typical game is the one nearest to its median score, "
        "levels and deaths. Its command writes it as a replay, and shows it if you add `--watch`.",
    ]
    lines += _section(
        "Ranking, by mean score",
        ("Rank", "Pilot", "Clearly beats the next", "Failed games", *headings),
        [
            [
                *(str(rank), code(pilot.label), "yes" if beats_next else "no"),
                *(str(len(own.failures)), *cells(own.estimate, own.typical)),
            ]
            for rank, pilot, own, beats_next in study.ranking
        ],
    )
    lines += _section(
        "Each pilot's first failure",
        ("Pilot", "Cause", "To see it again"),
        [
            [code(text) for text in (pilot.label, game.outcome.failure, command(game.number))]
            for _, pilot, own, _ in study.ranking
            for game in own.failures[:1]
        ],
    )
    lines += _section(
        "Changes, averaged over the other parameters",
        ("Parameter", "Value", "In place of", *headings),
        [
            [code(text) for text in (effect.parameter, effect.value.label, effect.against.label)]
            + cells(effect.change, effect.new.typical, "+")
            for effect in study.effects
        ],
    )
    lines += _section(
        "Conditions",
        (*map(code, plan.vary), *headings),
        [
            [code(own.games[0].condition[name].label) for name in plan.vary]
            + cells(own.estimate, own.typical)
            for own in study.conditions
        ],
    )
    lines += ["", "## Pictures"]
    for name in (*plan.vary, "maze_measures", "deaths"):
        lines += ["", f"![{name}]({name}.png)"]
    return "".join(printable(line) + "\n" for line in lines)


def ranking_lines(study: StudyResults) -> Iterator[str]:
    """A tournament's ranking, for a terminal."""
    if study.ranking:
        yield "Rank  Mean score   Won  Failed  Pilot"
    for rank, pilot, own, _ in study.ranking:
        score, won = own.estimate("score").mean, own.estimate("won").mean
        cause = f"  - {own.failures[0].outcome.failure}" if own.failures else ""
        yield f"{rank:4}  {score:10,.0f}  {won:4.0%}  {len(own.failures):6}  {pilot.label}{cause}"


def _figures(outcome: str, value: Estimate, sign: str) -> str:
    mean, *ends = (WORDINGS[outcome].figure(x, sign) for x in value if x is not None)
    return f"{mean} ({' to '.join(ends)})" if ends else mean


def _section(title: str, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    if rows:
        yield from ("", f"## {title}", "")
        for row in (headings, ["---"] * len(headings), *rows):
            yield "| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |"


def tables(study: StudyResults) -> Iterator[tuple[str, bytes]]:
    """Each CSV file's name and content."""
    games, parameters = study.all.games, study.all.games[0].condition
    measures = (f"maze_{name}" for name in Measures._fields)
    yield _csv(
        "games.csv",
        ("game", *parameters, "seed", *_OUTCOMES, "killer", "cut_off", *measures, "failure"),
        (
            (
                *(game.number, *game.condition.values(), game.trial.seed),
                *map(game.measure, _OUTCOMES),
                game.outcome.deaths[-1].killer if game.outcome.deaths else "",
                *(game.outcome.cut_off, *measure(game.settings.maze), game.outcome.failure),
            )
            for game in games
        ),
    )
    means = *_headings(_OUTCOMES, "mean"), *_headings(["won"], "share")
    yield _csv(
        "summary.csv",
        (*parameters, "n", *means, "cut_off", "typical_game"),
        (
            (
                *(*own.games[0].condition.values(), len(own.games)),
                *(*_numbers(own.estimate, "won"), sum(own.values("cut_off")), own.typical),
            )
            for own in study.conditions
        ),
    )
    yield _csv(
        "effects.csv",
        ("parameter", "value", "against", "n", *_headings(_OUTCOMES, "change"), "typical_game"),
        (
            (e.parameter, e.value, e.against, study.plan.games, *_numbers(e.change), e.new.typical)
            for e in study.effects
        ),
    )
    deaths = ((game.number, *death) for game in games for death in game.outcome.deaths)
    yield _csv("deaths.csv", ("game", *DeathRecord._fields), deaths)
    if study.ranking:
        yield _csv(
            "ranking.csv",
            ("rank", "pilot", "beats_next", "failed", *means, "typical_game"),
            (
                (rank, pilot, beats, len(own.failures), *_numbers(own.estimate, "won"), own.typical)
                for rank, pilot, own, beats in study.ranking
            ),
        )


def _headings(names: Iterable[str], first: str) -> list[str]:
    return [f"{name}_{part}" for name in names for part in (first, "low", "high")]


def _numbers(estimate: Callable[[str], Estimate], *more: str) -> list[float | None]:
    return [number for outcome in (*_OUTCOMES, *more) for number in estimate(outcome)]


def _cell(value: object) -> object:
    if isinstance(value, NamedValue):
        return value.label if value.is_number else _cell(value.label)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return round(value, 3) + 0.0  # The sum turns -0.0 into 0.0.
    # A user's text must not become a spreadsheet's formula.
    if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")):
        return "'" + value
    return value


def _csv(name: str, headings: Iterable[str], rows: Iterable[Iterable[object]]) -> tuple[str, bytes]:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in (headings, *rows))
    return name, text.getvalue().encode()
