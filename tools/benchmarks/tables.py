"""Print measurements as Markdown tables."""


def print_table(header: list[str], rows: dict[str, list[str]]) -> None:
    body = [[name, *cells] for name, cells in rows.items()]
    for cells in header, ["---"] * len(header), *body:
        print("|", " | ".join(cells), "|")
    print(flush=True)
