"""Whether the words in brackets after an article are its title."""

import re
from collections.abc import Mapping
from functools import lru_cache

from data.citations.names import spelling

_REMARK = re.compile(
    r"^(?:이하|현행|현재|구 |종전|개정|신설|삭제|폐지|단[, ]|다만|특히|예[) ]|즉|위 |아래|[별첨붙]"
    r"[첨부임])|(?:참조|참고|(?<!적용)(?<!적용 )제외|포함|한정|준용|전의 것|신설|개정|삭제|시행"
    r"|단서|본문|전단|후단|전문|생략|발췌|요약|원문|링크|확인 ?필요|(?<!방)법|법률|시행령"
    r"|세요|[다함됨음]\.?)$"
    r"|^[^가-힣]*$|^.$|[:=→?]|\d ?(?:[조항호년월일.%\d]|영업일|개월|[천만억원])"
)
_FILLER = re.compile("에관한|에대한|[등의및a-z]")
_SUFFIX = re.compile("(?:위반|관련|규[정제]|조항|준수|원칙|행위|제도|무|권){1,4}$")  # (의)무


def rival_titles(written: str, own: str, titles: Mapping[str, str]) -> list[str] | None:
    """None if the words fit the title. Otherwise the ids of the articles that they do name.

    A shortened title fits (손실보전 금지 for 손실보전 등의 금지) unless it is another's in full.
    """
    given, real = _essence(written), _essence(own)
    if not real or not given or given == real:
        return None
    rivals = holders(written, titles)
    if rivals:
        return rivals
    stem = _SUFFIX.sub("", given)
    if _REMARK.search(written.strip()) or _shortens(stem if len(stem) > 1 else given, real):
        return None
    rivals = [key for key, title in titles.items() if _shortens(given, _essence(title))]
    # 금융회사의 설명의무 is 설명의무, but 일임매매의 금지 is not 임의매매의 금지.
    words = written.split()
    tails = (_essence("".join(words[first:])) for first in range(1, len(words)))
    qualified = len(real) > 3 and real in tails
    return None if qualified and not rivals else rivals


def holders(written: str, titles: Mapping[str, str]) -> list[str]:
    given = _essence(written)
    return [key for key, title in titles.items() if given and _essence(title) == given]


@lru_cache(maxsize=16384)
def _essence(title: str) -> str:
    return _FILLER.sub("", spelling(title))


def _shortens(short: str, full: str) -> bool:
    """Whether `short` is made of pieces of `full`, in order. 등록 is not in 자료 등의 기록."""
    reached = {0: 0}  # letters of `short` used -> the earliest place in `full` where they end
    for start in range(len(short)):
        for end in (start + 2, start + 3):  # any longer piece is made of these
            if start in reached and end <= len(short):
                found = full.find(short[start:end], reached[start])
                if found >= 0:
                    reached[end] = min(reached.get(end, len(full)), found + end - start)
    return len(short) in reached
