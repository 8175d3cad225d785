"""A claim's content words, each with its weight and the spellings that a provision may use."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise

from data.korean.morphemes import analyse, is_verb
from workflow.search.wording import Vocabulary

# How a memo talks about a rule, as opposed to what the rule is about.
_FRAMING = frozenset(
    """
    가능 가량 각 간 것 결과적 경우 관련 규정 근거 금지 기간 기준 기한 날 내 다음 당 당사 대상
    동안 뒤 등 때 때문 마감 만 말 명시 미만 바 반드시 밖 범위 법 법령 법률 법정 불가 사항 상
    상한 시 시점 안 약 어치 여부 요건 사람 우리 원칙 위 의무 이내 이때 이상 이전 이하 이후 일 일반적
    일정 임의 자 저희 적용 전 전면 점 정도 정확 제 조 조항 중 초과 최고 최대 최소 최소한 최장
    최저 충족 필수 필요 하한 한도 항 해당 행위 허용 현재 현행 호 후 그렇다 넘다 늦다 보다
    아니하다 않다 이렇다 인하다 지다 처하다 통하다 한하다 비추다 삼다 들다
    오르다 올리다 내리다 늘다 늘리다 늘어나다 줄다 줄이다 줄어들다 높다 높이다 낮다 낮추다 길다 짧다
    인상 인하 상향 하향 개정 전년 대비 당시 여전 역시 실제 사실상 통상 보통 기본적
    """.split()  # noqa: SIM905
)
_SUFFIXES = "해액률율금일자서권료비성적형시"
_VERB_SHARE = 0.5  # verbs are what a restatement changes first
_SYLLABLE_SHARE = 0.3
_UNSEEN_RARITY = 0.8  # of the rarest possible word; a word in no provision may be mere slang
_CONTRACTIONS = {20: (6,), 13: (14,), 8: (9,), 18: (4, 0)}  # ㅣ→ㅕ, ㅜ→ㅝ, ㅗ→ㅘ, ㅡ→ㅓ or ㅏ
_FINALS = (0, 4, 8, 16)  # none, ㄴ, ㄹ, ㅁ
_LATIN = re.compile(r"[A-Za-z]{2,}")
_HANGUL = re.compile("[가-힣]")


@dataclass(frozen=True, slots=True)
class Term:
    form: str
    position: int  # where its word starts in the claim
    weight: float
    spellings: tuple[str, ...]
    synonyms: tuple[str, ...]

    @property
    def is_verb(self) -> bool:
        return is_verb(self.form)


def terms_of(text: str, vocabulary: Vocabulary) -> list[Term]:
    """In reading order. The caller has blanked figures and citations, keeping every offset."""
    forms = [(position, form) for position, form in _located(text) if form not in _FRAMING]
    ids = {form: vocabulary.lexicon.morphemes(form) for _, form in forms}
    rarity = vocabulary.rarity([each for found in ids.values() for each in found])
    rarest = max([*rarity.values(), 1.0])
    glossed = vocabulary.glossary.look_up(text)
    terms = []
    for position, form in forms:
        stem = form.removesuffix("다") or form
        share = _VERB_SHARE if form != stem else _SYLLABLE_SHARE if len(form) == 1 else 1
        legal = [
            word
            for key, meanings in glossed.items()
            if key in (form, stem) or (len(stem) > 1 and stem in key)
            for word in meanings
        ]
        bare = [form[:-1]] if len(form) > 2 and form[-1] in _SUFFIXES else []  # 거래액, 보증금률
        synonyms = _spellings([*_synonyms().get(form, ()), *legal, *bare])
        known = max((rarity[each] for each in ids[form]), default=0)
        weight = share * (0.5 + (known or _UNSEEN_RARITY * rarest))
        terms.append(Term(form, position, weight, _spellings([form]), synonyms))
    return terms


def phrases_of(text: str) -> list[str]:
    """Neighbouring nouns, joined: a rule with 금융회사 fits better than one with 금융 and 회사."""
    nouns = [(position, form) for position, form in _located(text) if not is_verb(form)]
    pairs = [a + b for (at, a), (then, b) in pairwise(nouns) if then - at <= len(a) + 2]
    return list(dict.fromkeys(pairs))


@lru_cache(maxsize=256)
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


def _spellings(forms: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(spelling for form in forms for spelling in _inflected(form)))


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


@cache
def _synonyms() -> dict[str, list[str]]:
    table: dict[str, list[str]] = defaultdict(list)
    for line in (files(__package__) / "synonyms.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            everyday, _, legal = line.partition(":")
            for word in everyday.split():
                table[word] += (legal or everyday).split()
    return table
