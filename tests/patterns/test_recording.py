"""A replay's level as a pattern. The recording itself says where Pac-Man must be in each frame."""

from random import Random

import pytest

from cabinet import Board, Game, Rules, Settings, Switch
from cabinet.board import most_points
from cabinet.patterns import Pattern, check, from_replay, play, shipped
from cabinet.pilot import best_game

STICK = [Switch.LEFT, Switch.RIGHT, Switch.UP, Switch.DOWN]


def track(replay):
    board, places = Board(replay.settings), []
    for switches in replay:
        was_steerable = board.steerable
        board.step(switches)
        places += [(board.pacman.x, board.pacman.y, board.points)] * was_steerable
    return places


def played_again(game):
    twin = Game.start(game.board.settings)
    play(Pattern.parse(str(from_replay(game.replay))), twin)
    return twin


@pytest.mark.slow
@pytest.mark.parametrize("level", [1, 9, 15, 256])
def test_a_level_of_the_best_game_becomes_a_pattern_that_takes_every_point(level):
    """tests/bench/patterns.py converts all 256."""
    pattern = from_replay(best_game(), level)
    game = Game.start(pattern.settings_on())
    most = most_points(game.board)
    assert play(pattern, game)
    assert (pattern.levels, game.board.points) == ((level,), most)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_a_player_who_jerks_the_stick_about_is_followed_through_every_life(seed):
    random = Random(seed)
    game = Game.start(Settings(level=5, lives=2, rules=Rules(speed_up=seed == 5)))
    while game.board.in_game:
        game.hold(random.choice(STICK), random.choice([1, 2, 3, 9, 25, 40]))
    recorded, again = track(game.replay), track(played_again(game).replay)
    assert again == recorded[: len(again)]
    # A pattern's last life ends on entering the last tile before a wall.
    assert len({(x >> 3, y >> 3) for x, y, _ in recorded[len(again) - 1 :]}) == 1


@pytest.mark.slow
def test_turns_that_were_on_time_need_no_timing():
    pattern = from_replay(check(shipped(21)).replay)
    report = check(pattern)
    assert (report.cleared, report.timed, report.turns) == (True, (), 82)
    assert "+" not in pattern.letters


def test_a_level_that_is_skipped_converts_as_far_as_it_was_played():
    game = Game.start()
    game.hold(Switch.UP, 20)
    game.hold(Switch.SKIP, 300)
    assert from_replay(game.replay) == Pattern("U@12,26", (1,))


def test_a_turn_that_the_notation_cannot_say_is_named():
    """A tap towards a wall, and then no stick, stops Pac-Man short of the middle of a corner."""
    game = Game.start()
    game.hold(Switch.DOWN, until=lambda board: board.pacman.tile == (9, 28))
    game.hold(Switch.RIGHT, 2)
    game.hold(Switch.NONE, 30)
    game.hold(Switch.RIGHT, 30)
    with pytest.raises(ValueError, match=r"at turn 2 of level 1, near tile \(9, 29\)"):
        from_replay(game.replay)


@pytest.mark.parametrize(
    ("game", "level", "message"),
    [
        (Game.start(), 2, "does not reach level 2"),
        (Game.start(), 1, "makes no turn on level 1"),
        (Game.stage(dots=9), 1, "this game is staged"),
    ],
)
def test_a_game_without_the_level_is_refused(game, level, message):
    with pytest.raises(ValueError, match=message):
        from_replay(game.replay, level)
