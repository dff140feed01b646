"""Markdown tables, printed row by row since a run is long."""


def heading(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
