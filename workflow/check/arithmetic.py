"""Claims that apply a rule's figure to a case of their own: a deadline, a product or a share."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from math import ceil, floor

from data.korean.figures import Figure, Measure, is_floor, near_enough
from data.korean.periods import PERIODS, next_open_day
from data.korean.quantities import Bound, Unit
from data.law.rule import Rule
from workflow.check.compare import compare
from workflow.check.limits import agrees, likeness, offered, says_within
from workflow.check.parts import Aligned, Comparison, Outcome, Part
from workflow.check.shape import Method, Shape
from workflow.tools.calculator import Amount, calculate
from workflow.tools.rejections import RejectedError

_IS_THE_DAY = re.compile(
    r"이다|입니다|임|까지|이 (?:기한|마감|마지막)|[이로] (?:된다|한다)|에 (?:끝|만료|종료|소멸)|$"
)
_LET_PASS = re.compile("까지.{0,14}(?:않았|없었)")
_FROM_THE_DAY = re.compile(r" ?(?:부터|이후)")
_SIGNS = {Bound.AT_LEAST: ">=", Bound.MORE_THAN: ">", Bound.AT_MOST: "<=", Bound.LESS_THAN: "<"}


@dataclass(frozen=True)
class Sum:
    formula: str
    values: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Working:
    """The deciding sum goes through the agent's `calculate` step again, to be on record."""

    sum: Sum
    right: bool | None
    claimed: str
    actual: str
    told: str  # the working in words, after the provision's name


def work_out(shape: Shape, ours: Rule, theirs: Rule) -> tuple[Comparison, Working] | None:
    """The claim's case under this rule's figure, and then whatever else the claim says."""
    wanted, solve = _METHODS[shape.method]
    given = shape.given[-1]
    figures = [f for f in offered(ours, theirs) if wanted(f, given) and not f.ceiling]
    wish = shape.result.bound if shape.result and shape.method is Method.PRODUCT else None
    line = max(
        figures,
        key=lambda f: (
            bool(f.bound),
            bool(f.bound and wish)
            and is_floor(f.bound or Bound.AT_MOST) == is_floor(wish or Bound.AT_MOST),
            likeness(given, f),
        ),
        default=None,
    )
    working = None
    with suppress(RejectedError):  # such as a year whose holidays are unknown
        working = line and solve(shape, ours, theirs, line)
    if not (line and working):
        return None
    outcome = {True: Outcome.SAME, False: Outcome.OTHER, None: Outcome.OPEN}[working.right]
    worked = Aligned(
        Part.FIGURE,
        outcome,
        working.claimed,
        working.actual,
        shape.method.name.lower(),
        (given, line),
    )
    used = (*shape.given, shape.result)
    # A sum of money with no bound only describes the case.
    rest = [
        f for f in ours.figures if f not in used and (f.bound or f.measure is not Measure.MONEY)
    ]
    others = compare(replace(ours, figures=tuple(rest)), theirs).parts
    apart = (p for p in others if p.part not in (Part.FORCE, Part.CONDITION) and p.how != "unread")
    return Comparison((worked, *apart)), working


def _deadline(shape: Shape, ours: Rule, theirs: Rule, period: Figure) -> Working:
    (start,), claimed = shape.given, shape.result
    assert claimed
    opens, backwards = bool(_FROM_THE_DAY.match(claimed.after)), period.backwards
    stated = opens or bool(_IS_THE_DAY.match(claimed.after))
    if not stated and (start.amount <= claimed.amount) == backwards:
        start, claimed = claimed, start
    unit = Unit.BUSINESS_DAYS if period.skips_holidays else period.quantity.unit
    values = {"start": start.quantity.text, "period": f"{period.quantity.value}{unit}"}
    formula = "start - period" if backwards else "start + period"
    result = calculate(formula, values)
    end, day = date.fromordinal(int(result.exact)), date.fromordinal(int(claimed.quantity.value))
    rolled = end if backwards else next_open_day(end)
    right: bool | None
    if _LET_PASS.match(claimed.after):  # it tells of a deadline missed, and names none
        right = None
    elif opens:
        right = None if day == end else (day - end).days == 1
    elif stated:
        right = day in (end, rolled)
    else:
        waits = not backwards and period.bound is not None and is_floor(period.bound)
        in_time = (day <= end) != waits
        right = None if end < day <= rolled else in_time == says_within(ours, theirs, period)
    told = [f"기간은 {period}이므로, {start.quantity.text}부터 세면 {end}입니다."]
    told += [] if backwards else result.notices
    told += ["결론이 맞는지는 가리지 못했습니다."] if right is None else []
    return Working(Sum(formula, tuple(values.items())), right, str(day), str(end), " ".join(told))


