"""The lines that open a 금감원 decision: where each case of a collection begins, and who it is."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from pathlib import PurePath

from data.cases.headings import heading_words, marker_of
from data.cases.identity import decision_number, first_day

_NUMBER = r"제?((?:19|20)\d\d|[89]\d)[-–－](\d{1,3})(?![\d.-])호?"
_LABELLED_NUMBER = re.compile(rf"(?:조정|의안|결정)번호[:：|]?{_NUMBER}")
_OWN_LINE_NUMBER = re.compile(
    rf"[\[(<]?(?:(?:결정|조정)일자?[:：|]?[\d.]+[,/|]?)?{_LABELLED_NUMBER.pattern}[\])>]?(?:$|[,/|(]|결정일|조정일)"
)
_BRACKETS = re.compile(r"[(\[]([^()\[\]]{4,60})[)\]]$")
_BRACKETED_NUMBER = re.compile(rf"(?:^|결정|번호|[,/:]){_NUMBER}(?:$|[,/])")
_FILE_NUMBER = re.compile(rf"(?:\d+_)?(?:조정)?{_NUMBER}|.*(?=제\d+-\d+호){_NUMBER}.*")
_LABELLED_DAY = re.compile(
    r"(?:결정일자?|조정일자?|의결년월일|합의권고일)[:：|]?['’‘]?([\d.년월-]{6,12})"
)
_SUBJECT = re.compile(r"(?:1 ?\. ?)?(?:안|사) ?건 ?명 ?[:：|]? ?(.*)")
_DIGEST_DATES = re.compile(r"\[?조정신청일")
_COMMITTEE = re.compile(r"([가-힣]{2,30})분쟁조정위원회")
_COVER = re.compile(r"(?:[가-힣]{0,30}분쟁조정위원회)?(?:조정결정서(?:\(안\))?)?")
_OPENING = re.compile(r"당사자|주문|신청취지|사실관계|기초사실|분쟁의?개요|사건의?개요|민원내용")
_DECIDING = re.compile(r"판단|검토|결론|조정결정$|조정의견|처리결과")
_PROSE_END = re.compile(r"(?:[다음함임됨]\.|(?:결정|조정)(?:함|한다))$")
_HEADER_LINES = 25


def bare_heading(line: str) -> str:
    """`3. 주   문` as 주문; empty if the line is no heading."""
    marker = marker_of(line)
    return heading_words(line[marker.end :] if marker else line) or ""


def is_deciding(heading: str) -> bool:
    return len(heading) < 20 and _DECIDING.search(heading) is not None


def header_of(lines: Sequence[str]) -> Sequence[str]:
    """The lines before the first part."""
    opening = (index for index, line in enumerate(lines) if _OPENING.fullmatch(bare_heading(line)))
    return lines[: next(opening, _HEADER_LINES)]


def split_cases(lines: Sequence[str]) -> list[Sequence[str]]:
    """A collection's cases, without its cover and contents. One decision is a collection of one.

    A case begins at a header that is followed by an opening part, so neither a table of contents
    nor the citation of an earlier decision starts one.
    """
    starts: list[int] = []
    decided_at = 0
    for index, line in enumerate(lines):
        heading = bare_heading(line)
        if starts and is_deciding(heading):
            decided_at = index
        elif _OPENING.fullmatch(heading) and (not starts or decided_at > starts[-1]):
            floor = max(decided_at + 1 if starts else 0, index - _HEADER_LINES)
            if (start := _start_of_header(lines, floor, index)) is not None:
                starts.append(start)
    if len(starts) < 2:
        return [lines]
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]


def _start_of_header(lines: Sequence[str], floor: int, opening: int) -> int | None:
    """Walk up through header lines until the previous case's prose, or another case's number."""
    start, above_cover = None, False
    numbers: set[str] = set()
    for index in range(opening - 1, floor - 1, -1):
        line, bare = lines[index], lines[index].replace(" ", "")
        numbers.update(filter(None, [_number_on(line)]))
        if start is not None and (len(numbers) > 1 or _PROSE_END.search(bare[-5:])):
            break
        if _is_header_line(line) and (not above_cover or _is_labelled(line)):
            start = index
            above_cover = above_cover or bool(_COVER.fullmatch(bare))
    if start is None:
        return None
    titled = above_cover or subject_in(lines[start:opening]) is not None
    return start if titled or start == floor else start - 1


def _is_labelled(line: str) -> bool:
    bare = line.replace(" ", "")
    return bool(
        _OWN_LINE_NUMBER.match(bare)
        or _DIGEST_DATES.match(bare)
        or _LABELLED_DAY.match(bare)
        or _COVER.fullmatch(bare)
        or _SUBJECT.fullmatch(line)
    )


def _is_header_line(line: str) -> bool:
    return _is_labelled(line) or _number_on(line) is not None


def _number_on(line: str) -> str | None:
    bare = line.replace(" ", "")
    found = _OWN_LINE_NUMBER.match(bare)
    if not found and len(bare) < 200 and (brackets := _BRACKETS.search(bare)):
        found = _BRACKETED_NUMBER.search(brackets[1])
    return decision_number(found[1], found[2]) if found else None


def number_in(header: Sequence[str]) -> str | None:
    return next(filter(None, map(_number_on, reversed(header))), None)


def number_in_filename(filename: str) -> str | None:
    """Only a name that is the number, as `2001-24.hwp`, or spells it out, as 제2011-38호."""
    found = _FILE_NUMBER.fullmatch(PurePath(filename).stem.replace(" ", ""))
    return decision_number(*filter(None, found.groups())) if found else None


def day_in(header: Sequence[str]) -> date | None:
    for line in reversed(header):
        bare = line.replace(" ", "")
        if labelled := _LABELLED_DAY.search(bare):
            return first_day(labelled[1])
        if _number_on(line) and (day := first_day(re.sub(_NUMBER, "", bare[-60:]))):
            return day
    return None


def committee_in(header: Sequence[str]) -> str | None:
    """The committee on the letterhead, as written; 금감원's own in its usual spelling."""
    for line in header:
        if (named := _COMMITTEE.fullmatch(line.replace(" ", ""))) and not marker_of(line):
            own = named[1] in ("금융", "금융감독원", "금융감독원금융")
            return "금융분쟁조정위원회" if own else line
    return None


def subject_in(header: Sequence[str]) -> str | None:
    """안건명, or the title that a collection prints in its place."""
    for index, line in enumerate(header):
        if subject := _SUBJECT.fullmatch(line):
            rest = []
            for following in header[index + 1 : index + 3]:
                if re.match(r"신 ?청 ?인|\d ?\.|주\d+\)", following) or _is_header_line(following):
                    break
                rest.append(following)
            return _without_number(" ".join([subject[1], *rest]).strip()) or None
    titles = (
        _without_number(line) for line in header if not _COVER.fullmatch(line.replace(" ", ""))
    )
    title = next((title for title in titles if title and not _is_header_line(title)), None)
    return title and re.sub(r"^(?:\d{1,3}[.)]|[\[<]?사례 ?\d+[\]>.]?) ?", "", title)


def _without_number(title: str) -> str:
    return _BRACKETS.sub("", title).strip() if _number_on(title) else title
