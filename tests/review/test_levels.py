"""A level's figures. The most that levels hold is known from the original's perfect game."""

import pytest

from cabinet import Game, Rules, Settings, Switch
from cabinet.pilot import best_game
from cabinet.review import review


@pytest.mark.parametrize(
    ("level", "most"),
    [
        (1, 14_800),
        (2, 15_200),
        (13, 24_600),
        (17, 12_600),
        (18, 24_600),
        (21, 12_600),
        (255, 12_600),
    ],
)
def test_a_level_holds_its_dots_two_fruits_and_four_ghosts_an_energizer(level, most):
    (found,) = review(Game.start(Settings(level=level)).replay).levels
    assert (found.level, found.points, found.most_points) == (level, 0, most)


def test_level_256_holds_one_key_and_nine_dots_for_each_life():
    (found,) = review(Game.stage(level=256, lives=6, score=10_000).replay).levels
    assert found.most_points == 3_333_360 - 3_326_600


def test_fewer_ghosts_are_worth_less():
    (found,) = review(Game.start(Settings(rules=Rules(ghosts=2))).replay).levels
    assert found.most_points == 2600 + 200 + 4 * 600


@pytest.mark.slow
def test_each_figure_agrees_with_what_the_board_showed():
    replay = best_game()
    game, frames, ghosts, fruit = Game(replay.settings), 0, [], 0
    board = game.board
    for switches in replay:
        frames += board.steerable
        energizers, eaten, shown = board.energizers, board.fright.ghosts_eaten, board.fruit
        was_playing = board.steerable
        board.step(switches)
        if was_playing:
            ghosts += [0] * (len(energizers) - len(board.energizers))
            if board.fright.ghosts_eaten > eaten:
                ghosts[-1] += 1
            fruit += bool(shown and not board.fruit and board.pacman_tile[1] == 20)
            if not board.dots_left:
                break
    replay.truncate(board.frame)
    (level,) = review(replay).levels
    assert (level.frames, level.ghosts_eaten, level.fruit_eaten) == (frames, ghosts, fruit)
    assert (level.points, level.cleared, level.fruit) == (board.points, True, "cherry")
    assert sum(ghosts) > 8 and fruit == 2


def test_a_skipped_level_is_not_cleared():
    game = Game.start()
    game.step(Switch.SKIP)
    game.hold(Switch.NONE, until=lambda board: board.steerable)
    assert [(lv.level, lv.cleared) for lv in review(game.replay).levels] == [(1, False), (2, False)]


def test_a_staged_fright_is_worth_the_ghosts_that_are_left():
    game = Game.stage(
        pacman=((10, 32), "left"),
        blinky=((7, 32), "right"),
        dots=[(26, 4)],
        fright=True,
        blue=["blinky"],
        ghosts_eaten=2,
    )
    game.hold(Switch.LEFT, until=lambda board: board.eating_ghost)
    (level,) = review(game.replay).levels
    assert (level.points, level.most_points) == (800, 810)
    assert (level.ghosts_eaten, level.fruit_eaten) == ([1], 0)
