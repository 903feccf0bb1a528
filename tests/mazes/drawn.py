"""Mazes written out for tests."""

from cabinet.board import ARCADE_MAZE

ARCADE = "".join(row + "\n" for row in ARCADE_MAZE.rows)


def edited(changes):
    """The arcade's maze, with text written over it from each (row, column), counted from 0."""
    rows = list(ARCADE_MAZE.rows)
    for (row, col), text in changes.items():
        rows[row] = rows[row][:col] + text + rows[row][col + len(text) :]
    return "".join(row + "\n" for row in rows)


# All that the generator never does: an open hall, thin walls, a way in above the door, a tunnel
# on the first and last rows, and a loop that hangs by one corridor.
HALL = """\
############################
_............o............._
#..........................#
#..#.#.#.#.........#####...#
#..........................#
#############.##############
#.....#######.######.......#
#.###.#######.######.#####.#
#.###................#####.#
#.....#######.######.......#
#############.##############
#########__________#########
#########_###--###_#########
#########_########_#########
_........_########_........_
#.#######_########_#######.#
_.#######_########_#######._
#.#######__________#######.#
#.###########.############.#
#.###########.############.#
#..........................#
#.########################.#
#.########################.#
#o...........__...........o#
#.##########.#############.#
#.##########.#############.#
#.##########.#############.#
#.##########.#############.#
#.##########.#############.#
_.........................._
############################
"""
