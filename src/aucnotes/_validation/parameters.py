"""Validate proportions, confidence levels and costs."""

import numpy as np
from numpy.typing import ArrayLike

from .._arrays import Array
from .arrays import validate_numeric


def validate_scalar(name: str, value: float) -> float:
    """Return a single number."""
    array = validate_numeric(name, value)
    if array.ndim:
        raise TypeError(f"{name} has shape {array.shape}. Pass a single number.")
    return float(array)


def validate_proportions(name: str, values: ArrayLike) -> Array:
    """Return floats of any shape, all from 0 to 1."""
    array = validate_numeric(name, values).astype(float)
    if (is_invalid := (array < 0) | (array > 1)).any():
        raise ValueError(
            f"{name} must be between 0 and 1, not {array[is_invalid][0]}. "
            "Write a percentage as a fraction: 0.95 for 95%."
        )
    return array


def validate_proportion(name: str, value: float) -> float:
    """Return a single number from 0 to 1."""
    if type(value) is float and 0 <= value <= 1:  # avoids the cost of an array
        return value
    return float(validate_proportions(name, validate_scalar(name, value)))


def validate_confidence_level(value: float) -> float:
    """Return a single number strictly between 0 and 1."""
    level = validate_proportion("confidence_level", value)
    if level in (0, 1):
        raise ValueError(
            f"confidence_level cannot be {level:g}. The usual one is 0.95."
        )
    return level


def validate_cost(name: str, value: float) -> float:
    """Return a finite, non-negative number."""
    cost = validate_scalar(name, value)
    if not 0 <= cost < np.inf:
        raise ValueError(f"{name} is {cost:g}. Pass a finite cost, zero or more.")
    return cost
