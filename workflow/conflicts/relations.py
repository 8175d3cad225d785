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
from data.korean.quantities import Bound, Unit
from data.law.rule import Rule
from workflow.check.law import LawRule
from workflow.check.limits import is_negative, larger
from workflow.check.parts import Aligned, Comparison, Outcome, Part
from workflow.check.terms import plain, terms_in
from workflow.conflicts.pairs import Relation

_CUSTOMER, _RETAIL, _PROFESSIONAL = map(party, ("고객", "일반투자자", "전문투자자"))
# 1천만원 이상의 거래를 하는 고객, as opposed to 1천만원 이상을 예탁하여야 한다.
_SELECTS = re.compile(r" ?(?:이상|이하|미만|초과)(?:의|인|이면| [가-힣]{2,})|[을를] (?:초과|넘)")
_LEAVES_OUT = re.compile(
    r"(?:보지|제외|(?:적용|포함|산입)[하되]지).{0,10}$"
)  # as opposed to 공표하지 않는다
_NOON = 12 * 60
_PROMPTLY = 5  # days
_STEP = re.compile("동의|승인|허가|의결|요청|요구")
_UNDONE = re.compile("지 (?:않|아니하)[는고] ")
_LASTS = re.compile("효력|유효")  # as opposed to 5년간 보존한다, where more is safer
_SHORT = 60


def relate(
    ours: Rule, law: LawRule, comparison: Comparison, others: Sequence[LawRule]
) -> tuple[Relation, str]:
    """With the difference, in Korean. `others` are the other rules that it may be about."""
    theirs = law.rule
    if is_lenient(ours) and _for_other_customers(ours, law):
        return Relation.UNCLEAR, "적용 대상인 고객이 다릅니다"
    settled = (each for each in comparison.parts if each.outcome is not Outcome.OPEN)
    figures = [each for each in settled if each.figures and each.part is Part.FIGURE]
    kin = [each for each in others if law.evidence_id in (each.evidence_id, *each.refers)]
    differing = [each for each in figures if each.differs]
    found = [(_direction(*each.figures, ours, theirs), each) for each in differing if each.figures]
    found += [
        (_of_words(each, ours, law, kin), each)
        for each in comparison.differences
        # Where figures draw the line, "may after" and "may not until" are one rule.
        if each not in differing and not (figures and each.part is Part.FORCE)
    ]
    for relation in (Relation.LAXER, Relation.STRICTER, Relation.UNCLEAR):
        if parts := [each for related, each in found if related is relation]:
            return relation, "; ".join(_told(each.ours, each.theirs) for each in parts[:2])
    unsettled = [each for each in comparison.unaccounted if each.part in (Part.FIGURE, Part.FORCE)]
    if unsettled and not figures:
        return Relation.UNCLEAR, f"법규와 견줄 수 없는 {unsettled[0].part}: {unsettled[0].ours}"
    if not figures and _unconditional(ours) and theirs.force is Modality.FORBIDS:
        return Relation.UNCLEAR, _told("허용", "금지")
    return Relation.SAME, ""


def relate_exception(ours: Rule, law: LawRule, others: Sequence[LawRule]) -> tuple[Relation, str]:
    """For a proviso that lifts a rule in which the firm restates `law`."""
    unclear = _law_allows_it(ours, law, others) or _for_other_customers(ours, law)
    relation = Relation.UNCLEAR if unclear else Relation.LAXER
    return relation, f"사규가 둔 예외 ‘{_short(ours.words.bare)}’"


def _direction(own: Figure, other: Figure, ours: Rule, theirs: Rule) -> Relation:
    order = larger(own, other)
    if order is None and own.quantity.value == other.quantity.value > 1:
        order = 1 if other.quantity.unit is Unit.DAYS else -1  # 7영업일 outlasts 7일
    if order == 0:
        return Relation.SAME
    opposed = bool(theirs.force) and theirs.force is not Modality.FORBIDS and not own.denied
    if not order or not _draw_one_line(own, other, ours, opposed):
        return Relation.UNCLEAR
    if own.measure is Unit.CLOCK:  # it is the night that is protected
        laxer = (order > 0) == (own.quantity.value >= _NOON)
    else:
        # The firm's own sentence says it more plainly than a decree's, which hangs on its Act's.
        figure, rule = (own, ours) if own.bound or not other.bound else (other, theirs)
        floor = is_floor(figure.bound) if figure.bound else not _LASTS.search(rule.words.bare)
        floor = floor and not figure.every
        a_right = _is_a_right(ours) or (_is_a_right(theirs) and ours.force is not Modality.OBLIGES)
        laxer = ((order < 0) == floor) != (a_right or _binds(figure, rule))
    return Relation.LAXER if laxer else Relation.STRICTER


