"""A pupil who reads only the screen, and is as slow as a person, learns from the coach.

tests/bench/patterns.py tries every shipped pattern with each kind of hands, and at full speed.
"""

from random import Random

import pytest

from cabinet import Game, Rules, Settings, Switch
from cabinet.frontend.coach import open_pattern
from cabinet.patterns import Pattern, shipped
from tests.frontend.coach.beginner import Beginner

CHIP = Settings(rules=Rules(speed_up=True))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("level", "goal", "settings", "hands"),
    [
        (1, "clear", None, "keys"),
        (9, "score", None, "swipes"),
        (256, "score", None, "taps"),
        (21, "clear", CHIP, "swipes"),
    ],
)
def test_a_beginner_passes_every_section_of_a_shipped_pattern(
    cabinet, level, goal, settings, hands
):
    if hands == "swipes":
        cabinet.touch("Menu")
    open_pattern(cabinet.ui, shipped(level, goal, settings), level)
    coach, pupil = cabinet.wait().top, Beginner(cabinet, hands, seed=level)
    said = pupil.play_sections()
    assert said == [f"Section {n + 1} passed" for n in range(coach.drill.sections)]
    assert (coach.run.board.dots, coach.run.forgiven) == ((), None)
    assert ("hold" in " ".join(pupil.read).lower()) == (hands != "swipes")


def test_a_beginner_can_practise_reversals_waits_and_delays(cabinet):
    route = "R@8,26 wait 30 U R@21,23 L@24,23+4 R+1 L+0 wait 12 R"
    open_pattern(cabinet.ui, Pattern(route, settings=Settings(rules=Rules(ghosts=0))))
    coach = cabinet.wait().top
    assert Beginner(cabinet, "swipes").play() == "Section 1 passed"
    assert coach.run.board.play_key() == coach.drill.starts[-1].board.play_key()


@pytest.mark.slow
def test_a_beginner_learns_a_level_of_their_own_game_through_a_lost_life(cabinet):
    random, game = Random(4), Game.start(Settings(level=5, lives=2))
    while game.board.in_game:
        way = random.choice([Switch.LEFT, Switch.RIGHT, Switch.UP, Switch.DOWN])
        game.hold(way, random.choice([2, 9, 25, 40]))
    cabinet.ui.opener("learn this level", game.replay, 5)()
    coach = cabinet.wait().wait().top
    coach.begin(None)
    pupil = Beginner(cabinet)
    assert pupil.play() == "The pattern ends here"
    assert coach.run.board.play_key() == coach.drill.starts[-1].board.play_key()
    assert "Let a ghost catch you" in pupil.read
