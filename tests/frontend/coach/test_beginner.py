"""A pupil who reads only the screen, and is as slow as a person, learns from the coach.

tests/bench/patterns.py tries every pattern with each kind of hands, and at full speed.
"""

from itertools import cycle

import pytest

from cabinet import Rules, Settings
from cabinet.frontend.coach.menu import open_coach
from cabinet.patterns import Pattern
from cabinet.patterns.shipped_set import GOALS, shipped_texts
from tests.frontend.coach.beginner import Beginner

SHIPPED = [(goal, pattern.levels[0]) for goal in GOALS for pattern in shipped_texts(goal)]


@pytest.mark.parametrize(
    ("goal", "level", "hands"),
    [(*each, hands) for each, hands in zip(SHIPPED, cycle(["keys", "swipes", "taps"]))],
)
def test_a_beginner_passes_every_section_of_a_shipped_pattern(cabinet, goal, level, hands):
    open_coach(cabinet.ui, None, level, goal)
    session = cabinet.top.session
    said = Beginner(cabinet, hands, seed=level).play_sections()
    assert said == [f"SECTION {n + 1} PASSED" for n in range(len(session.course.sections))]
    assert (session.run.board.dots, session.run.forgiven) == ((), None)


def test_a_beginner_can_practise_a_reversal_and_a_wait(cabinet):
    route = "R@8,26 wait 30 U R@21,23 L@24,23 wait 12 R"
    open_coach(cabinet.ui, Pattern(route, settings=Settings(rules=Rules(ghosts=0))), 1)
    assert Beginner(cabinet, "swipes").play() == "SECTION 1 PASSED"
    session = cabinet.top.session
    assert session.run.board.play_key() == session.course.end.play_key()
