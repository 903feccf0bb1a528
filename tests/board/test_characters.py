"""Ghosts of your own. Expected targets are worked out here, from what each trait is said to do."""

import argparse
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cabinet import Game, Reason, Replay, Rules, Settings, explain
from cabinet.board import GHOST_NAMES, Character
from cabinet.cli.options import add_settings_flags, settings_from
from cabinet.web.link import read_link
from tests.recordings import characters, rough_input


def first_decision(character, mode="chase", heading="right", **rules):
    """Of the ghost in Clyde's seat, for (6, 8). Pac-Man stands at (12, 23) or so."""
    game = Game.stage(
        rules=Rules(characters=(character,), **rules),
        pacman=((12, 23), heading),
        clyde=((7, 8), "left"),
        mode=mode,
    )
    board = game.hold(0, until=lambda board: board.ghost("clyde").decision)
    return board, board.ghost("clyde").decision


def test_the_arcades_four_are_four_values():
    assert [Character.parse(name) for name in GHOST_NAMES] == [
        Character(ahead=0, corner=(25, -1)),
        Character(ahead=4, corner=(2, -1)),
        Character(ahead=2, doubles="blinky", corner=(27, 34)),
        Character(shy=8, corner=(0, 34)),
    ]


@pytest.mark.parametrize(
    ("given_as", "spelling"),
    [
        ("Pinky:Ahead=6", "pinky:ahead=6"),
        ("pinky:ahead=4", "pinky"),
        ("pinky:ahead=0", "pinky:ahead=0"),
        ("blinky:corner=2/-1:ahead=4", "pinky"),
        ("inky:shy=3:doubles=none", "inky:doubles=none:shy=3"),
        ("clyde:corner=13/17", "clyde:corner=13/17"),
        (Character(ahead=-2), "blinky:ahead=-2"),
        (Character(random=True), "random"),
    ],
)
def test_a_character_has_one_spelling_however_it_was_given(given_as, spelling):
    assert Rules(characters=[given_as]).characters == (spelling,) * 4


@pytest.mark.slow
@given(st.lists(characters, min_size=4, max_size=4))
def test_the_spelling_is_the_same_in_a_flag_a_link_and_a_replay(cast):
    assert [Character.parse(str(each)) for each in cast] == cast
    settings, words = Settings(rules=Rules(characters=cast)), ",".join(map(str, cast))
    parser = argparse.ArgumentParser()
    add_settings_flags(parser)
    assert settings_from(parser.parse_args(["--characters", words])) == settings
    assert read_link(f"?characters={words}").adjust(Settings()) == settings
    assert Replay.parse(str(Replay(settings))).settings == settings


def test_only_a_new_character_or_an_empty_seat_needs_a_new_replay_version():
    def header(**rules):
        return str(Replay(Settings(rules=Rules(**rules)))).splitlines()[0]

    assert header(characters=("pinky:ahead=4", "random")) == "cabinet-replay 2"
    assert header(characters=("pinky:ahead=5",)) == header(without=("inky",)) == "cabinet-replay 4"


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("sue:ahead=1", "one of blinky, pinky, inky, clyde, random, not 'sue'"),
        ("pinky:speed=1", "trait must be ahead, doubles, shy or corner, not 'speed'"),
        ("pinky:", "trait must be"),
        ("pinky:ahead", "ahead must be a whole number from -16 to 16, not ''"),
        ("pinky:ahead=17", "ahead must be a whole number from -16 to 16, not 17"),
        ("pinky:ahead=1/2", "ahead must be"),
        ("pinky:ahead=" + "9" * 5000, "ahead must be"),
        ("pinky:ahead=1:ahead=2", "ahead is given twice"),
        ("inky:doubles=random", "doubles must be blinky, pinky, inky, clyde or none"),
        ("clyde:shy=-1", "shy must be a whole number from 0 to 40"),
        ("clyde:corner=3", "corner must be a column .* as in 25/-1, not 3"),
        ("clyde:corner=3/44", "corner must be"),
        ("random:shy=3", "random character has no target"),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_character_is_refused_in_one_short_line(word, message):
    with pytest.raises(ValueError, match=message) as caught:
        Character.parse(word)
    assert len(str(caught.value)) < 150


