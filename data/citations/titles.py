"""Whether the words in brackets after an article are its title."""

import re
from collections.abc import Mapping
from functools import lru_cache

from data.citations.names import spelling

_REMARK = re.compile(
    r"^(?:이하|현행|현재|구 |종전|개정|신설|삭제|폐지|단[, ]|다만|특히|예[:) ]|즉|위 |아래|별첨|붙임|첨부|각주|https?:)"
    r"|(?:참조|참고|제외|포함|한정|한함|준용|전의 것|신설|개정|삭제|시행|단서|본문|전단|후단|전문|생략|발췌|[다요함됨임음]\.?)$"
    r"|^\W*$|^.$|[:=→?]|\d ?(?:[조항호년월일.%]|영업일|개월|[천백만억]*원)|^\d+$"
)
_FILLER = re.compile("에관한|에대한|[등의및]")
_SUFFIX = re.compile("(?:위반|관련|규정|조항|준수|원칙|무)+$")


def rival_titles(written: str, own: str, titles: Mapping[str, str]) -> list[str] | None:
    """None if the words fit the title. Otherwise the ids of the articles that they do name.

    A shortened title fits, as 손실보전 금지 does 손실보전 등의 금지, unless it is another's in full.
    """
    given, real = _essence(written), _essence(own)
    if not real or not given or given == real:
        return None
    rivals = holders(written, titles)
    if rivals:
        return rivals
    if _REMARK.search(written.strip()) or _shortens(_SUFFIX.sub("", given) or given, real):
        return None
    return [key for key, title in titles.items() if _shortens(given, _essence(title))]


def holders(written: str, titles: Mapping[str, str]) -> list[str]:
    given = _essence(written)
    return [key for key, title in titles.items() if given and _essence(title) == given]


@lru_cache(maxsize=16384)
def _essence(title: str) -> str:
    return _FILLER.sub("", spelling(title))


def _shortens(short: str, full: str) -> bool:
    letters = iter(full)
    return all(letter in letters for letter in short)
