"""Types a maze again in a random legend and frame, in the habits of other Pac-Man projects."""

import json
from typing import NamedTuple

from cabinet.board import walls
from cabinet.formats.maze.grid import HOUSE, RING, ROWS, START, by_tile
from cabinet.mazes import graph_of

TILES = [(col, row) for row in ROWS for col in range(28)]
INSIDE = [(col, row) for row in range(16, 19) for col in range(11, 17)]
DOOR = [(13, 15), (14, 15)]
# By the sides that a wall's line leaves through: 1 up, 2 right, 4 down, 8 left.
THIN_LINES = "┼│─└││┌├─┘─┴┐┤┬┼"
DOUBLE_LINES = "╬║═╚║║╔╠═╝═╩╗╣╦╬"


class Legend(NamedTuple):
    wall: str
    dot: str
    energizer: str
    empty: str
    door: str
    void: str
    """In a hollow."""
    markers: list[str]
    """Pac-Man, the fruit and four ghosts."""


def letters(rng):
    wall = rng.choice("#|X%W█▓")
    dot, energizer = rng.choice([".o", ".O", "oO", "Oo", ".*", "o.", "·●", "•O", ".0", ".@", "*o"])
    empty = rng.choice("   _0e-".replace(energizer, ""))
    markers = rng.choice(["PFGGGG", "PFBKIC", "S$bpic", "C&1234", "<fMMMM"])
    door, void = rng.choice("-=~"), rng.choice([" ", " ", empty, "_", "x"])
    return Legend(wall, dot, energizer, empty, door, void, list(markers))


def digits(rng, codes=range(10)):
    wall, dot, energizer, empty, door, void, pacman, fruit, ghost = map(str, rng.sample(codes, 9))
    void = rng.choice([void, empty])
    return Legend(wall, dot, energizer, empty, door, void, [pacman, fruit, *[ghost] * 4])


def words(_):
    return Legend("WALL", "DOT", "PILL", "NONE", "GATE", "NONE", ["PAC", "FRUIT", *["GHOST"] * 4])


def hollows(maze):
    """The wall cells that touch no path, even at a corner."""
    paths = set(maze.tiles(".o_"))
    near = {(col + x, row + y) for col, row in paths for x in (-1, 0, 1) for y in (-1, 0, 1)}
    return {tile for tile in TILES if tile not in near and tile not in HOUSE}


def line_walls(maze, rng):
    """Box-drawing characters along the outline of each wall."""
    outline = set(TILES) - set(maze.tiles(".o_")) - hollows(maze) - set(INSIDE)
    styles = rng.choice([THIN_LINES, DOUBLE_LINES]), THIN_LINES
    walls = {}
    for col, row in outline:
        sides = (col, row - 1), (col + 1, row), (col, row + 1), (col - 1, row)
        code = sum(1 << n for n, side in enumerate(sides) if side in outline)
        walls[col, row] = styles[0 < col < 27 and 3 < row < 33][code]
    return walls


def coded_walls(maze, names):
    """A symbol for each piece of wall, as a tile sheet would number them."""
    pieces = walls.wall_tiles(maze.rows)
    codes = sorted({code for row in pieces for code in row})
    solid = set(TILES) - set(maze.tiles(".o_"))
    return {(col, row): names[codes.index(pieces[row - 3][col])] for col, row in solid}


