"""Measure the time and peak memory of chapter 9 on a large file, in a new kernel."""

import argparse
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import numpy as np

from ..notebooks.execution import execute_notebook
from ..notebooks.files import BOOK_DIRECTORY
from .tables import print_table

CHAPTER_PATH = BOOK_DIRECTORY / "09-your-scores.ipynb"
CHUNK_ROW_COUNT = 100_000
# Unlike ru_maxrss, Linux's VmHWM does not include the parent process's peak.
PEAK_MEMORY_SOURCE = r"""
status = Path("/proc/self/status").read_text()
print(status.split("VmHWM:")[1].split()[0])
"""


def write_scores(path: Path, row_count: int) -> None:
    """Write the example's columns: 10% positives, and two scores in full precision."""
    rng = np.random.default_rng(0)
    with path.open("w") as file:
        file.write("diagnosis,logistic,neighbours\n")
        for start in range(0, row_count, CHUNK_ROW_COUNT):
            size = min(CHUNK_ROW_COUNT, row_count - start)
            is_positive = rng.random(size) < 0.1
            labels = np.where(is_positive, "malignant", "benign")
            score_a = rng.normal(2 * is_positive)
            rows = zip(labels, score_a, rng.normal(score_a), strict=True)
            file.writelines(f"{label},{a},{b}\n" for label, a, b in rows)


def measure_chapter(row_count: int) -> list[str]:
    """Return the wall time of Run All, and the kernel's peak resident memory."""
    notebook = nbformat.read(CHAPTER_PATH, 4)
    (settings,) = (x for x in notebook.cells if x.source.startswith("table = "))
    settings.source = settings.source.replace("example_file", "'scores.csv'")
    notebook.cells.append(nbformat.v4.new_code_cell(PEAK_MEMORY_SOURCE))
    with TemporaryDirectory() as directory:
        write_scores(Path(directory, "scores.csv"), row_count)
        nbformat.write(notebook, path := Path(directory, CHAPTER_PATH.name))
        start = time.perf_counter()
        (output,) = execute_notebook(path).cells[-1].outputs
        seconds = time.perf_counter() - start
    return [f"{seconds:.1f}", f"{int(output.text) / 2**20:.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("row_counts", nargs="*", type=float, default=[1e6, 3e6, 1e7])
    row_counts = map(int, parser.parse_args().row_counts)
    rows = {f"{count:,}": measure_chapter(count) for count in row_counts}
    print_table(["Rows", "Seconds", "Peak memory (GiB)"], rows)


if __name__ == "__main__":
    main()
