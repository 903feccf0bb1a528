"""Verdicts on games whose mistakes are known: real clones, the simulator and the original.

tests/bench/scorecard.py tries many more logs.
"""

from functools import cache

import pytest

from cabinet import Game, Replay, Rules, Settings, Switch
from cabinet.testing.scorecard import scorecard
from tests.testing.scorecard import samples, simulator
from tests.testing.scorecard.samples import LOGS, TRACES, cabinet_log, having, read, recorded

pytestmark = pytest.mark.slow

CHOICES = {"up bug", "Pinky's target", "Clyde's target", "distance measure", "no-turn zones"}
TARGETS = {f"{ghost}'s target" for ghost in ("Blinky", "Pinky", "Inky", "Clyde")}


@cache
def free_clone(name):
    return scorecard(None, LOGS / f"{name}.csv.xz", fps=samples.FREE_CLONES[name][0])


def result(card, behaviour):
    return next(each for each in card.results if each.behaviour == behaviour)


@pytest.mark.parametrize("name", samples.REAL_CLONES)
def test_a_real_clone_differs_in_its_mistakes_and_no_others(name):
    card, wrong = scorecard(None, LOGS / f"{name}.csv.xz"), samples.REAL_CLONES[name]
    assert wrong <= having("differs", card) <= wrong | samples.also_wrong(name)
    assert having("agrees", card) >= CHOICES - wrong - samples.also_wrong(name)
    assert samples.also_wrong(name) & having("agrees", card) <= {"Inky's target"}
    assert all(fault.line > 1 and fault.detail for fault in card.faults)


@pytest.mark.parametrize("name", samples.FREE_CLONES)
def test_no_verdict_is_false_on_a_clone_that_moves_by_fractions(name):
    card, (_, wrong) = free_clone(name), samples.FREE_CLONES[name]
    assert {"ghost speed", "reversals"} <= having("differs", card) <= wrong
    assert not wrong & having("agrees", card)


def test_targets_are_judged_when_ghosts_aim_from_fractions():
    assert having("agrees", free_clone("bward2")) >= TARGETS
    assert "up bug" in having("differs", free_clone("bward2"))
    tutorial = free_clone("tutorial-30fps")
    assert "up bug" in having("differs", tutorial)
    assert "fit best with a target 4 tiles ahead" in result(tutorial, "Clyde's target").detail


def test_ghosts_that_turn_back_in_mid_tile_differ_at_a_row_that_shows_it():
    reversals = result(free_clone("bward2"), "reversals")
    assert reversals.verdict == "differs"
    assert "Blinky turns back 3.3 pixels from one" in reversals.detail
    row = read(LOGS / "bward2.csv.xz")[reversals.line - 2]
    # This clone has 3 units to a pixel, and its tiles' centres are at 12, 36, 60 and so on.
    assert max(abs(float(row[f"blinky_{axis}"]) % 24 - 12) for axis in "xy") / 3 > 3


def test_a_few_deaths_say_nothing_of_collisions_or_lives():
    for name in samples.FREE_CLONES:
        card = free_clone(name)
        assert {"collisions", "lives and levels"} <= having("untested", card)
        assert "collisions.json" in result(card, "collisions").detail
        assert "cost one life" not in str(card)


def test_an_untested_behaviour_points_to_vectors_that_exist_and_advises_no_play():
    from cabinet.testing.scorecard.behaviours import VECTORS
    from cabinet.testing.vectors import FILES

    assert set(VECTORS.values()) <= {file.name for file in FILES}
    assert result(free_clone("bward2"), "tie order").detail == (
        "no choice in the log depends on it. Vectors: ties.json."
    )


def test_a_log_at_30_frames_a_second_has_its_true_speeds_and_times():
    """The tutorial's source has 0.833 of the arcade's pixels, and a fright of seven seconds."""
    card = free_clone("tutorial-30fps")
    assert (card.rules.pacman_speed, card.rules.fright_seconds) == (83, 7)
    assert "pauses" in having("agrees", card)


def test_a_slow_clone_whose_fright_is_on_time_is_not_refused_for_its_rate(judge):
    """mod-cpp takes 16 ms for a frame, and its fruit comes at 70 dots by its score."""
    card = judge(None, read(LOGS / "mod-cpp.csv.xz")[:9000])
    assert {"ghost speed"} <= having("differs", card) <= samples.FREE_CLONES["mod-cpp"][1]
    assert "fruit" in having("agrees", free_clone("mod-cpp"))
    assert "rises by 200 at ghost 2" in result(free_clone("mod-cpp"), "score").detail


def test_three_odd_choices_among_other_misses_are_no_difference(judge):
    """Each of mod-cpp's ghosts has its own wave timer, so some choices fit no shared wave."""
    card = judge(None, samples.parts(read(LOGS / "mod-cpp.csv.xz"), 3)[2], fps=62.5)
    assert having("differs", card) <= samples.FREE_CLONES["mod-cpp"][1]


def test_a_level_in_another_maze_is_left_out_with_a_note():
    card = free_clone("tutorial-30fps")
    assert "Play on level 2 is left out, from line 3738" in " ".join(card.notes)
    assert "level 2" not in result(card, "ghost speed").detail