def typed_cells(maze, legend, rng):
    spelling = {"#": legend.wall, ".": legend.dot, "o": legend.energizer, "_": legend.empty}
    cells = {tile: spelling.get(cell, legend.door) for tile, cell in by_tile(maze.rows).items()}
    hollow = rng.random() < 0.5
    if rng.random() < 0.4:
        if legend.wall in "#|X%W█▓" and rng.random() < 0.5:
            cells |= line_walls(maze, rng)
            hollow = True
        else:
            numbers = [str(number) for number in range(100, 160)]
            names = numbers if len(legend.wall) > 1 else "ADEHJLNQRTUVYZadghjklmnqrstuvwyz!+:?^"
            cells |= coded_walls(maze, rng.sample(names, len(names)))
        cells |= dict.fromkeys(DOOR, legend.door)
    elif rng.random() < 0.2:
        cells |= {(col, row): "H" for col, row in TILES if cells[col, row] == legend.wall}
        edge = [(col, row) for col, row in TILES if col in (0, 27) or row in (3, 33)]
        cells |= {tile: legend.wall for tile in edge if cells[tile] == "H"}
    if hollow:
        cells |= dict.fromkeys(hollows(maze), legend.void)
    if rng.random() < 0.1 and legend.dot == ".":
        nodes = graph_of(maze).junctions
        if "+" not in cells.values():
            cells |= {tile: "+" for tile in nodes if cells[tile] == "."}

    inside = rng.choice([legend.wall, legend.empty, legend.void, legend.door, legend.dot])
    cells |= dict.fromkeys(INSIDE, inside)
    cells |= dict.fromkeys(DOOR, rng.choice([legend.door, cells[12, 19], legend.empty]))
    if rng.random() < 0.5:
        places = [rng.choice(START), (13, 20), rng.choice([(13, 14), (13, 16)]), *INSIDE[7:10]]
        if rng.random() < 0.3:
            corridors = sorted(t for t in set(maze.tiles(".o_")) - RING if 1 < t[0] < 13)
            places[2] = rng.choice([t for t in corridors if cells[t] == legend.dot])
        cells |= dict(zip(places, legend.markers, strict=True))
    rows = [[cells[col, row] for col in range(28)] for row in ROWS]
    if rng.random() < 0.3:
        score = [rng.choice([legend.void, legend.empty, legend.wall])] * 28
        rows = [*[score] * 3, *rows, *[score] * 2]
    return rows


def typed_rows(rows, rng):
    """Each row's cells, joined."""
    cells = {cell for row in rows for cell in row}
    widest = max(map(len, cells))
    gap = rng.choice([",", ", ", " ", "\t", ";"] + [""] * 8 * (widest == 1))
    if widest == 1 and gap and rng.random() < 0.2:
        return ["".join(cell * 2 for cell in row) for row in rows], False
    if gap == ", " and rng.random() < 0.4:
        return [", ".join(map(repr, row)) for row in rows], True
    width = rng.choice([1, widest])
    return [gap.join(cell.rjust(width) for cell in row) for row in rows], False


WRAPPINGS = [
    ("", "{}", ""),
    ("", "{}", ""),
    ("My maze, second try\n\n", "{}", "\nby me"),
    ("# level 1\n# 28 x 31\n", "{}", ""),
    ("```text\n", "{}", "```"),
    ('MAZE = """\\\n', "{}", '"""'),
    ("const map = [\n", "[{}],", "];"),
    ("int board[31][28] = {\n", "{{{}}}, // row {n}", "};"),
    ("LEVEL = (\n", "({}),  # {n}", ")"),
    ("int map[] = {\n", "/* {n:2} */ {{{}}},", "};"),
    ("", "{n:2}: {}", ""),
]
QUOTINGS = [
    ("", '"{}",', ""),
    ("maze = [\n", "'{}',", "]"),
    ("var tiles = new Map(28, 36, (\n", '"{}" +', '""));'),
    ("static const char *tiles =\n//0123456789012345678901234567\n", '"{}\\n" // {n}', ";"),
    ("const mazeArray = [\n", "['{}'],", "];"),
    ("// Pac-Man's maze\n", 'rows[{n}] = "{}";', ""),
]


def retyped(maze, rng):
    """The text of a file that should read as this maze."""
    legend = rng.choice([letters] * 5 + [digits] * 2 + [words, lambda d: digits(d, range(-1, 40))])
    rows = typed_cells(maze, legend(rng), rng)
    if rng.random() < 0.1:
        flat = [cell for row in rows for cell in row]
        strings = ["".join(row) for row in rows] if max(map(len, flat)) == 1 else rows
        data = rng.choice([rows, flat, strings])
        return json.dumps({"name": "maze", "data": data}, indent=rng.choice([None, 2]))
    texts, has_quotes = typed_rows(rows, rng)
    head, form, foot = rng.choice(WRAPPINGS + QUOTINGS * (not has_quotes))
    indent = rng.choice(["", "", "  ", "        ", "\t"]) * ("\t" not in texts[0])
    if "\t" in texts[0] and "{n:2}:" in form:
        form = "{}"
    lines = [indent + form.format(text, n=n) for n, text in enumerate(texts)]
    if rng.random() < 0.5:
        lines = [line.rstrip() + " " * rng.choice([0, 0, 0, 3]) for line in lines]
    return head + "\n".join(lines) + "\n" + foot
