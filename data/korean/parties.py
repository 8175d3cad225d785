"""Who a sentence speaks of, under the law's names and the office's."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

# A party a line: its name, its other spellings, and after "<" the wider party that it is one of.
_TABLE = """
고객 투자자 소비자 이용자 정보주체 명의인 위탁자 거래자 가입자 수익자 피해자 손님
일반투자자 일반금융소비자 일반고객 < 고객
전문투자자 전문금융소비자 < 고객
회사 당사 증권사 금융기관 금융투자업자 판매업자 조정대상기관 업자 처리자 사업자 \
신용정보제공이용자 지점 영업점
투자중개업자 투자매매업자 직접판매업자 판매회사 판매사 < 회사
집합투자업자 운용사 운용회사 < 회사
신탁업자 수탁사 수탁회사 신탁회사 수탁자 < 회사
투자자문업자 자문사 자문업자 < 회사
투자일임업자 일임업자 < 회사
인수인 주관회사 주관사 인수회사 < 투자중개업자
대리중개업자 < 회사
일반사무관리회사 < 회사
신용평가회사 < 회사
임직원 직원 임원 종업원 pb < 회사
대표이사 < 임직원
준법감시인 < 임직원
위험관리책임자 < 임직원
금융투자분석사 애널리스트 < 임직원
투자권유대행인
발행인 발행회사 상장법인 상장회사 상장사 제출대상법인
공개매수자
대주주 최대주주 주요주주
감사인 회계법인
이사회
주주총회 주총
감사위원회
위험관리위원회 리스크관리위원회
보수위원회
임원후보추천위원회 임추위
내부통제위원회
"""
_ORGANS = ("주주총회", "이사회", "위원회", "대표이사", "준법감시인", "위험관리책임자")  # endings
_AUTHORITIES = """
금융위원회 금융위 금융위원
증권선물위원회 증선위 < 금융위원회
금융감독원 금감원 감독원
조정위원회 분조위 < 금융감독원
금융정보분석원 fiu
보호위원회 개보위
협회 금투협
거래소
예탁결제원 예탁원
한국은행
국세청
검찰 경찰 수사기관
공정거래위원회 공정위
소비자원
인터넷진흥원 kisa
장관
법원
"""


class Role(Enum):
    ACTS = auto()
    TOLD = auto()
    NAMED = auto()


_ROLES = [
    (Role.ACTS, re.compile(r"장?[등들님]?(?:[은는이가](?= )(?! 아[니닌])|께서|에게 있)")),
    (Role.TOLD, re.compile(r"장?[등들님]?(?:에게|에|께)(?= (?![대관의][한하해]|따[라른]))")),
    (Role.NAMED, re.compile("")),
]
_JOINS = re.compile(r"장?(?:[와과나,ㆍ·]|이나| 및| 또는) ?[가-힣]*")
_SETS_DETAIL = re.compile(
    r"장?[이가] (?:따로 )?(?:정하|정한|고시|인정)"
)  # takes no part in the rule


@dataclass(frozen=True, slots=True)
class Party:
    name: str
    wider: "Party | None" = None

    @property
    def is_authority(self) -> bool:
        return f"\n{self.name}" in _AUTHORITIES

    @property
    def widest(self) -> "Party":
        return self.wider.widest if self.wider else self

    @property
    def kind(self) -> str:
        """Two parties of one kind may be mistaken for each other."""
        if self.is_authority or self.name.endswith(_ORGANS):
            return "authority" if self.is_authority else "organ"
        return self.widest.name

    def is_a(self, other: "Party") -> bool:
        """A 운용사 is a 회사. Staff count as their firm, whose duties they carry out."""
        return self == other or (self.wider is not None and self.wider.is_a(other))

    def overlaps(self, other: "Party") -> bool:
        return self.is_a(other) or other.is_a(self)


@dataclass(frozen=True, slots=True)
class Mention:
    party: Party
    start: int
    end: int


def mentions(text: str) -> list[Mention]:
    """A name counts at the end of its word only: 투자자정보 is no 투자자."""
    spellings, pattern = _spellings()
    return [
        Mention(spellings[re.sub("[ ㆍ·]", "", found[0].lower())], *found.span())
        for found in pattern.finditer(text)
    ]


def cast(text: str) -> list[tuple[Party, Role]]:
    """Parties joined by 와 or 및 share the particle of the last."""
    found: list[tuple[Party, Role]] = []
    following, role = len(text), Role.NAMED
    for mention in reversed(mentions(text)):
        if not (found and _JOINS.fullmatch(text, mention.end, following)):
            role = next(role for role, particle in _ROLES if particle.match(text, mention.end))
        following = mention.start
        if not _SETS_DETAIL.match(text, mention.end):
            found.insert(0, (mention.party, role))
    return found


def parties_in(text: str) -> frozenset[Party]:
    return frozenset(mention.party for mention in mentions(text))


@cache
def other_names(of: Party) -> tuple[str, ...]:
    """Its spellings, and those of any party that it may be or be one of."""
    return tuple(name for name, each in _spellings()[0].items() if each.overlaps(of))


def party(name: str) -> Party:
    return _spellings()[0][name]


@cache
def _spellings() -> tuple[dict[str, Party], re.Pattern[str]]:
    parties: dict[str, Party] = {}
    for line in filter(None, (_TABLE + _AUTHORITIES).splitlines()):
        names, _, wider = line.partition(" < ")
        parties |= dict.fromkeys(names.split(), Party(names.split()[0], parties.get(wider)))
    longest_first = sorted(parties, key=len, reverse=True)
    spelled = (
        re.sub("(?<=^일반)|(?<=^전문)", " ?", name)
        .replace("대리", "대리[ㆍ·]?")
        .replace("제공", "제공[ㆍ·]?")
        for name in longest_first
    )
    ending = r"(?=장?(?:등|들|님|측)?(?:[^가-힣]|$|[은는이가을를의에와과로도만인]|으로|께))"
    return parties, re.compile(f"(?:{'|'.join(spelled)}){ending}", re.IGNORECASE)
