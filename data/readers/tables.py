"""Tables as lines. Word processors use them for layout as much as for data.

In a table of data, each row is one line with a cell for every column, whatever was merged.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise

from data.law.table import CELL_SEPARATOR, LEVEL_SEPARATOR, is_figure, is_mark, split_row
from data.law.text import clean

MAX_COLUMNS = 60
_LABEL = re.compile(r"\(?[\d의가-하]{1,4}[.)]|[^\w\s]|[①-⑳㉑-㉟]")
_ITEM = re.compile(
    r"\(?(?:\d{1,2}|[가나다라마바사아자차카타파하])[.)](?!\d)|[①-⑳]|[-ㆍ·•◦○] ?[^\d\s]"
)
_ARTICLE = re.compile(r"제 ?\d[\d-]* ?조(?:의 ?\d+)?(?: ?\([^()]*\))?$")
_LETTER_SPACED = re.compile(r"(?<![가-힣])(?<![가-힣] )[가-힣](?: [가-힣])++(?! ?[가-힣])")
_DITTO = re.compile(r"[〃\"”″]|상동|동상")
_LONG_CELL = 120
_LONGEST_HEADING = 60
_MAX_REPEATED = 80
_MAX_LEVELS = 4


class Part(Enum):
    HEADINGS = auto()
    ROW = auto()
    REST = auto()  # a further paragraph of the long last cell above
    CAPTION = auto()  # a line between rows, or a row whose cells fit no columns
    LAYOUT = auto()  # a row with no headings above it


class TableLine(str):
    """A line that remembers which part of a table it is, until the provision is laid out."""

    __slots__ = ("part",)
    part: Part

    def __new__(cls, text: str, part: Part) -> "TableLine":
        line = super().__new__(cls, text)
        line.part = part
        return line


@dataclass(eq=False)
class Box:
    """A cell as the file has it. In a grid, a merged one stands at each place that it covers."""

    paragraphs: Sequence[str]
    rows: int = 1
    columns: int = 1

    @cached_property
    def filled(self) -> list[str]:
        return [line for line in self.paragraphs if line.strip()]

    @cached_property
    def text(self) -> str:
        return _one_line(self.paragraphs)


Row = Sequence[Box]


def table_lines(rows: Iterable[Iterable[Box]]) -> Iterator[str]:
    """From rows that list only the cells which begin in them, as in HTML and HWP."""
    grid: list[Row] = []
    spanning: dict[int, tuple[Box, int]] = {}
    for row in rows:
        above, spanning = spanning, {}
        pending, placed = list(row)[::-1], list[Box]()
        while pending or above:
            column = len(placed)
            if column in above or not pending:
                box, left = above.pop(column, (Box(()), 1))
            else:
                box = pending.pop()
                left = box.rows
            if left > 1 and column < MAX_COLUMNS:
                spanning[column] = box, left - 1
            placed += [box] * max(min(box.columns, MAX_COLUMNS - column), 1)
            above = {place: rest for place, rest in above.items() if place >= len(placed)}
        grid.append(placed)
    return grid_lines(grid)


def typed_lines(lines: Sequence[str]) -> Iterator[str]:
    """From rows typed with bars, as in Markdown. A short row does not say which cell it lacks."""
    rows = [line.strip() for line in lines]
    if all(row.startswith("|") for row in rows):
        rows = [row[1:].removesuffix("|") for row in rows]
    return grid_lines([[Box([cell.strip()]) for cell in row.split("|")] for row in rows], False)


def grid_lines(grid: Sequence[Row], padded: bool = True) -> Iterator[str]:
    rows = [row for row in grid if _distinct(row)]
    if padded and (width := max(map(len, rows), default=0)) <= MAX_COLUMNS:
        rows = [[*row, *[Box(())] * (width - len(row))] for row in rows]
    printed: set[Box] = set()
    start = next((n for n, row in enumerate(rows) if len(_distinct(row)) > 1), len(rows))
    rows[start:] = _without_repeated_headings(rows[start:])
    stop = len(rows)
    while stop > start and len(_distinct(rows[stop - 1])) == 1 and rows[stop - 1][0].filled:
        stop -= 1  # notes in a last, wide cell
    again = [
        index
        for index in range(start + 2, stop - 1)
        if rows[index - 1][0].text != rows[index][0].text == rows[start][0].text != ""
        and len(_distinct(rows[index])) > 1
    ]
    for top, bottom in pairwise([0, start, *again, stop, len(rows)]):
        part = rows[top:bottom]
        if start <= top < stop and (levels := _heading_levels(part)):
            yield from _with_groups(list(_data_lines(part[:levels], part[levels:])))
            printed.update(*part)
        else:
            yield from (line for row in part for line in _layout_lines(row, printed))


def _without_repeated_headings(rows: list[Row]) -> list[Row]:
    """Each page may print them again."""
    levels = _heading_levels(rows)
    texts = [[box.text for box in row] for row in rows]
    starts = (n for n in range(levels, len(rows)) if texts[n : n + levels] == texts[:levels])
    repeated = {start + level for start in starts for level in range(levels)}
    return [row for index, row in enumerate(rows) if index not in repeated]


def opens_item(line: str) -> bool:
    return bool(_ITEM.match(line))


def _distinct(row: Row) -> list[Box]:
    return [box for box in dict.fromkeys(row) if box.filled]


def _one_line(paragraphs: Iterable[str]) -> str:
    text = " ".join(clean(" ".join(paragraphs)).replace("|", "｜").split())
    return _LETTER_SPACED.sub(lambda word: word[0].replace(" ", ""), text)


def _is_repeatable(box: Box) -> bool:
    return len(box.paragraphs) <= _MAX_REPEATED and sum(map(len, box.paragraphs)) <= _MAX_REPEATED


def _layout_lines(row: Row, printed: set[Box]) -> list[str]:
    """A row with no headings above it. A box or a long last cell keeps its paragraphs apart."""
    boxes = list(dict.fromkeys(row))
    kept = [box.filled if box not in printed or _is_repeatable(box) else [] for box in boxes]
    is_new = any(box not in printed for box in _distinct(row))
    printed.update(boxes)
    filled = [index for index, cell in enumerate(kept) if cell]
    if len(filled) < 2 or not is_new:
        return kept[filled[0]] if is_new else []
    labels = [" ".join(cell).strip() for cell in kept[filled[0] : filled[-1]]]
    last = kept[filled[-1]]
    if len(labels) == 1 and _LABEL.fullmatch(labels[0]):
        return [f"{labels[0]} {last[0].strip()}", *last[1:]]
    if isinstance(last[0], TableLine):
        return [_line(labels, Part.LAYOUT), *last]
    if sum(map(len, last)) <= _LONG_CELL:
        last = [" ".join(last)]
    return [_line([*labels, last[0]], Part.LAYOUT), *last[1:]]


def _heading_levels(rows: Sequence[Row]) -> int:
    """How many rows are headings. None are, where the table only lays out a page."""
    if len(rows) < 2 or len(rows[0]) > MAX_COLUMNS or not _may_be_headings(rows[0]):
        return 0
    lines = (line for row in rows for box in row for line in box.paragraphs)
    if any(isinstance(line, TableLine) and line.part is Part.HEADINGS for line in lines):
        return 0
    first = rows[0][0].text
    if _LABEL.fullmatch(first) or _ARTICLE.match(first):
        return 0
    levels = 1
    while levels < min(len(rows) - 1, _MAX_LEVELS) and _divides(*rows[levels - 1 : levels + 1]):
        levels += 1
    return levels


def _may_be_headings(row: Row) -> bool:
    """`1회 | 2회` may be headings, and `30,000` may not."""
    return not any(
        len(text) > _LONGEST_HEADING
        or text.endswith("다.")
        or (is_mark(text) and len(text) == 1)
        or (is_figure(text) and (text.endswith("원") or "," in text))
        for text in (box.text for box in _distinct(row))
    )


def _divides(above: Row, row: Row) -> bool:
    """Whether a row splits a heading above it, while the corner goes on."""
    if len(row) != len(above) or row[0].text not in ("", above[0].text):
        return False
    return _may_be_headings(row) and any(
        (right is left or right.text in ("", left.text)) and under is not beside and beside.filled
        for (left, right), (under, beside) in zip(pairwise(above), pairwise(row), strict=True)
        if under.filled and under is not left
    )


def _columns(headings: Sequence[Row]) -> list[str]:
    levels = [[box.text for box in row] for row in headings]
    for upper, lower in pairwise(levels):
        for index in range(1, len(upper)):
            if not upper[index] and lower[index] and lower[index - 1]:
                upper[index] = upper[index - 1]
    return [
        LEVEL_SEPARATOR.join(dict.fromkeys(filter(None, stack)))
        for stack in zip(*levels, strict=True)
    ]


def _data_lines(headings: Sequence[Row], body: Sequence[Row]) -> Iterator[TableLine]:
    columns = _columns(headings)
    whole = [row for row in body if len(row) == len(columns)]
    # A border that is a hair out of line makes a column in which nothing begins.
    shown = [
        index
        for index, column in enumerate(columns)
        if (column and (not index or column != columns[index - 1]))
        or any(
            row[index].filled and (not index or row[index] is not row[index - 1]) for row in whole
        )
    ]
    yield _line([columns[index] for index in shown], Part.HEADINGS)
    printed: set[Box] = set()
    above: list[str] = []
    for row in body:
        boxes = _distinct(row)
        if all(box in printed for box in boxes):
            continue
        if len(row) != len(columns) or boxes == [row[0]]:
            yield from (TableLine(line, Part.CAPTION) for line in _layout_lines(row, printed))
        else:
            cells = [
                Box(())
                if (box in printed and not _is_repeatable(box))
                or (index and box is row[index - 1] and _is_one_cell(row, columns, index))
                else box
                for index, box in ((index, row[index]) for index in shown)
            ]
            printed.update(row)
            for stacked in _unstacked(cells):
                more = _rest_of_long_cell(stacked[-1])
                last = _one_line(stacked[-1].filled[:1]) if more else stacked[-1].text
                above = _with_repeats([*(box.text for box in stacked[:-1]), last], above)
                yield _line(above, Part.ROW)
                yield from (TableLine(line, Part.REST) for line in more)


def _with_groups(lines: list[TableLine]) -> Iterator[str]:
    """In a 전결표, a row with no mark may name the lesser items under it: `2) 복무`, `- 팀원`."""
    rows = [split_row(line) if line.part is Part.ROW else [] for line in lines]
    label = min((n for row in rows for n, cell in enumerate(row) if is_mark(cell)), default=0) - 1
    groups: dict[str, str] = {}  # by the style of their numbers, the outermost first
    left: list[str] = []
    for line, row in zip(lines, rows, strict=True):
        item = _ITEM.match(row[label]) if row and label >= 0 else None
        if not item or row[:label] != left:
            groups, left = {}, row[:label]
        if not item:
            yield line
            continue
        style = re.sub("[①-⑳]", "①", re.sub(r"\d+", "1", re.sub("[가-하]", "가", item[0])))
        style = style if style.endswith((".", ")")) else style[0]
        groups = dict(list(groups.items())[: [*groups, style].index(style)])
        named = LEVEL_SEPARATOR.join([*filter(None, groups.values()), row[label]])
        groups[style] = (
            "" if any(map(is_mark, row)) or len(row[label]) > _MAX_REPEATED else row[label]
        )
        yield _line([*row[:label], named, *row[label + 1 :]], Part.ROW)


def _is_one_cell(row: Row, columns: Sequence[str], index: int) -> bool:
    """A value that spans two headings holds for both, so only a label or prose is said once."""
    box = row[index]
    return box is row[0] or columns[index] == columns[index - 1] or not _is_repeatable(box)


def _rest_of_long_cell(box: Box) -> list[str]:
    return box.filled[1:] if sum(map(len, box.paragraphs)) > _LONG_CELL else []


def _line(cells: Sequence[str], part: Part) -> TableLine:
    return TableLine(" ".join(CELL_SEPARATOR.join(cells).split()), part)


def _with_repeats(cells: list[str], above: Sequence[str]) -> list[str]:
    """A blank at the start of a row, or a ditto mark, stands for the cell above."""
    first = next((index for index, cell in enumerate(cells) if cell), 0)
    for index, cell in enumerate(above):
        is_label = not (is_mark(cell) or is_figure(cell)) and len(cell) <= _MAX_REPEATED
        if (index < first and is_label) or _DITTO.fullmatch(cells[index]):
            cells[index] = cell
    return cells


def _unstacked(row: Row) -> list[Row]:
    """Items stacked in one cell become rows, if the marks or figures beside them pair off."""
    if all(len(box.paragraphs) < 2 for box in row):
        return [row]
    marked = [box for box in row if box.filled and all(is_mark(p.strip()) for p in box.filled)]
    places = sorted({n for box in marked for n, line in enumerate(box.paragraphs) if line.strip()})
    counts = [len(box.filled) for box in row if all(is_figure(p.strip()) for p in box.filled)]
    count = len(places) if marked else max(counts, default=0)
    items = {box: _items(box, count) for box in row if box not in marked}
    stacks = [box for box, found in items.items() if len(found) == count]
    if marked and stacks:
        # 대분류 may be broken over as many lines as its neighbour has items.
        stacks = [b for b in stacks[:-1] if all(_ITEM.match(i[0]) for i in items[b])] + stacks[-1:]
    if count < 2 or len(stacks) < (1 if marked else 2):
        return [row]
    return [
        [
            Box(box.paragraphs[places[n] : places[n] + 1])
            if box in marked
            else Box(items[box][n])
            if box in stacks
            else box
            if not n or _is_repeatable(box)
            else Box(())
            for box in row
        ]
        for n in range(count)
    ]


def _items(box: Box, wanted: int) -> list[list[str]]:
    lines = [line.strip() for line in box.filled]
    if not (lines and _ITEM.match(lines[0])):
        return [[line] for line in lines]
    items: list[list[str]] = []
    for line in lines:
        if _ITEM.match(line):
            items.append([])
        items[-1].append(line)
    live = [item for item in items if not re.match(r"\S{1,4} ?[<(]?삭 ?제", item[0])]
    if len(items) != wanted == len(live):  # a deleted item has no mark, and joins the one above
        for index in reversed(range(1, len(items))):
            if items[index] not in live:
                items[index - 1] += items.pop(index)
    return items