def _product(shape: Shape, ours: Rule, theirs: Rule, rate: Figure) -> Working:
    (base,), claimed = shape.given, shape.result
    assert claimed
    values = {"base": base.quantity.text, "rate": rate.quantity.text}
    amount = calculate("base * rate", values).amount
    if rate.bound and amount.unit in (Unit.PEOPLE, Unit.SHARES):
        amount = amount._replace(value=_whole(amount.value, rate.bound))
    right = near_enough(
        claimed.quantity.value, amount.value, approximate=claimed.quantity.approximate
    )
    fixed_too = not right and any(agrees(claimed, each) for each in theirs.all_figures)
    told = f"비율은 {rate}이므로, {base.quantity.text}에 대해서는 {amount}입니다."
    return Working(
        Sum("base * rate", tuple(values.items())),
        None if fixed_too else right,
        claimed.quantity.text,
        str(amount),
        told,
    )


def _against_a_limit(shape: Shape, ours: Rule, theirs: Rule, limit: Figure) -> Working:
    assert limit.bound
    a, b = (each.quantity for each in shape.given)
    if shape.method is Method.SHARE:
        formula, case = "b / a", f"{float(100 * b.value / (a.value or 1)):.4g}%"
        told = f"{a.text} 중 {b.text}({case})"
    else:
        formula, case = "a + b", str(Amount(a.value + b.value, a.unit))
        told = f"합계 {case}"
    sum_ = Sum(
        f"{formula} {_SIGNS[limit.bound]} limit",
        (("a", a.text), ("b", b.text), ("limit", limit.quantity.text)),
    )
    inside = calculate(sum_.formula, dict(sum_.values)).exact == "1"
    told = (
        f"기준은 {limit}이고, {told}은(는) 이에 {'해당합니다' if inside else '해당하지 않습니다'}."
    )
    return Working(sum_, inside == says_within(ours, theirs, limit), case, str(limit), told)


def _whole(exact: Fraction, bound: Bound) -> Fraction:
    """People and shares come whole."""
    nearest = {
        Bound.AT_LEAST: ceil(exact),
        Bound.MORE_THAN: floor(exact) + 1,
        Bound.AT_MOST: floor(exact),
        Bound.LESS_THAN: ceil(exact) - 1,
    }
    return Fraction(nearest[bound])


def gap(by: Figure, first: Figure, second: Figure) -> Working:
    """Whether two figures lie as far apart as claimed: by an amount, a share or a multiple."""
    unit, (a, a_unit), (b, b_unit) = by.quantity.unit, first.amount, second.amount
    formula = {Unit.MULTIPLE: "a / b", Unit.PERCENT: "percent(abs(a - b) / b)"}.get(
        unit, "abs(a - b)"
    )
    sum_ = Sum(formula, (("a", first.quantity.text), ("b", second.quantity.text)))
    if a_unit is not b_unit or not (a and b):
        return Working(sum_, None, by.quantity.text, "단위가 달라 차이를 셀 수 없습니다", "")
    result = calculate(formula, dict(sum_.values))
    # People write "up 2%" for two points.
    points = unit is Unit.PERCENT is a_unit and by.quantity.value == abs(a - b)
    close = near_enough(by.quantity.value, result.amount.value, approximate=by.quantity.approximate)
    actual = f"{by.quantity.text}p" if points else result.result
    return Working(sum_, points or (close and unit is result.unit), by.quantity.text, actual, "")


_METHODS: dict[
    Method, tuple[Callable[[Figure, Figure], bool], Callable[[Shape, Rule, Rule, Figure], Working]]
] = {
    Method.DEADLINE: (
        lambda f, _: f.quantity.unit in PERIODS and f.quantity.value > 0 and not f.every,
        _deadline,
    ),
    Method.PRODUCT: (lambda f, _: f.measure is Measure.RATIO, _product),
    Method.SHARE: (lambda f, _: f.measure is Measure.RATIO and bool(f.bound), _against_a_limit),
    Method.TOTAL: (lambda f, given: f.measure is given.measure and bool(f.bound), _against_a_limit),
}
WORKED = frozenset(_METHODS)