def _draw_one_line(own: Figure, other: Figure, ours: Rule, opposed: bool) -> bool:
    """Whether our figure stands in place of the law's, as opposed to beside it."""
    if own.measure is Unit.CLOCK:
        return (own.quantity.value < _NOON) == (other.quantity.value < _NOON)
    if not other.quantity.value:  # 지체 없이 is a few days at the most
        return own.amount[0] > _PROMPTLY or own.amount[1] is Unit.MONTHS
    deadline = other.bound is Bound.AT_MOST and opposed
    if deadline and not own.bound and own.after.lstrip().startswith("동안"):
        return False
    facing = own.bound and other.bound and is_floor(own.bound) != is_floor(other.bound)
    # A ban of the firm's own, where the law asks for less: no sale at all to those over 80.
    return not (_bans(ours) and ((opposed and not facing) or own.measure is Unit.AGE))


def _binds(figure: Figure, rule: Rule) -> bool:
    """Whether its side of the line is where the firm is held, as opposed to where it is free."""
    if figure.every or figure.denied or not figure.bound:
        return False
    if is_lenient(rule) or any(_LEAVES_OUT.search(each.words.bare) for each in rule.lineage):
        return False
    if is_negative(rule):  # a ban on not giving 2영업일 이상 is a duty to give it
        return _bans(rule) and not _UNDONE.search(figure.after)
    cases = (each.words for each in rule.conditions if each.kind is Proviso.IF)
    return (
        figure.measure is Unit.AGE
        or any(figure.quantity.start in words for words in cases)
        or (figure.measure is Measure.MONEY and bool(_SELECTS.match(figure.after)))
    )


def _bans(rule: Rule) -> bool:
    if rule.force:
        return rule.force is Modality.FORBIDS
    return is_negative(rule) and not any(_LEAVES_OUT.search(r.words.bare) for r in rule.lineage)


def _is_a_right(rule: Rule) -> bool:
    return rule.force is Modality.PERMITS and any(each.is_a(_CUSTOMER) for each in rule.parties)


def _of_words(part: Aligned, ours: Rule, law: LawRule, others: Sequence[LawRule]) -> Relation:
    if part.part is Part.PARTY:
        return Relation.SAME
    if part.outcome is Outcome.LAXER and _undoes(ours, law.rule):
        return Relation.UNCLEAR if _law_allows_it(ours, law, others) else Relation.LAXER
    return Relation.STRICTER if part.outcome is Outcome.STRICTER else Relation.UNCLEAR


def _undoes(ours: Rule, theirs: Rule) -> bool:
    """A leave undoes a ban. To undo a duty or a condition, it must do without something."""
    without = any(each.kind is Proviso.WITHOUT for each in ours.conditions)
    if is_lenient(theirs):
        return is_lenient(ours) and without and not _unconditional(theirs)
    waives = without or ours.force is Modality.EXEMPTS
    return is_lenient(ours) and (waives or theirs.force is not Modality.OBLIGES)


def _unconditional(rule: Rule) -> bool:
    """A leave that asks for no consent or approval cannot be how a ban is met."""
    return rule.force is Modality.PERMITS and not _STEP.search(rule.words.bare)


def is_lenient(rule: Rule) -> bool:
    return bool(rule.force and rule.force.lenient)


def _law_allows_it(ours: Rule, law: LawRule, others: Sequence[LawRule]) -> bool:
    """Whether the case in which the firm gives leave is one of the law's own exceptions."""
    main = plain(" ".join(each.words.bare for each in law.rule.lineage))
    case = {t for t in terms_in(ours.words.bare) if len(t.form) > 1 and not t.is_in(main)}
    laws = [law, *others]
    leaves = [plain(exception.text) for each in laws for exception in each.rule.exceptions]
    leaves += [each.own for each in laws if is_lenient(each.rule)]
    return any(2 * sum(term.is_in(leave) for term in case) > len(case) for leave in leaves)


def _for_other_customers(ours: Rule, law: LawRule) -> bool:
    """What is owed to a 일반투자자 may be waived for a 전문투자자."""
    named = {
        p for each in ours.lineage for p in parties_in(each.words.bare) if p.wider == _CUSTOMER
    }
    return named == {_PROFESSIONAL} and _RETAIL in parties_in(law.provision.text)


def _told(ours: str, theirs: str) -> str:
    return f"사규 ‘{_short(ours)}’, 법규 ‘{_short(theirs)}’"


def _short(words: str) -> str:
    return words if len(words) <= _SHORT else f"{words[:_SHORT]}…"
