"""Read one-dimensional columns from lists, numpy, pandas, polars, pyarrow and xarray."""

from typing import Any

import numpy as np

from .._arrays import Array
from .arrays import convert_to_array, reject_missing_items


def convert_aligned_columns(columns: dict[str, Any]) -> dict[str, Array]:
    """Return each column as a 1-d array, if the lengths and row indexes match."""
    arrays = {name: _convert_column(name, values) for name, values in columns.items()}
    row_count = len(arrays["y_true"])
    indexes = {}
    for name, array in arrays.items():
        if len(array) != row_count:
            raise ValueError(
                f"y_true and {name} have unequal lengths, {row_count} and "
                f"{len(array)}. Pass one of each per case."
            )
        if (index := _get_row_index(columns[name])) is not None:
            indexes[name] = index
            if not index.equals(indexes[first := next(iter(indexes))]):
                raise ValueError(
                    f"The indexes of {first} and {name} differ. If both name the cases, "
                    "align them. Pass .to_numpy() only if the rows already match."
                )
    return arrays


def reject_ordered_categories(name: str, values: Any) -> None:
    """Raise if converting ``values`` to numpy would lose the order of its categories."""
    if type(values) is np.ndarray:
        return
    values = _unwrap_table(values)
    dtype = getattr(values, "dtype", getattr(values, "type", None))
    dtype = getattr(dtype, "pyarrow_dtype", dtype)
    if getattr(dtype, "ordered", False) or type(dtype).__name__ == "Enum":
        levels = np.asarray(getattr(dtype, "categories", None))
        if levels.dtype.kind in "iuf" and (levels[:-1] < levels[1:]).all():
            return
        # Checked first, since pandas codes a missing entry as -1, a valid score.
        reject_missing_items(name, np.asarray(values).tolist())
        raise TypeError(
            f"{name} holds ordered categories. Pass their integer codes: "
            ".cat.codes in pandas, .to_physical() in polars, "
            ".indices of a pyarrow array (after .combine_chunks())."
        )


def get_column_name(values: Any) -> object:
    """Return the name of a named column or of a table's only column, or None."""
    if hasattr(type(values), "column_names"):
        return values.column_names[0]
    return getattr(_unwrap_table(values), "name", None) or None  # 0 and "" are defaults


def _convert_column(name: str, values: Any) -> Array:
    if hasattr(type(values), "collect"):
        raise TypeError(
            f"{name} is a {type(values).__name__}. Call .collect() on it first."
        )
    array = values if type(values) is np.ndarray else _unwrap_table(values)
    array = convert_to_array(name, array)
    if array.ndim == 2 and array.shape[1] != 1:
        raise ValueError(
            f"{name} has {array.shape[1]} columns. Pass one. For predict_proba's scores, "
            "that is [:, 1] if the positive class is the model's classes_[1]."
        )
    if array.ndim not in (1, 2):
        raise TypeError(
            f"{name} is a {type(values).__name__} of shape {array.shape}. "
            "Pass a list, array or column with one value per case."
        )
    if not len(array):
        raise ValueError(f"{name} is empty. Pass at least one case of each class.")
    return array if array.ndim == 1 else array[:, 0]


def _unwrap_table(values: Any) -> Any:
    """Return the column of a one-column table: only it exposes nulls and category order."""
    if hasattr(type(values), "column_names"):  # pyarrow
        return values[0] if values.num_columns == 1 else values
    is_table = hasattr(type(values), "columns") and len(values.columns) == 1
    return values[values.columns[0]] if is_table else values


def _get_row_index(values: Any) -> Any:
    """Return the row index of a pandas or xarray object, or None."""
    if type(values) is np.ndarray:
        return None
    if hasattr(type(values), "indexes"):
        return values.indexes.get(values.dims[0])
    return values.index if hasattr(values, "iloc") else None
