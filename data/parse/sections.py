"""Finds the numbered sections of a rulebook that has no articles: `11.`, `2.2.1`, `Ⅱ.`."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from data.korean.marks import without_marks
from data.law.provision import Kind
from data.law.table import CELL_SEPARATOR
from data.parse import heads
from data.parse.blocks import Block

_SECTION = re.compile(
    r"(?P<path>\d{1,3}(?:[.-]\d{1,2}){0,6})(?:의(?P<branch>\d{1,2}))?(?P<dot>\.)?"
    r"(?(dot)(?!\d| \d\d?\.)|(?= ))"
)
_DASHED = re.compile(r"\d{1,2}(?:-\d{1,2})+ (?!영업일|개월)[가-힣]{2}[가-힣 ]{0,20}(?<!다)")
_CAPTION = re.compile(r"[(\[【]([^()\[\]【】]{1,40})[)\]】]")
_CHAPTER = re.compile(r"(\d{1,2}) ([가-힣][가-힣A-Za-zㆍ·, ]{1,30})")
_MAX_GAP = 5
_MAX_TITLE = 60


class SectionHead(NamedTuple):
    order: tuple[float, ...]
    citation_id: str
    marker: str
    rest: str


def section_head(line: str) -> SectionHead | None:
    match = _SECTION.match(line)
    if match is None or CELL_SEPARATOR in line:
        return None
    order: list[float] = [int(part) for part in re.split("[.-]", match["path"])]
    if not (match["dot"] or "." in match["path"] or _DASHED.fullmatch(line)) or not order[0]:
        return None
    order[-1] += int(match["branch"] or 0) / 100
    return SectionHead(tuple(order), match[0].rstrip("."), match[0], line[match.end() :].strip())


def with_dotted_chapters(lines: Sequence[str]) -> list[str]:
    """Above 2.1, `2 접근통제` is a section though it has no dot. So is the one after the last."""
    dotted = list(lines)
    numbered = [(n, head) for n, line in enumerate(lines) if (head := section_head(line))]
    subsections = [(n, head.order) for n, head in numbered if len(head.order) > 1]
    if not subsections:
        return dotted
    after = 0
    for before, order in [*subsections, (len(lines), (subsections[-1][1][0] + 1,))]:
        for index in reversed(range(after, before)) if order[1:] in ((), (1,)) else ():
            if (match := _CHAPTER.fullmatch(lines[index])) and int(match[1]) == order[0]:
                dotted[index] = f"{match[1]}. {match[2]}"
                break
        after = before
    return dotted


def find_sections(lines: Sequence[str], styled: frozenset[int]) -> dict[int, SectionHead]:
    """Where the numbers start again under each Ⅰ or 장, ids begin with it: Ⅱ.1."""
    candidates = [(index, head) for index, line in enumerate(lines) if (head := section_head(line))]
    if sum(index in styled for index, _ in candidates) >= 2:
        candidates = [(n, head) for n, head in candidates if n in styled or len(head.order) > 1]
    after_run = _after_runs(candidates)
    heads_at = dict(candidates)
    found: dict[int, tuple[str, SectionHead]] = {}
    previous: tuple[float, ...] = ()
    part, fresh, restarted, listed = "", False, False, 0
    for index, line in enumerate(lines):
        if name := _part_name(line):
            part, fresh, listed = name, True, 0
        if (head := heads_at.get(index)) is None:
            continue
        if fresh and previous and head.order == (1,):
            previous, restarted = (), True
        advances = index in styled or _advances(previous, head.order)
        resumed = after_run.get(index) or ()
        repeats = previous < resumed <= head.order
        if head.order == (listed + 1,) and (not advances or (listed and repeats)):
            listed += 1  # a list inside the section
        elif advances:
            found[index] = (part, head)
            previous, fresh, listed = head.order, False, 0
    return {
        index: head._replace(citation_id=f"{part}.{head.citation_id}")
        if restarted and part
        else head
        for index, (part, head) in found.items()
    }


def _after_runs(candidates: list[tuple[int, SectionHead]]) -> dict[int, tuple[float, ...] | None]:
    """For each line, the number that comes when the count that it is part of breaks off."""
    after: dict[int, tuple[float, ...] | None] = {}
    for (below, following), (index, head) in pairwise(reversed(candidates)):
        counts_on = following.order == (head.order[0] + 1,)
        after[index] = after.get(below) if counts_on else following.order
    return after


def _part_name(line: str) -> str | None:
    if heads.division_rank(line) in (0, 1):
        return "".join(re.split("(?<=[편장])", line, maxsplit=1)[0].split())
    return heads.roman_numeral(line)


def _advances(previous: tuple[float, ...], order: tuple[float, ...]) -> bool:
    if not previous:
        return order[0] <= _MAX_GAP
    step = next((new - old for old, new in zip(previous, order, strict=False) if new != old), 0)
    return order > previous and step <= _MAX_GAP


def section_block(head: SectionHead, headings: tuple[str, ...]) -> Block:
    name = without_marks(head.rest)
    is_title = 0 < len(name) <= _MAX_TITLE and not name.endswith((".", "다"))
    if is_title or heads.is_deletion(head.rest):
        heading = f"{head.marker} {head.rest}"
        return Block(Kind.SECTION, head.citation_id, heading, name, headings=headings)
    caption = _CAPTION.match(name)
    title = caption[1].strip() if caption else ""
    lines = [head.rest] if head.rest else []
    return Block(Kind.SECTION, head.citation_id, head.marker, title, lines, headings)
