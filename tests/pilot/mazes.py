"""Small changes to the arcade's maze."""

from cabinet.board import ARCADE_MAZE, TOP_ROW, Maze


def changed(cells, maze=ARCADE_MAZE):
    """A maze with other letters on some (column, screen row) tiles."""
    rows = [list(row) for row in maze.rows]
    for (col, row), letter in cells.items():
        rows[row - TOP_ROW][col] = letter
    return Maze(tuple(map("".join, rows)))


def dots_only_on(*screen_rows):
    """The arcade's walls with few dots, for a short level."""
    bare = str.maketrans(".o", "__")
    rows = enumerate(ARCADE_MAZE.rows, TOP_ROW)
    return Maze(tuple(line if row in screen_rows else line.translate(bare) for row, line in rows))
