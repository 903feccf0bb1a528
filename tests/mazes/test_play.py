"""The real board in other mazes. These are properties, so no value here is a recording."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet import Game, Phase, Place, Settings, Switch
from cabinet.board import ARCADE_MAZE, Maze, Rules, screen
from cabinet.mazes import STYLES, generate, parse
from cabinet.mazes.check import errors
from cabinet.pilot import make_pilot
from tests.mazes.drawn import HALL, edited

STICK = (Switch.LEFT, Switch.RIGHT, Switch.UP, Switch.DOWN)
EYES_PATIENCE = 600
MAZES = {f"{style}-{seed}": generate(seed, style) for style in STYLES for seed in range(3)}
MAZES["hall"] = parse(HALL)


def with_energizers_for_dots(maze):
    return Maze(tuple(row.replace(".", "o") for row in maze.rows))


def on_open_ground(maze, tile):
    """Off the screen, the ground is the tunnel's."""
    return maze.is_open(min(max(tile[0], 0), 27), tile[1])


def wander(maze, rules, rng, frames):
    """Play at random, and return how many ghosts came home as eyes."""
    board = Game.start(Settings(coinage="free", maze=maze, rules=rules)).board
    roaming, homecomings, stick = [0] * 4, 0, Switch.LEFT
    for _ in range(frames):
        if rng.random() < 0.08:
            stick = rng.choice(STICK)
        eaten = board.dots_eaten
        board.step(stick | Switch.START1)
        if board.phase is not Phase.PLAY or board.dying:
            roaming = [0] * 4
            continue
        assert on_open_ground(maze, board.pacman.tile)
        for seat, ghost in enumerate(board.ghosts):
            in_house = 11 <= ghost.tile[0] <= 16 and 15 <= ghost.tile[1] <= 18
            if not (in_house and (ghost.eyes or ghost.place is not Place.OUT)):
                assert on_open_ground(maze, ghost.tile), ghost
            homecomings += roaming[seat] > 0 and not ghost.eyes
            # An energizer turns eyes round too, so their journey starts again.
            so_far = roaming[seat] if board.dots_eaten == eaten else 0
            roaming[seat] = so_far + 1 if ghost.eyes else 0
            assert roaming[seat] < EYES_PATIENCE, ghost
    return homecomings


@pytest.mark.slow
@pytest.mark.parametrize("name", MAZES)
@settings(max_examples=1)
@given(st.randoms(use_true_random=True))
def test_no_ghost_enters_a_wall_and_no_eyes_are_lost(name, rng):
    maze = MAZES[name]
    wander(maze, Rules(characters=("random", "pinky", "inky", "clyde")), rng, 3000)
    feast = Rules(fright_seconds=600, pacman_speed=150)
    assert wander(with_energizers_for_dots(maze), feast, rng, 6000) > 0


@pytest.mark.slow
@settings(max_examples=5)
@given(st.sampled_from(sorted(MAZES)), st.randoms(use_true_random=True))
def test_no_ghost_enters_a_wall_with_every_no_turn_zone_that_the_check_allows(name, rng):
    maze = MAZES[name]
    everywhere = replace(maze, no_turn=maze.tiles(".o_"))
    allowed = set(everywhere.no_turn) - {error.tile for error in errors(everywhere)}
    wander(replace(maze, no_turn=allowed), Rules(), rng, 3000)


def colours(board, colour):
    cells = [(col, row) for row in range(3, 34) for col in range(28)]
    return {cell for cell in cells if board.cell(*cell).colour == colour}


@pytest.mark.parametrize("name", MAZES)
def test_every_tunnel_is_slow_at_both_ends_and_nowhere_forbids_a_turn(name):
    maze = MAZES[name]
    board = Game.start(Settings(maze=maze)).board
    slow = {cell for cell in colours(board, screen.SLOW) if maze.is_open(*cell)}
    mouths = {(col, row) for col in (0, 27) for row in range(36) if maze.is_open(col, row)}
    assert mouths <= slow
    assert {row for _, row in slow} == {row for _, row in mouths}
    assert not colours(board, screen.NO_TURN)


def test_pacman_goes_through_a_tunnel_on_its_own_row():
    maze = parse(edited({(23, 0): "_" + "." * 12, (23, 15): "." * 12 + "_"}))
    game = Game.start(Settings(maze=maze, rules=Rules(ghosts=0)))
    game.hold(Switch.LEFT, until=lambda board: board.pacman.tile == (24, 26))
    assert game.board.dots_eaten == 12 + 3


def test_the_fruit_elroy_and_the_end_of_a_level_follow_the_dot_count():
    """122 dots are half the arcade's, so the fruit comes at 35 and 85, and Elroy with 10 left."""
    cells = "".join(ARCADE_MAZE.rows).replace(".", "_", 122)
    maze = Maze(tuple(cells[start : start + 28] for start in range(0, len(cells), 28)))
    # At half speed, the first fruit has gone before the second is due.
    game = Game.start(Settings(maze=maze, rules=Rules(ghosts=0, pacman_speed=50)))
    pilot, board, fruits = make_pilot("greedy"), game.board, []
    while board.phase is Phase.PLAY:
        had_fruit = board.fruit
        game.step(pilot(board))
        fruits += [board.dots_eaten] * bool(board.fruit and not had_fruit)
    assert (fruits, board.dots_eaten, board.phase) == ([35, 85], 122, Phase.CLEARED)

    staged = [Game.stage(maze=maze, rules=Rules(ghosts=1), dots=left) for left in (11, 10, 6, 5)]
    assert [game.hold(Switch.NONE, 1).elroy.stage for game in staged] == [0, 1, 1, 2]


def test_a_maze_of_one_dot_has_no_fruit_on_show_at_the_start():
    rows = [row.replace(".", "_").replace("o", "_") for row in ARCADE_MAZE.rows]
    rows[23] = rows[23][:8] + "." + rows[23][9:]
    game = Game.start(Settings(maze=Maze(tuple(rows))))
    assert game.board.fruit is None
    game.hold(Switch.LEFT, until=lambda board: board.level == 2)
