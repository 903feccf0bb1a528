"""A study's report, in Markdown: its findings, then tables with a game to replay in each row."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Final

from cabinet.formats.files import printable
from cabinet.study.effects import by_condition, effects, estimate, typical
from cabinet.study.findings import WORDINGS, code, outcomes_of
from cabinet.study.intervals import Estimate
from cabinet.study.plan import Plan
from cabinet.study.trial import Played

Command = Callable[[int], str]
"""The command line that replays the game with a number."""

_TYPICAL: Final = "A typical game"


def report(plan: Plan, games: Sequence[Played], findings: Iterable[str], command: Command) -> str:
    fixed = ", ".join(f"{code(name)} {code(choice.label)}" for name, choice in plan.fixed.items())
    lines = [
        "# Findings",
        "",
        *(line for finding in findings for line in (finding, "")),
        f"Games: {len(games):,}, with {len(plan.seeds):,} in each condition. "
        f"Levels to clear for a win: {plan.levels}." + f" Set for all: {fixed}." * bool(fixed),
        "",
        "Brackets hold 95% intervals. A row's typical game is the one nearest to its median score, "
        "levels and deaths. Its command writes it as a replay, and shows it if you add `--watch`.",
        *_changes(plan, games, command),
        *_conditions(plan, games, command),
        *("", "## Pictures"),
    ]
    for name in (*plan.vary, "maze_measures", "deaths"):
        lines += ["", f"![{name}]({name}.png)"]
    return "".join(printable(line) + "\n" for line in lines)


def _changes(plan: Plan, games: Sequence[Played], command: Command) -> Iterator[str]:
    outcomes = outcomes_of(plan)
    rows = [
        (
            *map(code, (effect.parameter, effect.label, effect.against)),
            *(_cell(outcome, effect.change(outcome), "+") for outcome in outcomes),
            code(command(typical(effect.games).number)),
        )
        for effect in effects(plan, games)
    ]
    if rows:
        yield from ("", "## Changes", "", "Each is averaged over the other parameters.", "")
        headings = (WORDINGS[outcome].heading for outcome in outcomes)
        yield from _table(("Parameter", "Value", "In place of", *headings, _TYPICAL), rows)


def _conditions(plan: Plan, games: Sequence[Played], command: Command) -> Iterator[str]:
    outcomes = outcomes_of(plan)
    rows = [
        (
            *(code(own[0].condition[name].label) for name in plan.vary),
            *(_cell(outcome, estimate(own, outcome)) for outcome in outcomes),
            code(command(typical(own).number)),
        )
        for own in by_condition(plan, games)
    ]
    yield from ("", "## Conditions", "")
    headings = (WORDINGS[outcome].heading for outcome in outcomes)
    yield from _table((*map(code, plan.vary), *headings, _TYPICAL), rows)


def _cell(outcome: str, value: Estimate, sign: str = "") -> str:
    mean, *ends = (WORDINGS[outcome].figure(x, sign) for x in value if x is not None)
    return f"{mean} ({' to '.join(ends)})" if ends else mean


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    for row in (headings, ["---"] * len(headings), *rows):
        yield "| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |"
