"""Lays a provision out one clause a line, and builds the tree of its 항, 호 and 목."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from data.korean.marks import is_editorial
from data.law.provision import Clause
from data.parse.heads import article_head
from data.parse.markers import CIRCLED, Marker, Style, marker_of
from data.parse.notes import split_notes
from data.readers.content import CELL_SEPARATOR

_MAX_DEPTH = 12
_PROSE = Marker(Style.PROSE)
_NEXT_PARAGRAPH = re.compile(rf"(?:(?<=다\.)|(?<=[\d.]>)) ?(?=[{CIRCLED}])")
_DOUBLED_MARKER = re.compile(rf"^(<\d+>|[{CIRCLED}]) ?\1(?!항)")


@dataclass(slots=True)
class _Node:
    marker: Marker
    start: int
    end: int
    children: list["_Node"] = field(default_factory=list)

    def frozen(self) -> Clause:
        children = tuple(child.frozen() for child in self.children)
        return Clause(self.marker.label, self.start, self.end, children)


def lay_out(
    heading: str, body: Iterable[str], *, run_in: bool = False
) -> tuple[str, tuple[Clause, ...]]:
    """The provision's text and clauses. With `run_in`, opening prose shares the heading's line."""
    pieces = [heading] if heading else []
    length = len(heading)
    root = _Node(_PROSE, 0, 0)
    stack: list[_Node] = []
    for position, (line, found) in enumerate(_clause_lines(body)):
        marker = found or _PROSE
        if pieces:
            pieces.append(" " if run_in and position == 0 and _is_prose(line, marker) else "\n")
            length += 1
        if marker.end:
            line = f"{line[: marker.end]} {line[marker.end :].lstrip()}".rstrip()
        if not is_editorial(line):
            del stack[_depth(stack, marker) :]
            node = _Node(marker, length, length + len(line))
            (stack[-1] if stack else root).children.append(node)
            stack.append(node)
        pieces.append(line)
        length += len(line)
    return "".join(pieces), root.frozen().children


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


def _clause_lines(lines: Iterable[str]) -> Iterator[tuple[str, Marker | None]]:
    for line in lines:
        line = _DOUBLED_MARKER.sub(r"\1", line)
        if (head := article_head(line)) and head.sure and marker_of(head.rest):
            yield head.heading, marker_of(line)
            line = head.rest
        for paragraph in _paragraphs(line):
            yield from split_notes(paragraph)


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
