"""Means and paired differences, with confidence intervals."""

from collections.abc import Sequence
from math import inf, isclose, sqrt
from statistics import correlation, fmean, pvariance, stdev
from typing import Final, NamedTuple

from scipy import stats

RISK: Final = 0.05
"""How often an interval misses."""


class Estimate(NamedTuple):
    mean: float
    low: float | None = None
    high: float | None = None
    """Both ends are None if the sample gives no interval."""


class Sample(NamedTuple):
    """Independent values, which can be from 0 to `most`."""

    values: Sequence[float]
    most: float = inf
    swing: float | None = None
    """For a count or a share, how far one unusual game could move a value."""


def mean_of(sample: Sample, risk: float = RISK) -> Estimate:
    values, most, swing = sample
    if swing is None:
        return _student(values, 0, most, risk)
    if most == swing == 1 and set(values) <= {0, 1}:
        test = stats.binomtest(int(sum(values)), len(values))
        return Estimate(fmean(values), *map(float, test.proportion_ci(1 - risk, "wilson")))
    return _wilson_for_counts(values, most, swing, risk)


def change_of(new: Sample, old: Sample, risk: float = RISK) -> Estimate:
    """The mean of `new` less that of `old`, whose values are paired.

    For counts and shares it is Newcombe's interval, which is built from those of the two means.
    SciPy does not have it.
    """
    differences = [a - b for a, b in zip(new.values, old.values, strict=True)]
    if new.swing is None:
        return _student(differences, -old.most, new.most, risk)
    r = 0.0
    if not _all_equal(new.values) and not _all_equal(old.values):
        r = correlation(new.values, old.values)
        # A few pairs that happen to agree must not give an interval of no width.
        r = min(r, r * (1 - 2 / len(differences)))
    below, above = (
        sqrt(a * a + b * b - 2 * r * a * b)
        for a, b in zip(_margins(new, risk), reversed(_margins(old, risk)), strict=True)
    )
    mean = fmean(differences)
    return Estimate(mean, mean - below, mean + above)


def differs(new: Sample, old: Sample, risk: float) -> bool:
    """Whether the change's interval leaves out zero. With no interval, it is the sign test."""
    mean, low, high = change_of(new, old, risk)
    if low is None or high is None:
        return mean != 0 and 0.5 ** (len(new.values) - 1) < risk
    return low > 0 or high < 0


def _margins(sample: Sample, risk: float) -> list[float]:
    mean, *ends = mean_of(sample, risk)
    return [abs(end - mean) for end in ends if end is not None]


def _all_equal(values: Sequence[float]) -> bool:
    return isclose(min(values), max(values))


def _student(values: Sequence[float], least: float, most: float, risk: float) -> Estimate:
    mean = fmean(values)
    if _all_equal(values):
        return Estimate(mean)
    low, high = stats.t.interval(1 - risk, len(values) - 1, mean, stdev(values) / sqrt(len(values)))
    return Estimate(mean, max(float(low), least), min(float(high), most))


def _wilson_for_counts(values: Sequence[float], most: float, swing: float, risk: float) -> Estimate:
    """Wilson's score interval for any bounded count. SciPy has it only for values of 0 and 1.

    To test another mean, the sample is mixed with a share `w` of a value that is one swing outside
    it, or at the bound. The mean moves by `w * gap`, and the variance becomes
    `(1 - w) * (variance + w * gap ** 2)`. The margin is where the move is z standard errors.
    """
    mean, variance = fmean(values), pvariance(values)
    k = float(stats.norm.isf(risk / 2)) ** 2 / len(values)

    def margin(gap: float) -> float:
        if gap <= 0:
            return 0.0
        b = k * (gap - variance / gap)
        return (b + sqrt(b * b + 4 * (1 + k) * k * variance)) / (2 * (1 + k))

    lowest, highest = max(min(values) - swing, 0), min(max(values) + swing, most)
    return Estimate(mean, mean - margin(mean - lowest), mean + margin(highest - mean))
