from pathlib import Path

import pandas as pd
import pytest

DEFAULT_SETTINGS = {
    "label_column": "y",
    "positive_label": None,
    "score_columns": ["s"],
}
EXTRA_CSV_OPTION_NAMES = {"index_col", "quoting", "usecols"}


@pytest.fixture
def run_template(compile_chapter):
    """Run chapter 9 on a data frame, a path, or a file's contents; return its namespace.

    `settings` override the cell to change. The run ends at the cell that binds `until`.
    """
    edits = {"in classifiers.items():": "in ():"}  # the example's scores are not needed
    cells = compile_chapter(9, edits, drawing=True)

    def run_cells(table, until=None, **settings):
        if not isinstance(table, pd.DataFrame | Path):
            data = table if isinstance(table, bytes) else table.encode()
            (table := Path("scores.csv")).write_bytes(data)
        namespace, shown = {}, []
        for run_cell in cells:
            shown.append(run_cell(namespace))
            if "table" in namespace and namespace["table"] is not table:
                options = namespace["csv_options"]
                for name, value in (DEFAULT_SETTINGS | settings).items():
                    is_option = name in options or name in EXTRA_CSV_OPTION_NAMES
                    (options if is_option else namespace)[name] = value
                namespace["table"] = table
            if until in namespace:
                break
        return namespace | {"shown": [x for x in shown if x is not None]}

    return run_cells


@pytest.fixture
def read_cases(run_template):
    """Return the positive mask and the scores of column s, as lists."""

    def read_columns(table, **settings):
        namespace = run_template(table, until="scores", **settings)
        return namespace["y"].tolist(), namespace["scores"]["s"].tolist()

    return read_columns
