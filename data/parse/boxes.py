"""Reads tables drawn with box characters, as 법제처 prints every 별표, into one line a row."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from data.parse.markers import Style, ends_verb, marker_of
from data.parse.spacing import Spacer
from data.readers.tables import MAX_COLUMNS, is_repeatable, row_lines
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
    printed: set[_Cell] = set()
    for cells in _rows(lines):
        if any(cell.lines and cell not in printed for cell in cells):
            shown = [
                cell.lines if cell not in printed or is_repeatable(cell.lines) else []
                for cell in cells
            ]
            yield from row_lines([list(map(spacer.join, _items(cell))) for cell in shown])
        printed.update(cells)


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
