"""Parts a file that holds several rulebooks, as banks and brokers publish their 약관."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from data.law.source import source_key
from data.parse import heads
from data.parse.bounds import is_prose
from data.parse.cover import standing_title
from data.readers.content import Content

_OPENING_LINES = 8  # between a title and its 제1조: dates, a stamp, a preamble, a chapter
_OF_AN_ADDENDUM = re.compile(r"시 ?행|적용 ?례|경 ?과")


def rulebooks_in(content: Content) -> list[Content]:
    starts = [0, *_later_titles(content.lines), len(content.lines)]
    return [
        replace(
            content,
            lines=content.lines[start:stop],
            pages=content.pages[start:stop],
            headings=frozenset(n - start for n in content.headings if start <= n < stop),
            title=content.lines[start] if start else content.title,
        )
        for start, stop in pairwise(starts)
    ]


def _later_titles(lines: Sequence[str]) -> Iterator[int]:
    """A new title above a new 제1조, unless the two are a form in an annex."""
    names: set[str] = set()
    floor, has_body, has_articles = 0, False, False
    for index, line in enumerate(lines):
        head = heads.article_head(line)
        if (
            head
            and head.number.follows(None)
            and not _OF_AN_ADDENDUM.match(head.title or head.rest)
        ):
            opening = range(max(floor, index - _OPENING_LINES if has_articles else 0), index)
            titles = {n: source_key(name) for n in opening if (name := standing_title(lines[n]))}
            last = max(titles, default=0)
            is_new = titles and titles[last] not in names
            if has_body and is_new and not any(map(heads.annex_head, lines[last - 3 : index])):
                yield last
                has_body = False
            names.update(titles.values())
        if head:
            floor, has_articles = index + 1, True
        has_body = has_body or (has_articles and is_prose(line))