@pytest.mark.parametrize("ahead", [-16, -3, 1, 9, 16])
def test_a_ghost_aims_ahead_of_pacman_or_behind(ahead):
    _, decision = first_decision(f"blinky:ahead={ahead}")
    assert decision.target == (12 + ahead, 23)


@pytest.mark.parametrize("ahead", [-3, 7])
def test_the_up_bug_moves_any_aim_as_far_sideways_and_the_x_ray_says_so(ahead):
    board, decision = first_decision(f"blinky:ahead={ahead}", heading="up")
    col, row = decision.pacman_tile
    assert decision.target == (col - ahead, row - ahead)
    assert explain.aims(board)["clyde"].intended == (col, row - ahead)
    _, fixed = first_decision(f"blinky:ahead={ahead}", heading="up", up_bug=False)
    assert fixed.target == (col, row - ahead)


@pytest.mark.parametrize("partner", GHOST_NAMES)
def test_a_ghost_doubles_the_line_from_any_ghost(partner):
    board, decision = first_decision(f"blinky:ahead=1:doubles={partner}")
    col, row = board.ghost(partner).ahead
    assert decision.target == (2 * 13 - col, 2 * 23 - row)


def test_a_partner_that_is_left_out_counts_as_standing_above_the_door():
    rules = Rules(characters=("inky",), without=("blinky",))
    game = Game.stage(rules=rules, pacman=((12, 23), "right"), mode="chase")
    decision = game.hold(0, until=lambda board: board.ghosts[0].decision).ghost("pinky").decision
    assert (decision.blinky_tile, decision.target) == ((13, 14), (2 * 14 - 13, 2 * 23 - 14))


def test_a_shy_ghost_goes_by_its_distance_from_pacman_and_not_from_its_aim():
    # From (6, 8) to (12, 23) is between 16 and 17 tiles, and to the aim it is over 20.
    _, bold = first_decision("pinky:ahead=9:shy=16")
    board, shy = first_decision("pinky:ahead=9:shy=17")
    assert (bold.reason, bold.target) == (Reason.CHASE, (21, 23))
    assert (shy.reason, shy.target) == (Reason.SHY, (2, -1))
    assert explain.aims(board)["clyde"].shy_range == 17


def test_a_ghost_scatters_to_its_own_corner():
    _, decision = first_decision("inky:corner=-8/43", mode="scatter")
    assert (decision.target, decision.choice.name) == ((-8, 43), "DOWN")


@pytest.mark.parametrize("name", GHOST_NAMES)
def test_any_one_ghost_can_be_left_out_and_the_rest_come_out_and_play(name):
    rules = Rules(without=(name,))
    others = [other for other in GHOST_NAMES if other != name]
    game, seen = Game.start(Settings(level=3, rules=rules)), set()
    for switches in rough_input(3, 900):
        game.step(switches)
        seen |= set(explain.aims(game.board))
        if game.board.dying:
            assert game.board.caught_by.tile == game.board.pacman.tile
    assert [ghost.name for ghost in game.board.ghosts] == others == list(rules.playing)
    assert seen == set(others)
    with pytest.raises(ValueError, match=f"there are {', '.join(others)}"):
        game.board.ghost(name)


def test_leaving_out_the_last_ghosts_by_name_or_by_count_is_the_same_game():
    by_count = Settings(rules=Rules(ghosts=2))
    one = Game.start(by_count)
    other = Game.start(replace(by_count, rules=Rules(without=["clyde", "inky"])))
    for switches in rough_input(4, 900):
        one.step(switches)
        other.step(switches)
        assert one.board.ghosts == other.board.ghosts


@pytest.mark.parametrize(
    "body", [{"target": lambda self, board: (0, 0)}, {"__call__": print}, {"shy": 5}], ids=min
)
def test_a_subclass_of_character_is_refused_and_does_not_play_as_blinky(body):
    hunter = type("Hunter", (Character,), body)()
    with pytest.raises(ValueError, match="Hunter is a subclass of Character"):
        Rules(characters=("blinky", hunter))
