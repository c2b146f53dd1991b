"""Convert arguments to numpy arrays without changing any value."""

import re
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._arrays import Array

MAX_EXACT_INTEGER = 2**53  # above this, consecutive integers share a float
_NUMERAL = re.compile(r"\s*[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?\s*")


def convert_to_array(name: str, values: Any) -> Array:
    """Convert to numpy. May return a view."""
    if type(values) is np.ndarray and values.dtype.kind != "T":
        return values
    # The conversion can fill in a missing entry, so query the container first.
    if isinstance(values, np.ma.MaskedArray):
        reject_missing(name, np.ma.getmaskarray(values))
    if hasattr(type(values), "is_null"):
        reject_missing(name, np.asarray(values.is_null()))
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name} is ragged. Pass one value per case.") from error
    # In a mixed list numpy turns NaN into the text "nan" and rounds large integers.
    if isinstance(values, list | tuple) and (
        array.dtype.kind in "US"
        or (array.dtype.kind == "f" and (abs(array) >= float(MAX_EXACT_INTEGER)).any())
    ):
        return np.array(values, dtype=object)
    return array.astype(object) if array.dtype.kind == "T" else array


def validate_real(name: str, values: ArrayLike, allow_nan: bool = False) -> Array:
    """Return real numbers of any shape, as Python objects if floats would round them."""
    array = convert_to_array(name, values)
    if array.dtype.kind in "OUS":
        array = _convert_objects(name, array)
    if array.dtype.kind not in "biufO":
        raise TypeError(f"{name} has dtype {array.dtype}. Pass real numbers.")
    if array.dtype.kind in "fO" and not allow_nan:
        reject_missing(name, array != array)
    return array.view(np.uint8) if array.dtype.kind == "b" else array


def validate_numeric(name: str, values: ArrayLike) -> Array:
    """Return integers or floats of any shape, with none missing."""
    array = validate_real(name, values)
    return array.astype(float) if array.dtype == object else array


def is_missing(value: Any) -> bool:
    """Return whether one entry is blank text, None, NaN, NA or masked."""
    if isinstance(value, str | bytes):
        return not value.strip()
    try:
        return value is None or value is np.ma.masked or bool(value != value)
    except TypeError:  # pandas.NA has no truth value
        return True


def reject_missing_items(name: str, items: list[Any]) -> None:
    """Raise if any of ``items`` is missing."""
    try:
        distinct_items = set(items)
    except TypeError as error:
        raise TypeError(f"{name} holds containers. Pass scalar values.") from error
    if any(map(is_missing, distinct_items)):
        reject_missing(name, np.array(list(map(is_missing, items))))


def reject_missing(name: str, missing_mask: Array) -> None:
    """Raise if any entry of ``missing_mask`` is true."""
    if count := int(np.count_nonzero(missing_mask)):
        if missing_mask.size == 1:
            raise ValueError(f"{name} is missing (NaN or None). Pass a value.")
        raise ValueError(
            f"{name} has {count} missing value{'s' * (count > 1)}, the first at "
            f"index {missing_mask.argmax()}. Drop those cases, or find their values."
        )


def _convert_objects(name: str, array: Array) -> Array:
    """Convert Python objects to a numeric dtype, if that changes none of them."""
    items = [x.item() if isinstance(x, np.generic) else x for x in array.flat]
    if not all(issubclass(cls, Real | Decimal) for cls in set(map(type, items))):
        reject_missing_items(name, items)
        invalid = [x for x in items if not isinstance(x, Real | Decimal)]
        # One entry such as "." makes a whole column text, so quote that one.
        entry = next((x for x in invalid if not _NUMERAL.fullmatch(str(x))), invalid[0])
        text = "text, such as " if isinstance(entry, str) else ""
        raise TypeError(f"{name} holds {text}{entry!r}. Pass real numbers.")
    converted = np.array(items)
    if converted.tolist() != items:
        converted = np.array(items, dtype=object)
    return converted.reshape(array.shape)
