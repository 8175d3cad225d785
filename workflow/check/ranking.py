"""Claims that set two or more rules' figures against each other: A는 B보다 길다."""

from collections.abc import Sequence

from data.korean.figures import Figure, Measure
from data.korean.quantities import Unit
from workflow.check.arithmetic import gap
from workflow.check.law import LawBook, LawRule
from workflow.check.limits import larger
from workflow.check.overlap import Overlap
from workflow.check.shape import Method, Shape
from workflow.check.terms import plain, terms_in
from workflow.check.verdict import Finding
from workflow.search.wording import Vocabulary


def judge_ranking(
    shape: Shape, rules: Sequence[LawRule], book: LawBook, vocabulary: Vocabulary
) -> Finding | None:
    """`rules` are those that fit the claim as a whole, best first."""
    shared = set.intersection(*({term.form for term in terms_in(side)} for side in shape.sides))
    overlaps = [Overlap(side, vocabulary, shared) for side in shape.sides]
    measure = shape.result.measure if shape.result else None
    measure = None if measure in (Measure.RATIO, Unit.POINTS) else measure
    sides: list[tuple[LawRule, Figure]] = []
    for overlap in overlaps:
        # A lead-in often names every side, and only the item tells them apart.
        found = overlap.figures([law for law in rules if overlap.held(law.own)], measure)
        if not found or found[0] in sides:
            return None
        sides.append(found[0])
        measure = found[0][1].measure
    named = [each.share(each.held(plain(shape.common))) for each in overlaps]
    place = named.index(max(named)) if shape.method is Method.RANKING else 0
    order = {larger(sides[place][1], figure) for _, figure in sides[:place] + sides[place + 1 :]}
    working = shape.result and gap(shape.result, sides[0][1], sides[1][1])
    unclear = shape.method is Method.RANKING and named.count(max(named)) > 1
    if None in order or unclear or (working and working.right is None):
        return None
    right = (shape.upward is None or order == {1 if shape.upward else -1}) and (
        not working or working.right
    )
    told = "; ".join(f"{book.name(law)}: {figure}" for law, figure in sides)
    actual = ", ".join(figure.quantity.text for _, figure in sides)
    return Finding(
        "match" if right else "mismatch",
        f"{told}. 글의 비교와 {'같습니다' if right else '다릅니다'}.",
        working.claimed if working else shape.sides[place],
        f"{actual} ({working.actual})" if working else actual,
        tuple(law for law, _ in sides),
        working.sum if working else None,
    )
