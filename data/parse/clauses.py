"""Lays a provision out one clause a line, and builds the tree of its 항, 호 and 목."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from data.korean.marks import is_editorial
from data.law.provision import Clause
from data.law.table import CELL_SEPARATOR, Span, Table
from data.parse.heads import article_head
from data.parse.markers import CIRCLED, Marker, Style, marker_of
from data.parse.notes import split_notes
from data.parse.tables import is_unit_line, table_of
from data.readers.tables import Part, TableLine

_MAX_DEPTH = 12
_PROSE = Marker(Style.PROSE)
_NEXT_PARAGRAPH = re.compile(rf"(?:(?<=다\.)|(?<=[\d.]>)) ?(?=[{CIRCLED}])")
_DOUBLED_MARKER = re.compile(rf"^(<\d+>|[{CIRCLED}]) ?\1(?!항)")


@dataclass(slots=True)
class _Node:
    marker: Marker
    start: int
    end: int
    part: Part | None = None
    children: list["_Node"] = field(default_factory=list)

    def frozen(self) -> Clause:
        children = tuple(child.frozen() for child in self.children)
        return Clause(self.marker.label, self.start, self.end, children)


@dataclass(slots=True)
class _OpenTable:
    headings: Span
    depth: int  # how many open clauses there are, down to that of the headings
    end: int
    rows: list[Span] = field(default_factory=list)


def lay_out(
    heading: str, body: Iterable[str], *, run_in: bool = False
) -> tuple[str, tuple[Clause, ...], tuple[Table, ...]]:
    """The text, clauses and tables. With `run_in`, opening prose shares the heading's line."""
    pieces = [heading] if heading else []
    length = len(heading)
    root = _Node(_PROSE, 0, 0)
    stack: list[_Node] = []
    tables: list[_OpenTable] = []
    table: _OpenTable | None = None
    for position, (line, found, part) in enumerate(_clause_lines(body)):
        marker = found or _PROSE
        under_unit = part is Part.HEADINGS and not table and stack and is_unit_line(pieces[-1])
        if table and part in (None, Part.HEADINGS, Part.LAYOUT):
            del stack[table.depth - 1 :]
            table = None
        if pieces:
            pieces.append(" " if run_in and position == 0 and _is_prose(line, marker) else "\n")
            length += 1
        if marker.end:
            line = f"{line[: marker.end]} {line[marker.end :].lstrip()}".rstrip()
        span = length, length + len(line)
        if under_unit:
            stack[-1].end = span[1]  # the unit and the headings lead in to the rows together
        elif part in (Part.HEADINGS, Part.ROW) or not is_editorial(line):
            floor = table.depth if table else 0
            inner = _depth_in_table(stack[floor:], marker, part) if table else _depth(stack, marker)
            del stack[floor + inner :]
            node = _Node(marker, *span, part)
            (stack[-1] if stack else root).children.append(node)
            stack.append(node)
        if part is Part.HEADINGS:
            tables.append(table := _OpenTable(span, len(stack), span[1]))
        elif table:
            table.end = span[1]
            if part is Part.ROW:
                table.rows.append(span)
        pieces.append(line)
        length += len(line)
    text = "".join(pieces)
    return text, root.frozen().children, tuple(_tables(text, tables))


def _tables(text: str, tables: list[_OpenTable]) -> Iterator[Table]:
    starts = [0, *(table.end for table in tables)]
    stops = [*(table.headings[0] for table in tables[1:]), len(text)]
    for table, start, stop in zip(tables, starts, stops, strict=False):
        if table.rows:
            yield table_of(text, table.headings, table.rows, (start, stop), table.end)


def _depth_in_table(stack: list[_Node], marker: Marker, part: Part | None) -> int:
    """A row stands under a caption, or under a row whose number is of a higher level."""
    if part is Part.REST:
        floor = sum(node.part is not Part.REST for node in stack)
        return floor + _depth(stack[floor:], marker)
    is_numbered = marker.style < Style.PROSE
    holders = list(
        takewhile(
            lambda node: (
                node.part is Part.CAPTION
                or (node.part is Part.ROW and is_numbered and node.marker.style < Style.PROSE)
            ),
            stack,
        )
    )
    if is_numbered:
        return _depth(holders, marker)
    return min(len(holders), _MAX_DEPTH) if part is Part.ROW else 0


def _is_prose(line: str, marker: Marker) -> bool:
    return marker is _PROSE and CELL_SEPARATOR not in line


def _depth(stack: list[_Node], marker: Marker) -> int:
    """How many of the open clauses are ancestors of the new one."""
    if marker.style is Style.ARTICLE:
        return 0
    depth = min(len(stack), _MAX_DEPTH)
    # A note or bullet holds only lesser notes and bullets, never a numbered clause.
    while depth and stack[depth - 1].marker.style >= max(marker.style, Style.NOTE):
        depth -= 1
    if marker.style > Style.PROSE:
        return depth
    if marker.style is Style.PROSE:
        return depth - 1 if depth and stack[depth - 1].marker is _PROSE else depth
    peers = [level for level in range(depth) if stack[level].marker.style is marker.style]
    for level in reversed(peers):
        if stack[level].marker.ordinal + 1 == marker.ordinal:
            return level
    starts_list = marker.ordinal == 1 and "의" not in marker.label
    if peers and (not starts_list or peers[-1] == depth - 1):
        return peers[-1]
    if marker.style is Style.PARAGRAPH and not starts_list:
        return int(bool(depth) and stack[0].marker.style is Style.ARTICLE)
    return depth


def _clause_lines(lines: Iterable[str]) -> Iterator[tuple[str, Marker | None, Part | None]]:
    for line in lines:
        part = line.part if isinstance(line, TableLine) else None
        if part in (Part.HEADINGS, Part.ROW):
            yield line, marker_of(line) if part is Part.ROW else None, part
            continue
        line = _DOUBLED_MARKER.sub(r"\1", line)
        if (head := article_head(line)) and head.sure and marker_of(head.rest):
            yield head.heading, marker_of(line), part
            line = head.rest
        for paragraph in _paragraphs(line):
            yield from ((words, marker, part) for words, marker in split_notes(paragraph))


def _paragraphs(line: str) -> Iterator[str]:
    """Splits `① … 한다. ② …`, but not a sentence that merely counts with circled numbers."""
    current, start = marker_of(line), 0
    if current and current.style is Style.PARAGRAPH:
        for gap in _NEXT_PARAGRAPH.finditer(line):
            following = marker_of(line[gap.end() : gap.end() + 8])
            if following and following.ordinal == current.ordinal + 1:
                yield line[start : gap.start()]
                current, start = following, gap.end()
    yield line[start:]
