"""Pictures on a maze's plan: its graph, and where Pac-Man dies."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO
from itertools import pairwise
from math import ceil
from typing import Final

import networkx as nx
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from cabinet.board import MAZE_HEIGHT, MAZE_WIDTH, TOP_ROW, Maze, Tile
from cabinet.study.measures import playable_graph, tile_graph

# Okabe and Ito's colours, which the colour-blind can tell apart.
COLOURS: Final = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")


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
    cols: list[float] = []
    rows: list[float] = []
    for step in pairwise(path):
        across, down = _points(step)
        if abs(across[0] - across[1]) <= 1:
            cols += [*across, float("nan")]
            rows += [*down, float("nan")]
    axes.plot(cols, rows, color=colour, linewidth=width, label=label or None)


def graph_picture(maze: Maze) -> Figure:
    graph = playable_graph(maze)
    corridors = [corridor.tiles for corridor in graph.corridors]
    figure = Figure(figsize=(6.2, 7.2), layout="constrained")
    axes = figure.subplots()
    _plan(axes, [maze])
    for corridor in corridors:
        _trail(axes, corridor, COLOURS[0], 1.5)
    longest = max(corridors, key=len)
    _trail(axes, longest, COLOURS[4], 4, f"longest corridor ({len(longest) - 1})")
    for name, tiles, marker, colour in (
        ("junctions", graph.junctions, "o", COLOURS[0]),
        ("cut vertices", sorted(nx.articulation_points(tile_graph(graph))), "X", COLOURS[1]),
    ):
        label = f"{name} ({len(tiles)})"
        axes.scatter(*_points(tiles), s=60, marker=marker, color=colour, zorder=3, label=label)
    axes.set(xlabel="column", ylabel="row")
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    return figure


def death_map(groups: Mapping[str, tuple[Sequence[Maze], Counter[tuple[int, int]]]]) -> Figure:
    """A panel for each group of mazes, with its deaths by the maze's column and row, from 0."""
    across = min(len(groups), 4)
    down = ceil(len(groups) / across)
    size = 5.0 if len(groups) == 1 else 2.8
    figure = Figure(figsize=(size * across + 1, (size * 1.1 + 0.5) * down), layout="constrained")
    panels = list(figure.subplots(down, across, squeeze=False).flat)
    most = max(max(deaths.values(), default=1) for _, deaths in groups.values())
    for axes in panels:
        axes.set_axis_off()
    for axes, (name, (mazes, deaths)) in zip(panels, groups.items(), strict=False):
        _plan(axes, mazes)
        cells = [
            [deaths.get((col, row), float("nan")) for col in range(MAZE_WIDTH)]
            for row in range(MAZE_HEIGHT)
        ]
        heat = axes.imshow(
            cells,
            cmap="inferno_r",
            norm=Normalize(-0.15 * most, most),
            extent=axes.images[0].get_extent(),
        )
        pooled = f" in {len(mazes)} mazes" if len(mazes) > 1 else ""
        axes.set_title(f"{name}\n{deaths.total():,} deaths{pooled}", parse_math=False, size=10)
    bar = figure.colorbar(heat, ax=panels, label="deaths on the tile", shrink=0.7)
    bar.ax.set_ylim(0, most)
    bar.ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    figure.suptitle("Where Pac-Man dies")
    return figure
