"""Finds the lines that really open an article, among those that begin with an article number."""

import re
from collections.abc import Iterator, Sequence

from data.parse import heads
from data.parse.heads import ArticleHead, Number
from data.parse.markers import marker_of
from data.parse.marks import without_marks

_LOOK_AHEAD = 6
_MAX_BARE_TITLE = 40
_DIVISION_ABOVE_ARTICLE = re.compile(
    r"제\d+[장절관] (?!및|또는)[^.]{1,80}?조(?:의\d+)? ?\([^()]*\) "
)
_RUN_IN_HEAD = re.compile(r"(?<=[.>\]가-힣]) ?(?=제\d+(?:-\d+)?(?:조(?:의\d+)? ?\(|[장절관] ))")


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
        is_next = bool(head and head.sure and head.number.follows(previous))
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
            found[index] = head if bracketed else _with_bare_title(head)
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
    """제1조 목적."""
    name = without_marks(head.rest)
    if head.title or not name or len(name) > _MAX_BARE_TITLE or marker_of(name):
        return head
    if name.endswith((".", "다")) or heads.is_deletion(head.rest):
        return head
    return head._replace(title=name.lstrip(":- "), rest=head.rest.replace(name, "", 1).strip())
