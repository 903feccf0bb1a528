"""A study's results as pictures."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle
from statistics import fmean
from typing import Final

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cabinet.board import Maze
from cabinet.study.maps import COLOURS, death_map, image
from cabinet.study.measures import measure
from cabinet.study.results import Played, StudyResults
from cabinet.study.trial import ARCADE

_OUTCOMES: Final = {"score": "score", "levels": "levels cleared", "deaths": "deaths"}
_MEASURES: Final = ("junctions", "longest_corridor", "mean_distance", "diameter", "tunnels", "dots")
_MARKERS: Final = "osD^vP"


def every(study: StudyResults) -> Iterator[tuple[str, bytes]]:
    """Each file's name and its PNG."""
    for parameter in study.plan.vary:
        yield f"{parameter}.png", image(against_parameter(study, parameter))
    kinds = _by_kind_of_maze(study.all.games)
    yield "maze_measures.png", image(against_measures(kinds))
    groups = {
        kind: (
            list({game.trial.maze() for game in own}),
            Counter((d.column - 1, d.row - 1) for game in own for d in game.outcome.deaths),
        )
        for kind, own in kinds.items()
    }
    yield "deaths.png", image(death_map(groups))


def _by_kind_of_maze(games: Sequence[Played]) -> dict[str, list[Played]]:
    kinds = defaultdict(list)
    for game in games:
        choice = game.condition.get("style") or game.condition.get("maze")
        kinds[ARCADE if choice is None else choice.label].append(game)
    return kinds


def _literal(label: str) -> str:
    """Matplotlib would set what stands between dollar signs as mathematics."""
    return (label if len(label) <= 32 else "..." + label[-29:]).replace("$", r"\$")


def _tidy(axes: Axes) -> None:
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)


def against_parameter(study: StudyResults, parameter: str) -> Figure:
    """With one other parameter, a series for each of its values. With more, their average."""
    plan, choices = study.plan, study.plan.vary[parameter]
    others = [name for name in plan.vary if name != parameter and len(plan.vary[name]) > 1]
    split = len(others) == 1 and len(plan.vary[others[0]]) <= len(_MARKERS)
    series = {"": study.all}
    if split:
        series = {value.label: games for value, games in study.by_value[others[0]].items()}

    numeric = all(choice.is_number for choice in choices)
    if numeric:
        choices = sorted(choices, key=lambda choice: choice.value)
    places = [choice.value if numeric else place for place, choice in enumerate(choices)]
    span = places[-1] - places[0] or 1
    margin = 0.2 * span if numeric else 0.5
    labels = [_literal(choice.label) for choice in choices]
    crowded = len(labels) * max(map(len, labels)) > 28

    is_wide = len(choices) > 8 and not numeric  # Such as a class's pilots: each name needs room.
    size = (max(10, len(choices) / 4), 8) if is_wide else (10, 3.4)
    figure = Figure(figsize=size, layout="constrained")
    panels = figure.subplots(*((3, 1) if is_wide else (1, 3)), sharex=True)
    for axes, (outcome, title) in zip(panels, _OUTCOMES.items(), strict=True):
        for index, (name, own) in enumerate(series.items()):
            means = [own.having(parameter, choice).estimate(outcome) for choice in choices]
            nudge = 0.125 * margin * (index - (len(series) - 1) / 2)
            axes.errorbar(
                [place + nudge for place in places],
                [mean for mean, _, _ in means],
                [
                    [0 if low is None else mean - low for mean, low, _ in means],
                    [0 if high is None else high - mean for mean, _, high in means],
                ],
                fmt=_MARKERS[index] + ("-" if numeric else ""),
                color=COLOURS[index],
                capsize=3,
                label=" " + _literal(name),
            )
        if len(choices) <= 12 or not numeric:
            axes.set_xticks(places, labels)
            if crowded:
                axes.set_xticks(places, labels, rotation=30, ha="right", rotation_mode="anchor")
        axes.set(xlabel=parameter if axes.get_subplotspec().is_last_row() else "", ylabel=title)
        axes.set_xlim(places[0] - margin, places[-1] + margin)
        _tidy(axes)
    if split:
        handles, names = panels[0].get_legend_handles_labels()
        figure.legend(handles, names, title=others[0], loc="outside right center", frameon=False)
    title = f"Mean of {plan.games:,} seeds, with 95% interval" if plan.games > 1 else "One seed"
    pooled = f", averaged over {', '.join(others)}" if others and not split else ""
    figure.suptitle(title + pooled, size=10, wrap=True)
    return figure


def against_measures(kinds: dict[str, list[Played]]) -> Figure:
    figure = Figure(figsize=(12, 6.4), layout="constrained")
    panels = figure.subplots(len(_OUTCOMES), len(_MEASURES), sharex="col", sharey="row")
    for (kind, games), colour, marker in zip(kinds.items(), cycle(COLOURS), cycle(_MARKERS)):
        in_maze: dict[Maze, list[Played]] = defaultdict(list)
        for game in games:
            in_maze[game.trial.maze()].append(game)
        measures = [measure(maze) for maze in in_maze]
        # A lone maze, such as the arcade's, stands out in front of a style's cloud.
        lone = len(in_maze) == 1
        for row, outcome in zip(panels, _OUTCOMES, strict=True):
            means = [fmean(game.measure(outcome) for game in own) for own in in_maze.values()]
            for axes, name in zip(row, _MEASURES, strict=True):
                axes.scatter(
                    [getattr(each, name) for each in measures],
                    means,
                    s=50 if lone else 14,
                    color=colour,
                    edgecolors="black" if lone else "none",
                    marker=marker,
                    alpha=1 if lone else 0.7,
                    zorder=2 + lone,
                    label=" " + _literal(kind),
                )
    for axes in panels.flat:
        _tidy(axes)
    for axes, title in zip(panels[:, 0], _OUTCOMES.values(), strict=True):
        axes.set_ylabel(title)
    for axes, name in zip(panels[-1], _MEASURES, strict=True):
        axes.set_xlabel(name.replace("_", " "))
        axes.locator_params(axis="x", nbins=4, integer=True, min_n_ticks=1)
    handles, names = panels[0, 0].get_legend_handles_labels()
    figure.legend(handles, names, loc="outside lower center", ncols=6, frameon=False)
    figure.suptitle("A point for each maze: the mean of the games played in it", size=10)
    return figure
