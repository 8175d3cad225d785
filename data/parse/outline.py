"""The structure parser: splits the paragraphs of any statute or rulebook into blocks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from data.korean.marks import is_editorial, without_marks
from data.law.provision import Kind
from data.parse import heads
from data.parse.articles import find_articles, split_run_together, with_captions_in_place
from data.parse.blocks import Block, Divisions, addendum_block, article_block
from data.parse.bounds import is_contents_title, is_prose, main_text_end, main_text_start
from data.parse.excerpts import excerpt_blocks
from data.parse.sections import SectionHead, find_sections, section_block, with_dotted_chapters
from data.readers.content import Content
from data.readers.tables import TableLine

_ROMAN_RANK = -1
_SECTION_RANK = len(heads.DIVISIONS)
_SUBDIVISION = re.compile(r"제\d항 [가-힣 ]{2,15}")  # 민법 divides some 관 again
_AMENDS = re.compile("(?:다음과|별지와) ?같이 ?(?:한다|개정|신설)")
_COVER_LINES = 12
_MAX_REMARKS = 5
PREAMBLE = "머리말"

Starts = dict[int, heads.ArticleHead] | dict[int, SectionHead]


@dataclass(slots=True)
class Outline:
    front: list[str]  # the cover, title, history and table of contents
    blocks: list[Block]
    remarks: tuple[str, ...] = ()


def outline(content: Content) -> Outline:
    """`content` has been through `reflow`."""
    lines, styled = _separated(content)
    start = main_text_start(lines)
    end = main_text_end(lines, start)
    starts = _numbering([""] * start + lines[start:end], styled)
    if not starts:
        blocks, remark = excerpt_blocks(content)
        return Outline(lines[:_COVER_LINES], blocks, (remark,))
    first = _with_divisions(lines, min(starts))
    main = _main_blocks(lines[:end], first, starts)
    blocks = [*_preamble(lines[:first]), *main, *_tail(lines[end:])]
    return Outline(lines[:first], blocks, tuple(islice(_doubts(blocks), _MAX_REMARKS)))


def _doubts(blocks: Sequence[Block]) -> Iterator[str]:
    """Where a line reads like an article's heading and was not taken for one."""
    for block in blocks:
        for line in block.lines:
            head = heads.article_head(line)
            if head is None or not head.sure:
                continue
            if block.kind in (Kind.ARTICLE, Kind.SECTION):
                yield f"{head.heading} is out of order; kept as a quotation in {block.citation_id}"
                break
            if block.kind is Kind.ADDENDUM and head.heading.replace(" ", "") == "제1조(목적)":
                yield f"another rulebook seems to follow {block.citation_id}; split the file"
                break


def _separated(content: Content) -> tuple[list[str], frozenset[int]]:
    lines: list[str] = []
    styled = set()
    previous = None
    for index, line in enumerate(with_captions_in_place(with_dotted_chapters(content.lines))):
        if not line:
            continue
        if index in content.headings:
            styled.add(len(lines))
        if (head := heads.article_head(line)) and (head.sure or heads.is_bare_heading(line)):
            previous = head.number
        parts = list(split_run_together(line, previous))
        if len(parts) > 1 and (head := heads.article_head(parts[-1])):
            previous = head.number
        lines.extend(parts if parts[1:] and not isinstance(line, TableLine) else [line])
    return lines, frozenset(styled)


def _numbering(lines: Sequence[str], styled: frozenset[int]) -> Starts:
    articles, sections = find_articles(lines, styled), find_sections(lines, styled)
    if articles:
        first = min(articles)
        sections_before = sum(index < first for index in sections)
        only_quoted = articles[first].number.article > 1 and len(articles) < len(sections)
        if not (sections_before and only_quoted):
            return articles
    if len(sections) >= 2 and _covers(lines, min(sections)):
        return sections
    romans = {
        index: SectionHead((0,), numeral, line.split()[0], line.partition(" ")[2])
        for index, line in enumerate(lines)
        if (numeral := heads.roman_numeral(line))
    }
    return romans if len(romans) >= 2 else {}


