"""The words that carry a sentence's content, and which of them it negates."""

import re
from collections import Counter
from functools import lru_cache

from data.index.morphemes import analyse, words
from data.law.modality import stances
from data.law.quantities import quantities

# Words that any restatement may use, since they name no party, act or thing.
_NEUTRAL = frozenset(
    """
    가능 각 간 것 결론 경우 관련 규정 근거 금지 기간 기준 기한 내 내용 다음 당 대상 대하다 등 따라
    때 말 명시 목 미만 바 밖 법 법령 법률 법원 사례 사항 상 시 어느 예외 요건 원칙 위 의무 의미 이내
    이상 이하 일정 자 적용 정의 제 제한 조 조건 조항 중 질문 초과 최대 최소 충족 판결 판단 판례 판시
    필요 하나 한도 한정 항 해당 행위 허용 호
    갖추다 거치다 그러하다 그렇다 넘다 두다 드리다 따르다 뜻하다 말하다 받다 보다 아니하다 않다 얻다
    이러하다 인하다 주다 지키다 통하다 한하다
    """.split()  # noqa: SIM905
)
_NEGATOR = re.compile(
    r"지[는도]?\s?(?:아니|않|못)|없|아[니닌닙님]|제외|불구|불문|무관|(?<![가-힣])(?:안|못|이?외)(?=[\s에의])"
)
_REACH = 16  # characters between a word and its negation


def terms(text: str) -> list[str]:
    """Content morphemes in reading order. Figures and modal endings have checks of their own."""
    spans = [(found.start, found.end) for found in quantities(text)]
    plain = [word for word in words(_blank(without_stances(text), spans)) if not word[0].isdigit()]
    return [term for word in plain for term in _morphemes(word) if term not in _NEUTRAL]


def negated(text: str) -> Counter[str]:
    """동의 없이 and 동의를 받지 아니하고 both negate 동의."""
    plain = without_stances(text)
    found: Counter[str] = Counter()
    for match in _NEGATOR.finditer(plain):
        before = plain[max(0, match.start() - _REACH) : match.start() + (match[0][0] == "지")]
        if not before.rstrip().endswith(("그러하지", "그렇지")):
            found[(terms(before) or [""])[-1]] += 1
    return found


def without_stances(text: str) -> str:
    return _blank(
        text, [(found.start, found.end) for found in stances(text) if found.asserted], "다"
    )


def _blank(text: str, spans: list[tuple[int, int]], ending: str = "") -> str:
    """An ending lets Kiwi read the stem that is left before a blank as a verb."""
    pieces, position = [], 0
    for start, end in spans:
        stem = text[position:start]
        pieces += [stem, ending if stem.endswith(("하", "되")) else "", " "]
        position = end
    return "".join([*pieces, text[position:]])


@lru_cache(maxsize=20_000)
def _morphemes(word: str) -> tuple[str, ...]:
    return analyse([word])[0]


class Wording:
    """A text in which terms can be looked up, however its compounds are spaced or split."""

    def __init__(self, text: str) -> None:
        self._squeezed = "".join(text.lower().split())
        self._terms = frozenset(terms(text))

    def __contains__(self, term: str) -> bool:
        return term in self._terms or term in self._squeezed
