"""A table's bands, such as 100만원 초과 3천만원 이하, and the amounts that a question states."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import inf
from typing import NamedTuple

from data.korean.quantities import Bound, Quantity, Unit, quantities

_HAIR = Fraction(1, 10**6)  # 초과 begins this far above its figure
_FLOORS = {Bound.AT_LEAST: Fraction(0), Bound.MORE_THAN: _HAIR}
_CEILINGS = {Bound.AT_MOST: Fraction(0), Bound.LESS_THAN: -_HAIR}
_RANGE = re.compile(r" ?[~∼～-] ?")
_BEYOND = re.compile(r"그 ?(?:초과|이상)|초과(?:분|액)?|(?:한도|제한) ?없음|무제한")
_BOUND_WORD = re.compile(r"이[상하내]|초과|미만|까지|넘[음는]|[~∼～]")
_SCALES = {Unit.POINTS: (1, Unit.PERCENT), Unit.MONTHS: (30, Unit.DAYS)}

_RESPELLED = {
    r"(?<=\d) ?(?:불|\$)(?![가-힣]{0,1}[가능러])": "달러",
    r"\d+월 ?\d+일": "",
    r"(?<!\d)(\d)주(?![식년])": r"\1주일",
    "반값": "50%",
}
# In an office, 6천 and 250 are counted in 만원.
_NO_COUNTER = re.compile(r"$|[ ,.?]|이?[면인라]|짜리|어치|정도|쯤|가량|[을를에은는]|이(?![가-힣])")
_EACH_BEFORE = re.compile(r"(?:당|각|각각|하나에|대에) ?$")
_EACH_AFTER = re.compile(r" ?(?:씩|짜리)")
_COUNT = re.compile(r"(\d+|[한두세네열]|다섯) ?(?:대|개|명|분|건|장|부|곳|세트|박|회|번|달|개월)")
_COUNTS = {"한": 1, "두": 2, "세": 3, "네": 4, "다섯": 5, "열": 10}
_TOTAL = re.compile(r"(?:총|총액|합계|합쳐서?|합해서?|다 ?해서|모두|전부)[은이]? ?$")
_BEFORE_TAX = re.compile(
    r"(?:부가세|부가가치세|세금|vat)[는은]? ?(?:별도|제외|빼고|전)|공급가", re.I
)
_UNDER = re.compile(r"[이가은는도]? ?(?:조금|좀|약간|살짝)? ?(?:[안못] ?[되돼된됩넘]|모자)")
_OVER = re.compile(r"[이가을를]? ?(?:조금|좀|약간|살짝)? ?(?:넘[는게어었으고습]|초과|남짓)")

Amount = tuple[Fraction, Unit]


class Band(NamedTuple):
    unit: Unit
    low: Fraction | float = -inf  # both ends are inside
    high: Fraction | float = inf


def band_of(text: str) -> Band | None:
    """Also 3회, which is a band of one value. A bare sum of money is a figure, and no band."""
    found = [each for each in quantities(text) if each.unit is not Unit.NONE]
    bounded = [each for each in found if each.bound]
    if len(found) == 2 and _RANGE.search(text, found[0].end, found[1].start):
        (low, _), (high, unit) = map(_amount, found)
        low += _FLOORS.get(found[0].bound or Bound.AT_LEAST, 0)
        return Band(unit, low, high + _CEILINGS.get(found[1].bound or Bound.AT_MOST, 0))
    if len(found) == 1 and found[0].unit is Unit.TIMES and not bounded:
        return Band(Unit.TIMES, found[0].value, found[0].value)
    if not bounded or len({_amount(each)[1] for each in bounded}) > 1:
        return None
    lows = [_amount(each)[0] + _FLOORS[each.bound] for each in bounded if each.bound in _FLOORS]
    highs = [
        _amount(each)[0] + _CEILINGS[each.bound] for each in bounded if each.bound in _CEILINGS
    ]
    if len(lows) > 1 or len(highs) > 1:
        return None
    return Band(_amount(bounded[0])[1], lows[0] if lows else -inf, highs[0] if highs else inf)


def bands_of(texts: Sequence[str], *, limits: bool = False) -> list[Band | None]:
    """Of rival cells. With `limits`, or before 그 초과, 500만원 means up to that."""
    bands = list(map(band_of, texts))
    beyond = [index for index, text in enumerate(texts) if _BEYOND.fullmatch(text)]
    for index, text in enumerate(texts) if limits or beyond else ():
        if not bands[index] and len(found := quantities(text)) == 1:
            bands[index] = Band(_amount(found[0])[1], high=_amount(found[0])[0])
    if tops := [band for band in bands if band and band.high < inf]:
        for index in beyond:
            bands[index] = Band(tops[0].unit, max(band.high for band in tops) + _HAIR)
    return bands


def without_band(text: str) -> str:
    if band_of(text) is None:
        return text
    for each in reversed(quantities(text)):
        text = text[: each.start] + text[each.end :]
    return _BOUND_WORD.sub("", text)


def fitting(bands: Sequence[Band | None], question: str) -> set[int] | None:
    """The bands that its amounts fall in; None if it states none. 5천 이하 stops at 500 이하."""
    units = {band.unit for band in bands if band}
    amounts = [(value, unit) for value, unit in amounts_in(question) if unit in units]
    fits = set()
    for value, unit in amounts:
        inside = {
            index: band
            for index, band in enumerate(bands)
            if band and band.unit is unit and band.low <= value <= band.high
        }
        fits |= {
            index
            for index, band in inside.items()
            if not any(
                other != band and band.low <= other.low and other.high <= band.high
                for other in inside.values()
            )
        }
        if not inside:
            return set()
    return fits if amounts else None


def amounts_in(question: str) -> list[Amount]:
    """Every value that the sum in question may have, so that a doubt shows as two bands."""
    for pattern, spelling in _RESPELLED.items():
        question = re.sub(pattern, spelling, question)
    found = [each for each in quantities(question) if each.text != "하루"]
    sums = [each for each in found if each.unit is Unit.WON] or [
        each
        for each in found
        if each.unit is Unit.NONE and each.value >= 10 and _NO_COUNTER.match(question, each.end)
    ]
    sums += [each for each in found if each.unit is Unit.NONE and each.text[-1] in "만억"]
    totals = [each for each in sums if _TOTAL.search(question[: each.start][-8:])]
    others = [each for each in found if each.unit not in (Unit.WON, Unit.NONE)]
    return [
        *((value, Unit.WON) for each in totals or sums for value in _sums(each, question)),
        *(
            (value, _amount(each)[1])
            for each in others
            for value in _near(_amount(each)[0], each, question)
        ),
    ]


def _sums(stated: Quantity, question: str) -> Iterator[Fraction]:
    is_short = stated.unit is Unit.NONE and stated.value < 10_000
    values = [stated.value * 10_000 if is_short else stated.value]
    if _EACH_BEFORE.search(question[: stated.start][-5:]) or _EACH_AFTER.match(
        question, stated.end
    ):
        counts = [_COUNTS.get(count) or int(count[:9]) for count in _COUNT.findall(question)]
        values += [values[0] * count for count in counts]
    if _BEFORE_TAX.search(question):
        values += [value * Fraction(11, 10) for value in values]
    return (near for value in values for near in _near(value, stated, question))


def _near(value: Fraction, stated: Quantity, question: str) -> list[Fraction]:
    if _UNDER.match(question, stated.end) or stated.bound is Bound.LESS_THAN:
        return [value - _HAIR]
    if _OVER.match(question, stated.end):
        return [value + _HAIR]
    return [value - _HAIR, value + _HAIR] if stated.approximate else [value]


def _amount(quantity: Quantity) -> Amount:
    scale, unit = _SCALES.get(quantity.unit, (1, quantity.unit))
    return quantity.value * scale, unit


def in_words(won: Fraction) -> str:
    """60만원, 1억 5,000만원, 25,000원."""
    if won % 10_000 or not won:
        return f"{int(won):,}원" if won.denominator == 1 else f"{float(won):,}원"
    large, small = divmod(int(won) // 10_000, 10_000)
    return " ".join([f"{large:,}억"] * bool(large) + [f"{small:,}만"] * bool(small)) + "원"
