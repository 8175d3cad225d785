"""배상비율: the share of the loss that the liable side must pay.

A case states it as that side's 책임, or as the claimant's 과실, which is the remainder. Where the
statements differ (several claimants, defendants or claims), no single figure is true.
"""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

_FIGURE = re.compile(
    r"(?<![\d.])(\d{1,3}(?:\.\d{1,2})?) ?(?:[%％](?! ?[pP포])|퍼센트|(할)(?![가-힣]?[인증부]))"
)
_PARTICLE = r"(?:[의을를은는이도인각중약총그위,( ]|전체|비율|범위|정도|제한)"
# What may stand between 책임 or 과실 and its figure: "을 원고가 입은 손해액의".
_FILLER = rf"(?:[가-힣\d, ]{{0,30}}(?:손해|손실)(?:배상)?(?:금?액)?)?{_PARTICLE}{{0,9}}"
_LIABILITY = re.compile(rf"(?:책임|배상 ?비율){_FILLER}$")
_FAULT = re.compile(
    rf"(?:과실 ?상계(?:금액)?|과실|상계){_FILLER}$"
    rf"|과실[^.%]{{0,50}}그 ?비율[은을] (?:전체의 |각 )?$"
)
_FAULT_AFTER = re.compile(r"(?:의|를|로 보아)? ?과실(?: ?상계|이 있)")
_LIABLE_SIDE = re.compile(r"(피고|피신청인)[^,.]{0,12}$")
_NAMED_DEFENDANT = re.compile(r"(피고 [^\s,]{1,12}(?: [^\s,]{1,8})?)의 (?:손해배상)?책임[^,]*$")
_NOT_THIS_CASE = re.compile(r"유사|선례|기존|기본 ?배상|조정례|통상|일반적으로|가사 |설령|하더라도")
_LIST_GOES_ON = re.compile(r"(?:로|를)?,")
_MORE_FIGURES = re.compile(r"(?:[~∼～,]|내지) ?$")


class _Statement(NamedTuple):
    share: Decimal | None  # None: a figure that cannot be pinned down
    as_fault: bool = False
    defendant: str | None = None


def is_reduced(reasons: Iterable[str]) -> bool:
    return any(_statements(reasons))


def compensation_ratio(reasons: Iterable[str]) -> str | None:
    """`40%`, or `40% (과실상계 60%)` where only the claimant's share is stated."""
    statements = list(_statements(reasons))
    shares = {statement.share for statement in statements}
    share = shares.pop() if len(shares) == 1 else None
    if share is None or not 0 < share <= 100:
        return None
    direct = [statement for statement in statements if not statement.as_fault]
    if not direct:
        return f"{share}% (과실상계 {100 - share}%)"
    defendants = {statement.defendant for statement in direct}
    defendant = defendants.pop() if len(defendants) == 1 else None
    return f"{share}% ({defendant})" if defendant else f"{share}%"


def _statements(reasons: Iterable[str]) -> Iterator[_Statement]:
    for text in reasons:
        if "과실" not in text and "책임" not in text and "배상비율" not in text:
            continue
        previous: tuple[int, bool] | None = None  # the last figure's end, and whether it counted
        for figure in _FIGURE.finditer(text):
            before = text[max(0, figure.start() - 70) : figure.start()]
            after = text[figure.end() : figure.end() + 20]
            statement = _statement(Decimal(figure[1]) * (10 if figure[2] else 1), before, after)
            # In "갑은 30%, 을은 40%의 과실상계" only one of the figures has the word beside it.
            if previous and figure.start() - previous[0] < 40 and previous[1] != bool(statement):
                listed = previous[1] or _LIST_GOES_ON.match(text, previous[0])
                statement = _Statement(None) if listed else statement
            previous = figure.end(), bool(statement)
            if statement:
                yield statement


def _statement(figure: Decimal, before: str, after: str) -> _Statement | None:
    fault = _FAULT.search(before)
    liability = _LIABILITY.search(before)
    if fault and (not liability or fault.start() > liability.start()):
        subject = before[: fault.start()]
    elif _FAULT_AFTER.match(after):
        subject = ""
    elif liability:
        if _NOT_THIS_CASE.search(before[-40:]):
            return _Statement(None)
        named = _NAMED_DEFENDANT.search(before)
        alone = named and "피고" not in before[max(0, named.start() - 15) : named.start()]
        return _Statement(figure, defendant=named[1] if named and alone else None)
    elif re.search("과실|책임", before) and re.match(r"로 ?(?:각 )?(?:제한|한정)", after):
        return _Statement(None)
    else:
        return None
    if _LIABLE_SIDE.search(subject) or _MORE_FIGURES.search(before[-3:].removesuffix(", ")):
        return _Statement(None)
    return _Statement(100 - figure, as_fault=True)
