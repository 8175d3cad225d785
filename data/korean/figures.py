"""A figure with the words around it, read alike in a claim and in a provision."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction

from data.korean.quantities import Bound, Quantity, Unit, quantities

TOLERANCE = Fraction(5, 100)  # for 약 and 가량 only


class Measure(Enum):
    """Figures of one measure can be mistaken for each other, whatever their units."""

    PERIOD = auto()
    MONEY = auto()
    RATIO = auto()


_MEASURES: dict[Unit, Measure] = {
    **dict.fromkeys(
        [Unit.DAYS, Unit.BUSINESS_DAYS, Unit.TRADING_DAYS, Unit.MONTHS, Unit.MINUTES],
        Measure.PERIOD,
    ),
    **dict.fromkeys([Unit.WON, Unit.DOLLARS], Measure.MONEY),
    **dict.fromkeys([Unit.PERCENT, Unit.MULTIPLE], Measure.RATIO),
}
_SCALES = {
    Unit.MULTIPLE: (Fraction(100), Unit.PERCENT),
    Unit.MINUTES: (Fraction(1, 1440), Unit.DAYS),
}
_PASSED = r"[이가을를]? ?(?:지나|지난|경과|넘기|넘긴)"
_NOT_YET = re.compile(
    rf"{_PASSED}[하되]?(?:지 ?(?:아니|않)|기 ?전)"
    r"|[이가]? ?(?:[안못] ?(?:된(?!다)|되[는면])|되지 ?(?:아니|않)|되기 ?전)"
)
_ELAPSED = re.compile(rf"만?{_PASSED}| ?(?:이?후|뒤)(?![가-힣])| ?이?후에")
_WORTH = re.compile(
    r" ?(?:상당액?|어치|규모|수준)|에 (?:상당|해당)하는 [가-힣]{2,3}(?= [이미초]|[을를] [초넘])"
)
_LITERAL = re.compile(r"간? ?(?:[을를이가에]|보다)? ?(?:이상|이하|미만|초과|넘|미달)")
_DENIED = re.compile(r" ?(?:[을를이가에]|보다)? ?(?:초과|넘|미달|하회)")
_CAP_BEFORE = re.compile(r"(?:상한|한도|최고|최대)[가-힣]{0,3}[은는이] [^,]{0,30}$")
_FLOOR_BEFORE = re.compile(r"(?:하한|최저|최소)[가-힣 ]{0,8}[은는이] [^,]{0,30}$")
_PER_UNIT = re.compile(r" ?당(?![사해시일])")
# 한 번 마쳤다면 and 하루 거래량 count nothing, and 다음 달 10일 is no period.
_IDIOM = re.compile(
    r"한 ?번(?!만|에 한| 이상|씩|은)|\d분기|하루(?! ?(?:[안전만]|이내|이다))|(?<=[달월] )\d\d?일"
)
_INTEREST = re.compile(r"(연 ?\d\d?)[분푼](?!의)")  # the old codes write 연 6분 for 6%
_BEFORE, _AFTER = 45, 26
_SINCE = re.compile(
    r"(?P<event>(?:[가-힣]+(?<![은는에서고면라해로]) ){0,2}?(?:[가-힣]+[이가을를] )?[가-힣]+?)"
    r"(?: ?(?:날|때|시점)|일)?(?:의 다음 ?날)?(?:로?부터| 이?후| 뒤)(?:에는|에|는)?"
    r" (?:(?:늦어도|최[대소장]|원칙적으로|기산하여) )?$"
)
_THE_DAY = re.compile(" (?:날|때|시점)$")
_BEFOREHAND = re.compile(r" ?(?:이상 )?이?전(?:까지|에|(?![가-힣]))")
_CEILING = re.compile(
    r"(?:[을를] ?(?:초과하|넘)지 ?(?:아니하|않)는| ?이[내하상]의?|의)? ?(?:범위|한도|에서"
    r"|기간으로서|금액으로서|으로서|로서)"
    r".{0,45}?(?:령으로|령이|위원회가|원장이) ?정"
)
_ONCE = "에? ?(?:1회|한 ?번|단위)"
# Times that are told without a number, in days or months.
_UNNUMBERED = {
    r"지체 ?없이|즉시|곧바로": (0, Unit.DAYS),
    r"(?:다음 ?날|익일)(?=까지)": (1, Unit.DAYS),
    r"매일|일별로?|매 ?영업일": (1, Unit.DAYS),
    r"매주|주별로?|주(?= ?1회)": (7, Unit.DAYS),
    rf"매월|매달|월별로?|월(?={_ONCE})": (1, Unit.MONTHS),
    rf"매 ?분기|분기(?:별로?|마다|(?={_ONCE}))": (3, Unit.MONTHS),
    rf"매 ?반기|반기(?:별로?|마다|(?={_ONCE}))": (6, Unit.MONTHS),
    rf"매년|해마다|연도별로?|(?:연간?|년)(?={_ONCE})": (12, Unit.MONTHS),
}
_ONE_OFF = 2  # the first so many do not come round
_TIME = re.compile("(?<![가-힣\\d])(?:" + "|".join(f"({each})" for each in _UNNUMBERED) + ")")
_DAY_OF_NEXT_MONTH = re.compile(r"(?:다음 ?달|익월) (?:(\d\d?)일|말일?)(?=까지)")
_LAST_DAY = 31
_EVERY = re.compile(r" ?(?:마다|주기|단위로|에 ?(?:1회|한 ?번))")


@dataclass(frozen=True, slots=True)
class Figure:
    quantity: Quantity
    bound: Bound | None
    literal: bool  # the bound is one of 이상, 초과, 이하 and 미만, and so is meant exactly
    denied: bool  # the bound comes from "may not exceed"
    before: str  # back to the last figure of its measure
    after: str
    since: str = ""  # the event that a period runs from: the 계약서류를 제공받은 of …날부터 7일
    backwards: bool = False  # 7일 전까지
    every: bool = False  # how often, not how long: 매월, 2년마다
    ceiling: bool = False  # only the limit within which a decree sets the real figure
    skips_holidays: bool = False  # 5일(공휴일은 산입하지 아니한다)

    @property
    def measure(self) -> Measure | Unit:
        return measure_of(self.quantity.unit)

    @property
    def amount(self) -> tuple[Fraction, Unit]:
        """72시간 is 3일, and 2배 is 200%."""
        scale, unit = _SCALES.get(self.quantity.unit, (Fraction(1), self.quantity.unit))
        return self.quantity.value * scale, unit

    def __str__(self) -> str:
        if (
            self.bound is None
            or "과반" in self.quantity.text
            or not (self.literal or self.quantity.bound)
        ):
            return self.quantity.text
        within = self.bound is Bound.AT_MOST and self.measure is Measure.PERIOD
        word = "이내" if within and "이하" not in self.after[:4] else self.bound
        return f"{self.quantity.text} {word}"


def measure_of(unit: Unit) -> Measure | Unit:
    return _MEASURES.get(unit, unit)


def figures_in(text: str) -> list[Figure]:
    found = [
        quantity
        for quantity in quantities(_INTEREST.sub(r"\1%", text))
        if quantity.unit is not Unit.NONE
        and not _PER_UNIT.match(text, quantity.end)
        and not _IDIOM.match(text, quantity.start)
    ]
    figures = []
    ends: dict[Measure | Unit, int] = {}
    for rank, quantity in enumerate(found):
        measure = measure_of(quantity.unit)
        stop = found[rank + 1].start if rank + 1 < len(found) else len(text)
        before = text[max(ends.get(measure, 0), quantity.start - _BEFORE) : quantity.start]
        after = text[quantity.end : min(stop, quantity.end + _AFTER)]
        if worth := _WORTH.match(after):  # 100만원 상당 이상
            after = after[worth.end() :]
            quantity = replace(quantity, bound=quantities(f"1원{after}")[0].bound or quantity.bound)
        bound = _bound(quantity, before, after)
        if before.strip() in ("~", "∼", "～") or after.lstrip()[:1] in ("~", "∼", "～"):
            bound = Bound.AT_MOST if before.strip() in ("~", "∼", "～") else Bound.AT_LEAST
        literal = bound is not None and bool(_LITERAL.match(after) or "과반" in quantity.text)
        denied = bool(_DENIED.match(after)) and bound in (Bound.AT_MOST, Bound.AT_LEAST)
        period = measure is Measure.PERIOD
        since = _SINCE.search(before) if period else None
        event = _THE_DAY.sub("", since["event"]) if since else ""
        figure = Figure(
            quantity,
            bound,
            literal,
            denied,
            before,
            after,
            since=event,
            backwards=period and bool(_BEFOREHAND.match(after)),
            every=period and bool(_EVERY.match(text, quantity.end)),
            ceiling=bool(_CEILING.match(text, quantity.end)),
        )
        figures.append(figure)
        ends[measure] = quantity.end
    return figures


def times_in(text: str) -> list[Figure]:
    """지체 없이 is a period of no days, and 분기별 one of three months that comes round.

    다음 달 20일까지 is 20 days, from the end of the month.
    """

    def time(found: re.Match[str], value: str | int, unit: Unit, *, every: bool) -> Figure:
        start, end = found.span()
        quantity = Quantity(start, end, found[0], Fraction(value), unit)
        before, after = text[max(0, start - _BEFORE) : start], text[end : end + _AFTER]
        return Figure(quantity, Bound.AT_MOST, False, False, before, after, every=every)

    times = list(_UNNUMBERED.values())
    numbered = ((found, (found.lastindex or 1) - 1) for found in _TIME.finditer(text))
    days = _DAY_OF_NEXT_MONTH.finditer(text)
    return [
        *(time(found, *times[n], every=n >= _ONE_OFF) for found, n in numbered),
        *(time(found, found[1] or _LAST_DAY, Unit.DAYS, every=False) for found in days),
    ]


def _bound(quantity: Quantity, before: str, after: str) -> Bound | None:
    if quantity.bound is None and _NOT_YET.match(after):
        return Bound.LESS_THAN
    period = measure_of(quantity.unit) is Measure.PERIOD
    if quantity.bound is None and period and _ELAPSED.match(after):
        return Bound.AT_LEAST
    if quantity.bound is None and _CAP_BEFORE.search(before):
        return Bound.AT_MOST
    if quantity.bound is None and _FLOOR_BEFORE.search(before):
        return Bound.AT_LEAST
    return quantity.bound


def is_floor(bound: Bound) -> bool:
    return bound in (Bound.AT_LEAST, Bound.MORE_THAN)


def near_enough(claimed: Fraction, actual: Fraction, *, approximate: bool) -> bool:
    return abs(claimed - actual) <= (TOLERANCE * abs(actual) if approximate else 0)
