"""Who acts and who is told. A rule may name both parties of a claim, the other way round."""

import re

from workflow.check.evidence.rules import Rule
from workflow.check.evidence.sentences import plain

# Each party with its spellings. A firm in general is none of them: any rule may bind it.
_PARTIES = [
    re.compile(spellings)
    for spellings in """
    집합투자업자|운용사|운용회사 신탁업자|수탁사|수탁회사|신탁회사 투자자문업자|자문사 투자일임업자
    투자권유대행인 대리중개업자 일반사무관리회사 신용평가회사 감사인|회계법인 발행인|발행회사
    공개매수자 인수인|주관회사 명의인 관리기관 금융위원회|금융위 증권선물위원회|증선위
    금융감독원|금감원|감독원 금융정보분석원|fiu 보호위원회|개보위 조정위원회|분조위 협회|금투협
    거래소 법원 이사회 주주총회|주총 감사위원회 대표이사 준법감시인 위험관리책임자 최대주주
    위탁자 수탁자
    """.split()  # noqa: SIM905
]
_NAME = r"(?<![가-힣a-z])([가-힣a-z]+?)장?등?(?<!에)(?<!에게)(?<!에서)"
_ACTS = re.compile(rf"{_NAME}[은는이가](?= )")
_TOPIC = re.compile(rf"{_NAME}[은는](?= )")
_IS_TOLD = re.compile(rf"{_NAME}(?:에게|에)(?= (?![대관의][한하해]|따[라른]))")
_TELLS = re.compile("보고|신고|제출|통[보지]|송부|교부|알[려리]|보내|신청|청구")
_SOMEBODY = re.compile(r"(?:자|증권사|판매사|고객|주체|회사|기관|법인|위원회|원|협회|거래소|인)$")
_AUTHORITY = re.compile(r"(?:위원회|감독원|분석원|법원|협회|거래소)$")
_FIRM = re.compile(r"(?:회사|증권사|업자|은행|기관|처리자)$")
_SELLER = re.compile(r"판매(?:회사|사|업자)$")
_CUSTOMER = re.compile(r"(?:고객|투자자|소비자|이용자|정보주체)$")
_JOINED = re.compile(r"(?<=[가-힣]{2})(?:[와과]|,| 및| 또는|이나) (?:같은 조 .{0,20}?따른 )?")
_DESCRIBES = re.compile(r" (?:정하|정한|고시하|지정하|인정하|아닌)")


def miscast(body: str, rule: Rule) -> str | None:
    """A party that the claim makes the actor or the recipient, and the rule does not."""
    if rule.fills or re.search('["“].*정하는.*["”]', f"{rule.lead_in}{rule.words}"):
        return None  # its statute names the parties
    claimed = body.lower().replace("ㆍ", "").replace("·", "")
    spoken = f"{rule.lead_in} {rule.words}".lower().replace("ㆍ", "")
    return _actor(claimed, spoken) or _recipient(claimed, spoken)


def _actor(claimed: str, spoken: str) -> str | None:
    theirs = _actors(spoken)
    # With no topic, only the last subject counts, and a customer is that of a condition.
    ours = _actors(claimed)
    if not set(ours) <= set(_in_role(_TOPIC, claimed)):
        ours = [word for word in ours[-1:] if not _CUSTOMER.search(word)]
    return next((word for word in ours if theirs and _is_other(word, theirs)), None)


def _is_other(word: str, theirs: list[str]) -> bool:
    if party := _party(word):
        return not any(map(party.search, theirs))
    if _CUSTOMER.search(word):
        return all(_FIRM.search(each) or _party(each) for each in theirs)
    if _SELLER.search(word):
        return all(map(_party, theirs))
    return bool(_FIRM.search(word)) and all(map(_AUTHORITY.search, theirs))


def _actors(words: str) -> list[str]:
    """Where there is a topic, any other subject is that of a clause within the sentence."""
    topics, subjects = (
        [word for word in _in_role(role, words) if _SOMEBODY.search(word) or _party(word)]
        for role in (_TOPIC, _ACTS)
    )
    return topics or subjects


def _recipient(claimed: str, spoken: str) -> str | None:
    told = _in_role(_IS_TOLD, spoken.replace("에 대하여", "에게"))
    for word in _in_role(_IS_TOLD, claimed) if _TELLS.search(claimed) else ():
        if (party := _party(word)) and not any(map(party.search, told)):
            return word
    return None


def _party(word: str) -> re.Pattern[str] | None:
    return next((party for party in _PARTIES if party.search(word)), None)


def _in_role(role: re.Pattern[str], words: str) -> list[str]:
    """Parties joined by 와 or 및 share the particle of the last."""
    joined = _JOINED.sub("", words)
    return [
        plain(found[1])
        for found in role.finditer(joined)
        if not _DESCRIBES.match(joined, found.end())
    ]
