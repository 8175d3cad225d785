"""Fills the grids of a PDF with its lines, and joins a table that runs over pages."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from data.law.table import is_figure, is_mark
from data.readers.grids import SLACK, Area, Grid
from data.readers.pdf_lines import Line
from data.readers.spacing import Spacer
from data.readers.tables import Box, grid_lines, opens_item

_ARTICLE = re.compile(r"제 ?\d[\d-]* ?조(?:의 ?\d+)? ?(?:[(\[【]|$)")
_TALLEST_ROW = 200
_SHORTEST_WRAPPED = 7  # characters; in a narrower cell, any line fills the width


class RuledTable:
    """The part of a table that is on one page."""

    def __init__(self, grid: Grid, lines: Sequence[Line]) -> None:
        self.grid = grid
        self.middle = (grid.ys[0] + grid.ys[-1]) / 2
        self.text = " ".join(line.text for line in lines)
        self._cells: dict[Area | None, list[Line]] = defaultdict(list)
        for line in lines:
            self._cells[line.area].append(line)

    def goes_on_from(self, grid: Grid) -> bool:
        ends = (abs(self.grid.xs[end] - grid.xs[end]) for end in (0, -1))
        inner = (min(abs(x - other) for other in grid.xs) for x in self.grid.xs)
        return max(*ends, *inner) < 2 * SLACK

    def is_data(self, before: Grid | None) -> bool:
        """Rules also frame columns of text, and articles with their headings beside them."""
        openings = (line.text for row in self.grid.rows for line in self._cells[row[0]])
        if any(map(_ARTICLE.match, openings)) and self.text.count("다.") > 1:
            return False
        full = sum(sum(bool(self._cells[area]) for area in {*row}) > 1 for row in self.grid.rows)
        is_low = self.grid.ys[-1] - self.grid.ys[0] < _TALLEST_ROW
        return full + is_low > 1 or bool(before and self.goes_on_from(before))

    def rows(self, xs: Sequence[float], spacer: Spacer) -> Iterator[list[Box]]:
        """From the top, in the columns of the table's first page."""
        last = len(self.grid.xs) - 1
        columns = [bisect(self.grid.xs, (a + b) / 2, 1, last) - 1 for a, b in pairwise(xs)]
        boxes: dict[Area, Box] = {}
        for row in reversed(self.grid.rows):
            new = {area: self._cells[area] for area in row if area not in boxes}
            marked = [area for area in new if all(is_mark(line.text) for line in new[area])]
            levels = _levels([line for area in marked for line in new[area]])
            for area, lines in new.items():
                boxes[area] = Box(
                    [next((mark.text for mark in at if mark in lines), "") for at in levels]
                    if area in marked
                    else list(map(spacer.join, _paragraphs(lines, area)))
                )
            yield [boxes[row[column]] for column in columns]


def ruled_lines(parts: Sequence[RuledTable], spacer: Spacer) -> Iterator[str]:
    return grid_lines([row for part in parts for row in part.rows(parts[0].grid.xs, spacer)])


def _levels(marks: list[Line]) -> list[list[Line]]:
    levels: list[list[Line]] = []
    for mark in sorted(marks, key=lambda line: -line.middle):
        if not levels or levels[-1][0].middle - mark.middle > mark.height / 2:
            levels.append([])
        levels[-1].append(mark)
    return levels


def _paragraphs(lines: list[Line], area: Area) -> list[list[str]]:
    paragraphs = [[line.text] for line in lines[:1]]
    for above, line in pairwise(lines):
        wraps = (
            above.has_no_room_for(line, area.right)
            and len(above.text) >= _SHORTEST_WRAPPED
            and not (is_figure(above.text) or above.text.endswith("다."))
            and not (opens_item(line.text) and len(line.text) > 2)
        )
        if not wraps:
            paragraphs.append([])
        paragraphs[-1].append(line.text)
    return paragraphs
