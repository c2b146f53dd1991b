"""Random tables in ordinary dialects give the cases that were written, or an error."""

import csv
import io

import numpy as np

TABLE_COUNT = 100
NOTES = ["", "ok", "Smith, J", "a;b", '"open', 'close"', '5" x', "two\nlines", "#3"]
IDENTIFIERS = ["1.1", "1.10", "007", "7", "123456789012345678", "123456789012345679"]


def make_table(rng):
    """Return random columns as text, their expected values, and the needed settings."""
    row_count = rng.integers(4, 12)
    y = rng.permutation(np.arange(row_count) % 2)
    labels = [["0", "1"], ["no", "yes"], ["None", "Ill"]][rng.integers(3)]
    decimal, grouping = [(".", ""), (",", ""), (".", ","), (",", ".")][rng.integers(4)]
    # Both sides of 1000 occur. Otherwise a misread 1.250 has the right rank.
    scores = rng.permutation([300, 1250, *rng.integers(-3000, 3000, row_count - 2)])
    scores = scores / rng.choice([1, 100])
    symbols = str.maketrans({".": decimal, ",": grouping})
    identifiers = rng.choice(IDENTIFIERS, row_count).tolist()
    columns = {
        "y": [labels[x] for x in y],
        "s": [f"{x:,g}".translate(symbols) for x in scores],
        "id": identifiers,
        rng.choice(["note", "note, free text"]): rng.choice(NOTES, row_count),
        "age": rng.integers(0, 90, row_count).astype(str),
    }
    distinct = list(dict.fromkeys(identifiers))
    expected = y.tolist(), scores.tolist(), list(map(distinct.index, identifiers))
    settings = {"decimal": decimal, "thousands": grouping or None}
    return columns, expected, labels[1], settings


def write_table(rng, columns, is_quoted):
    names = rng.permutation(list(columns))
    rows = [names, *zip(*(columns[name] for name in names), strict=True)]
    sep, newline = str(rng.choice([*",;\t|"])), str(rng.choice(["\n", "\r\n"]))
    if not is_quoted:
        # A split header could make the file a valid encoding of another table.
        rows[0] = [name.replace(sep, "") for name in names]
        lines = (sep.join(row).replace("\n", " ") for row in rows)
        return newline.join(lines)
    quoting = [csv.QUOTE_MINIMAL, csv.QUOTE_ALL][rng.integers(2)]
    file = io.StringIO()
    csv.writer(file, delimiter=sep, lineterminator=newline, quoting=quoting).writerows(
        rows
    )
    return rng.choice(["", "\ufeff"]) + file.getvalue()


def test_random_table_gives_the_written_cases_or_an_error(run_template):
    outcomes = set()
    for seed in range(TABLE_COUNT):
        rng = np.random.default_rng(seed)
        columns, expected, positive_label, settings = make_table(rng)
        is_quoted, has_settings = rng.random(2) < 0.6
        content = write_table(rng, columns, is_quoted)
        try:
            namespace = run_template(
                content,
                until="scores",
                positive_label=positive_label,
                group_column="id",
                **settings if has_settings else {},
            )
        except ValueError:
            assert not (is_quoted and has_settings), content
            outcomes.add("error")
        else:
            actual = namespace["y"], namespace["scores"]["s"], namespace["groups"]
            assert tuple(x.tolist() for x in actual) == expected, content
            outcomes.add("cases")
    assert outcomes == {"error", "cases"}
