"""Means and shares, with 95% confidence intervals."""

from collections.abc import Sequence
from math import isclose, sqrt
from statistics import fmean, stdev
from typing import Final, NamedTuple

from scipy import stats

RISK: Final = 0.05
"""How often an interval misses."""
_CONFIDENCE: Final = 1 - RISK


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


def chance_of(differences: Sequence[float]) -> float:
    """Student's two-sided p for a true mean of zero. Equal values get the sign test's instead."""
    mean, count = fmean(differences), len(differences)
    if isclose(min(differences), max(differences)):
        return 0.5 ** (count - 1) if mean else 1.0
    return 2 * float(stats.t.sf(abs(mean) * sqrt(count) / stdev(differences), count - 1))


def share_of(flags: Sequence[bool]) -> Estimate:
    """Wilson's interval, which has a width even when all or none are true."""
    interval = stats.binomtest(sum(flags), len(flags)).proportion_ci(_CONFIDENCE, "wilson")
    return Estimate(fmean(flags), float(interval.low), float(interval.high))
