"""Claims that a figure was raised or cut: compare the versions before and after."""

import re
from datetime import date, timedelta

from data.korean.figures import Figure, Measure, near_enough
from data.korean.quantities import Unit
from data.law.provision import Provision, pinpoint
from workflow.check.judging import thresholds as needed
from workflow.check.judging.contest import Candidate, agrees, best_figures
from workflow.check.judging.findings import Finding, Scene
from workflow.check.reading.assertion import Assertion

_FROM = re.compile(r"[가-힣 ]{0,4}?(?:에서|이던|였던|이었던|보다)")
_TO = re.compile(r"[가-힣 ]{0,4}?으?로")
_MOST_VERSIONS = 3


def roles(claim: Assertion) -> tuple[Figure | None, Figure | None, Figure | None]:
    """The figures that it gives as from, to and by."""
    old = next((f for f in claim.values if _FROM.match(f.after)), None)
    new = next((f for f in claim.values if f is not old and _TO.match(f.after)), None)
    last = claim.values[-1] if claim.values else None
    return old, new, None if last is old or last is new else last


def days_compared(claim: Assertion) -> tuple[date | None, date]:
    """With one date or none, the earlier version is whichever last had another figure."""
    days = sorted(filter(None, (_day(figure, claim.day) for figure in claim.figures)))
    if len(days) > 1:
        return days[0], days[-1]
    if days and re.search(r"[년일] ?(?:보다|대비|에 비해)", claim.body):
        return days[0], claim.day
    if re.search("전년|1년 전", claim.body):
        return claim.day - timedelta(days=365), claim.day
    return None, claim.day


def judge_change(scene: Scene) -> Finding:
    claim = scene.claim
    old, new, by = roles(claim)
    stated = new or old or (by if by and by.measure not in (Measure.RATIO, Unit.POINTS) else None)
    found = [
        each
        for each in best_figures(scene.matcher, scene.fits[:20])
        if stated is None or each.figure.measure is stated.measure
    ]
    if not found or found[0].fit.coverage < needed.FIGURE_DIFFERS.of(scene.cited):
        return scene.undecided()
    first, last = days_compared(claim)
    after = found[0] if last == claim.day else _on(scene, found[0], last)
    if after is None:
        return scene.undecided(f"{last}의 문언이 저장되어 있지 않습니다.", found[0].fit)
    name = scene.name(after.fit)
    before, changed = (_on(scene, after, first), None) if first else _earlier(scene, after)
    if new and not agrees(new, after.slot):
        explanation = f"{name}에 적힌 값은 {after.figure}입니다(글에서는 {new})."
        return Finding("mismatch", explanation, str(new), str(after.figure), (after.fit,))
    if before is None:
        explanation = (
            f"{name}의 값은 {after.figure}입니다. 이와 비교할 이전 문언은 저장되어 있지 않습니다."
        )
        if new is None:
            return scene.undecided(explanation, after.fit)
        return Finding("partial", explanation, str(new), str(after.figure), (after.fit,))
    actual = f"{before.figure.quantity.text} → {after.figure.quantity.text}"
    right = not old or agrees(old, before.slot)
    if before.figure.amount[1] is after.figure.amount[1]:
        rise = after.figure.amount[0] - before.figure.amount[0]
        right &= bool(rise) and scene.shape.upward in (None, rise > 0)
        if by:
            equal, worked = gap_agrees(scene, by, after, before)
            right, actual = right and equal, f"{actual} ({worked})"
    elif by:
        return scene.undecided(f"{name}: {actual}. 단위가 달라 차이를 셀 수 없습니다.", after.fit)
    explanation = f"{name}의 값은 {actual}입니다."
    claimed = ", ".join(figure.quantity.text for figure in claim.values) or None
    if right and changed and not _at_that_time(claim, changed):
        explanation += (
            f" 다만 바뀐 문언은 {changed.valid_from}부터 적용된 것으로 저장되어 있습니다."
        )
        return Finding("partial", explanation, claimed, actual, (after.fit, before.fit))
    return Finding(
        "match" if right else "mismatch", explanation, claimed, actual, (after.fit, before.fit)
    )


def gap_agrees(scene: Scene, by: Figure, first: Candidate, second: Candidate) -> tuple[bool, str]:
    """Whether two figures lie as far apart as claimed: by an amount, a share or a multiple."""
    unit = by.quantity.unit
    formula = {Unit.MULTIPLE: "a / b", Unit.PERCENT: "percent(abs(a - b) / b)"}.get(
        unit, "abs(a - b)"
    )
    values = {name: _written(each.figure) for name, each in (("a", first), ("b", second))}
    result = scene.calculate(formula, values)
    # People write "up 2%" for two points.
    points = abs(first.figure.amount[0] - second.figure.amount[0])
    if unit is Unit.PERCENT is first.figure.quantity.unit and by.quantity.value == points:
        return True, f"{by.quantity.text}p"
    close = near_enough(by.quantity.value, result.amount.value, approximate=by.quantity.approximate)
    return close and unit is result.unit, result.result


def _written(figure: Figure) -> str:
    quantity = figure.quantity
    return f"{quantity.value}{quantity.unit}" if quantity.value.denominator == 1 else quantity.text


def _on(scene: Scene, known: Candidate, day: date) -> Candidate | None:
    """The same figure of the same provision, as it read on another day."""
    rules = scene.version(known.fit.rule.evidence_id, day)
    place = pinpoint(known.fit.rule.path)
    fits = [scene.matcher.fit(rule, 0.1 * (pinpoint(rule.path) == place)) for rule in rules]
    alike = [
        each
        for each in best_figures(scene.matcher, fits)
        if each.figure.measure is known.figure.measure
        and each.fit.coverage >= known.fit.coverage - 0.15
    ]
    return alike[0] if alike else None


def _earlier(scene: Scene, now: Candidate) -> tuple[Candidate | None, Provision | None]:
    later = now.fit.rule.provision
    for _ in range(_MOST_VERSIONS):
        if later.valid_from is None:
            break
        day = later.valid_from - timedelta(days=1)
        if scene.library.in_force(later.evidence_id, day) is None:
            break
        before = _on(scene, now, day)
        if before is None or before.figure.amount != now.figure.amount:
            return before, later
        later = before.fit.rule.provision
    return None, None


def _day(figure: Figure, as_of: date) -> date | None:
    quantity = figure.quantity
    if quantity.unit is Unit.CALENDAR_YEAR and quantity.value < 3000:
        year = int(quantity.value)
        return as_of if year == as_of.year else date(year, 12, 31)
    return quantity.day


def _at_that_time(claim: Assertion, changed: Provision) -> bool:
    days = [day for day in (changed.valid_from, changed.amended_on) if day]
    return all(
        figure.quantity.day in days
        if figure.quantity.unit is Unit.DATE
        else figure.quantity.value in [day.year for day in days]
        for figure in claim.figures
        if figure.quantity.unit in (Unit.DATE, Unit.CALENDAR_YEAR)
    )
