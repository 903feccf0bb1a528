"""Intervals, against SciPy's, against textbooks, and against the truth of simulated samples."""

from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

stats = pytest.importorskip("scipy.stats")

from cabinet.study.intervals import Sample, change_of, differs, mean_of  # noqa: E402


@pytest.mark.parametrize(("wins", "games"), [(0, 6), (1, 6), (37, 50), (10, 10), (1, 1)])
def test_a_share_has_wilsons_interval(wins, games):
    wilson = stats.binomtest(wins, games).proportion_ci(0.95, "wilson")
    found = mean_of(Sample([1] * wins + [0] * (games - wins), 1, 1))
    assert found == pytest.approx((wins / games, *wilson))


def test_equal_scores_have_no_interval():
    assert mean_of(Sample([7])) == mean_of(Sample([7] * 6)) == (7, None, None)


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1, max_size=30))
def test_a_counts_interval_has_a_width_and_stays_within_what_can_occur(pairs):
    new, old = (Sample(values, 4, 4) for values in zip(*pairs, strict=True))
    for (mean, low, high), least in ((mean_of(new), 0), (change_of(new, old), -4)):
        assert least - 1e-9 <= low <= mean <= high <= 4 + 1e-9
        assert high - low > 0.01


@pytest.mark.slow
@pytest.mark.parametrize("games", [6, 50])
@pytest.mark.parametrize("weights", [(90, 7, 2, 1), (10, 30, 30, 30), (1, 1, 3, 95)])
def test_about_95_in_100_intervals_hold_the_true_mean_of_a_count(weights, games):
    rng, truth = Random(1), fmean(range(4), weights)
    held = false_alarms = 0
    for _ in range(400):
        new, other = (rng.choices(range(4), weights, k=games) for _ in range(2))
        old = [rng.choice(pair) for pair in zip(new, other, strict=True)]
        _, low, high = mean_of(Sample(new, 3, 3))
        held += low <= truth <= high
        false_alarms += differs(Sample(new, 3, 3), Sample(old, 3, 3), 0.05)
    assert held >= 360  # As with Wilson's own, it dips where an event is very rare.
    assert false_alarms <= 28


def test_half_a_death_more_in_fifty_games_is_seen():
    assert differs(Sample([1, 3, 2, 2] * 12, 4, 4), Sample([1, 2, 2, 1] * 12, 4, 4), 0.01)
