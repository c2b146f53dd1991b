"""nbval compares text exactly. Figures vary by processor, so they get a tolerance."""

from typing import Any

import pytest
from tools.notebooks.figure_comparison import MimeBundle, describe_difference


def pytest_collectstart(collector: pytest.Collector) -> None:
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)


def get_mime_bundles(outputs: list[Any]) -> list[MimeBundle]:
    return [output["data"] for output in outputs if "data" in output]


def pytest_runtest_call(item: Any) -> None:
    if not hasattr(item, "compare_outputs"):
        return
    compare_text = item.compare_outputs

    def compare_outputs(actual: list[Any], expected: list[Any]) -> bool:
        if not compare_text(actual, expected):
            return False
        bundles = get_mime_bundles(actual), get_mime_bundles(expected)
        differences = map(describe_difference, *bundles, strict=True)
        item.comparison_traceback = list(filter(None, differences))
        return not item.comparison_traceback

    item.compare_outputs = compare_outputs
