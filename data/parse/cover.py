"""What a document says of itself before its first article: its title, or 법제처's header."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from data.korean.dates import dates_in, first_date
from data.korean.marks import without_marks
from data.law.source import Edition, Source
from data.law.table import CELL_SEPARATOR
from data.law.text import clean
from data.parse import heads
from data.parse.legislation import official_source
from data.parse.markers import marker_of
from data.parse.reflow import tidy

_KIND_OF_DOCUMENT = (
    "규정|규칙|세칙|준칙|기준|규준|지침|요령|강령|약관|특약|정관|내규|규약|방침|정책|수칙|절차|절차서|정책서|지침서|기준서|매뉴얼"
    "|편람|가이드라인|가이드|해설서|계약서|표준안|방법서|헌장|법|법률|시행령"
)
_TITLE_END = re.compile(rf"(?:{_KIND_OF_DOCUMENT})$")
_ONLY_KIND = re.compile(rf"(?:사내|내부|회사|표준|시행|운영|모범)?(?:{_KIND_OF_DOCUMENT})")
_LABEL = re.compile(r"^(?:규정 ?명|문서 ?명|사규 ?명|제 ?목) ?[:|] ?")
_FIELD = re.compile("관련|상위|근거|구분|분류|종류|^\\d")
_SHELF_MARK = re.compile(r"^[\[(]?[A-Z]{0,3}\d{1,2}(?:-\d{1,3}){1,3}[\]).]? ?(?=[가-힣])")  # 3-2-15
_VERSION = re.compile(
    r"[ _]?(?:[(\[][^()\[\]]{0,40}(?:\d|개정|제정|전문|약칭)[^()\[\]]{0,40}[)\]]|v\d[\d.]*)$"
)
_NOT_TITLE = re.compile(
    r"목차|차례|대외비|사외비|내부용|contents|.*(?:주식회사|㈜)|(?:주식회사|㈜|\(주\)).*"
)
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
    labelled = (_bare(line) for line in front[:_TITLE_LINES] if _LABEL.match(line))
    if title := next(filter(_may_be_title, labelled), None):
        return title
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


def names_a_rule(name: str) -> bool:
    """위임전결규정 does; 규정, 사내규정 and 한도표 do not."""
    return bool(_TITLE_END.search(name) and not _ONLY_KIND.fullmatch(name) and _may_be_title(name))


def standing_title(line: str) -> str | None:
    """The line as a rulebook's title, if it could be nothing else. A contract may be a form."""
    name = _bare(line)
    is_title = _TITLE_END.search(name) and not name.endswith(("서", "법", "절차"))
    return name if is_title and _may_be_title(name) and CELL_SEPARATOR not in line else None


def _bare(line: str) -> str:
    cells = _LABEL.sub("", line[: 3 * _MAX_TITLE]).split(CELL_SEPARATOR)
    titles = (cell for cell in cells[:2] if _TITLE_END.search(cell))  # the firm's may come first
    line = cells[0] if _FIELD.search(cells[0]) else next(titles, cells[0])
    line = _SHELF_MARK.sub("", without_marks(_OFFICIAL_HEADER.split(line)[0]))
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