def _covers(lines: Sequence[str], first: int) -> bool:
    """A list near the end of a memo is not the memo's numbering."""
    prose = [index for index, line in enumerate(lines) if heads.is_sentence(line)]
    return 2 * sum(index < first for index in prose) <= len(prose)


def _rank(line: str) -> int | None:
    return _ROMAN_RANK if heads.roman_numeral(line) else heads.division_rank(line)


def _with_divisions(lines: Sequence[str], first: int) -> int:
    """Steps back from the first provision over the headings that stand above it."""
    below = _SECTION_RANK
    for index in range(first - 1, max(first - 8, -1), -1):
        rank = _rank(lines[index])
        if heads.has_page_leader(lines[index]) or (rank is not None and rank >= below):
            break
        if rank is not None:
            first, below = index, rank
    return first


def _preamble(front: Sequence[str]) -> list[Block]:
    prose = [index for index, line in enumerate(front) if is_prose(line)]
    if not prose:
        return []
    lines, in_contents = [], False
    for line in front[prose[0] :]:
        in_contents = is_contents_title(line) or (in_contents and not is_prose(line))
        if not in_contents:
            lines.append(line)
    return [Block(Kind.EXCERPT, PREAMBLE, "", PREAMBLE, lines)]


def _main_blocks(lines: Sequence[str], first: int, starts: Starts) -> list[Block]:
    blocks: list[Block] = []
    divisions = Divisions()
    current: Block | None = None
    for index in range(first, len(lines)):
        line, head = lines[index], starts.get(index)
        if isinstance(head, heads.ArticleHead):
            blocks.append(current := article_block(head, divisions.names))
        elif head:
            rank = _SECTION_RANK + len(head.order)
            divisions.enter(rank, "")
            blocks.append(current := section_block(head, divisions.names[:-1]))
            divisions.enter(rank, f"{head.marker} {current.title}" if current.title else "")
        elif (division := _division(line, index, starts)) is not None:
            divisions.enter(division, line)
            current = None
        elif annex := heads.annex_head(line):
            blocks.append(current := _annex_block(annex))
        elif current:
            current.lines.append(line)
        elif not is_editorial(line):
            name = divisions.names[-1] if divisions.names else PREAMBLE
            current = Block(Kind.EXCERPT, "".join(name.split()), name, name, [line])
            blocks.append(current)
    for block in blocks:
        block.headings = tuple(filter(None, block.headings))
    return blocks


def _division(line: str, index: int, starts: Starts) -> int | None:
    if index + 1 in starts and _SUBDIVISION.fullmatch(without_marks(line)):
        return len(heads.DIVISIONS)
    rank = _rank(line)
    # Inside an article, Ⅰ. numbers a list; it heads a division only above a provision.
    if rank == _ROMAN_RANK and isinstance(next(iter(starts.values())), heads.ArticleHead):
        return rank if index + 1 in starts else None
    return rank


def _tail(lines: Sequence[str]) -> list[Block]:
    blocks: list[Block] = []
    addenda = {n: head for n, line in enumerate(lines) if (head := heads.addendum_head(line))}
    last_addendum, amends = max(addenda, default=0), False
    for index, line in enumerate(lines):
        if index in addenda:
            blocks.append(addendum_block(addenda[index]))
            amends = False
        # An annex that an older 부칙 gives to another rule is not this rule's annex.
        elif (annex := heads.annex_head(line)) and not (amends and index < last_addendum):
            blocks.append(_annex_block(annex))
        else:
            blocks[-1].lines.append(line)
            amends = amends or (blocks[-1].kind is Kind.ADDENDUM and bool(_AMENDS.search(line)))
    return [block for block in blocks if block.lines or block.heading != "부칙"]


def _annex_block(head: heads.Head) -> Block:
    return Block(Kind.ANNEX, head.citation_id, head.heading, without_marks(head.rest))
