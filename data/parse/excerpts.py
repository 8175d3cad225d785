"""Cuts a document with no numbering into pieces that a reader can find again."""

from itertools import groupby

from data.law.provision import Kind
from data.parse.blocks import Block
from data.parse.heads import division_rank, has_page_leader, is_sentence
from data.readers.content import Content
from data.readers.tables import TableLine

_MAX_HEADING = 40
_MAX_ID = 40
_HEADING_SIGNS = tuple("■□◆◇▣【[<")
WHOLE = "본문"


def excerpt_blocks(content: Content) -> tuple[list[Block], str]:
    """The blocks, and a remark that says how they are cited."""
    starts = content.headings or _apparent_headings(content)
    if len(starts) >= 2:
        return _by_heading(content.lines, starts), "no articles found; cited by heading"
    if content.pages:
        pages = groupby(zip(content.pages, content.lines, strict=True), key=lambda pair: pair[0])
        blocks = [
            Block(Kind.EXCERPT, f"{page}쪽", "", f"{page}쪽", [line for _, line in pairs])
            for page, pairs in pages
        ]
        return blocks, "no articles found; cited by page"
    whole = Block(Kind.EXCERPT, WHOLE, "", WHOLE, list(content.lines))
    return [whole], f"no articles found; cited whole, as {WHOLE}"


def _apparent_headings(content: Content) -> frozenset[int]:
    """Short lines above prose. On a page, where any line may be short, they need a sign too."""
    lines = content.lines
    return frozenset(
        index
        for index, line in enumerate(lines[:-1])
        if len(line) <= _MAX_HEADING and not is_sentence(line) and not has_page_leader(line)
        if not isinstance(line, TableLine)
        if line.startswith(_HEADING_SIGNS)
        or division_rank(line) is not None
        or (not content.pages and line[0].isalpha() and is_sentence(lines[index + 1]))
    )


def _by_heading(lines: list[str], starts: frozenset[int]) -> list[Block]:
    blocks = [Block(Kind.EXCERPT, WHOLE, "", WHOLE)]
    for index, line in enumerate(lines):
        words = "".join(filter(str.isalnum, line))[:_MAX_ID] if index in starts else ""
        if not words:
            blocks[-1].lines.append(line)
            continue
        above = () if blocks[-1].lines or index == 0 else (*blocks[-1].headings, blocks[-1].heading)
        blocks.append(Block(Kind.EXCERPT, words, line, line, headings=above[-4:]))
    return [block for block in blocks if block.lines or block is blocks[-1]]
