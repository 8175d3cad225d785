"""The words that carry a sentence's content, and which of them it negates."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

from data.korean.modality import stances
from data.korean.morphemes import analyse, words
from data.korean.quantities import quantities

# Words that any restatement may use, since they name no party, act or thing.
_NEUTRAL = frozenset(
    """
    가능 각 간 것 결론 경우 관련 규정 그러 근거 금지 기간 기준 기한 날 내 내용 다만 다음 당
    대상 동안 등 따라 때 말 명시 목 미만 바 밖 범위 법 법령 법률 법원 볼 불가 사람 사례 사항
    사건 상 상한 시 아래 안 어느 여부 예외 요건 원칙 위 은 의무 의미 이내 이상 이하 일정 자 적용
    점 정의 제 제한 조 조건 조항 주어 준수 줄 중 질문 참고 초과 최고 최대 최소 충족 판결 판단
    판례 판시 필요 하나 한도 한정 항 해당 행위 허용 호
    갖추다 거치다 거칠다 그러다 그러하다 그렇다 넘다 대하다 두다 드리다 따르다 뜻하다 말하다 못하다
    받다 보다 비추다 아니하다 않다 얻다 이러하다 인하다 자다 주다 지키다 통하다 한하다
    """.split()  # noqa: SIM905
)
# An everyday word may stand for the formal ones, and never the other way round.
_STANDS_FOR = {
    "고객": ("투자자", "소비자", "위탁자"),
    "회사": ("업자",),
    "증권사": ("업자", "회사"),
    "알리다": ("알려", "알릴", "통지", "통보", "고지"),
    "보관": ("보존",),
    "판매사": ("판매업자", "판매회사"),
}
# Words that any question shares with any rule.
PARTIES = frozenset(
    {
        "고객",
        "금융",
        "매매업자",
        "업자",
        "임직원",
        "중개업자",
        "증권",
        "직원",
        "투자",
        "투자자",
        "회사",
    }
)
_NEGATOR = re.compile(
    r"않|못|없|아[니닌닙님]|제외|불문|무관|(?<![가-힣])(?:안(?=\s)(?!\s(?:날|때|경우))|이?외(?=[\s에의]))"
)
# The particle that a figure leaves behind, and modal words whose 불 Kiwi would split off.
_NO_CONTENT = re.compile(
    "(?<=\0)[가-힣]{1,3}(?![가-힣])|(?:불가능|불필요|조건부)[가-힣]{0,3}(?![가-힣])"
)
_MOST_READINGS = 64
_REACH = 16  # characters between a word and its negation


def terms(text: str) -> list[str]:
    """Content morphemes in reading order. Figures have a check of their own."""
    pieces, position = [], 0
    for figure in quantities(text):
        pieces.append(text[position : figure.start])
        position = figure.end
    plain = words(_NO_CONTENT.sub(" ", "\0".join([*pieces, text[position:]])))
    found = (term for word in plain if not word[0].isdigit() for term in _morphemes(word))
    return [term for term in found if term not in _NEUTRAL]


def amounts(text: str) -> set[object]:
    return {figure.amount for figure in quantities(text)}


def negated(text: str) -> Counter[str]:
    """동의 없이 and 동의를 받지 아니하고 both negate 동의. A final "must not" negates nothing."""
    modals = [range(stance.start, stance.end) for stance in stances(text) if stance.asserted]
    found: Counter[str] = Counter()
    for match in _NEGATOR.finditer(text):
        before = text[max(0, match.start() - _REACH) : match.start()]
        lifting = before.rstrip().endswith(("그러하지", "그렇지"))
        if not lifting and not any(match.start() in modal for modal in modals):
            found[(terms(before) or [""])[-1]] += 1
    return found


@lru_cache(maxsize=20_000)
def _terms_of(word: str) -> tuple[str, ...]:
    return tuple(terms(word))


@lru_cache(maxsize=20_000)
def _morphemes(word: str) -> tuple[str, ...]:
    return analyse([word])[0]


class Wording:
    """A text in which terms can be looked up, however its compounds are spaced or split."""

    def __init__(self, text: str) -> None:
        self._squeezed = "".join(text.lower().split())
        self._spans: dict[str, list[range]] = defaultdict(list)  # of the words that hold a term
        end = 0
        for word in text.split():
            start, end = end, end + len(word)
            for term in _terms_of(word):
                self._spans[term].append(range(start, end))

    def __contains__(self, term: str) -> bool:
        return self.find(term) is not None

    def find(self, term: str, start: int = 0) -> int | None:
        # Kiwi reads some forms of a verb as nouns, so a long stem is also looked for as letters.
        stem = term.removesuffix("다") if len(term) > 2 else term
        places = [self._squeezed.find(word, start) for word in (stem, *_STANDS_FOR.get(term, ()))]
        places += [
            max(span.start, start) for span in self._spans.get(term, ()) if span.stop > start
        ]
        return min((place for place in places if place >= 0), default=None)


def first_astray(said: Sequence[str], lines: Sequence[Wording], loose: Wording) -> str | None:
    """The first term that breaks the order of the lines, which may be woven into one another."""
    readings = [(0,) * len(lines)]  # how far each line has been read
    for term in said:
        further = {
            (*reading[:line], place, *reading[line + 1 :])
            for reading in readings
            for line, wording in enumerate(lines)
            if (place := wording.find(term, reading[line])) is not None
        }
        if term not in loose:
            if not further:
                return term
            readings = sorted(further, key=sum)[:_MOST_READINGS]
    return None