def test_differences_come_first_and_are_grouped_by_cause():
    card = free_clone("bward2")
    starts = [line.split(":")[0] for line in str(card).splitlines() if line[:1].strip()]
    verdicts = [
        w for line in starts if (w := line.split()[-1]) in ("differs", "agrees", "untested")
    ]
    assert verdicts == sorted(verdicts, key=("differs", "agrees", "untested").index)
    speeds = str(card).split("DIFFERENCES: ")[1]
    assert speeds.startswith("Speeds\nPac-Man's speed differs")
    assert "ghost speed differs" in speeds
    assert "up bug" not in speeds


def test_dots_are_counted_by_the_logged_score_and_not_by_the_path(judge):
    """Cabinet's own game, but with five more dots scored than lie on Pac-Man's path."""
    rows = cabinet_log(recorded(frames=1800))
    for row in rows:
        row["score"] += 10 * min(max(row["frame"] // 100 - 3, 0), 5) * (row.pop("dots") > 0)
    fruit = result(judge(None, rows), "fruit")
    assert (fruit.verdict, fruit.frame) == ("differs", next(r["frame"] for r in rows if r["fruit"]))
    assert "one comes at 75" in fruit.detail


def test_a_fright_that_never_began_has_no_length(judge):
    """Pac-Man crosses each energizer's tile, but the log shows no blue ghost."""
    looks = dict.fromkeys([f"{ghost}_look" for ghost in simulator.NAMES], "normal")
    card = judge(None, [row | looks for row in simulator.play(1500, fright_scale=0)])
    assert "fright time" in having("untested", card)


def test_a_speed_agrees_only_once_it_is_seen_to_change_with_the_level(judge):
    speed = result(judge(None, cabinet_log(recorded(frames=700))), "ghost speed")
    assert speed.verdict == "untested"
    assert "against the arcade's 0.938, but no level with another speed" in speed.detail


@pytest.mark.parametrize("pixels", [0, 4])
def test_drift_from_a_replay_is_reported_and_blames_no_rule(pixels):
    replay = Replay.load(LOGS / "level-1.replay")
    card = scorecard(replay, LOGS / "js-clone-level-1.csv.xz", pixels=pixels)
    assert (card.offset, card.faults, card.agrees) == (0, (), False)
    assert "The games first differ at frame" in str(card)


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
        ("top corners swapped", "short scatters", "no dot pause"),
        ("reversing allowed", "fast Pac-Man", "empty house"),
    ],
    ids=" + ".join,
)
def test_mistakes_made_together_each_differ_only_in_their_own_rule(judge, names):
    mistakes = [simulator.MISTAKES[name] for name in names]
    design = {key: value for _, changes in mistakes for key, value in changes.items()}
    card = judge(None, simulator.play(9000, reverses_late=True, **design))
    assert having("differs", card) == {behaviour for behaviour, _ in mistakes}
    assert not having("suspect", card)


def test_a_slightly_wrong_target_does_not_pass_for_the_right_one_at_another_moment(judge):
    card = judge(None, simulator.play(12_000, 7, decides_at=4, pinky_reach=3, reverses_late=True))
    assert "Pinky's target" not in having("agrees", card)
    assert having("differs", card) <= {"Pinky's target"}


def test_a_ghost_that_follows_no_known_rule_is_blamed_alone(judge):
    card = judge(None, simulator.play(12_000, random_ghost="pinky", reverses_late=True))
    assert {"Pinky's target"} <= having("differs", card) <= {"Pinky's target", "scatter targets"}
    assert "up bug" in having("untested", card)


@pytest.mark.parametrize("name", ["03-first-level", "10-hard"])
def test_nothing_differs_in_a_recording_of_the_original(name):
    card = scorecard(None, TRACES / f"{name}.csv.xz", hard="hard" in name)
    assert card.agrees
    assert {"dot pause", "cornering"} <= having("agrees", card)


@pytest.mark.parametrize("name", ["01-attract", "11-levels-8-to-10"])
def test_the_demo_and_the_waits_in_cabinets_own_log_are_no_difference(judge, name):
    assert judge(None, cabinet_log(recorded(name, 4000))).agrees


@pytest.mark.parametrize("name", ["14-off-the-edge", "23-doorway-astray"])
def test_the_originals_own_oddities_are_no_difference(name):
    """Level 1 after level 256 is as fast as ever, and eyes from the doorway go astray."""
    assert scorecard(None, TRACES / f"{name}.csv.xz").agrees


def test_with_no_level_column_a_later_level_is_not_taken_for_wrong_speeds(judge):
    card = judge(None, samples.positions_only(read(TRACES / "19-taps.csv.xz")))
    assert card.agrees
    assert {"score", "Elroy", "fright time"} <= having("untested", card)


def test_nothing_differs_for_two_players_with_a_random_stick(judge):
    """A dot is eaten on the very frame on which the house's idle timer would run out."""
    assert judge(None, cabinet_log(samples.noisy(Settings(lives=5), 2500, 13, players=2))).agrees


def test_a_rule_agrees_only_if_the_log_shows_each_part_of_it(judge):
    score = result(judge(None, cabinet_log(recorded(frames=520))), "score")
    assert score.verdict == "untested"
    assert "no case shows whether first ghosts score 200" in score.detail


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
