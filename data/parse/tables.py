"""What the lines of a table leave unsaid: its unit, its notes and the columns that name rows."""

import re
from collections.abc import Sequence

from data.korean.quantities import quantities
from data.law.table import UNIT, Span, Table, is_figure, is_mark, split_row

_STATES_UNIT = re.compile(r"[(\[<]? ?단 ?위 ?: ?([^()\[\]<>\n]{1,40})")
_ONE_UNIT = re.compile(rf"(?:금액 ?)?({UNIT})(?:, ?(?:부가|VAT).*)?")
_NOTE = re.compile(r"[※*]|[<\[(]?(?:비 ?고|주 ?\d{0,2})(?:[:)\]>. ]|$)")
_LINE = re.compile(r"[^\n]+")
_NEAR = 200  # characters above the headings in which the unit is stated
_MAX_NOTES = 20


def is_unit_line(line: str) -> bool:
    return len(line) < 60 and bool(_STATES_UNIT.match(line))


def table_of(text: str, headings: Span, rows: Sequence[Span], between: Span, end: int) -> Table:
    """`between` runs from the table before to the table after, and this one stops at `end`."""
    above = _STATES_UNIT.findall(text, max(between[0], headings[0] - _NEAR), headings[1])
    below = [] if between[1] < len(text) else _STATES_UNIT.findall(text, end, end + _NEAR)
    stated = (above[-1:] or below or [""])[0]
    in_a_column = above and _STATES_UNIT.search(text, *headings)
    unit = None if in_a_column else _ONE_UNIT.fullmatch(stated.strip())
    cells = [split_row(text[start:stop]) for start, stop in rows]
    notes = _notes(text, end, between[1])
    return Table(headings, tuple(rows), _stubs(cells), unit[1] if unit else "", notes)


def _notes(text: str, start: int, stop: int) -> tuple[Span, ...]:
    """Under a bare 비고 every line is a note; otherwise each note has a mark of its own."""
    notes: list[Span] = []
    is_list = False
    for line in _LINE.finditer(text, start, stop):
        mark = _NOTE.match(line[0])
        if not (mark or is_list) or len(notes) == _MAX_NOTES:
            break
        is_list = is_list or bool(mark and line[0][mark.end() :].strip(" :")[:2] in ("", "1."))
        notes.append(line.span())
    return tuple(notes)


def _stubs(rows: Sequence[Sequence[str]]) -> int:
    """All columns before the marks; else as many as tell the rows apart, and a band after them."""
    columns = [list(filter(None, column)) for column in zip(*rows, strict=True)]
    for index, column in enumerate(columns[1:], 1):
        if column and 2 * sum(map(is_mark, column)) > len(column):
            return index
    count = 1
    while count < len(columns) - 1 and not _mostly_figures(columns[count]):
        is_serial = count == 1 and all(cell.rstrip(".").isdecimal() for cell in columns[0])
        is_only_band = _is_band(columns[count]) and not any(map(_is_band, columns[count + 1 :]))
        if not (is_serial or is_only_band) and len({(*row[:count],) for row in rows}) == len(rows):
            break
        count += 1
    return count


def _mostly_figures(column: Sequence[str]) -> bool:
    return 2 * sum(map(is_figure, column)) > len(column)


def _is_band(column: Sequence[str]) -> bool:
    sample = column[:20]
    bands = sum(len(cell) < 40 and any(q.bound for q in quantities(cell)) for cell in sample)
    return 2 * bands > len(sample)
