"""95% intervals, and the verdicts that they allow."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

TOO_CLOSE = "too close to call"

_TAIL = 0.025


class Interval(NamedTuple):
    """An estimate with its 95% interval."""

    mean: float
    low: float
    high: float

    @classmethod
    def exactly(cls, mean: float) -> "Interval":
        return cls(mean, mean, mean)


def mean_interval(values: ArrayLike, least: float = -math.inf, most: float = math.inf) -> Interval:
    """Student's interval for a mean, kept within the `least` and `most` that a value can be.

    For a paired comparison, pass the differences.
    """
    from scipy.special import stdtrit

    sample = np.asarray(values, float)
    if not sample.size:
        raise ValueError("There is nothing to average yet. Play at least one game.")
    mean, size = float(sample.mean()), sample.size
    if size == 1:
        margin = math.inf
    elif sample.min() == sample.max():
        # Agreement is not certainty: this share of games could go the other way and yet not have
        # come up. As in a sign test, it takes six games in a row to exclude zero.
        unseen = 1 - _TAIL ** (1 / size)
        margin = unseen * max(2 * abs(mean), 1)
    else:
        margin = float(stdtrit(size - 1, 1 - _TAIL) * sample.std(ddof=1)) / math.sqrt(size)
    return Interval(mean, float(max(mean - margin, least)), float(min(mean + margin, most)))


def share_interval(successes: int, trials: int) -> Interval:
    """Wilson's interval for a proportion, which stays sensible at 0% and 100%."""
    from scipy.special import ndtri

    if not 0 <= successes <= trials or trials < 1:
        raise ValueError(f"{successes!r} out of {trials!r} is not a share. Play at least one game.")
    z = float(ndtri(1 - _TAIL))
    centre = (successes + z**2 / 2) / (trials + z**2)
    margin = z * math.sqrt(successes * (trials - successes) / trials + z**2 / 4) / (trials + z**2)
    low = centre - margin if successes else 0.0
    return Interval(successes / trials, low, centre + margin if successes < trials else 1.0)


def verdict(difference: Interval, if_below_zero: str, if_above_zero: str) -> str:
    """Names the better side, but only if the whole interval agrees."""
    if difference.high < 0:
        return f"{if_below_zero} is better"
    if difference.low > 0:
        return f"{if_above_zero} is better"
    return "a dead heat" if difference.low == difference.high else TOO_CLOSE
