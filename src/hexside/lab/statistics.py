"""95% confidence intervals."""

from collections.abc import Sequence
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)
_T_FEW = (12.706, 4.303, 3.182, 2.776)
"""Student's t for one to four degrees of freedom, where the series below is poor."""


class Estimate(NamedTuple):
    value: float
    low: float | None
    high: float | None
    """None if there are too few games to tell."""

    def excludes_zero(self) -> bool:
        return self.low is not None and self.high is not None and not self.low <= 0 <= self.high


def share(hits: float, trials: int) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    if not trials:
        return Estimate(0.0, None, None)
    rate, weight = hits / trials, _Z**2 / trials
    centre = (rate + weight / 2) / (1 + weight)
    half = _Z * ((rate * (1 - rate) + weight / 4) / trials) ** 0.5 / (1 + weight)
    return Estimate(rate, max(0.0, centre - half), min(1.0, centre + half))


def mean(values: Sequence[float]) -> Estimate:
    if len(values) < 2:
        return Estimate(fmean(values) if values else 0.0, None, None)
    half = _t(len(values) - 1) * stdev(values) / len(values) ** 0.5
    return Estimate(fmean(values), fmean(values) - half, fmean(values) + half)


def _t(freedom: int) -> float:
    if freedom <= len(_T_FEW):
        return _T_FEW[freedom - 1]
    z = _Z
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))
