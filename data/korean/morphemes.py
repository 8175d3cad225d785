"""Korean words to content morphemes, through Kiwi.

Each word is analysed alone. The law repeats itself so much that its distinct words are a
sixteenth of its text, and a word then splits the same way in a question as in a statute.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from threading import Lock
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kiwipiepy import Kiwi, Token

# Only the group is a word. Amendment marks and article numbers say nothing about a subject.
_WORD = re.compile(
    r"<(?:개정|신설|삭제)[^<>\n]{0,400}>|제\d[\d-]{0,8}[조항호](?:의\d+)?"
    r"|([가-힣]{1,200}(?<!제(?=\d))|[a-zａ-ｚ]+|\d+(?:,\d{3})*(?:\.\d+)?(?:개월|영업일|[세살년일%원억만천명회배])?"
    r"|[一-鿿]+)"
)
_WORTH_THREADS = 200  # words; for fewer, handing over to Kiwi's pool costs more than it saves
_NOUNS = frozenset({"NNG", "NNP", "XR", "XPN"})
_PREDICATES = frozenset({"VV", "VA"})
_LIGHT_VERBS = frozenset(
    {"하", "되", "있", "없", "같", "대하", "관하", "의하", "따르", "위하", "정하"}
)
_loading = Lock()


def words(text: str) -> list[str]:
    return list(filter(None, _WORD.findall(text.lower())))


def analyse(batch: Sequence[str]) -> list[tuple[str, ...]]:
    if len(batch) < _WORTH_THREADS:
        return [_split(word)[0] for word in batch]
    korean = [word for word in batch if is_korean(word)]
    content = dict(zip(korean, map(_content, _kiwi().tokenize(korean)), strict=True))
    return [content[word] if word in content else _split(word)[0] for word in batch]


def seams(word: str) -> frozenset[int]:
    """The offsets inside a word at which a morpheme begins."""
    return _split(word)[1]


def is_korean(word: str) -> bool:
    return "가" <= word[0] <= "힣"


def is_verb(form: str) -> bool:
    return form.endswith("다")


@lru_cache(maxsize=50_000)
def _split(word: str) -> tuple[tuple[str, ...], frozenset[int]]:
    if not is_korean(word):
        return (unicodedata.normalize("NFKC", word).replace(",", ""),), frozenset([0])
    tokens = _kiwi().tokenize(word)
    return _content(tokens), frozenset(token.start for token in tokens)


def _content(tokens: "list[Token]") -> tuple[str, ...]:
    forms = []
    for token in tokens:
        tag = token.tag.partition("-")[0]
        if tag in _NOUNS:
            forms.append(token.form)
        elif tag in _PREDICATES and token.form not in _LIGHT_VERBS:
            forms.append(f"{token.form}다")  # keeps 사다 apart from the noun 사
    return tuple(forms)


def _kiwi() -> "Kiwi":
    with _loading:  # or threads that ask at once would each load a model
        return _loaded()


@cache
def _loaded() -> "Kiwi":
    from kiwipiepy import Kiwi

    return Kiwi(num_workers=-1, load_typo_dict=False, load_multi_dict=False)
