"""Means and shares, with 95% confidence intervals."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import Final, NamedTuple

from scipy import stats

_CONFIDENCE: Final = 0.95


class Estimate(NamedTuple):
    mean: float
    low: float | None
    high: float | None


def mean_of(values: Sequence[float]) -> Estimate:
    """Student's interval. One value has none."""
    mean = fmean(values)
    if len(values) < 2:
        return Estimate(mean, None, None)
    t = float(stats.t.ppf((1 + _CONFIDENCE) / 2, len(values) - 1))
    reach = t * stdev(values) / sqrt(len(values))
    return Estimate(mean, mean - reach, mean + reach)


def share_of(flags: Sequence[bool]) -> Estimate:
    """Wilson's interval, which stays honest when all or none are true."""
    interval = stats.binomtest(sum(flags), len(flags)).proportion_ci(_CONFIDENCE, "wilson")
    return Estimate(fmean(flags), float(interval.low), float(interval.high))
