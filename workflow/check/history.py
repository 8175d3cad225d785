"""Claims that a figure was raised or cut: compare the versions before and after."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from data.korean.figures import Figure, Measure
from data.korean.quantities import Unit
from data.law.provision import Provision, pinpoint
from workflow.check.arithmetic import gap
from workflow.check.law import LawBook, LawRule
from workflow.check.limits import agrees, larger
from workflow.check.overlap import Overlap
from workflow.check.read import Assertion
from workflow.check.shape import Shape
from workflow.check.verdict import Finding

Stated = tuple[LawRule, Figure]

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
    days = sorted(filter(None, (_day(figure, claim.day) for figure in claim.rule.figures)))
    if len(days) > 1:
        return days[0], days[-1]
    if days and re.search(r"[년일] ?(?:보다|대비|에 비해)", claim.body):
        return days[0], claim.day
    if re.search("전년|1년 전", claim.body):
        return claim.day - timedelta(days=365), claim.day
    return None, claim.day


def judge_change(
    claim: Assertion, shape: Shape, overlap: Overlap, rules: Sequence[LawRule], book: LawBook
) -> Finding | None:
    old, new, by = roles(claim)
    stated = new or old or (by if by and by.measure not in (Measure.RATIO, Unit.POINTS) else None)
    first, last = days_compared(claim)
    now = overlap.figures(rules, stated.measure if stated else None)
    after = _on(last, now[0], overlap, book) if now else None
    if after is None:
        return None
    name, figure = book.name(after[0]), after[1]
    before, changed = (
        (_on(first, after, overlap, book), None) if first else _earlier(after, overlap, book)
    )
    if new and not agrees(new, figure):
        told = f"{name}에 적힌 값은 {figure}입니다(글에서는 {new})."
        return Finding("mismatch", told, str(new), str(figure), after[:1])
    if before is None:
        told = f"{name}의 값은 {figure}입니다. 이와 비교할 이전 문언은 저장되어 있지 않습니다."
        return Finding(
            "partial" if new else "unverifiable",
            told,
            str(new) if new else None,
            str(figure),
            after[:1],
        )
    actual, evidence = f"{before[1].quantity.text} → {figure.quantity.text}", (after[0], before[0])
    rise, working = larger(figure, before[1]), by and gap(by, figure, before[1])
    actual += f" ({working.actual})" if working else ""
    told = f"{name}의 값은 {actual}입니다."
    if working and working.right is None:
        return Finding("unverifiable", told, evidence=evidence)
    right = (not old or agrees(old, before[1])) and (not working or working.right)
    right = right and (rise is None or (rise != 0 and shape.upward in (None, rise > 0)))
    claimed = ", ".join(each.quantity.text for each in claim.values) or None
    if right and changed and not _at_that_time(claim, changed):
        told += f" 다만 바뀐 문언은 {changed.valid_from}부터 적용된 것으로 저장되어 있습니다."
        return Finding("partial", told, claimed, actual, evidence)
    return Finding(
        "match" if right else "mismatch",
        told,
        claimed,
        actual,
        evidence,
        working.sum if working else None,
    )


def _on(day: date, known: Stated, overlap: Overlap, book: LawBook) -> Stated | None:
    """The same figure of the same provision, as it read on another day."""
    law, figure = known
    alike = overlap.figures(book.rules(law.evidence_id, day), figure.measure)
    in_place = [each for each in alike if pinpoint(each[0].rule.path) == pinpoint(law.rule.path)]
    return next(iter(in_place or alike), None)


def _earlier(
    now: Stated, overlap: Overlap, book: LawBook
) -> tuple[Stated | None, Provision | None]:
    later = now[0].provision
    for _ in range(_MOST_VERSIONS):
        before = later.valid_from and _on(later.valid_from - timedelta(days=1), now, overlap, book)
        if not before:
            break
        if before[1].amount != now[1].amount:
            return before, later
        later = before[0].provision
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
        for figure in claim.rule.figures
        if figure.quantity.unit in (Unit.DATE, Unit.CALENDAR_YEAR)
    )
