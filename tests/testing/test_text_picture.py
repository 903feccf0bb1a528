"""The text picture of a board. Expected values are the maze, and what is staged."""

from cabinet import Game, Rules, Settings
from cabinet.testing.text_picture import text_picture


def test_each_tile_of_the_maze_is_two_characters_under_its_columns_number():
    lines = text_picture(Game.stage(rules=Rules(ghosts=0), pacman=((-1, 17), "left")).board)
    _, numbers, *rows, pacman = lines.splitlines()
    wide = {"#": "##", "-": "--", ".": " .", "o": " o", "_": "  "}
    maze = ["".join(wide[cell] for cell in row).rstrip() for row in Settings().maze.rows]
    assert rows == [f"{number:2} {row}" for number, row in enumerate(maze, 3)]
    assert numbers.index("26") == len(" 3 ") + 2 * 26
    assert pacman == "@ pacman tile (-1, 17), pixel (3, 4), left"


def test_actors_are_drawn_with_their_headings_and_the_timers_are_named():
    game = Game.stage(
        dots=5, fright=200, fruit=True, pacman=((1, 8), "down"), clyde=((3, 8), "left", (5, 4))
    )
    lines = text_picture(game.board).splitlines()
    assert lines[0].endswith("wave 1 (scatter), fright 200 frames, Elroy 2, cherry on show")
    assert lines[7].startswith(" 8 ##@v  C<  ")
    assert " ".join(lines[-1].split()) == "C clyde tile (3, 8), pixel (5, 4), left blue"
