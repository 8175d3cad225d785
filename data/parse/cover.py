"""What a document says of itself before its first article, and in its 부칙: title and dates."""

import re
from collections.abc import Sequence
from datetime import date
from pathlib import PurePath

from data.law.provision import Kind
from data.law.source import Edition, Source
from data.law.text import clean
from data.parse import heads
from data.parse.blocks import Block
from data.parse.legislation import official_source
from data.parse.markers import marker_of
from data.parse.marks import DATE, dates_in, first_date, without_marks
from data.parse.reflow import tidy
from data.readers.content import CELL_SEPARATOR

_KIND_OF_DOCUMENT = (
    "규정|규칙|세칙|준칙|기준|규준|지침|요령|강령|약관|정관|내규|규약|방침|정책|수칙|절차|절차서|매뉴얼"
    "|편람|가이드라인|가이드|해설서|계약서|표준안|방법서|헌장|법|법률|시행령"
)
_TITLE_END = re.compile(rf"(?:{_KIND_OF_DOCUMENT})$")
_ONLY_KIND = re.compile(rf"(?:사내|내부|회사|표준|시행|운영|모범)?(?:{_KIND_OF_DOCUMENT})")
_LABEL = re.compile(r"^(?:규정 ?명|문서 ?명|사규 ?명|제 ?목) ?[:|] ?")
_VERSION = re.compile(
    r"[ _]?(?:[(\[][^()\[\]]{0,40}(?:\d|개정|제정|전문|약칭)[^()\[\]]{0,40}[)\]]|v\d[\d.]*)$"
)
_NOT_TITLE = re.compile(
    r"목차|차례|대외비|사외비|내부용|contents|.*(?:주식회사|㈜)|(?:주식회사|㈜|\(주\)).*"
)
_HISTORY = re.compile(r"제 ?정|개 ?정")
_PLANNED = re.compile("차기|다음 ?(?:개정|검토)|개정 ?예정")
_TAKES_EFFECT = re.compile(rf"{DATE} ?[일.]? ?(?:자로|로?부터) ?(?:[가-힣]{{2}} ?)?(?:시행|적용)")
_STATED_START = re.compile(rf"시 ?행 ?(?:일자?)? ?[:|]? ?{DATE}")
_START_AFTER_DATE = re.compile(rf"{DATE}[일. ]{{0,3}}시 ?행")
_OFFICIAL_HEADER = re.compile(
    r"\[시행 ([\d. ]{8,14})\] ?\[([가-힣ㆍ ]{2,30}?) ?제 ?([\d-]+) ?호, ?([\d. ]{8,14})"
)
_SHORT_NAME = re.compile(r"\( ?약칭 ?: ?([^()]{1,40}?) ?\)")
_LEADS_ON = ("관한", "위한", "대한", "및", "의")
_MAX_TITLE = 80
_TITLE_LINES = 40


def title_of(front: Sequence[str], marked: str | None, filename: str) -> str:
    lines = [_bare(line) for line in front[:_TITLE_LINES]]
    candidates = [line for line in lines if _may_be_title(line)]
    if marked and _may_be_title(_bare(tidy(clean(marked)))):
        return _bare(tidy(clean(marked)))
    for position, line in enumerate(candidates):
        if not _TITLE_END.search(line):
            continue
        above = candidates[position - 1] if position else ""
        below = candidates[position + 1] if position + 1 < len(candidates) else ""
        if not above and _ONLY_KIND.fullmatch(line) and _TITLE_END.search(below):
            continue  # the series that the document belongs to
        # A cover breaks a long title over two lines.
        if above.endswith(_LEADS_ON) or (above and _ONLY_KIND.fullmatch(line)):
            return f"{above} {line}"
        return f"{line} {below}" if below in ("시행세칙", "시행령", "시행규칙") else line
    if candidates and candidates[0] == lines[0]:
        return candidates[0]
    return _bare(tidy(clean(PurePath(filename).stem).replace("_", " "))) or filename


def _bare(line: str) -> str:
    line = _LABEL.sub("", line[: 3 * _MAX_TITLE]).split(CELL_SEPARATOR)[0]
    line = without_marks(_OFFICIAL_HEADER.split(line)[0])
    line = _VERSION.sub("", _VERSION.sub("", line)).strip(" =*#")
    if line[:1] + line[-1:] in ("「」", "『』", "[]", "<>", "【】", "“”", '""'):
        line = line[1:-1].strip()
    words = line.split()
    return "".join(words) if len(words) > 2 and all(len(word) == 1 for word in words) else line


def _may_be_title(line: str) -> bool:
    return (
        2 <= len(line) <= _MAX_TITLE
        and any(map(str.isalpha, line))
        and not (line.endswith(("다.", "다")) or dates_in(line) or marker_of(line))
        and not (heads.article_head(line) or heads.roman_numeral(line) or heads.annex_head(line))
        and heads.division_rank(line) is None
        and not _NOT_TITLE.fullmatch(line.replace(" ", "").lower())
        and "://" not in line
    )


def printed_legislation(name: str, front: Sequence[str]) -> Source | None:
    """법제처's own files open with [시행 2026. 1. 2.] [법률 제21065호, 2025. 10. 1.]."""
    cover = " ".join(front[:_TITLE_LINES])
    header = _OFFICIAL_HEADER.search(cover)
    if header is None or not header[2].endswith(("법률", "령", "고시", "예규", "대법원규칙")):
        return None
    edition = Edition(
        effective=first_date(header[1]), promulgated=first_date(header[4]), number=header[3]
    )
    short = _SHORT_NAME.search(cover)
    return official_source(name, header[2], edition, short[1] if short else "")


def edition_of(front: Sequence[str], blocks: Sequence[Block]) -> Edition:
    """The latest date in the history and the 부칙, and the day on which that text began."""
    cover = [line for line in front if not (heads.is_sentence(line) or _PLANNED.search(line))]
    starts = [day for line in cover for day in _stated_starts(line)]
    revised = [
        day
        for line in cover
        if _HISTORY.search(line)
        for day in dates_in(line)
        if day not in _stated_starts(line) or len(set(dates_in(line))) == 1
    ]
    for block in blocks:
        if block.kind is Kind.ADDENDUM:
            revised += dates_in(block.heading)[:1]
            opening = " ".join(block.lines[:2]).partition("다만")[0]
            if match := _TAKES_EFFECT.search(opening):
                starts += dates_in(match[0])
    promulgated, effective = max(revised, default=None), max(starts, default=None)
    if promulgated and (effective is None or effective < promulgated):
        effective = promulgated
    return Edition(promulgated=promulgated, effective=effective)


def _stated_starts(line: str) -> list[date]:
    line = line[:400]
    matches = list(_STATED_START.finditer(line)) or list(_START_AFTER_DATE.finditer(line))
    return [day for match in matches for day in dates_in(match[0])]
