"""A rulebook's dates, from its cover, its revision history and its 부칙."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from data.korean.dates import DATE, dates_in
from data.korean.marks import marks_in
from data.law.provision import Kind
from data.law.source import Edition
from data.parse import heads
from data.parse.blocks import Block

_HISTORY = re.compile(r"제 ?정|개 ?정")
_HISTORY_ROW = re.compile(
    rf"[\[(]? ?(?:(?:[vV](?:er)?\.? ?|제 ?)?\d{{1,3}}(?:\.\d{{1,2}})?(?: ?[차판])?[ |]+)?{DATE}"
)
_PLANNED = re.compile("차기|다음 ?(?:개정|검토)|개정 ?예정")
# 준법감시인 심사필 제7호 (2024.03.22) dates the review, not the text.
_STAMP = re.compile(r"(?:심[사의] ?(?:필|번호|일)|확인필|유효 ?기간)(?:(?!제 ?정|개 ?정|시 ?행).)*")
_SHORT_YEAR = re.compile(r"['‘’`](\d\d)(?= ?[.년] ?\d\d? ?[.월])")
_TAKES_EFFECT = re.compile(
    rf"{DATE} ?[일.]?\)? ?(?:자로|로?부터|자|에)? ?(?:[가-힣]{{2}},? ?){{0,2}}?(?:시 ?행|적용|효력)"
    r"(?!한 |된 |하던|되던|하는 |되는 | 중| 전| 후| 당시)"
)
_OPENS_WITH_ITSELF = re.compile(
    r"(?:\d{1,2}\. ?|[①-⑳] ?)?(?:\(시행일\) ?)?[이본] ?(?:개정 ?)?[가-힣]{1,6}[은는] ?\d"
)
_FIRST_SENTENCE_END = re.compile(r"다만|[한된니]다\.")  # what follows is about parts
_CLOSING_TITLE = re.compile(r"(?:\S{1,4}\.? )?(?:부 ?칙|시 ?행 ?(?:일자?|시기))")
_STATED_START = re.compile(rf"시 ?행 ?(?:일자?)? ?[:|]? ?{DATE}")
_START_AFTER_DATE = re.compile(rf"{DATE}[일. ]{{0,3}}시 ?행")


def edition_of(front: Sequence[str], blocks: Sequence[Block]) -> Edition:
    """The latest date in the history and the 부칙, and the day on which that text began."""
    cover = [
        _STAMP.sub("", _full_years(line[:400]))
        for line in front
        if not (heads.is_sentence(line) or _PLANNED.search(line))
    ]
    starts = [day for line in cover for day in _stated_starts(line)]
    revised = list(_revisions(cover))
    for block in blocks:
        if block.kind is Kind.ADDENDUM:
            revised += dates_in(_full_years(block.heading))[:1]
        if block.kind is Kind.ADDENDUM or (
            block.kind is not Kind.ANNEX and _CLOSING_TITLE.fullmatch(block.title)
        ):
            starts += _starts_in(block.lines)
    if revised or starts:  # a cover is not always kept up to date; alone, marks date only a part
        main = (line for block in blocks if block.kind is Kind.ARTICLE for line in block.lines)
        latest = max(*revised, *starts, date.min)
        revised += [day for line in main for day in _amended_on(line) if day > latest]
    promulgated, effective = max(revised, default=None), max(starts, default=None)
    if promulgated and (effective is None or effective < promulgated):
        effective = promulgated
    return Edition(promulgated=promulgated, effective=effective)


def _revisions(cover: Sequence[str]) -> Iterator[date]:
    """A history says 개정 once, and the rows under it may give just their dates."""
    in_history = False
    for line in cover:
        labelled = bool(_HISTORY.search(line))
        in_history = in_history or labelled
        if labelled or (in_history and _HISTORY_ROW.match(line)):
            days = dates_in(line)
            days = days if labelled else days[:1]
            yield from (d for d in days if d not in _stated_starts(line) or len(set(days)) == 1)


def _starts_in(lines: Sequence[str]) -> Iterator[date]:
    """One 부칙 may list every amendment's start: 1. 이 규정은 …, 2. 이 개정규정은 …."""
    for text in (" ".join(lines[:2]), *filter(_OPENS_WITH_ITSELF.match, lines[1:])):
        if match := _TAKES_EFFECT.search(_FIRST_SENTENCE_END.split(_full_years(text[:2000]))[0]):
            yield from dates_in(match[0])


def _amended_on(line: str) -> list[date]:
    marks = (mark for mark in marks_in(line) if "시행" not in mark)
    return [day for mark in marks if "개정" in mark or "신설" in mark for day in dates_in(mark)]


def _stated_starts(line: str) -> list[date]:
    matches = list(_STATED_START.finditer(line)) or list(_START_AFTER_DATE.finditer(line))
    return [day for match in matches for day in dates_in(match[0])]


def _full_years(text: str) -> str:
    """'24. 1. 2."""
    return _SHORT_YEAR.sub(lambda year: ("19" if year[1] >= "70" else "20") + year[1], text)
