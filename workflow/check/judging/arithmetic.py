"""Claims that apply a rule's figure to a case of their own: a deadline, a product or a share."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from fractions import Fraction
from math import ceil, floor

from data.law.quantities import Bound, Unit
from workflow.check.evidence.rules import Slot
from workflow.check.judging import thresholds as needed
from workflow.check.judging.figures import judge_figures
from workflow.check.judging.findings import Finding, Scene
from workflow.check.judging.outcomes import says_within, sign_of
from workflow.check.judging.slots import Candidate, agrees, candidates
from workflow.check.reading.figures import Figure, Measure, is_floor, near_enough
from workflow.tools.calendar import PERIODS, next_open_day

_IS_THE_DAY = re.compile(
    r"이다|입니다|임|까지|이 (?:기한|마감|마지막)|[이로] (?:된다|한다)|에 (?:끝|만료|종료)"
)
_FROM_THE_DAY = re.compile(r" ?(?:부터|이후)")
_CASE_WORDS = 0.06  # a worked example has words of its own, which no rule has


def judge_deadline(scene: Scene) -> Finding:
    (first,), last = scene.shape.given, scene.shape.result
    assert last
    period = _only(scene, first, lambda figure: figure.quantity.unit in PERIODS)
    if period is None:
        return scene.undecided()
    figure = period.figure
    backwards = bool(re.match(r" ?이?전", figure.after))
    start, claimed = (first, last) if (first.amount <= last.amount) != backwards else (last, first)
    stated = _IS_THE_DAY.match(last.after) or _FROM_THE_DAY.match(last.after)
    if stated:
        start, claimed = first, last
    unit = Unit.BUSINESS_DAYS if period.slot.skips_holidays else figure.quantity.unit
    values = {"start": start.quantity.text, "period": f"{figure.quantity.value}{unit}"}
    result = scene.calculate("start - period" if backwards else "start + period", values)
    end, day = date.fromordinal(int(result.exact)), claimed.quantity.day
    assert day
    latest = end if backwards else next_open_day(end)
    worked = f"{scene.name(period.fit)}의 기간은 {figure}이므로 {start.quantity.text}부터 세면 {end}입니다."
    worked = " ".join([worked, *([] if backwards else result.notices)])
    if _FROM_THE_DAY.match(last.after) and (day - end).days in (0, 1):
        return Finding(
            "partial" if day == end else "match", worked, str(day), str(end), (period.fit,)
        )
    if stated:
        right = day in (end, latest)
    elif end < day <= latest:
        return scene.undecided(f"{worked} 말일이 휴일이어서 결론이 갈릴 수 있습니다.", period.fit)
    else:
        inside = day <= end
        waits = not backwards and figure.bound is not None and is_floor(figure.bound)
        right = (inside != waits) == says_within(scene.claim, period.fit.rule, figure)
    return _with_the_rest(scene, right, Finding("match", worked, str(day), str(end), (period.fit,)))


def judge_product(scene: Scene) -> Finding:
    (base,), claimed = scene.shape.given, scene.shape.result
    assert claimed
    stated = judge_figures(scene, scene.claim.values)
    rate = _only(scene, base, lambda figure: figure.measure is Measure.RATIO, claimed)
    if rate is None or (stated.verdict == "match" and stated.fits[0].rank >= rate.fit.rank):
        return stated
    result = scene.calculate(
        "base * rate", {"base": base.quantity.text, "rate": rate.figure.quantity.text}
    )
    actual, value = result.amount.value, claimed.quantity.value
    if claimed.quantity.unit in (Unit.PEOPLE, Unit.SHARES) and rate.figure.bound:
        actual = _whole(actual, rate.figure.bound)
    right = near_enough(value, actual, approximate=claimed.quantity.approximate)
    shown = str(result.amount._replace(value=actual))
    worked = f"{scene.name(rate.fit)}의 비율은 {rate.figure}이므로 {base.quantity.text}에 대해서는 {shown}입니다."
    if not right and any(agrees(claimed, slot) for slot in _slots_beside(scene, rate)):
        return scene.undecided(f"{worked} 다만 같은 조문에 따로 정한 금액이 있습니다.", rate.fit)
    return _with_the_rest(
        scene, right, Finding("match", worked, claimed.quantity.text, shown, (rate.fit,))
    )


def judge_share(scene: Scene) -> Finding:
    whole, part = sorted(scene.shape.given, key=lambda figure: -figure.quantity.value)
    limit = _only(
        scene, part, lambda figure: figure.measure is Measure.RATIO and bool(figure.bound)
    )
    if limit is None or not whole.quantity.value:
        return judge_figures(scene, scene.claim.values)
    assert limit.figure.bound
    values = {
        "part": part.quantity.text,
        "whole": whole.quantity.text,
        "limit": limit.figure.quantity.text,
    }
    within = (
        scene.calculate(f"part / whole {sign_of(limit.figure.bound)} limit", values).exact == "1"
    )
    share = f"{float(100 * part.quantity.value / whole.quantity.value):.4g}%"
    worked = (
        f"{scene.name(limit.fit)}의 기준은 {limit.figure}이고, {whole.quantity.text} 중 "
        f"{part.quantity.text}({share})은(는) 이에 {'해당합니다' if within else '해당하지 않습니다'}."
    )
    right = within == says_within(scene.claim, limit.fit.rule, limit.figure)
    return _with_the_rest(
        scene, right, Finding("match", worked, share, str(limit.figure), (limit.fit,))
    )


def _only(
    scene: Scene, near: Figure, wanted: Callable[[Figure], bool], side: Figure | None = None
) -> Candidate | None:
    """The one figure to calculate with, or None if another has as good a claim."""
    found = candidates(scene, replace(near, bound=side and side.bound), wanted)
    if not found or found[0].fit.coverage < needed.FIGURE_DIFFERS.of(scene.cited) - _CASE_WORDS:
        return None
    best = found[0]
    rival = next((each for each in found if each.figure.amount != best.figure.amount), None)
    if best.fit.rank < scene.fits[0].rank - needed.OFF_THE_POINT:
        return None
    return None if rival and best.rank - rival.rank < needed.SAME_FIGURE_LEAD else best


def _with_the_rest(scene: Scene, right: bool, finding: Finding) -> Finding:
    """The claim's other figures must hold too."""
    if not right:
        return replace(finding, verdict="mismatch")
    used = (*scene.shape.given, scene.shape.result)
    rest = [
        f
        for f in scene.claim.values
        if f not in used and (f.bound or f.measure is not Measure.MONEY)
    ]
    if rest and (other := judge_figures(scene, rest)).verdict != "match":
        return other if other.verdict == "mismatch" else replace(finding, verdict="partial")
    return finding


def _slots_beside(scene: Scene, rate: Candidate) -> list[Slot]:
    return [s for fit in scene.fits if fit.rule.path == rate.fit.rule.path for s in fit.rule.slots]


def _whole(exact: Fraction, bound: Bound) -> Fraction:
    """People and shares come whole."""
    nearest = {
        Bound.AT_LEAST: ceil(exact),
        Bound.MORE_THAN: floor(exact) + 1,
        Bound.AT_MOST: floor(exact),
        Bound.LESS_THAN: ceil(exact) - 1,
    }
    return Fraction(nearest[bound])
