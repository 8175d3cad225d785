"""Whether a firm's rule is laxer than the law's, given the parts in which they differ.

A memo is wrong wherever it differs. A rulebook may name its own officers, add steps and leave
things out, so only a figure or a leave counts against it.
"""

import re
from collections.abc import Sequence

from data.korean.conditions import Proviso
from data.korean.figures import Figure, Measure, is_floor
from data.korean.modality import Modality
from data.korean.parties import parties_in, party
from data.korean.quantities import Unit
from data.law.rule import Rule
from workflow.check.align import Alignment
from workflow.check.limits import is_negative, larger
from workflow.check.parts import Aligned, Outcome, Part
from workflow.check.terms import plain, terms_in
from workflow.conflicts.pairs import Relation

_CUSTOMER = party("고객")
# 1천만원 이상의 거래를 하는 고객, as opposed to 1천만원 이상을 예탁하여야 한다.
_SELECTS = re.compile(r" ?(?:이상|이하|미만|초과)(?:의|인|이면| [가-힣]{2,})|[을를] (?:초과|넘)")
_SHORT = 60


def relate(ours: Rule, alignment: Alignment, others: Sequence[Alignment]) -> tuple[Relation, str]:
    """With the difference, in Korean. `others` are the other rules that it may be about."""
    theirs, comparison = alignment.law.rule, alignment.comparison
    if _for_other_customers(ours, theirs):
        return Relation.UNCLEAR, "적용 대상인 고객이 다릅니다"
    figures = [each for each in comparison.parts if each.figures and each.part is Part.FIGURE]
    differing = [each for each in figures if each.differs]
    found = [(_of_figures(each, ours, theirs), each) for each in differing]
    found += [
        (_of_words(each, ours, alignment, others), each)
        for each in comparison.differences
        # Where figures draw the line, "may after" and "may not until" are one rule.
        if each not in differing and not (figures and each.part is Part.FORCE)
    ]
    for relation in (Relation.LAXER, Relation.STRICTER, Relation.UNCLEAR):
        if parts := [each for related, each in found if related is relation]:
            return relation, "; ".join(map(_told, parts[:2]))
    unsettled = [each for each in comparison.unaccounted if each.part in (Part.FIGURE, Part.FORCE)]
    if unsettled and not figures:
        return Relation.UNCLEAR, f"법규와 견줄 수 없는 {unsettled[0].part}: {unsettled[0].ours}"
    return Relation.SAME, ""


def _of_figures(part: Aligned, ours: Rule, theirs: Rule) -> Relation:
    assert part.figures
    own, other = part.figures
    order = larger(own, other)
    if order is None and own.quantity.value == other.quantity.value:
        order = 1 if other.quantity.unit is Unit.DAYS else -1  # 7영업일 outlasts 7일
    if not order or part.how == "promptly":  # how soon 지체 없이 is, no figure says
        return Relation.UNCLEAR
    # The firm's own sentence says it more plainly than a decree's, which hangs on its statute's.
    figure, rule = (own, ours) if own.bound or not other.bound else (other, theirs)
    floor = not figure.every and (figure.bound is None or is_floor(figure.bound))
    widens = (order < 0) == floor
    a_right = _is_a_right(ours) or (_is_a_right(theirs) and ours.force is not Modality.OBLIGES)
    return Relation.LAXER if widens != (a_right or _binds(figure, rule)) else Relation.STRICTER


def _binds(figure: Figure, rule: Rule) -> bool:
    """Whether its side of the line is where the firm is held, as opposed to where it is free."""
    if figure.every or figure.denied or not figure.bound:
        return False
    if rule.force and rule.force.lenient:
        return False
    if is_negative(rule):
        return rule.force is Modality.FORBIDS or not re.search(
            "보지|제외|적용", rule.words.bare[-16:]
        )
    cases = (each.words for each in rule.conditions if each.kind is Proviso.IF)
    return (
        figure.measure is Unit.AGE
        or any(figure.quantity.start in words for words in cases)
        or (figure.measure is Measure.MONEY and bool(_SELECTS.match(figure.after)))
    )


def _is_a_right(rule: Rule) -> bool:
    return rule.force is Modality.PERMITS and any(each.is_a(_CUSTOMER) for each in rule.parties)


def _of_words(
    part: Aligned, ours: Rule, alignment: Alignment, others: Sequence[Alignment]
) -> Relation:
    if part.part is Part.PARTY:
        return Relation.SAME
    if part.outcome is Outcome.LAXER and ours.force and ours.force.lenient:
        return Relation.UNCLEAR if _law_allows_it(ours, alignment, others) else Relation.LAXER
    return Relation.STRICTER if part.outcome is Outcome.STRICTER else Relation.UNCLEAR


def _law_allows_it(ours: Rule, alignment: Alignment, others: Sequence[Alignment]) -> bool:
    """Whether the case in which the firm gives leave is one of the law's own exceptions."""
    law = alignment.law
    main = plain(" ".join(each.words.bare for each in law.rule.lineage))
    case = {t for t in terms_in(ours.words.bare) if len(t.form) > 1 and not t.is_in(main)}
    leaves = [plain(each.text) for each in law.rule.exceptions]
    leaves += [a.law.own for a in others if a.law.rule.force and a.law.rule.force.lenient]
    return any(2 * sum(term.is_in(leave) for term in case) > len(case) for leave in leaves)


def _for_other_customers(ours: Rule, theirs: Rule) -> bool:
    """What is owed to a 일반투자자 may be waived for a 전문투자자."""
    own, other = (
        {p for each in rule.lineage for p in parties_in(each.words.bare) if p.wider == _CUSTOMER}
        for rule in (ours, theirs)
    )
    return bool(own and other) and own.isdisjoint(other)


def _told(part: Aligned) -> str:
    ours, theirs = (w if len(w) <= _SHORT else f"…{w[-_SHORT:]}" for w in (part.ours, part.theirs))
    return f"사규 ‘{ours}’, 법규 ‘{theirs}’"
