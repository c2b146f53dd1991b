"""Format shares and thresholds with no more digits than they need."""

from decimal import Decimal
from fractions import Fraction
from math import floor, log10
from typing import Any

import numpy as np

MAX_DECIMALS = 400  # more than any two floats need


def format_share(share: float) -> str:
    """Round a share to three decimals, or to more if it would look like 0 or 1.

    >>> from aucnotes import format_share
    >>> format_share(0.8), format_share(0.99957)
    ('0.800', '0.99957')
    """
    if np.isnan(share):
        return "undefined"
    gap = round(min(share, 1 - share), 15)
    return f"{share:.{max(3, 1 - floor(log10(gap))) if gap > 0 else 3}f}"


def format_number(value: Any) -> str:
    return str(value).removesuffix(".0")


def format_shortest_threshold(lowest_flagged: Any, highest_unflagged: Any) -> str:
    """Round ``lowest_flagged`` down to the fewest decimals that flag the same cases.

    They are the same in the scores' own dtype, in float64, and in the scores as text.
    """
    is_finite = abs(lowest_flagged) < np.inf
    if not is_finite or abs(upper := min(_list_readings(lowest_flagged))) >= 2**53:
        return format_number(lowest_flagged)  # it has no decimals to drop
    is_bounded = highest_unflagged is not None and highest_unflagged > -np.inf
    for decimals in range(MAX_DECIMALS):
        candidate = Decimal(f"{floor(upper * 10**decimals)}e-{decimals}")
        if not is_bounded or _is_above(candidate, highest_unflagged):
            return f"{candidate:g}"
    return format_number(lowest_flagged)


def _list_readings(score: Any) -> list[Fraction]:
    """Return the value of a score as printed, and of a narrow float once widened."""
    is_narrow = isinstance(score, np.float16 | np.float32)
    return [Fraction(str(x)) for x in (score, float(score) if is_narrow else score)]


def _is_above(candidate: Decimal, score: Any) -> bool:
    if isinstance(score, float | np.floating) and type(score)(str(candidate)) <= score:
        return False
    return Fraction(candidate) > max(_list_readings(score))
