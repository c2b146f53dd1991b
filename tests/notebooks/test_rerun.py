"""After Run All, any code cell can be run again, in any order, with the same output.

A cell's output can depend on the order in two ways. A name that it takes from another
cell may be bound by a third, which the recorded bindings show for every order at once.
Or an object that it takes, such as a random generator, may be mutated, which a second
run shows.
"""

from collections import defaultdict
from functools import partial

import pytest

CHAPTERS = ["index", 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, "look-up"]


class RecordingNamespace(dict):
    """A global namespace that records the cells that bind and read each name."""

    def __init__(self):
        self.cell_number = None
        self.writers = defaultdict(set)
        self.readers = defaultdict(set)  # only reads of another cell's binding

    def __setitem__(self, name, value):
        self.writers[name].add(self.cell_number)
        super().__setitem__(name, value)

    def __getitem__(self, name):
        value = super().__getitem__(name)
        if self.cell_number not in self.writers[name]:
            self.readers[name].add(self.cell_number)
        return value


def find_rerun_errors(cells, capsys):
    """Run `cells` in order, then in reverse. Return a message for each dependence."""
    namespace = RecordingNamespace()

    def capture_output(cell_number):
        namespace.cell_number = cell_number
        value = cells[cell_number - 1](namespace)
        html = value._repr_html_() if hasattr(value, "_repr_html_") else None
        return capsys.readouterr().out, repr(value), html

    outputs = {number: capture_output(number) for number in range(1, len(cells) + 1)}
    rebinding_errors = [
        f"{name} is read in cells {sorted(readers)}, and bound in {sorted(writers)}"
        for name, readers in namespace.readers.items()
        if len(writers := namespace.writers[name]) > 1
    ]
    return rebinding_errors or [
        f"cell {number} has a different output when run again"
        for number in reversed(outputs)
        if capture_output(number) != outputs[number]
    ]


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_cell_outputs_are_independent_of_rerun_order(compile_chapter, capsys, chapter):
    errors = find_rerun_errors(compile_chapter(chapter, drawing=True), capsys)
    assert not errors, "\n".join(errors)


@pytest.mark.parametrize(
    ("sources", "expected"),
    [
        (["x = 1", "print(x)", "x = 2"], "x is read in cells [2], and bound in [1, 3]"),
        (["x = 1", "x = 2", "print(x)"], "x is read in cells [3], and bound in [1, 2]"),
        (["x = 1", "x += 1"], "x is read in cells [2], and bound in [1, 2]"),
        (["x = 1", "def f(): return x", "f()", "x = 2"], "x is read in cells [3]"),
        (["x = iter('ab')", "print(next(x))"], "cell 2 has a different output"),
    ],
)
def test_order_dependence_is_detected(capsys, sources, expected):
    cells = [partial(exec, source) for source in sources]
    (error,) = find_rerun_errors(cells, capsys)
    assert error.startswith(expected)
