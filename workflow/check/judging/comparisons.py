"""Claims that set two or more rules' figures against each other."""

from collections.abc import Sequence

from data.korean.figures import Measure
from data.korean.quantities import Unit
from workflow.check.judging import thresholds as needed
from workflow.check.judging.changes import gap_agrees
from workflow.check.judging.contest import Candidate, best_figures
from workflow.check.judging.findings import Finding, Scene

_DAYS_IN = {Unit.MONTHS: (28, 31), Unit.BUSINESS_DAYS: (1, 3), Unit.TRADING_DAYS: (1, 3)}
_OWN_WORDS = 0.6


def judge_comparison(scene: Scene) -> Finding:
    sides = _figures(scene, scene.shape.sides)
    if sides is None or (larger := _larger(*sides)) is None:
        return scene.undecided()
    first, second = sides
    actual = f"{first.figure.quantity.text}, {second.figure.quantity.text}"
    right = scene.shape.upward is None or larger == (1 if scene.shape.upward else -1)
    by = scene.shape.result
    if by and first.figure.quantity.unit is not second.figure.quantity.unit:
        return scene.undecided(
            f"{actual}: 단위가 달라 차이를 셀 수 없습니다.", first.fit, second.fit
        )
    if by:
        equal, worked = gap_agrees(scene, by, first, second)
        right, actual = right and equal, f"{actual} ({worked})"
    return _finding(scene, right, by.quantity.text if by else None, actual, sides)


def judge_ranking(scene: Scene) -> Finding:
    shape = scene.shape
    sides = _figures(scene, shape.sides)
    named = [scene.matcher_for(side).share("".join(shape.common.split())) for side in shape.sides]
    if sides is None or named.count(max(named)) > 1:
        return scene.undecided()
    place = named.index(max(named))
    order = [_larger(sides[place], other) for other in sides if other is not sides[place]]
    if None in order:
        return scene.undecided()
    right = set(order) == {1 if shape.upward else -1}
    actual = ", ".join(each.figure.quantity.text for each in sides)
    return _finding(scene, right, shape.sides[place], actual, sides)


def _finding(
    scene: Scene, right: bool, claimed: str | None, actual: str, sides: Sequence[Candidate]
) -> Finding:
    told = "; ".join(f"{scene.name(each.fit)}: {each.figure}" for each in sides)
    explanation = f"{told}. 글의 비교와 {'같습니다' if right else '다릅니다'}."
    fits = tuple(each.fit for each in sides)
    return Finding("match" if right else "mismatch", explanation, claimed, actual, fits)


def _figures(scene: Scene, sides: Sequence[str]) -> list[Candidate] | None:
    """For each side, the figure whose rule has the words that set it apart from the others."""
    words = [{term.form for term in scene.matcher_for(side).terms} for side in sides]
    measure = scene.shape.result.measure if scene.shape.result else None
    measure = None if measure in (Measure.RATIO, Unit.POINTS) else measure
    chosen: list[Candidate] = []
    for side, own in zip(sides, words, strict=True):
        shared = set.intersection(*words)
        matcher = scene.matcher_for(side, apart_from=shared if own - shared else ())
        fits = [matcher.fit(fit.rule, fit.rank) for fit in scene.fits[:60]]
        fits = [fit for fit in fits if fit.coverage >= _OWN_WORDS]
        # A lead-in often names every side, and only the item tells them apart.
        fits = [fit for fit in fits if fit.specific] or fits
        found = [c for c in best_figures(matcher, fits) if measure in (None, c.figure.measure)]
        if not found or scene.matcher.fit(found[0].fit.rule).coverage < needed.FIGURE_AGREES.cited:
            return None
        chosen.append(found[0])
        measure = found[0].figure.measure
    distinct = {(id(each.fit.rule), each.slot) for each in chosen}
    return chosen if len(distinct) == len(chosen) else None


def _larger(first: Candidate, second: Candidate) -> int | None:
    """1, 0 or -1; None where the answer hangs on the length of a month or on holidays."""
    (a, a_unit), (b, b_unit) = first.figure.amount, second.figure.amount
    if a_unit is b_unit:
        return (a > b) - (a < b)
    if first.figure.measure is not Measure.PERIOD:
        return None
    (a_least, a_most), (b_least, b_most) = (
        _DAYS_IN.get(a_unit, (1, 1)),
        _DAYS_IN.get(b_unit, (1, 1)),
    )
    return 1 if a * a_least > b * b_most else -1 if a * a_most < b * b_least else None
