"""The public timers and counters. Expected values are the arcade's rules, and its traces' play."""

from itertools import pairwise

from cabinet import Game, Phase, Place, Rules, Settings, Switch
from cabinet.board import address_of, level_figures
from tests.recordings import first, frames_of, recording


def test_level_1_begins_with_seven_seconds_of_scatter_and_the_wave_turns_when_they_run_out():
    game = Game.start(Settings(rules=Rules(ghosts=0)))
    assert game.board.wave == (1, True, 419)
    assert game.hold(Switch.NONE, 418).wave == (1, True, 1)
    assert game.hold(Switch.NONE, 1).wave == (2, False, 1200)
    assert game.hold(Switch.NONE, 5040 - 420).wave == (8, False, None)


def test_fright_ends_when_its_frames_run_out_and_holds_the_wave_meanwhile():
    board = first(3, lambda board: board.energized)
    fright, wave = board.fright, board.wave
    assert (fright.length, fright.ghosts_eaten) == (360, 0) and fright.half_steps_left >= 718
    frames = 0
    while board.energized:
        assert board.wave == wave
        board.step()
        frames += 1
        assert not board.eating_ghost
    assert frames == fright.frames_left


def test_on_level_17_an_energizer_lasts_no_whole_frame():
    lengths = [Game.start(Settings(level=level)).board.fright.length for level in (16, 17, 18)]
    assert lengths == [60, 0, 60]


def test_eating_a_ghost_stops_play_and_is_counted():
    board = first(7, lambda board: board.eating_ghost)
    place, left = board.pacman, board.fright.half_steps_left
    assert board.fright.ghosts_eaten == 1
    while board.eating_ghost:
        assert (board.pacman, board.fright.half_steps_left) == (place, left)
        board.step(Switch.LEFT)


def test_blinky_becomes_elroy_with_20_and_then_10_dots_left_on_level_1():
    assert Game.start().board.elroy == (0, 224)
    one, two = (first(3, lambda board, n=n: board.elroy.stage == n) for n in (1, 2))
    assert (one.dots_left, one.elroy.dots_to_next) == (20, 10)
    assert (two.dots_left, two.elroy.dots_to_next) == (10, None)


def test_inky_and_clyde_wait_for_30_and_60_dots_and_after_a_death_for_a_shared_count():
    assert Game.start().board.house == (False, (None, None, (0, 30), (0, 60)), (1, 240))
    board = first(3, lambda board: board.dots_eaten == 35)
    assert board.house.dots == (None, None, None, (5, 60))
    assert board.ghost("inky").place is not Place.WAITING
    again = first(2, lambda board: board.in_game and board.lives == 2 and board.steerable)
    assert again.house[:2] == (True, (None, (0, 7), (0, 17), (0, 32)))


def test_a_fruit_is_due_at_70_and_170_dots_and_stays_for_its_frames_left():
    assert Game.start().board.level_fruit == ("cherry", 100, (13, 20), None, (70, 170))
    game = Game.start(Settings(rules=Rules(ghosts=0)))
    for switches in recording(3).frames(game.board.frame):
        game.step(switches)
        if game.board.fruit:
            break
    fruit = game.board.level_fruit
    assert (game.board.dots_eaten, fruit.due_at) == (70, (170,))
    assert game.hold(Switch.NONE, fruit.frames_left).fruit == "cherry"
    assert game.hold(Switch.NONE, 1).fruit is None


def test_the_ghost_that_caught_pacman_is_on_the_same_tile():
    for board in frames_of(2):
        assert (board.caught_by is not None) == board.dying
    board = first(2, lambda board: board.dying)
    assert board.caught_by.tile == board.pacman.tile == board.pacman_tile
    assert board.caught_by.address == board.pacman.address == address_of(*board.pacman.tile)


def test_the_dots_are_those_on_the_screen():
    board = first(3, lambda board: board.dots_eaten == 100)
    assert len(board.dots) == board.dots_left == 144
    assert Game.start().board.energizers == ((1, 6), (26, 6), (1, 26), (26, 26))
    ram = board.video_ram
    for col, row in board.dots:
        cell = address_of(col, row)
        assert board.cell(col, row) == (ram[cell], ram[1024 + cell])
    assert len(Game.start(Settings(level=256)).board.dots) == 114 + 9


def test_a_board_is_steerable_from_a_lifes_first_frame_until_a_death_or_the_last_dot():
    assert not any(board.steerable for board in frames_of(1))
    for number in (2, 3):
        for before, after in pairwise(board.copy() for board in frames_of(number)):
            if after.steerable and not before.steerable:
                assert (after.phase, after.life_began) == (Phase.PLAY, before.frame)
            elif before.steerable and not after.steerable:
                assert after.dying or after.dots_left == 0


def test_levels_that_play_alike_have_one_difficulty_key():
    def key(level):
        return Game.start(Settings(level=level)).board.difficulty_key

    assert key(7) == key(8) != key(9)
    assert len({key(21), key(255), key(20)}) == 2


def test_a_levels_figures_are_the_arcades_and_follow_the_settings():
    first = level_figures(1)
    assert (first.pacman, first.ghost, first.tunnel) == (1, 0.9375, 0.5)
    assert (first.elroy_at, first.release_at, first.fright) == ((224, 234), (0, 0, 30, 60), 360)
    assert level_figures(257) == level_figures(21) != level_figures(20)
    assert level_figures(1, Settings(difficulty="hard")) == level_figures(2)
    other = level_figures(1, Settings(rules=Rules(ghost_speed=50, speed_up=True)))
    assert (other.pacman, other.tunnel) == (2, 0.25)
