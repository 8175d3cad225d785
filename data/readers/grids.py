"""Finds the tables of a page, and their merged cells, from the rules drawn on it."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import inf
from operator import itemgetter
from typing import NamedTuple

from data.readers.tables import MAX_COLUMNS

Rect = tuple[float, float, float, float]  # left, bottom, right, top; in points, from below

THICKEST_RULE = 4.5
SLACK = 3.0  # by which rules may miss each other, and the gap in a dotted one
_SHORTEST_RULE = 7
_TALLEST_CAPTION = 50
_MAX_RULES = 600  # in one direction; more make a drawing


class _Rule(NamedTuple):
    at: float
    start: float
    end: float

    def covers(self, place: float, slack: float = 0) -> bool:
        return self.start - slack <= place <= self.end + slack


@dataclass(slots=True, eq=False)
class Area:
    """One cell, however many places of the grid it covers."""

    grid: "Grid"
    left: float
    right: float


@dataclass(slots=True, eq=False)
class Grid:
    xs: list[float]
    ys: list[float]  # from the bottom up, like its rows
    rows: list[list[Area]]

    def area_at(self, x: float, y: float) -> Area | None:
        if self.ys[0] < y < self.ys[-1] and self.xs[0] < x < self.xs[-1]:
            return self.rows[bisect(self.ys, y) - 1][bisect(self.xs, x) - 1]
        return None


def grids_of(rects: Sequence[Rect]) -> list[Grid]:
    """The smallest first, so that a table is found before the frame around it."""
    level = _joined([((b + t) / 2, x, r) for x, b, r, t in rects if t - b <= THICKEST_RULE])
    upright = _joined([((x + r) / 2, b, t) for x, b, r, t in rects if r - x <= THICKEST_RULE])
    if max(len(level), len(upright)) > _MAX_RULES:
        return []
    found = [grid for group in _touching(level, upright) for grid in _grids(*group)]
    return sorted(found, key=lambda grid: grid.xs[-1] - grid.xs[0])


def _joined(pieces: list[tuple[float, float, float]]) -> list[_Rule]:
    """Pieces in line with each other, such as dots and the sides of cells, make one rule."""
    pieces.sort(key=itemgetter(0))
    rules: list[_Rule] = []
    first = 0
    while first < len(pieces):
        stop = bisect(pieces, pieces[first][0] + SLACK, first, key=itemgetter(0))
        at, lane = pieces[(first + stop) // 2][0], sorted(pieces[first:stop], key=itemgetter(1))
        first, (_, start, end) = stop, lane[0]
        for _, near, far in [*lane, (at, inf, inf)]:
            if near > end + SLACK:
                if end - start >= _SHORTEST_RULE:
                    rules.append(_Rule(at, start, end))
                start = near
            if far > end:
                end = far
    return rules


def _touching(level: list[_Rule], upright: list[_Rule]) -> list[tuple[set[_Rule], set[_Rule]]]:
    groups: list[tuple[set[_Rule], set[_Rule]]] = []
    for post in upright:
        bars = {bar for bar in level if bar.covers(post.at, SLACK) and post.covers(bar.at, SLACK)}
        met = [group for group in groups if not bars.isdisjoint(group[0])]
        groups = [group for group in groups if bars.isdisjoint(group[0])]
        groups.append((bars.union(*(g[0] for g in met)), {post}.union(*(g[1] for g in met))))
    return [group for group in groups if group[0]]


def _lines(rules: set[_Rule], across: set[_Rule]) -> list[float]:
    """Where the rules stand. A table with open sides ends where the rules across it do."""
    places = sorted({rule.at for rule in rules})
    first, last = min(rule.start for rule in across), max(rule.end for rule in across)
    before, after = first < places[0] - 2 * SLACK, last > places[-1] + 2 * SLACK
    return [first] * before + places + [last] * after


def _grids(level: set[_Rule], upright: set[_Rule]) -> Iterator[Grid]:
    """A wide cell at either end, or a tall one, is a frame around text and no part of a table."""
    xs, ys = _lines(upright, level), _lines(level, upright)
    if not 2 < len(xs) <= MAX_COLUMNS:
        return
    bands = [
        (low, high, {post.at for post in upright if post.covers((low + high) / 2)} & {*xs[1:-1]})
        for low, high in pairwise(ys)
    ]
    for inside, group in groupby(bands, lambda b: bool(b[2]) or b[1] - b[0] < _TALLEST_CAPTION):
        run = list(group)
        divided = [index for index, (_, _, posts) in enumerate(run) if posts]
        if not (inside and divided):
            continue
        run = run[divided[0] : divided[-1] + 1]
        grid = Grid(xs, [run[0][0], *(high for _, high, _ in run)], [])
        for low, _, posts in run:
            floor = [bar for bar in level if bar.at == low]
            row: list[Area] = []
            for left, right in pairwise([xs[0], *sorted(posts), xs[-1]]):
                below = grid.rows[-1][len(row)] if grid.rows else None
                is_open = not any(bar.covers((left + right) / 2) for bar in floor)
                if not (below and is_open and (below.left, below.right) == (left, right)):
                    below = Area(grid, left, right)
                row += [below] * (xs.index(right) - len(row))
            grid.rows.append(row)
        yield grid
