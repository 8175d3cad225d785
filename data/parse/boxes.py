"""Reads tables drawn with box characters, as 법제처 prints every 별표, into one line a row."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from data.parse.markers import Style, ends_verb, marker_of
from data.readers.spacing import Spacer
from data.readers.tables import MAX_COLUMNS, Box, grid_lines
from data.readers.text import width

_EDGES = "│┃┌-╋║"
_EDGE = re.compile(f"[{_EDGES}]")
_SEGMENT = re.compile(f"[^{_EDGES}]+")
_RULE = re.compile("[─━═]+")
_FIGURE = re.compile(r"\d[\d,.]*(?: ?(?:%|명|[만억]?원))?")
_DRIFT = 3  # columns by which a cell's edge wanders, as fonts disagree on a few widths


@dataclass(slots=True, eq=False)
class _Cell:
    left: int
    lines: list[str] = field(default_factory=list)
    last_seen: int = 0  # the last printed line on which it had words


def is_drawn(line: str) -> bool:
    return bool(_EDGE.search(line))


def rows_of(lines: Sequence[str], spacer: Spacer) -> Iterator[str]:
    tops = [index for index, line in enumerate(lines) if line.lstrip().startswith(("┌", "┏"))]
    for top, bottom in pairwise(sorted({0, *tops, len(lines)})):
        yield from _table(lines[top:bottom], spacer)


def _table(lines: Sequence[str], spacer: Spacer) -> Iterator[str]:
    """The row with the most cells says where the columns are."""
    rows = [row for row in _rows(lines) if row]
    lefts = [cell.left for cell in max(rows, key=len, default=[])]
    boxes = {
        cell: Box(list(map(spacer.join, _items(cell.lines))))
        for cell in {cell for row in rows for cell in row}
    }
    return grid_lines([[boxes[cell] for cell in _spread(row, lefts)] for row in rows])


def _spread(row: list[_Cell], lefts: list[int]) -> list[_Cell]:
    if len(row) == len(lefts) or len(lefts) > MAX_COLUMNS:
        return row
    spread = row[:1]
    for position, cell in enumerate(row[1:], 1):
        free = range(len(spread), len(lefts) - (len(row) - position) + 1)
        column = min((abs(lefts[index] - cell.left), index) for index in free)[1]
        spread += [*spread[-1:] * (column - len(spread)), cell]
    return spread + spread[-1:] * (len(lefts) - len(spread))


def _items(lines: list[str]) -> list[list[str]]:
    items: list[list[str]] = []
    for line in lines:
        if not items or (marker_of(line) and not ends_verb(items[-1][-1], line)):
            items.append([])
        items[-1].append(line)
    return items


def _rows(lines: Sequence[str]) -> Iterator[list[_Cell]]:
    """A rule under any cell ends the row; the cells that it does not cross go on into the next."""
    rows: list[list[_Cell]] = []
    cells: list[_Cell] = []
    for number, line in enumerate(lines):
        segments = list(_segments(line))
        spaces = [(left, text) for left, text in segments if not _RULE.fullmatch(text)]
        if len(cells) > MAX_COLUMNS or _starts_unruled_row(cells, spaces, number):
            rows.append(cells)
            cells = []
        for left, text in spaces:
            cell = _cell_at(cells[-MAX_COLUMNS:], left)
            if cell is None:
                cells.append(cell := _Cell(left))
            if text:
                cell.lines.append(text)
                cell.last_seen = number
        if len(spaces) < len(segments):
            rows.append(cells)
            cells = [kept for left, _ in spaces if (kept := _cell_at(cells[-MAX_COLUMNS:], left))]
    return (sorted(row, key=lambda cell: cell.left) for row in (*rows, cells))


def _segments(line: str) -> Iterator[tuple[int, str]]:
    column = position = 0
    for match in _SEGMENT.finditer(line):
        left = column + width(line[position : match.start()])
        column, position = left + width(match[0]), match.end()
        text = " ".join(match[0].split())
        if text or (match.start() and match.end() < len(line)):
            yield left, text


def _cell_at(cells: list[_Cell], left: int) -> _Cell | None:
    return next((cell for cell in cells if abs(cell.left - left) <= _DRIFT), None)


def _starts_unruled_row(cells: list[_Cell], spaces: list[tuple[int, str]], number: int) -> bool:
    """Many tables leave out the rules between rows. A second figure in a column gives it away."""
    cells = [cell for cell in cells if cell.lines]
    words = [(left, text) for left, text in spaces if text]
    if len(words) < 2 or not cells or words[0][0] > min(cell.left for cell in cells) + _DRIFT:
        return False
    marker = marker_of(words[0][1])
    if marker and marker.style <= Style.SUBITEM and words[0][1] != "다.":
        had_ended = any(cell.last_seen < number - 1 for cell in cells[1:])
        if had_ended and len(words) >= len(cells):
            return True
    return any(
        _FIGURE.fullmatch(text)
        and (cell := _cell_at(cells, left))
        and _FIGURE.fullmatch(cell.lines[-1])
        for left, text in words[1:]
    )
