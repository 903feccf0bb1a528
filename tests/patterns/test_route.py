"""Turns at named tiles, and waits. Tiles come from the arcade's maze, and play from `Game.hold`."""

import pytest

from cabinet import Game, Maze, Rules, Settings, Switch
from cabinet.patterns import Pattern, PatternError, check, play
from cabinet.patterns.route import turn_by_turn
from tests.patterns.published import LEVEL_21
from tests.patterns.pupil import junctions

NO_GHOSTS = Settings(rules=Rules(ghosts=0))


def played(letters, late=None):
    game = Game.start(NO_GHOSTS)
    play(Pattern(letters, settings=NO_GHOSTS), game, late)
    return game.board


def hold_until_in(game, switch, tile):
    return game.hold(switch, until=lambda board: board.pacman.tile == tile)


@pytest.mark.slow
def test_naming_only_the_turns_by_their_tiles_is_the_same_route_as_the_letters():
    places = zip(junctions(LEVEL_21, NO_GHOSTS.maze), LEVEL_21, strict=True)
    turns = [f"{way}@{col},{row}" for ((col, row), heading), way in places if way != heading]
    by_tiles, by_letters = check(Pattern(" ".join(turns)), 21), check(Pattern(LEVEL_21), 21)
    assert (by_tiles.score, by_tiles.frames) == (12600, by_letters.frames)
    assert (by_tiles.critical, by_tiles.quick) == (by_letters.critical, by_letters.quick)


@pytest.mark.parametrize("late", [0, 3])
def test_a_reversal_is_made_on_entering_its_tile(late):
    game = Game.start(NO_GHOSTS)
    hold_until_in(game, Switch.LEFT, (8, 26))
    game.hold(Switch.LEFT, late)
    assert played("R@8,26", {1: late}) == hold_until_in(game, Switch.RIGHT, (21, 26))


@pytest.mark.parametrize(
    "letters", ["wait 30 U", "LL wait 30 U", "LLL wait 30 U", "wait 10 wait 20 U@6,26"]
)
def test_a_wait_stands_still_at_the_next_wall_for_its_frames(letters):
    game = Game.start(NO_GHOSTS)
    game.hold(Switch.LEFT, until=lambda board: board.pacman.x == 6 * 8 + 3)
    game.hold(Switch.LEFT, 30)
    assert played(letters + " L@6,23") == _then_up_and_left(game)


def _then_up_and_left(game):
    hold_until_in(game, Switch.UP, (6, 25))
    return hold_until_in(game, Switch.LEFT, (1, 23))


def test_a_delay_counts_from_the_tile_or_else_from_the_turn_before():
    game = Game.start(NO_GHOSTS)
    hold_until_in(game, Switch.LEFT, (10, 26))
    game.hold(Switch.LEFT, 5)
    game.hold(Switch.RIGHT, until=lambda board: board.pacman.heading == "right")
    game.hold(Switch.RIGHT, 1)
    assert game.board.pacman.tile == (10, 26)
    assert played("R@10,26+5 L+1") == hold_until_in(game, Switch.LEFT, (6, 26))
    assert check(Pattern("R@10,26+5 L+1 D@9,26+0", settings=NO_GHOSTS)).timed == (1, 2, 3)


def test_die_stands_until_pacman_is_caught_and_the_next_step_is_for_the_next_life():
    game = Game.start()
    game.hold(Switch.LEFT, until=lambda board: board.dying)
    game.hold(Switch.NONE, until=lambda board: board.steerable)
    hold_until_in(game, Switch.RIGHT, (21, 26))
    twin = Game.start()
    play(Pattern("die R@13,26"), twin)
    assert (twin.board, twin.board.lives) == (game.board, 2)


@pytest.mark.parametrize("settings", [NO_GHOSTS, Settings(lives=1)])
def test_a_life_that_cannot_be_lost_or_is_the_last_ends_the_pattern(settings):
    report = check(Pattern("L die R", settings=settings))
    assert (report.cleared, report.letters) == (False, 2)


def test_a_turn_back_after_a_wait_leaves_from_the_wall():
    pattern = Pattern("wait 5 RD", settings=NO_GHOSTS)
    assert [leg.tile for leg in turn_by_turn(pattern.route())] == [(6, 26), (9, 26), (9, 29)]
    assert check(pattern).timed == (1,)


def test_a_reversal_may_be_in_the_hidden_part_of_the_tunnel():
    report = check(Pattern("U@6,26 L@6,17 R@-1,17 U", settings=NO_GHOSTS))
    assert (report.tile, report.turns, report.timed) == ((6, 11), 4, (3,))


def test_a_late_turn_after_a_wait_makes_the_wait_longer():
    pattern = Pattern("wait 30 R", settings=NO_GHOSTS)
    assert played(pattern.letters, {1: 2}).frame == played(pattern.letters).frame + 2


def test_a_turn_three_tiles_after_an_opening_on_its_side_is_quick():
    """Down at (6, 26) follows the opening at (9, 26). Down at (9, 26) follows none."""
    assert check(Pattern("LLD", settings=NO_GHOSTS)).quick == (1,)
    assert check(Pattern("LD", settings=NO_GHOSTS)).quick == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "L\nU@9,23",
            "2: letter 2, U@9,23, is not on the way: Pac-Man is going left from (11, 26)",
        ),
        ("U@10,26", "1: letter 1, U@10,26, leads into a wall at tile (10, 26)"),
        ("wait 9 U@9,26", "1: letter 2, U@9,26, comes after a wait, which is at tile (6, 26)"),
        ("wait 9 L", "1: letter 2, L, leads into a wall at tile (6, 26)"),
        ("L R+2", "1: letter 2, R+2, needs its tile, as in L@25,8+3, unless it follows a turn"),
        ("L@9,26+2", "1: letter 1, L@9,26+2, cannot have a delay"),
        ("wait 9 U@6,26+2", "1: letter 2, U@6,26+2, cannot have a delay"),
        ("level 256\nR@13,26 U@17,26 L", "2: letter 3, L, needs its tile"),
    ],
)
def test_a_step_that_cannot_be_taken_is_named_with_its_line(text, message):
    with pytest.raises(PatternError) as error:
        check(Pattern.parse(text))
    assert str(error.value).startswith(f"<pattern>:{message}")


def test_a_wait_needs_a_wall():
    rows = list(NO_GHOSTS.maze.rows)
    rows[23] = "_" * 28
    with pytest.raises(PatternError, match="step 1, wait 9, has no wall to stand at"):
        check(Pattern("wait 9 U", settings=Settings(maze=Maze(tuple(rows)))))


def test_a_list_of_only_the_turns_is_told_that_straight_on_needs_a_letter():
    turns = [way for way, before in zip(LEVEL_21, "L" + LEVEL_21, strict=False) if way != before]
    with pytest.raises(PatternError, match="going straight on through a junction needs a letter"):
        check(Pattern("".join(turns)))
