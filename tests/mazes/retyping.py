"""Types a maze again in a random legend and frame, in the habits of other Pac-Man projects."""

import json
from typing import NamedTuple

from cabinet.board.config.tiles import HOUSE, RING, START, neighbours, open_tiles
from cabinet.board.config.walls import wall_tiles

TILES = [(col, row) for row in range(31) for col in range(28)]
INSIDE = [(col, row) for row in range(13, 16) for col in range(11, 17)]
DOOR = [(13, 12), (14, 12)]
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


def letters(dice):
    wall = dice.choice("#|X%W█▓")
    dot, energizer = dice.choice([".o", ".O", "oO", "Oo", ".*", "o.", "·●", "•O", ".0", ".@", "*o"])
    empty = dice.choice("   _0e-".replace(energizer, ""))
    markers = dice.choice(["PFGGGG", "PFBKIC", "S$bpic", "C&1234", "<fMMMM"])
    door, void = dice.choice("-=~"), dice.choice([" ", " ", empty, "_", "x"])
    return Legend(wall, dot, energizer, empty, door, void, list(markers))


def digits(dice, codes=range(10)):
    wall, dot, energizer, empty, door, void, pacman, fruit, ghost = map(str, dice.sample(codes, 9))
    void = dice.choice([void, empty])
    return Legend(wall, dot, energizer, empty, door, void, [pacman, fruit, *[ghost] * 4])


def words(_):
    return Legend("WALL", "DOT", "PILL", "NONE", "GATE", "NONE", ["PAC", "FRUIT", *["GHOST"] * 4])


def hollows(maze):
    """The wall cells that touch no path, even at a corner."""
    paths = open_tiles(maze.rows)
    near = {(col + x, row + y) for col, row in paths for x in (-1, 0, 1) for y in (-1, 0, 1)}
    return {tile for tile in TILES if tile not in near and tile not in HOUSE}


def line_walls(maze, dice):
    """Box-drawing characters along the outline of each wall."""
    outline = set(TILES) - open_tiles(maze.rows) - hollows(maze) - set(INSIDE)
    styles = dice.choice([THIN_LINES, DOUBLE_LINES]), THIN_LINES
    walls = {}
    for col, row in outline:
        sides = (col, row - 1), (col + 1, row), (col, row + 1), (col - 1, row)
        code = sum(1 << n for n, side in enumerate(sides) if side in outline)
        walls[col, row] = styles[0 < col < 27 and 0 < row < 30][code]
    return walls


def coded_walls(maze, names):
    """A symbol for each piece of wall, as a tile sheet would number them."""
    pieces = wall_tiles(maze.rows)
    codes = sorted({code for row in pieces for code in row})
    walls = set(TILES) - open_tiles(maze.rows)
    return {(col, row): names[codes.index(pieces[row][col])] for col, row in walls}


def typed_cells(maze, legend, dice):
    spelling = {"#": legend.wall, ".": legend.dot, "o": legend.energizer, "_": legend.empty}
    cells = {(col, row): spelling.get(maze.rows[row][col], legend.door) for col, row in TILES}
    hollow = dice.random() < 0.5
    if dice.random() < 0.4:
        if legend.wall in "#|X%W█▓" and dice.random() < 0.5:
            cells |= line_walls(maze, dice)
            hollow = True
        else:
            numbers = [str(number) for number in range(100, 160)]
            names = numbers if len(legend.wall) > 1 else "ADEHJLNQRTUVYZadghjklmnqrstuvwyz!+:?^"
            cells |= coded_walls(maze, dice.sample(names, len(names)))
        cells |= dict.fromkeys(DOOR, legend.door)
    elif dice.random() < 0.2:
        cells |= {(col, row): "H" for col, row in TILES if cells[col, row] == legend.wall}
        edge = [(col, row) for col, row in TILES if col in (0, 27) or row in (0, 30)]
        cells |= {tile: legend.wall for tile in edge if cells[tile] == "H"}
    if hollow:
        cells |= dict.fromkeys(hollows(maze), legend.void)
    if dice.random() < 0.1 and legend.dot == ".":
        paths = open_tiles(maze.rows)
        nodes = [tile for tile in paths if len(neighbours(tile, paths)) > 2]
        if "+" not in cells.values():
            cells |= {tile: "+" for tile in nodes if cells[tile] == "."}

    inside = dice.choice([legend.wall, legend.empty, legend.void, legend.door, legend.dot])
    cells |= dict.fromkeys(INSIDE, inside)
    cells |= dict.fromkeys(DOOR, dice.choice([legend.door, cells[12, 16], legend.empty]))
    if dice.random() < 0.5:
        places = [dice.choice(START), (13, 17), dice.choice([(13, 11), (13, 13)]), *INSIDE[7:10]]
        if dice.random() < 0.3:
            corridors = sorted(t for t in open_tiles(maze.rows) - RING if 1 < t[0] < 13)
            places[2] = dice.choice([t for t in corridors if cells[t] == legend.dot])
        cells |= dict(zip(places, legend.markers, strict=True))
    rows = [[cells[col, row] for col in range(28)] for row in range(31)]
    if dice.random() < 0.3:
        score = [dice.choice([legend.void, legend.empty, legend.wall])] * 28
        rows = [*[score] * 3, *rows, *[score] * 2]
    return rows


def typed_rows(rows, dice):
    """Each row's cells, joined."""
    cells = {cell for row in rows for cell in row}
    widest = max(map(len, cells))
    gap = dice.choice([",", ", ", " ", "\t", ";"] + [""] * 8 * (widest == 1))
    if widest == 1 and gap and dice.random() < 0.2:
        return ["".join(cell * 2 for cell in row) for row in rows], False
    if gap == ", " and dice.random() < 0.4:
        return [", ".join(map(repr, row)) for row in rows], True
    width = dice.choice([1, widest])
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


def retyped(maze, dice):
    """The text of a file that should read as this maze."""
    legend = dice.choice([letters] * 5 + [digits] * 2 + [words, lambda d: digits(d, range(-1, 40))])
    rows = typed_cells(maze, legend(dice), dice)
    if dice.random() < 0.1:
        flat = [cell for row in rows for cell in row]
        strings = ["".join(row) for row in rows] if max(map(len, flat)) == 1 else rows
        data = dice.choice([rows, flat, strings])
        return json.dumps({"name": "maze", "data": data}, indent=dice.choice([None, 2]))
    texts, has_quotes = typed_rows(rows, dice)
    head, form, foot = dice.choice(WRAPPINGS + QUOTINGS * (not has_quotes))
    indent = dice.choice(["", "", "  ", "        ", "\t"]) * ("\t" not in texts[0])
    if "\t" in texts[0] and "{n:2}:" in form:
        form = "{}"
    lines = [indent + form.format(text, n=n) for n, text in enumerate(texts)]
    if dice.random() < 0.5:
        lines = [line.rstrip() + " " * dice.choice([0, 0, 0, 3]) for line in lines]
    return head + "\n".join(lines) + "\n" + foot
