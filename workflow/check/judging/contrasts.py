"""Words that a rule's other words cannot make up for: 금융위원회 is not 금융감독원."""

import re

from data.law.text import squeeze
from workflow.check.evidence.rules import Rule

# The members of a set exclude each other. A slash joins the spellings of one member.
_SETS = [
    "금융위원회/금융위/증권선물위원회/증선위 금융감독원/금감원/감독원 금융정보분석원/fiu "
    "보호위원회/개보위 "
    "협회/금투협 거래소 예탁결제원/예탁원 증권금융 한국은행 국세청 검찰 경찰 공정거래위원회/공정위 "
    "예금보험공사 법원 기획재정부/재정경제부",
    "주주총회/주총 이사회 감사위원회 대표이사 준법감시인 위험관리책임자",
    "징역 벌금 과태료 과징금",
    "사전/미리 사후",
    "서면/문서 구두/전화",
    "분리/구분/별도/따로 함께/혼합/통합",
    "중대한과실/중과실 경과실/가벼운과실",
    "일반투자자/일반금융소비자 전문투자자/전문금융소비자",
    "투자성 대출성 보장성 예금성",
    "유효 무효",
    "인가 등록 신고 허가",
    "사외이사 사내이사",
    "매일 매주 매월/매달/월별 분기 반기 매년/해마다/연간/연도",
    "발송/보낸 도달",
    "재판상화해 민법상화해",
    "일간신문 관보",
    "코스닥 코스피/유가증권시장 코넥스 k-otc",
]
_MEMBERS = [
    [(member.partition("/")[0], re.compile(member.replace("/", "|"))) for member in each.split()]
    for each in _SETS
]


def contrast(body: str, rule: Rule) -> tuple[str, str] | None:
    """A word of the claim that the rule lacks, and the word that the rule has in its place."""
    claimed, said = squeeze(body).lower(), "|".join((*rule.said, rule.borrowed[0]))
    around = "|".join((said, *rule.borrowed[1:]))
    for members in _MEMBERS:
        ours = [(name, words) for name, words in members if words.search(claimed)]
        strange = [name for name, words in ours if not words.search(around)]
        theirs = [
            name for name, words in members if words.search(said) and not words.search(claimed)
        ]
        if strange and theirs:
            return strange[0], theirs[0]
    return None
