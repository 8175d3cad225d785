"""What kind of answer a question is after, read from how it is put."""

import re
from dataclasses import dataclass

from data.korean.quantities import Unit
from data.law.source import Authority

_PERIODS = {Unit.DAYS, Unit.BUSINESS_DAYS, Unit.TRADING_DAYS, Unit.MONTHS, Unit.MINUTES}
_SUMS = {Unit.WON, Unit.DOLLARS, Unit.PERCENT, Unit.MULTIPLE}
_UNITS = [
    (
        re.compile(r"며칠|언제|기한|기간|마감|주기|몇 ?(?:일|년|달|개월|시간|영업일)|얼마[나만]"),
        _PERIODS,
    ),
    (
        re.compile(
            r"얼마(?![나만])|(?<![권제기])한도|금액|비율|(?<![배보예손이])상한|몇 ?(?:%|퍼|프로|배)"
        ),
        _SUMS,
    ),
    (re.compile(r"몇 ?[살세]|(?<![가-힣])나이"), {Unit.AGE}),
    (re.compile(r"몇 ?[명인]"), {Unit.PEOPLE}),
    (re.compile(r"몇 ?[번회]|자주|횟수"), {Unit.TIMES}),
]
_FORUMS = [
    (re.compile(r"판례|판결|법원|재판"), Authority.COURT),
    (re.compile(r"분쟁 ?조정|분조위|조정 ?(?:결정|례|사례)"), Authority.MEDIATION),
]
_CASES = re.compile(
    r"판례|판결|사례|선례|조정례|결정례|배상 ?비율|(?:법원|분쟁 ?조정|분조위|재판)(?:[이은는]|에서)"
    r"|(?:했|됐|봤|았|었|왔)(?:나요|습니까)"
)
_PENALTY = re.compile(r"처벌|벌금|과태료|과징금|형량|징역|제재|벌칙|감옥|형사")
_MEANING = re.compile(
    r"해당(?:[하되]| ?여부)|포함[되하]|볼 수 있|보아야|뜻|정의|[이가] 뭐|무엇|인지 여부|범위"
)
_LEAVE = re.compile(
    r"[도면] ?(?:되|돼|괜찮)|가능|수 있|안 ?[되돼]|문제 ?(?:없|되)|[야] ?(?:하|해|되|돼)"
)
_FACT = re.compile(
    r"지금|현재|오늘|내일|어제|올해|작년|내년|(?:다음|이번|지난) ?[주달]|요즘|순위|전망|일정"
    r"|어디|누구|몇 ?시[에까]|추천해 ?주|알려 ?[주줘]|까요"
)
_TRADE = re.compile(r"고객|투자자|직원|증권사|금융")


@dataclass(frozen=True, slots=True)
class Intent:
    units: frozenset[Unit]  # of the figure asked for
    cases: bool  # how some dispute was decided
    forum: Authority | None  # and by whom, if only one is named
    penalty: bool
    meaning: bool  # whether something counts as something
    leave: bool  # whether one may or must
    fact: bool  # news, a forecast or directions, which no rule holds
    trade: bool  # it is about the people of the trade


def intent_of(question: str) -> Intent:
    forums = [forum for cue, forum in _FORUMS if cue.search(question)]
    return Intent(
        units=frozenset(unit for cue, units in _UNITS if cue.search(question) for unit in units),
        cases=bool(_CASES.search(question)),
        forum=forums[0] if len(forums) == 1 else None,
        penalty=bool(_PENALTY.search(question)),
        meaning=bool(_MEANING.search(question)),
        fact=bool(_FACT.search(question)),
        trade=bool(_TRADE.search(question)),
        leave=bool(_LEAVE.search(question)),
    )
