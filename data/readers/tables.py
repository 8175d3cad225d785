"""Word processors use tables for layout as much as for data."""

import re
from collections.abc import Sequence

from data.readers.content import table_row

_LABEL = re.compile(r"\(?[\d의가-하]{1,4}[.)]|[^\w\s]|[①-⑳㉑-㉟]")
_LONG_CELL = 120


def row_lines(cells: Sequence[Sequence[str]]) -> list[str]:
    """A row, given as the paragraphs of each cell. A box or a long last cell keeps them apart."""
    filled = [kept for cell in cells if (kept := [line for line in cell if line.strip()])]
    if len(filled) < 2:
        return filled[0] if filled else []
    *before, last = filled
    labels = [" ".join(cell).strip() for cell in before]
    if len(labels) == 1 and _LABEL.fullmatch(labels[0]):
        return [f"{labels[0]} {last[0]}", *last[1:]]
    if sum(map(len, last)) > _LONG_CELL:
        return [table_row([*labels, last[0]]), *last[1:]]
    return [table_row([*labels, " ".join(last)])]
