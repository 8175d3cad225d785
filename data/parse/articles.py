"""Finds the lines that really open an article, among those that begin with an article number."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from data.korean.marks import without_marks
from data.law.table import CELL_SEPARATOR
from data.parse import heads
from data.parse.heads import ArticleHead, Number
from data.parse.markers import marker_of

_LOOK_AHEAD = 6
_MAX_BARE_TITLE = 40
_NOUNS = re.compile(r"[가-힣ㆍ·]{2,10}(?: [가-힣ㆍ·]{1,10}){0,2}")
_CAPTION = re.compile(r"\([가-힣][가-힣ㆍ·, ]{0,40}\)")
_DIVISION_ABOVE_ARTICLE = re.compile(
    r"제\d+[장절관] (?!및|또는)[^.]{1,80}?조(?:의\d+)? ?\([^()]*\) "
)
_RUN_IN_HEAD = re.compile(r"(?<=[.>\]가-힣]) ?(?=제\d+(?:-\d+)?(?:조(?:의\d+)? ?[( ]|[장절관] ))")


def with_captions_in_place(lines: Sequence[str]) -> list[str]:
    """Older rulebooks put (목적) on the line above 제1조. That line is left empty."""
    placed = list(lines)
    captioned = {
        index: head
        for index, (above, line) in enumerate(pairwise(lines), 1)
        if _CAPTION.fullmatch(above) and not heads.is_deletion(above)
        if (head := heads.article_head(line)) and not head.title
    }
    if any(head.number.follows(None) for head in captioned.values()):
        for index, head in captioned.items():
            placed[index - 1 : index + 1] = "", f"{head.number}{lines[index - 1]} {head.rest}"
    return placed


def split_run_together(line: str, previous: Number | None) -> Iterator[str]:
    """Some exports lose the line ends: `…한다.제2조(정의) …`. Only the next number splits."""
    start = 0
    for gap in _RUN_IN_HEAD.finditer(line):
        before, after = (
            line[max(start, gap.start() - 80) : gap.start()],
            line[gap.end() : gap.end() + 200],
        )
        head = heads.article_head(after)
        closed = before.endswith(("다.", ">", "]")) or heads.division_rank(before) is not None
        is_heading = head and (head.sure or heads.is_bare_heading(after))
        is_next = bool(head and is_heading and head.number.follows(previous))
        if closed and (is_next or _DIVISION_ABOVE_ARTICLE.match(after)):
            yield line[start : gap.start()]
            start, previous = gap.end(), head.number if head else previous
    yield line[start:]


def find_articles(lines: Sequence[str], styled: frozenset[int]) -> dict[int, ArticleHead]:
    candidates = [
        (index, head._replace(sure=True) if index in styled else head)
        for index, line in enumerate(lines)
        if (head := heads.article_head(line))
    ]
    bracketed = 2 * sum(bool(head.title) for _, head in candidates) > len(candidates)
    found: dict[int, ArticleHead] = {}
    previous: Number | None = None
    for position, (index, head) in enumerate(candidates):
        ahead = [other for _, other in candidates[position + 1 : position + 1 + _LOOK_AHEAD]]
        if index in styled or _is_article(head, previous, ahead, bracketed):
            is_above_text = index + 1 < len(lines) and not heads.article_head(lines[index + 1])
            is_bare = not bracketed or (is_above_text and _NOUNS.fullmatch(head.rest))
            found[index] = _with_bare_title(head) if is_bare else head
            previous = head.last or head.number
    return found


def _is_article(
    head: ArticleHead, previous: Number | None, ahead: list[ArticleHead], bracketed: bool
) -> bool:
    number = head.number
    resumes = any(
        other.number.follows(previous) and other.number != number
        for other in ahead
        if previous is None or other.number.part == previous.part
    )
    if head.sure:
        # Another law's article, quoted whole, interrupts a numbering that then goes on.
        is_near = previous is not None and (
            abs(number.article - previous.article) <= 2 or number.part == previous.article
        )
        return number.follows(previous) or is_near or not resumes
    if any(other.sure and other.number <= number for other in ahead[:1]):
        return False
    if number.follows(previous):
        return True
    if previous is not None and (number <= previous or resumes):
        return False
    stands_alone = not head.rest or bool(head.title) or not bracketed or bool(marker_of(head.rest))
    leads_on = bool(ahead) and ahead[0].number.follows(number)
    return stands_alone and (leads_on or (previous is not None and not head.rest))


def _with_bare_title(head: ArticleHead) -> ArticleHead:
    """제1조 목적, or the row 제1조 | 목적 | 이 규정은…."""
    cell, separator, words = head.rest.partition(CELL_SEPARATOR)
    if separator and not head.title and _NOUNS.fullmatch(cell):
        return head._replace(title=cell, rest=words)
    name = without_marks(head.rest)
    if head.title or not name or len(name) > _MAX_BARE_TITLE or marker_of(name):
        return head
    if name.endswith((".", "다")) or heads.is_deletion(head.rest):
        return head
    return head._replace(title=name.lstrip(":- "), rest=head.rest.replace(name, "", 1).strip())
