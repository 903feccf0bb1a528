"""What stops a maze from being played."""

import re
from collections.abc import Iterator, Sequence
from typing import Final

from cabinet.board import MAZE_WIDTH, TOP_ROW, Maze, Tile
from cabinet.formats.files import quoted
from cabinet.formats.maze.grid import HOUSE, ROWS, START, CellError, by_tile, mirror
from cabinet.mazes.graph import DOOR, MazeGraph

_CELLS: Final = "#-.o_"
_READY: Final = [(col, 20) for col in range(11, 17)]

Causes = Iterator[tuple[Tile, str]]


def why_unplayable(maze: Maze) -> str | None:
    """The maze's first error in one line, or None if it can be played."""
    return next(map(str, errors(maze)), None)


def errors(maze: Maze, typed: Sequence[str] = ()) -> list[CellError]:
    """Every error, from the top left. `typed` is the rows with their unknown characters, if any."""
    unknown = {
        tile: f"unknown character {quoted(cell)}: use {' '.join(_CELLS)}"
        for tile, cell in by_tile(typed).items()
        if cell not in _CELLS
    }
    graph = MazeGraph(maze)
    found = [*_fixed_cells(maze), *_paths(graph), *_zones(graph)]
    found = [*unknown.items(), *((tile, cause) for tile, cause in found if tile not in unknown)]
    found.sort(key=lambda error: (error[0][::-1], error[1]))
    return [CellError({tile}, cause) for tile, cause in found]


def first_of_each_kind(found: Sequence[CellError]) -> list[tuple[CellError, int]]:
    """The first error of each kind, with how many there are of that kind."""
    kinds: dict[str, list[CellError]] = {}
    for error in found:
        kinds.setdefault(re.split("[:'\"]", error.cause)[0], []).append(error)
    return [(alike[0], len(alike)) for alike in kinds.values()]


def picture(maze: Maze, found: Sequence[CellError]) -> list[str]:
    """The maze with its rows and columns numbered, and `!` on each error."""
    marked = {error.tile for error in found}
    lines = ["   1" + "".join(f"{col:>5}" for col in range(5, MAZE_WIDTH, 5))[1:]]
    for row, cells in enumerate(maze.rows, TOP_ROW):
        shown = "".join("!" if (col, row) in marked else cell for col, cell in enumerate(cells))
        lines.append(f"{row - TOP_ROW + 1:>2} {shown}{'  <--' if '!' in shown else ''}")
    return lines


def _fixed_cells(maze: Maze) -> Causes:
    for tile, cell in by_tile(maze.rows).items():
        wanted = HOUSE.get(tile)
        if wanted is not None and cell != wanted:
            yield tile, f"missing house: it and its ring need {wanted!r} here, not {cell!r}"
        elif tile in START and cell in "#-":
            yield tile, "blocked start: Pac-Man starts here"
        elif wanted is None and cell == "-":
            yield tile, "stray door: only the house has one"


def _paths(graph: MazeGraph) -> Causes:
    """Errors count only where actors can go: a sealed pocket without dots is decoration."""
    if not graph.dots:
        yield START[0], "no dots: there is nothing to eat from the start"
    start = next((tile for tile in (*START, DOOR) if tile in graph), None)
    if start is None:
        return
    reached = graph.distances(start)
    for tile in graph.dots:
        if tile not in reached:
            yield tile, "unreachable dot: no path leads here from Pac-Man's start"
    if DOOR in graph and DOOR not in reached:
        yield DOOR, "unreachable house: no path leads here from Pac-Man's start"
        reached |= graph.distances(DOOR)
    for tile in reached:
        if cause := _trap(tile, graph):
            yield tile, cause


def _trap(tile: Tile, graph: MazeGraph) -> str | None:
    """Why a ghost that came here would leave the maze or walk into a wall."""
    col, row = tile
    if row in (ROWS[0], ROWS[-1]):
        return "gap in the outer wall: tunnels go through the sides only"
    if col in (0, MAZE_WIDTH - 1):
        if mirror(tile) not in graph:
            return f"one-sided tunnel: column {MAZE_WIDTH - col} of this row is a wall"
        if (col, row - 1) in graph or (col, row + 1) in graph:
            return "wide tunnel: its mouth needs a wall above and below"
    if len(graph.exits(tile)) < 2:
        return "dead end: ghosts cannot turn round"
    return None


def _zones(graph: MazeGraph) -> Causes:
    """A zone is a colour on the screen, so a tile has only one, and text paints over it."""
    no_turn, slow = set(graph.maze.no_turn), set(graph.maze.slow)
    for tile in no_turn | slow:
        if tile not in graph:
            yield tile, "misplaced zone: this is a wall"
        elif tile in _READY:
            yield tile, "misplaced zone: READY! is written over it"
        elif tile in no_turn and tile in slow:
            yield tile, "misplaced zone: a tile cannot be both slow and no-turn"
        elif tile in no_turn and any(
            (ahead := graph.neighbour(tile, direction)) and direction not in graph.exits(ahead)
            for direction in graph.exits(tile)
        ):
            yield tile, "zone before a turn: a ghost would go straight on, into the wall"
