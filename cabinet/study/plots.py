"""A study's results as pictures, and a maze's graph."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from itertools import cycle, pairwise
from math import ceil
from statistics import fmean
from typing import Final

import networkx as nx
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from cabinet.board import MAZE_HEIGHT, MAZE_WIDTH, TOP_ROW, Maze, Tile
from cabinet.formats.words import plural
from cabinet.study.measures import measure, playable_graph, tile_graph
from cabinet.study.results import Played, StudyResults
from cabinet.study.trial import ARCADE

_OUTCOMES: Final = {"score": "score", "levels": "levels cleared", "deaths": "deaths"}
_MEASURES: Final = ("junctions", "longest_corridor", "mean_distance", "diameter", "tunnels", "dots")
_MARKERS: Final = "osD^vP"
# Okabe and Ito's colours, which the colour-blind can tell apart.
_COLOURS: Final = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")


def every(study: StudyResults) -> Iterator[tuple[str, bytes]]:
    """Each file's name and its PNG."""
    for parameter in study.plan.vary:
        yield f"{parameter}.png", image(against_parameter(study, parameter))
    kinds = _by_kind_of_maze(study.all.games)
    yield "maze_measures.png", image(against_measures(kinds))
    yield "deaths.png", image(death_map(kinds))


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
                color=_COLOURS[index],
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
    for (kind, games), colour, marker in zip(kinds.items(), cycle(_COLOURS), cycle(_MARKERS)):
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


def image(figure: Figure, kind: str = "png") -> bytes:
    file = BytesIO()
    figure.savefig(file, format=kind, dpi=100)
    return file.getvalue()


def _plan(axes: Axes, mazes: Sequence[Maze]) -> None:
    """Shade the cells that are walls in all these mazes. The axes count from 1, as errors do."""
    walls = [
        [all(maze.rows[row][col] in "#-" for maze in mazes) for col in range(MAZE_WIDTH)]
        for row in range(MAZE_HEIGHT)
    ]
    extent = (0.5, MAZE_WIDTH + 0.5, MAZE_HEIGHT + 0.5, 0.5)
    axes.imshow(walls, cmap=ListedColormap(["white", "#C9D1E0"]), extent=extent, vmin=0, vmax=1)
    axes.autoscale(False)


def _points(tiles: Iterable[Tile]) -> tuple[list[int], list[int]]:
    listed = list(tiles)
    return [col + 1 for col, _ in listed], [row - TOP_ROW + 1 for _, row in listed]


def _trail(axes: Axes, path: Sequence[Tile], colour: str, width: float, label: str = "") -> None:
    """A line along a path, broken where it goes through a tunnel."""
    cols, rows = _points(path)
    steps = pairwise(zip(cols, rows, strict=True))
    lines = [(a, b) for a, b in steps if abs(a[0] - b[0]) <= 1]
    axes.add_collection(LineCollection(lines, color=colour, linewidth=width, label=label))


def graph_picture(maze: Maze) -> Figure:
    graph = playable_graph(maze)
    corridors = [corridor.tiles for corridor in graph.corridors]
    figure = Figure(figsize=(6.2, 7.2), layout="constrained")
    axes = figure.subplots()
    _plan(axes, [maze])
    for corridor in corridors:
        _trail(axes, corridor, _COLOURS[0], 1.5)
    longest = max(corridors, key=len)
    _trail(axes, longest, _COLOURS[4], 4, f"longest corridor ({len(longest) - 1})")
    for name, tiles, marker, colour in (
        ("junctions", graph.junctions, "o", _COLOURS[0]),
        ("cut vertices", sorted(nx.articulation_points(tile_graph(graph))), "X", _COLOURS[1]),
    ):
        label = f"{name} ({len(tiles)})"
        axes.scatter(*_points(tiles), s=60, marker=marker, color=colour, zorder=3, label=label)
    axes.set(xlabel="column", ylabel="row")
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    return figure


def death_map(groups: dict[str, list[Played]]) -> Figure:
    """A panel for each kind of maze."""
    counts = [
        Counter((death.column, death.row) for game in games for death in game.outcome.deaths)
        for games in groups.values()
    ]
    across = min(len(groups), 4)
    down = ceil(len(groups) / across)
    size = 5.0 if len(groups) == 1 else 2.8
    figure = Figure(figsize=(size * across + 1, (size * 1.1 + 0.5) * down), layout="constrained")
    panels = list(figure.subplots(down, across, squeeze=False).flat)
    most = max(max(deaths.values(), default=1) for deaths in counts)
    for axes in panels:
        axes.set_axis_off()
    for axes, (name, games), deaths in zip(panels, groups.items(), counts, strict=False):
        mazes = list({game.trial.maze() for game in games})
        _plan(axes, mazes)
        cells = [
            [deaths.get((col + 1, row + 1), float("nan")) for col in range(MAZE_WIDTH)]
            for row in range(MAZE_HEIGHT)
        ]
        heat = axes.imshow(
            cells,
            cmap="inferno_r",
            norm=Normalize(-0.15 * most, most),
            extent=axes.images[0].get_extent(),
        )
        total = plural(deaths.total(), "death")
        pooled = f" in {len(mazes)} mazes" if len(mazes) > 1 else ""
        axes.set_title(f"{name}\n{total}{pooled}", parse_math=False, size=10)
    bar = figure.colorbar(heat, ax=panels, label="deaths on the tile", shrink=0.7)
    bar.ax.set_ylim(0, most)
    bar.ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    figure.suptitle("Where Pac-Man dies")
    return figure
