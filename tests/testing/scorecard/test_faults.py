"""The scorecard names a planted fault, and no other. The expected name is that of what was planted.

The input is that of the board's traces, or of a staged situation.
"""

from random import Random

import pytest

from cabinet import Game, Rules, Switch
from tests.board import faults
from tests.testing.scorecard.clones import in_their_style, recorded, rows


def named(card):
    return [fault.behaviour for fault in card.faults]


def staged(frames=90, **situation):
    game = Game.stage(**situation)
    game.hold(Switch.NONE, frames)
    return game.replay


@pytest.mark.parametrize(
    ("rules", "behaviour"),
    [
        ({"ghost_speed": 95}, "ghost speed"),
        ({"pacman_speed": 103}, "Pac-Man's speed"),
        ({"speed_up": True}, "Pac-Man's speed"),
        ({"fright_seconds": 2}, "fright time"),
        ({"scatter_seconds": 1.5}, "scatter and chase times"),
    ],
)
def test_a_wrong_rule_is_named_with_its_figure(judge, rules, behaviour):
    replay = recorded(frames=1000)
    card = judge(replay, in_their_style(rows(replay, **rules)))
    assert named(card) == [behaviour]
    assert card.rules == Rules(**rules)


def test_another_character_is_either_of_its_targets(judge):
    replay, characters = recorded(frames=1000), ("blinky", "inky", "inky", "clyde")
    card = judge(replay, in_their_style(rows(replay, characters=characters)))
    assert named(card) == ["scatter targets"]
    assert "Pinky's target" in card.faults[0].others
    assert card.rules == Rules(characters=characters)


def test_a_mended_up_bug_is_named(judge):
    replay = recorded("05-tunnel", 1100)
    card = judge(replay, in_their_style(rows(replay, up_bug=False), 317))
    assert (named(card), card.rules) == (["up bug"], Rules(up_bug=False))


def test_missing_ghosts_are_named(judge):
    replay = recorded(frames=500)
    card = judge(replay, rows(replay, ghosts=2))
    assert (named(card), card.rules) == (["number of ghosts"], Rules(ghosts=2))


def test_the_comparison_goes_on_past_each_rule_that_fits(judge):
    replay, rules = recorded(frames=1000), {"ghost_speed": 97, "pacman_speed": 98}
    card = judge(replay, rows(replay, fright_seconds=4, **rules))
    assert set(named(card)) == {"ghost speed", "Pac-Man's speed", "fright time"}
    assert card.rules == Rules(fright_seconds=4, **rules)


@pytest.mark.parametrize(
    ("fault", "frames", "behaviour"),
    [
        (faults.no_dot_pause, 400, "dot pause"),
        (faults.long_dot_pause, 400, "dot pause"),
        (faults.no_cornering, 450, "cornering"),
        (faults.blinkys_corner_moved, 700, "scatter targets"),
        (faults.no_reversal_at_energizers, 600, "reversals"),
        (faults.other_frightened_turns, 700, "frightened turns"),
        (faults.dots_counted_twice_in_the_house, 600, "ghost house"),
        (faults.ghosts_leave_to_the_right, 420, "ghost house"),
    ],
    ids=lambda value: getattr(value, "__name__", None),
)
def test_a_fault_in_a_played_game_is_named(judge, fault, frames, behaviour):
    replay = recorded(frames=frames)
    assert named(judge(replay, in_their_style(rows(replay, fault)))) == [behaviour]


def verdict(card, behaviour):
    return next(result.verdict for result in card.results if result.behaviour == behaviour)


def test_swapped_corners_are_not_put_down_to_the_chase_targets(judge):
    replay = recorded(frames=1500)
    card = judge(replay, rows(replay, faults.corners_swapped))
    assert (named(card), card.faults[0].others) == (["scatter targets"], ())
    assert card.rules == Rules()


@pytest.mark.parametrize("fault", [faults.manhattan_distance, faults.corners_swapped])
def test_two_causes_that_fit_one_turn_are_both_named(judge, fault):
    replay = recorded("05-tunnel", 560)
    card = judge(replay, rows(replay, fault))
    assert "Likely cause: distance measure, or scatter targets\n" in str(card)
    assert verdict(card, "scatter targets") == "suspect"


def test_a_suspect_does_not_agree_for_having_agreed_before(judge):
    replay = recorded("05-tunnel", 1000)
    assert verdict(judge(replay, rows(replay)[:860]), "Pinky's target") == "agrees"
    card = judge(replay, rows(replay, faults.pinky_aims_two_ahead))
    assert (named(card), verdict(card, "Pinky's target")) == (["up bug"], "suspect")


def test_the_up_bug_is_not_blamed_if_the_games_part_again_without_it(judge):
    actors = {"pacman": ((21, 8), "up"), "pinky": ((3, 8), "right")}
    replay = staged(200, mode="chase", rules=Rules(ghosts=2), **actors)
    card = judge(replay, rows(replay, faults.pinky_aims_two_ahead))
    assert (named(card), card.faults[0].others) == (["Pinky's target"], ("up bug",))


def test_jitter_within_the_tolerance_is_not_taken_for_a_reversal(judge):
    replay, chance = recorded(frames=420), Random(0)
    table = [
        row | {"blinky_x": row["blinky_x"] + chance.randint(-1, 1)}
        for row in rows(replay, ghost_speed=93)
    ]
    assert named(judge(replay, table, pixels=2)) == ["ghost speed"]


CHASE = {"mode": "chase", "rules": Rules(ghosts=1)}
SITUATIONS = {
    faults.wrong_tie_order: (
        "tie order",
        {**CHASE, "pacman": ((9, 11), "down"), "blinky": ((6, 5), "down")},
    ),
    faults.no_zones: (
        "no-turn zones",
        {**CHASE, "pacman": ((12, 4), "right"), "blinky": ((17, 14), "left")},
    ),
    faults.no_reversal_at_waves: ("reversals", {"wave_left": 30}),
    faults.no_tunnel_slowdown: (
        "tunnel",
        {**CHASE, "pacman": ((1, 17), "left"), "blinky": ((8, 17), "left")},
    ),
    faults.no_collisions: ("collisions", {**CHASE, "blinky": ((9, 26), "right")}),
    faults.dots_worth_double: ("score", {}),
}


@pytest.mark.parametrize("fault", SITUATIONS, ids=lambda fault: fault.__name__)
def test_a_staged_situation_tests_its_rule(judge, fault):
    behaviour, situation = SITUATIONS[fault]
    replay = staged(**situation)
    right = {result.behaviour: result.verdict for result in judge(replay, rows(replay)).results}
    assert right[behaviour] == "agrees"
    assert named(judge(replay, rows(replay, fault))) == [behaviour]


def test_faults_of_pacman_and_of_the_ghosts_are_told_apart(judge):
    def both(patch):
        faults.no_dot_pause(patch)
        faults.no_zones(patch)

    replay = staged(blinky=((14, 14), "left"), rules=Rules(ghosts=1, characters=("pinky",)))
    assert set(named(judge(replay, rows(replay, both)))) == {"dot pause", "no-turn zones"}


@pytest.mark.parametrize("fault", [faults.no_reversal_at_energizers, faults.no_dot_pause])
def test_a_tolerance_delays_a_fault_and_keeps_its_name(judge, fault):
    replay = recorded(frames=600)
    table = rows(replay, fault)
    (exact,), (loose,) = judge(replay, table).faults, judge(replay, table, pixels=2).faults
    assert loose.behaviour == exact.behaviour
    assert loose.frame > exact.frame
