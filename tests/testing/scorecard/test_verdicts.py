"""Verdicts on games whose mistakes are known: real clones, the simulator and the original.

tests/bench/scorecard.py tries many more logs.
"""

import pytest

from cabinet import Game, Replay, Rules, Settings, Switch
from cabinet.testing.scorecard import scorecard
from tests.testing.scorecard import samples, simulator
from tests.testing.scorecard.samples import LOGS, TRACES, cabinet_log, having, read, recorded

CHOICES = {"up bug", "Pinky's target", "Clyde's target", "distance measure", "no-turn zones"}


@pytest.mark.parametrize("name", samples.REAL_CLONES)
def test_a_real_clone_is_convicted_of_its_mistakes_and_no_others(name):
    card, wrong = scorecard(None, LOGS / f"{name}.csv.xz"), samples.REAL_CLONES[name]
    assert wrong <= having("differs", card) <= wrong | samples.also_wrong(name)
    assert having("agrees", card) >= CHOICES - wrong - samples.also_wrong(name)
    assert not samples.also_wrong(name) & having("agrees", card)
    assert all(fault.line > 1 and fault.detail for fault in card.faults)


@pytest.mark.parametrize("pixels", [0, 4])
def test_drift_from_a_replay_is_reported_and_blames_no_rule(pixels):
    replay = Replay.load(LOGS / "level-1.replay")
    card = scorecard(replay, LOGS / "js-clone-level-1.csv.xz", pixels=pixels)
    assert (card.offset, card.faults, card.agrees) == (0, (), False)
    assert "ghost speed" in having("agrees", card)
    assert "The games part at frame" in str(card)


def test_a_tolerance_for_the_replay_does_not_excuse_a_wrong_speed():
    replay = Replay.load(LOGS / "level-1.replay")
    card = scorecard(replay, LOGS / "c-clone-level-1.csv.xz", pixels=16, frames=30)
    differing = having("differs", card)
    assert "ghost speed" in differing
    assert differing <= samples.C_CLONE | samples.also_wrong("c-clone")


@pytest.mark.parametrize(
    "names",
    [
        ("Manhattan distance", "slow ghosts", "long fright"),
        ("bold Clyde", "no reversals", "no tunnel slowdown"),
        ("top corners swapped", "short scatters", "no dot pause", "no fright"),
        ("reversing allowed", "fast Pac-Man", "empty house"),
    ],
    ids=" + ".join,
)
def test_mistakes_made_together_each_convict_only_their_own_rule(judge, names):
    mistakes = [simulator.MISTAKES[name] for name in names]
    design = {key: value for _, changes in mistakes for key, value in changes.items()}
    card = judge(None, simulator.play(9000, **design))
    assert having("differs", card) == {behaviour for behaviour, _ in mistakes}
    assert not having("suspect", card)


def test_a_slightly_wrong_target_does_not_pass_for_the_right_one_at_another_moment(judge):
    card = judge(None, simulator.play(20_000, seed=7, decides_at=4, pinky_reach=3))
    assert "Pinky's target" not in having("agrees", card)
    assert having("differs", card) <= {"Pinky's target"}


def test_a_ghost_that_follows_no_known_rule_is_blamed_alone(judge):
    card = judge(None, simulator.play(6000, random_ghost="pinky"))
    assert {"Pinky's target"} <= having("differs", card) <= {"Pinky's target", "scatter targets"}
    assert "up bug" in having("untested", card)


@pytest.mark.parametrize("name", ["03-first-level", "10-hard"])
def test_nothing_differs_in_a_recording_of_the_original(name):
    card = scorecard(None, TRACES / f"{name}.csv.xz")
    assert card.agrees
    assert {"ghost speed", "dot pause", "fright time"} <= having("agrees", card)


@pytest.mark.parametrize("name", ["01-attract", "11-levels-8-to-10"])
def test_the_demo_and_the_waits_in_cabinets_own_log_convict_nothing(judge, name):
    assert judge(None, cabinet_log(recorded(name, 4000))).agrees


def test_with_no_level_column_a_later_level_is_not_taken_for_wrong_speeds(judge):
    card = judge(None, samples.positions_only(read(TRACES / "19-taps.csv.xz")))
    assert card.agrees
    assert {"score", "Elroy", "fright time"} <= having("untested", card)


def test_nothing_differs_for_two_players_with_a_random_stick(judge):
    """A dot is eaten on the very frame on which the house's idle timer would run out."""
    assert judge(None, cabinet_log(samples.noisy(Settings(lives=5), 2500, 13, players=2))).agrees


def test_a_rule_agrees_only_if_the_log_shows_each_part_of_it(judge):
    card = judge(None, cabinet_log(recorded(frames=520)))
    assert "ghost speed" in having("agrees", card)
    assert {"score", "ghost house"} <= having("untested", card)
    assert "nothing shows whether ghosts score the right points" in " ".join(str(card).split())


def test_only_a_replay_tests_steering_and_frightened_turns():
    path, needed = TRACES / "03-first-level.csv.xz", {"steering", "frightened turns"}
    assert needed <= having("agrees", scorecard(recorded(), path))
    card = scorecard(None, path)
    assert needed <= having("untested", card)
    assert "Only a replay can test it" in str(card)


@pytest.mark.parametrize(
    ("rules", "behaviour"),
    [
        ({"ghost_speed": 90}, "ghost speed"),
        ({"fright_seconds": 2}, "fright time"),
        ({"ghosts": 2}, "number of ghosts"),
        ({"without": ("pinky",)}, "number of ghosts"),
    ],
)
def test_a_wrong_figure_is_given_as_a_rule(judge, rules, behaviour):
    replay = recorded(frames=1000)
    card = judge(replay, cabinet_log(replay, **rules))
    assert (having("differs", card), card.rules) == ({behaviour}, Rules(**rules))


def test_a_log_is_judged_by_its_replays_own_rules(judge):
    game = Game.stage(mode="chase", dots=30, rules=Rules(ghost_speed=70, up_bug=False))
    game.hold(Switch.RIGHT, 400)
    assert judge(game.replay, cabinet_log(game.replay)).agrees
