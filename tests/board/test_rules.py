"""Rules other than the arcade's. Expected values follow from the arcade's tables by arithmetic."""

from dataclasses import replace

import pytest

from cabinet import Direction, Game, Reason, Settings, Switch
from cabinet.board import Rules
from cabinet.board.config.maze import ARCADE_MAZE
from cabinet.board.machine import state_of
from cabinet.mazes import generate


def start(**rules):
    return Game.start(Settings(rules=Rules(**rules)))


def journey(game, frames=900):
    return [tuple(g.tile for g in game.hold(Switch.NONE, 1).ghosts) for _ in range(frames)]


def test_the_default_rules_are_the_arcades():
    spelt_out = Rules(4, ("blinky", "pinky", "inky", "clyde"), 0, 100, 100, None, None, True)
    assert Settings(rules=spelt_out) == Settings()


def test_level_ones_own_times_change_nothing_on_level_one():
    assert journey(start(fright_seconds=6, scatter_seconds=7)) == journey(start())


@pytest.mark.parametrize("count", range(5))
def test_the_first_so_many_seats_are_taken_and_all_leave_the_house(count):
    game = start(ghosts=count, ghost_speed=25)
    assert [g.name for g in game.board.ghosts] == ["blinky", "pinky", "inky", "clyde"][:count]
    game.hold(Switch.NONE, until=lambda board: all(g.decision for g in board.ghosts))


@pytest.mark.parametrize("count", range(4))
def test_attract_mode_and_the_intermissions_run_with_fewer_ghosts(count):
    game = Game(Settings(rules=Rules(ghosts=count)))
    game.hold(Switch.NONE, 4000, until=lambda board: board.dots_eaten)
    for level in (2, 5, 9):
        game = Game.start(Settings(level=level, rules=Rules(ghosts=count)))
        game.step(Switch.SKIP)
        game.hold(Switch.NONE, until=lambda board, level=level: board.level > level)


def test_a_ghost_aims_by_its_character_and_keeps_its_seats_name():
    game = start(ghosts=1, characters=("pinky",), scatter_seconds=0)
    ghost = game.hold(Switch.NONE, 60).ghost("blinky")
    col, row = ghost.decision.pacman_tile
    assert (ghost.character, ghost.target) == ("pinky", (col - 4, row))


def test_a_short_list_of_characters_repeats():
    assert Rules(characters=("inky", "random")).characters == ("inky", "random") * 2


def test_random_ghosts_follow_the_seed_and_others_ignore_it():
    one, again, other = (journey(start(characters=("random",), seed=s)) for s in (1, 1, 2))
    assert one == again != other
    assert journey(start(seed=1)) == journey(start(seed=2))
    assert start(characters=("random",)).hold(0, 30).ghosts[0].decision.reason is Reason.CHANCE


@pytest.mark.parametrize("percent", [25, 50, 100, 125, 150])
def test_speeds_are_a_share_of_the_levels_own(percent):
    """On level 1 Pac-Man moves on 16 half-steps of 32, and a ghost on 15."""
    game = start(ghosts=1, ghost_speed=percent)
    pixels = 0
    for _ in range(160):
        before, after = game.board.ghosts[0], game.hold(Switch.NONE, 1).ghosts[0]
        pixels += abs(after.x - before.x) + abs(after.y - before.y)
    assert pixels == pytest.approx(150 * percent / 100, abs=1)

    game = start(ghosts=0, pacman_speed=percent)
    game.hold(Switch.LEFT, until=lambda board: board.pacman.x <= 51)
    x = game.hold(Switch.RIGHT, 1).pacman.x
    assert game.hold(Switch.RIGHT, 32).pacman.x - x == pytest.approx(32 * percent / 100, abs=1)


def eat_an_energizer(game):
    for switch, tile in [("LEFT", (6, 26)), ("UP", (6, 23)), ("LEFT", (1, 23)), ("DOWN", (1, 26))]:
        game.hold(Switch[switch], until=lambda board, tile=tile: board.pacman.tile == tile)


@pytest.mark.parametrize("seconds", [0, 0.5, 2])
def test_fright_lasts_as_long_as_the_rules_say(seconds):
    game = start(ghosts=1, fright_seconds=seconds)
    eat_an_energizer(game)
    frames = 0
    while game.board.energized:
        game.step()
        frames += 1
    assert frames == pytest.approx(60 * seconds, abs=1)


def test_scatter_time_moves_the_waves_and_leaves_the_chases_their_length():
    game = start(ghosts=0, scatter_seconds=2)
    ends = []
    for wave in (1, 2, 3):
        game.hold(Switch.NONE, until=lambda board, wave=wave: state_of(board).life.wave == wave)
        ends.append(state_of(game.board).life.wave_frames)
    assert ends == [120, 120 + 1200, 120 + 1200 + 120]


@pytest.mark.parametrize(("up_bug", "left"), [(True, 4), (False, 0)])
def test_without_the_up_bug_pinky_aims_straight_up(up_bug, left):
    game = start(ghosts=1, characters=("pinky",), scatter_seconds=0, up_bug=up_bug)
    game.hold(Switch.UP, until=lambda board: board.pacman.heading is Direction.UP)
    decision = game.hold(Switch.UP, 60).ghosts[0].decision
    col, row = decision.pacman_tile
    assert decision.target == (col - left, row - 4)


@pytest.mark.parametrize("percent", [25, 100])
def test_with_the_speed_up_chip_pacman_moves_two_pixels_a_frame_even_through_dots(percent):
    game = start(speed_up=True, pacman_speed=percent)
    x = game.board.pacman.x
    board = game.hold(Switch.LEFT, 25)
    assert (x - board.pacman.x, board.dots_eaten) == (50, 6)


@pytest.mark.parametrize("level", [2, 5, 9])
@pytest.mark.parametrize("maze", [ARCADE_MAZE, generate(1)], ids=["arcade", "generated"])
def test_with_the_speed_up_chip_every_intermission_ends(level, maze):
    game = Game.start(Settings(level=level, maze=maze, rules=Rules(speed_up=True)))
    game.step(Switch.SKIP)
    assert game.hold(Switch.NONE, 2000, until=lambda board: board.level > level).level == level + 1


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ghosts", 5),
        ("ghosts", True),
        ("seed", -1),
        ("ghost_speed", 0.9),
        ("pacman_speed", 151),
        ("fright_seconds", float("nan")),
        ("scatter_seconds", "7"),
        ("up_bug", 1),
        ("speed_up", "true"),
        ("characters", ()),
        ("characters", "blinky"),
    ],
)
def test_a_rule_out_of_range_is_refused_by_name(name, value):
    with pytest.raises(ValueError, match=f"^{name} must be"):
        replace(Rules(), **{name: value})
