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
    if sample.swing is None:
        return _student(sample.values, 0, sample.most, risk)
    mean, (below, above) = fmean(sample.values), _margins(sample, risk)
    return Estimate(mean, mean - below, mean + above)


def change_of(new: Sample, old: Sample, risk: float = RISK) -> Estimate:
    """The mean of `new` less that of `old`, whose values are paired.

    For counts and shares it is Newcombe's interval, which is built from those of the two means.
    """
    differences = _differences(new, old)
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


def _differences(new: Sample, old: Sample) -> list[float]:
    return [a - b for a, b in zip(new.values, old.values, strict=True)]


def _all_equal(values: Sequence[float]) -> bool:
    return isclose(min(values), max(values))


def _student(values: Sequence[float], least: float, most: float, risk: float) -> Estimate:
    mean = fmean(values)
    if _all_equal(values):
        return Estimate(mean)
    t = float(stats.t.isf(risk / 2, len(values) - 1))
    margin = t * stdev(values) / sqrt(len(values))
    return Estimate(mean, max(mean - margin, least), min(mean + margin, most))


def _margins(sample: Sample, risk: float) -> tuple[float, float]:
    """How far Wilson's score interval reaches below and above the mean, for any bounded count.

    To test another mean, the sample is mixed with a share `w` of a value that is one swing outside
    it, or at the bound. The mean moves by `w * gap`, and the variance becomes
    `(1 - w) * (variance + w * gap ** 2)`. The margin is where the move is z standard errors.
    For values of 0 and 1, that is Wilson's own formula.
    """
    values, most, swing = sample.values, sample.most, sample.swing or 0
    mean, variance = fmean(values), pvariance(values)
    k = float(stats.norm.isf(risk / 2)) ** 2 / len(values)

    def margin(gap: float) -> float:
        if gap <= 0:
            return 0.0
        b = k * (gap - variance / gap)
        return (b + sqrt(b * b + 4 * (1 + k) * k * variance)) / (2 * (1 + k))

    return margin(mean - max(min(values) - swing, 0)), margin(min(max(values) + swing, most) - mean)
