"""The scorecard names a planted fault, and no other. The expected name is that of what was planted.

The input is that of the board's traces, or of a staged situation.
"""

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
        ({"characters": ("blinky", "inky", "inky", "clyde")}, "Pinky's target"),
    ],
)
def test_a_wrong_rule_is_named_with_its_figure(judge, rules, behaviour):
    replay = recorded(frames=1000)
    card = judge(replay, in_their_style(rows(replay, **rules)))
    assert named(card) == [behaviour]
    assert card.rules == Rules(**rules)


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
    ],
    ids=lambda value: getattr(value, "__name__", None),
)
def test_a_fault_in_a_played_game_is_named(judge, fault, frames, behaviour):
    replay = recorded(frames=frames)
    assert named(judge(replay, in_their_style(rows(replay, fault)))) == [behaviour]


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
