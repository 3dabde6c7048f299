"""95% intervals, for a share, a mean and the difference between paired shares."""

from collections.abc import Mapping
from math import sqrt
from statistics import NormalDist
from typing import TypeVar

NumberT = TypeVar("NumberT", bound=float)

DIGITS = 6
_FEWEST_VALUES = 5


def _z(claims: int = 1) -> float:
    return NormalDist().inv_cdf(1 - 0.025 / claims)


def wilson_interval(count: float, total: int, claims: int = 1) -> tuple[float, float]:
    """Unlike the usual p ± 1.96 s, it stays honest for a seat that nearly always or never wins.

    It is widened so that as many intervals as `claims` all hold together (Bonferroni).
    """
    z = _z(claims)
    centre, spread = count + z**2 / 2, z * sqrt(count * (total - count) / total + z**2 / 4)
    return max(0.0, (centre - spread) / (total + z**2)), min(1.0, (centre + spread) / (total + z**2))


def paired_share_interval(gained: int, lost: int, pairs: int) -> tuple[float, float]:
    """Bonett and Price's: one pair is added each way, so that a few games that all agree do not claim certainty."""
    up, down = (gained + 1) / (pairs + 2), (lost + 1) / (pairs + 2)
    spread = _z() * sqrt((up + down - (up - down) ** 2) / (pairs + 2))
    return max(-1.0, up - down - spread), min(1.0, up - down + spread)


def mean_of(counts: Mapping[NumberT, int]) -> float:
    return sum(value * count for value, count in counts.items()) / sum(counts.values())


def mean_interval(counts: Mapping[NumberT, int]) -> tuple[float, float] | None:
    """Student's, from how often each value came up."""
    if (total := sum(counts.values())) < _FEWEST_VALUES:
        return None
    mean = mean_of(counts)
    variance = sum((value - mean) ** 2 * count for value, count in counts.items()) / (total - 1)
    spread = _student(total - 1) * sqrt(variance / total)
    return mean - spread, mean + spread


def _student(freedom: int) -> float:
    """The quantile's series about the normal one, which is within 0.3% from 4 degrees of freedom."""
    z = _z()
    terms = (z, (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96, (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384)
    return sum(term / freedom**power for power, term in enumerate(terms))
