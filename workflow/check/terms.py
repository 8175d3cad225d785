"""A text's content words, each with the spellings under which another text may have it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from data.korean.figures import times_in
from data.korean.morphemes import analyse, is_verb
from data.korean.parties import mentions, other_names
from data.korean.quantities import quantities
from data.law.text import squeeze
from data.vocabulary.synonyms import synonyms

# How a memo talks about a rule, as opposed to what the rule is about.
_FRAMING = frozenset(
    """
    가능 가량 각 간 것 결과적 경우 관련 규정 근거 금지 기간 기준 기한 날 내 다음 당 당사 대상
    동안 뒤 등 때 때문 마감 만 말 명시 미만 바 반드시 밖 범위 법 법령 법률 법정 불가 사항 상
    상한 시 시점 안 약 어치 여부 요건 사람 우리 원칙 위 의무 이내 이때 이상 이전 이하 이후 일 일반적
    일정 임의 자 저희 적용 전 전면 점 정도 정확 제 조 조항 중 초과 최고 최대 최소 최소한 최장
    최저 충족 필수 필요 하한 한도 항 해당 행위 허용 현재 현행 호 후 그렇다 넘다 늦다 보다
    아니하다 않다 이렇다 인하다 지다 처하다 통하다 한하다 비추다 삼다 들다 바라다 무방 예외 재량
    오르다 올리다 내리다 늘다 늘리다 늘어나다 줄다 줄이다 줄어들다 높다 높이다 낮다 낮추다 길다 짧다
    인상 인하 상향 하향 개정 전년 대비 당시 여전 역시 실제 사실상 통상 보통 기본적 법상 불 님 유의
    """.split()  # noqa: SIM905
)
_SUFFIXES = "해액률율금일자서권료비성적형시"
_CONTRACTIONS = {20: (6,), 13: (14,), 8: (9,), 18: (4, 0)}  # ㅣ→ㅕ, ㅜ→ㅝ, ㅗ→ㅘ, ㅡ→ㅓ or ㅏ
_FINALS = (0, 4, 8, 16)  # none, ㄴ, ㄹ, ㅁ
_LATIN = re.compile(r"[A-Za-z]{2,}")
_HANGUL = re.compile("[가-힣]")


@dataclass(frozen=True, slots=True)
class Term:
    form: str
    position: int  # where its word starts
    spellings: tuple[str, ...]
    synonyms: tuple[str, ...]

    @property
    def is_verb(self) -> bool:
        return is_verb(self.form)

    def is_in(self, text: str) -> bool:
        """`text` has been through `plain`."""
        return any(map(text.__contains__, (*self.spellings, *self.synonyms)))


def plain(text: str) -> str:
    return squeeze(text).lower().replace("ㆍ", "")


@lru_cache(maxsize=4096)
def terms_in(text: str) -> tuple[Term, ...]:
    """In reading order. Figures are no terms: they are compared on their own."""
    named = mentions(text)
    terms = []
    for position, form in _located(_without_figures(text)):
        if form not in _FRAMING:
            parties = (each.party for each in named if each.start <= position < each.end)
            names = [name for party in parties for name in other_names(party)]
            bare = [form[:-1]] if len(form) > 2 and form[-1] in _SUFFIXES else []  # 거래액
            others = spellings([*synonyms(form), *names, *bare])
            terms.append(Term(form, position, spellings([form]), others))
    return tuple(terms)


def terms_between(text: str, start: int, end: int) -> list[Term]:
    return [term for term in terms_in(text) if start <= term.position < end]


def spellings(forms: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(spelling for form in forms for spelling in _inflected(form)))


def _without_figures(text: str) -> str:
    """A number of the same length stands in for each, so that the sentence still parses."""
    letters = list(text)
    for found in [*quantities(text), *(each.quantity for each in times_in(text))]:
        letters[found.start : found.end] = "1" * (found.end - found.start)
    return "".join(letters)


def _located(text: str) -> list[tuple[int, str]]:
    """The sentence is analysed whole: alone, 파는 would be a spring onion."""
    found = [(word.start(), word[0].lower()) for word in _LATIN.finditer(text)]
    first = _HANGUL.search(text)
    cursor = 0
    for form in analyse([text[first.start() :]])[0] if first else ():
        starts = [at for each in (form, form[0]) if (at := text.find(each, cursor)) >= 0]
        cursor = starts[0] if starts and (not is_verb(form) or starts[0] < cursor + 12) else cursor
        found.append((cursor, form))
        cursor += 0 if is_verb(form) else len(form)
    return sorted(found, key=lambda pair: pair[0])


@lru_cache(maxsize=20_000)
def _inflected(form: str) -> tuple[str, ...]:
    """알리다 is found as 알리, 알린, 알릴, 알림 and 알려, so provisions need no analysis."""
    if not form.endswith("다") or len(form) < 2:
        return (form.lower(),)
    stem = form[:-1]
    initial, rest = divmod(ord(stem[-1]) - ord("가"), 21 * 28)
    vowel, final = divmod(rest, 28)
    shapes = [(vowel, final)] if final else [(vowel, each) for each in _FINALS]
    shapes += [(other, 0) for other in _CONTRACTIONS.get(vowel, ()) if not final]
    forms = [stem[:-1] + chr(ord("가") + (initial * 21 + v) * 28 + f) for v, f in shapes]
    if len(stem) > 1:
        return tuple(forms)
    # One syllable is in too many other words, unless an ending follows it.
    endings = ("고", "지", "는", "은", "을", "어", "아", "게", "거나")
    return (*(stem + ending for ending in endings), *(f"{each}다" for each in forms[1:2]))
