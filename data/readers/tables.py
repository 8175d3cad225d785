"""Tables as lines. Word processors use them for layout as much as for data."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from data.readers.content import CELL_SEPARATOR

MAX_COLUMNS = 60
_LABEL = re.compile(r"\(?[\d의가-하]{1,4}[.)]|[^\w\s]|[①-⑳㉑-㉟]")
_LONG_CELL = 120
_MAX_REPEATED = 80


class Cell(NamedTuple):
    paragraphs: Sequence[str]
    rows: int = 1
    columns: int = 1


def table_lines(rows: Iterable[Iterable[Cell]]) -> Iterator[str]:
    """A short cell that spans rows is repeated in each, so that every row stands alone."""
    spanning: dict[int, Cell] = {}
    for row in rows:
        above, spanning = spanning, {}
        pending, placed, column = list(row)[::-1], [], 0
        while pending or above:
            if column in above or not pending:
                column = column if column in above else min(above)
                cell = above.pop(column)
            else:
                cell = pending.pop()
            if cell.rows > 1 and column < MAX_COLUMNS:
                repeated = cell.paragraphs if is_repeatable(cell.paragraphs) else ()
                spanning[column] = Cell(repeated, cell.rows - 1, cell.columns)
            placed.append(cell.paragraphs)
            column += max(cell.columns, 1)
        yield from row_lines(placed)


def is_repeatable(paragraphs: Sequence[str]) -> bool:
    return len(paragraphs) <= _MAX_REPEATED and sum(map(len, paragraphs)) <= _MAX_REPEATED


def row_lines(cells: Sequence[Sequence[str]]) -> list[str]:
    """A row, given as the paragraphs of each cell. A box or a long last cell keeps them apart."""
    kept = [[line.strip() for line in cell if line.strip()] for cell in cells]
    filled = [index for index, cell in enumerate(kept) if cell]
    if len(filled) < 2:
        return kept[filled[0]] if filled else []
    # An empty cell between others stays, or a figure would slip under the wrong heading.
    labels = [" ".join(cell) for cell in kept[filled[0] : filled[-1]]]
    last = kept[filled[-1]]
    if len(labels) == 1 and _LABEL.fullmatch(labels[0]):
        return [f"{labels[0]} {last[0]}", *last[1:]]
    if sum(map(len, last)) <= _LONG_CELL:
        last = [" ".join(last)]
    return [" ".join(CELL_SEPARATOR.join([*labels, last[0]]).split()), *last[1:]]
