"""Claims that apply a rule's figure to a case of their own: a deadline, a product or a share.

Each candidate figure is tried out first. The one that decides then goes through the agent's
`calculate` step, so that the working is on record.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date
from fractions import Fraction
from math import ceil, floor

from data.korean.figures import Figure, Measure, is_floor, near_enough
from data.korean.periods import PERIODS, next_open_day
from data.korean.quantities import Bound, Unit
from workflow.check.judging.contest import Candidate, agrees, candidates, contest
from workflow.check.judging.figures import judge_figures
from workflow.check.judging.findings import Finding, Scene
from workflow.check.judging.outcomes import says_within, sign_of
from workflow.tools.calculator import Amount, Calculation, calculate
from workflow.tools.rejections import RejectedError

Sum = tuple[str, Mapping[str, str]]

_IS_THE_DAY = re.compile(
    r"이다|입니다|임|까지|이 (?:기한|마감|마지막)|[이로] (?:된다|한다)|에 (?:끝|만료|종료|소멸)"
)
_FROM_THE_DAY = re.compile(r" ?(?:부터|이후)")
_BEFOREHAND = re.compile(r" ?이?전(?!부터)")
_CASE_WORDS = 0.08  # a worked example has words of its own, which no rule has


def judge_deadline(scene: Scene) -> Finding:
    (first,), last = scene.shape.given, scene.shape.result
    assert last
    opens = bool(_FROM_THE_DAY.match(last.after))
    stated = opens or bool(_IS_THE_DAY.match(last.after))

    def ends(period: Candidate) -> tuple[Figure, Figure, bool]:
        backwards = bool(_BEFOREHAND.match(period.figure.after))
        in_order = stated or (first.amount <= last.amount) != backwards
        return (first, last, backwards) if in_order else (last, first, backwards)

    def sum_for(period: Candidate) -> Sum:
        start, _, backwards = ends(period)
        unit = Unit.BUSINESS_DAYS if period.slot.skips_holidays else period.figure.quantity.unit
        values = {"start": start.quantity.text, "period": f"{period.figure.quantity.value}{unit}"}
        return "start - period" if backwards else "start + period", values

    def bears_out(period: Candidate, result: Calculation) -> bool:
        _, claimed, backwards = ends(period)
        end, day = date.fromordinal(int(result.exact)), claimed.quantity.day
        assert day
        if opens:
            return (day - end).days == 1
        if stated:
            return day == end or (day == next_open_day(end) and not backwards)
        bound = period.figure.bound
        waits = not backwards and bound is not None and is_floor(bound)
        return ((day <= end) != waits) == says_within(scene.claim, period.fit.rule, period.figure)

    found = candidates(scene, replace(first, bound=None), lambda f: f.quantity.unit in PERIODS)
    if (decided := _decide(scene, found, sum_for, bears_out, by_chance=not stated)) is None:
        return scene.undecided()
    period, result, right = decided
    start, claimed, backwards = ends(period)
    end, day = date.fromordinal(int(result.exact)), claimed.quantity.day
    assert day
    worked = (
        f"{scene.name(period.fit)}의 기간은 {period.figure}이므로, "
        f"{start.quantity.text}부터 세면 {end}입니다."
    )
    worked = " ".join([worked, *([] if backwards else result.notices)])
    if day == end if opens else not (stated or backwards) and end < day <= next_open_day(end):
        return scene.undecided(f"{worked} 말일을 어떻게 보느냐에 따라 결론이 갈립니다.", period.fit)
    return _concluded(scene, right, Finding("match", worked, str(day), str(end), (period.fit,)))


def judge_product(scene: Scene) -> Finding:
    (base,), claimed = scene.shape.given, scene.shape.result
    assert claimed

    def sum_for(rate: Candidate) -> Sum:
        return "base * rate", {"base": base.quantity.text, "rate": rate.figure.quantity.text}

    def product(rate: Candidate, result: Calculation) -> Fraction:
        whole = claimed.quantity.unit in (Unit.PEOPLE, Unit.SHARES)
        bound, exact = rate.figure.bound, result.amount.value
        return _whole(exact, bound) if whole and bound else exact

    def bears_out(rate: Candidate, result: Calculation) -> bool:
        value, roughly = claimed.quantity.value, claimed.quantity.approximate
        return near_enough(value, product(rate, result), approximate=roughly)

    found = candidates(scene, replace(base, bound=claimed.bound), _is_ratio)
    stated = judge_figures(scene, scene.claim.values)
    if not found or (stated.verdict == "match" and stated.fits[0].rank >= found[0].fit.rank):
        return stated
    if (decided := _decide(scene, found, sum_for, bears_out, by_chance=False)) is None:
        return scene.undecided()
    rate, result, right = decided
    actual = str(result.amount._replace(value=product(rate, result)))
    worked = (
        f"{scene.name(rate.fit)}의 비율은 {rate.figure}이므로, "
        f"{base.quantity.text}에 대해서는 {actual}입니다."
    )
    beside = [fit.rule for fit in scene.fits if fit.rule.path == rate.fit.rule.path]
    if not right and any(agrees(claimed, slot) for rule in beside for slot in rule.slots):
        return scene.undecided(f"{worked} 다만 같은 조문에 따로 정한 금액이 있습니다.", rate.fit)
    finding = Finding("match", worked, claimed.quantity.text, actual, (rate.fit,))
    return _concluded(scene, right, finding)


def judge_share(scene: Scene) -> Finding:
    whole, part = scene.shape.given

    def sum_for(limit: Candidate) -> Sum:
        assert limit.figure.bound
        figures = {"part": part, "whole": whole, "limit": limit.figure}
        values = {name: figure.quantity.text for name, figure in figures.items()}
        return f"part / whole {sign_of(limit.figure.bound)} limit", values

    found = candidates(scene, part, lambda figure: _is_ratio(figure) and bool(figure.bound))
    share = f"{float(100 * part.quantity.value / (whole.quantity.value or 1)):.4g}%"
    case = f"{whole.quantity.text} 중 {part.quantity.text}({share})"
    return _against_a_limit(scene, found, sum_for, share, case)


def judge_total(scene: Scene) -> Finding:
    a, b = scene.shape.given

    def sum_for(limit: Candidate) -> Sum:
        assert limit.figure.bound
        values = {"a": a.quantity.text, "b": b.quantity.text, "limit": limit.figure.quantity.text}
        return f"a + b {sign_of(limit.figure.bound)} limit", values

    found = candidates(scene, b, lambda figure: figure.measure is b.measure and bool(figure.bound))
    total = Amount(a.quantity.value + b.quantity.value, a.quantity.unit)
    return _against_a_limit(scene, found, sum_for, str(total), f"합계 {total}")


def _against_a_limit(
    scene: Scene, found: list[Candidate], sum_for: Callable[[Candidate], Sum], value: str, case: str
) -> Finding:
    def bears_out(limit: Candidate, result: Calculation) -> bool:
        return (result.exact == "1") == says_within(scene.claim, limit.fit.rule, limit.figure)

    if (decided := _decide(scene, found, sum_for, bears_out, by_chance=True)) is None:
        stated = judge_figures(scene, scene.claim.values)
        return stated if stated.verdict == "match" else scene.undecided()
    limit, result, right = decided
    side = "해당합니다" if result.exact == "1" else "해당하지 않습니다"
    worked = f"{scene.name(limit.fit)}의 기준은 {limit.figure}이고, {case}은(는) 이에 {side}."
    return _concluded(
        scene, right, Finding("match", worked, value, str(limit.figure), (limit.fit,))
    )


def _decide(
    scene: Scene,
    found: list[Candidate],
    sum_for: Callable[[Candidate], Sum],
    bears_out: Callable[[Candidate, Calculation], bool],
    *,
    by_chance: bool,
) -> tuple[Candidate, Calculation, bool] | None:
    tried = {}
    for candidate in found[:40]:
        try:
            tried[candidate] = bears_out(candidate, calculate(*sum_for(candidate)))
        except RejectedError:  # such as a year whose holidays are unknown
            continue
    decided = contest(scene, [*tried], tried.__getitem__, by_chance=by_chance, slack=_CASE_WORDS)
    return decided and (decided[0], scene.calculate(*sum_for(decided[0])), decided[1])


def _concluded(scene: Scene, right: bool, finding: Finding) -> Finding:
    """The claim's other figures must hold too, but for a sum that only describes its case."""
    if not right:
        return replace(finding, verdict="mismatch")
    used = (*scene.shape.given, scene.shape.result)
    rest = [f for f in scene.claim.values if f not in used]
    rest = [figure for figure in rest if figure.bound or figure.measure is not Measure.MONEY]
    if rest and (other := judge_figures(scene, rest)).verdict != "match":
        return other if other.verdict == "mismatch" else replace(finding, verdict="partial")
    return finding


def _is_ratio(figure: Figure) -> bool:
    return figure.measure is Measure.RATIO


def _whole(exact: Fraction, bound: Bound) -> Fraction:
    """People and shares come whole."""
    nearest = {
        Bound.AT_LEAST: ceil(exact),
        Bound.MORE_THAN: floor(exact) + 1,
        Bound.AT_MOST: floor(exact),
        Bound.LESS_THAN: ceil(exact) - 1,
    }
    return Fraction(nearest[bound])
