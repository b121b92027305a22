"""A table as text: a line a row, each cell after its header."""

from collections.abc import Sequence


def table_text(headers: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    is_regular = rows and all(len(row) == len(headers) for row in rows)
    if not is_regular:
        # Where cells are merged or missing, no header is better than the wrong one.
        headers, rows = [""] * max(map(len, [headers, *rows])), [headers, *rows]
    return "\n".join(_line(headers, row) for row in rows)


def _line(headers: Sequence[str], row: Sequence[str]) -> str:
    cells = zip(headers, row, strict=False)
    return "; ".join(f"{header}: {cell}" if header else cell for header, cell in cells if cell)
