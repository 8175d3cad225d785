"""Court case numbers (2016다35352), 금감원 조정번호 (제2022-7호), and 법령해석 230378."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from heapq import merge

from msgspec import Struct

from data.law.source import COURT_CASES, FSC_INTERPRETATIONS, FSC_NO_ACTIONS, MEDIATION_CASES

# 사건부호, longest first, from the Supreme Court's rule on case marks and older reports.
_MARKS = (
    "재?(?:가합|가단|가소|고합|고단|고정|고약|구합|구단|다카|카합|카단|카기|카확|비합|비단"
    "|회합|회단|회확|하합|하단|하면|하확|느합|느단|드합|드단|타경|타채|타기|초기|초재"
    "|민상|형상|행상|헌[가나다라마바사아]|감도|감노|전도|전노"
    "|[다도나노두누라마모로루무므르스브그허후추구카])"
)
_YEAR = r"(?:19[4-9]\d|20\d\d|42\d\d|[4-9]\d)"  # 4292 is a year of the Dangi era
_ANCHOR = re.compile(r"\d\d ?[가-힣]{1,3} ?\d")
_COURT_NUMBER = re.compile(
    rf"(?<![\d.])(?P<year>{_YEAR})(?P<gap> ?(?P<mark>{_MARKS}) ?)"
    r"(?P<serial>\d{1,7}+(?:-\d(?!\d))?)"
    r"(?![\d%]|[.,]\d{3}(?!\d)|[년월일명개원억만천분시회차배](?![가-힣]{2}))"
)
_STAGE = r"\([가-힣 ]{2,10}\)"  # (병합), (반소)
_AND = re.compile(rf"(?:{_STAGE})? ?[,ㆍ·] ?")
_JOINED = re.compile(rf"{_AND.pattern}(\d{{2,7}}+)(?={_STAGE}| ?(?:[,ㆍ·)]|전원|판결|결정|사건)|$)")
_COURT = (
    "대법원|대법|대판|헌법재판소"
    "|[가-힣]{2,6} ?(?:고등법원|지방법원|행정법원|고법|지법|행법)(?: ?[가-힣]{2,4}지원)?"
)
_DAY = r"(?P<year>\d{4}) ?[.년] ?(?P<month>\d\d?) ?[.월] ?(?P<day>\d\d?) ?[.일]?,? ?(?:선고|자) ?"
_HEADING = re.compile(rf"(?P<court>{_COURT})? ?(?:{_DAY})?\Z")
_COURT_WORDS = re.compile("법원|고법|지법|대법|대판|헌재|선고|판결|판례|결정|사건")
_MEDIATION_ANCHOR = re.compile(r"[-–] ?\d")
_MEDIATION_NUMBER = re.compile(
    r"(?:제 ?)?(?<![\d-])(?P<year>19\d\d|20\d\d|9\d) ?[-–] ?(?P<serial>\d{1,3}+)(?![\d-]) ?호?"
)
_MEDIATION_WORDS = re.compile(
    r"조정 ?(?:번호|결정|례|사례|위|안)|분쟁 ?조정|분조위|\d ?호 ?사례|배상 ?비율"
    r"|(?:금감원|금융감독원) ?(?:결정|조정|제? ?\d)"
)
_REPLY_NUMBER = re.compile(
    r"(?:(?P<interpretation>(?:법령|유권) ?해석)|비조치 ?의견서?)(?: ?회신문?)?[ (]{0,2}"
    r"(?:일련 ?번호:? ?)?(?P<cited>제? ?(?P<number>[12]\d0\d{3})(?![\d원])호?)"
)
_OTHER_NUMBER = re.compile(r"(?:고시|공고|훈령|예규|공문|[서수] ?번호|의결|안건)\W{0,3}\Z")


class Docket(Struct, frozen=True, gc=False):
    source: str
    start: int
    end: int
    number: str
    court: str = ""
    decided: date | None = None
    joined: bool = False  # the 53690 of "2011다53683, 53690"


def dockets(text: str) -> Iterator[Docket]:
    return merge(_judgments(text), _decisions(text), _replies(text), key=lambda each: each.start)


def are_listed(text: str, end: int, start: int) -> bool:
    """Whether only a comma, and perhaps a (본소), lies between two numbers."""
    return bool(_AND.fullmatch(text, end, start))


def docket_key(number: str) -> str:
    """Equal for spellings of one number: 제2008-04호 and 2008-4, 2016 다 35352(병합)."""
    bare = re.sub(r"\s|\(.*|@.*|^제|호$", "", number)
    return re.sub(r"\d{1,9}", lambda digits: str(int(digits[0])), bare)


def _judgments(text: str) -> Iterator[Docket]:
    position = 0
    while anchor := _ANCHOR.search(text, position):
        match = _COURT_NUMBER.search(text, max(position, anchor.start() - 2), anchor.end() + 14)
        position = anchor.end() - 1
        if match is None or match.start() > anchor.start() or not _plausible(text, match):
            continue
        prefix = match["year"] + match["mark"]
        court, decided = _heading(text, match.start())
        position = match.end()
        yield Docket(COURT_CASES, match.start(), position, prefix + match["serial"], court, decided)
        while joined := _JOINED.match(text, position):
            position = joined.end()
            yield Docket(
                COURT_CASES, joined.start(1), position, prefix + joined[1], court, joined=True
            )


def _plausible(text: str, match: re.Match[str]) -> bool:
    """ "2024 도 3" and "90도45" are case numbers only beside a word about courts."""
    if "차량" in text[max(0, match.start() - 10) : match.start()]:  # a number plate
        return False
    tight = match["gap"] == match["mark"]
    if len(match["serial"]) >= (3 if tight else 4):
        return True
    return bool(_COURT_WORDS.search(text, max(0, match.start() - 25), match.end() + 12))


def _heading(text: str, start: int) -> tuple[str, date | None]:
    """The court and day written before a number: 대법원 2014. 5. 16. 선고."""
    match = _HEADING.search(text, max(0, start - 40), start)
    decided = None
    if match and match["year"]:
        with suppress(ValueError):
            decided = date(int(match["year"]), int(match["month"]), int(match["day"]))
    return (match and match["court"]) or "", decided


def _decisions(text: str) -> Iterator[Docket]:
    for anchor in _MEDIATION_ANCHOR.finditer(text):
        match = _MEDIATION_NUMBER.search(text, max(0, anchor.start() - 7), anchor.end() + 5)
        if match is None or not match.start() < anchor.start() < match.end():
            continue
        start, end = match.start(), match.start() + len(match[0].rstrip())
        reach = 60 if text[end - 1] == "호" else 10  # a bare 2024-3 may be a month
        if _MEDIATION_WORDS.search(text, max(0, start - reach), end + reach // 3) and not (
            _OTHER_NUMBER.search(text, max(0, start - 8), start)
        ):
            yield Docket(MEDIATION_CASES, start, end, f"제{match['year']}-{int(match['serial'])}호")


def _replies(text: str) -> Iterator[Docket]:
    for match in _REPLY_NUMBER.finditer(text):
        source = FSC_INTERPRETATIONS if match["interpretation"] else FSC_NO_ACTIONS
        yield Docket(source, *match.span("cited"), match["number"])
