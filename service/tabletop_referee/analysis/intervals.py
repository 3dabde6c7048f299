"""95% intervals, for a share and for the difference between paired results."""

from collections import Counter
from math import sqrt
from statistics import NormalDist

_FEWEST_PAIRS = 5


def _z(claims: int = 1) -> float:
    return NormalDist().inv_cdf(1 - 0.025 / claims)


def wilson_interval(count: int, total: int, claims: int = 1) -> tuple[float, float]:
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


def paired_mean_interval(differences: Counter[int]) -> tuple[float, float] | None:
    """Student's, from how often each difference came up."""
    if (pairs := differences.total()) < _FEWEST_PAIRS:
        return None
    total, squares = (sum(value**power * count for value, count in differences.items()) for power in (1, 2))
    spread = _student(pairs - 1) * sqrt((pairs * squares - total**2) / (pairs - 1)) / pairs
    return total / pairs - spread, total / pairs + spread


def _student(freedom: int) -> float:
    """The quantile's series about the normal one, which is within 0.3% from 4 degrees of freedom."""
    z = _z()
    terms = (z, (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96, (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384)
    return sum(term / freedom**power for power, term in enumerate(terms))
