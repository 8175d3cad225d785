"""Whether a claim says that its case falls within a rule's bound, or outside it."""

import re
from fractions import Fraction

from data.korean.figures import Figure
from data.korean.modality import Modality
from data.korean.quantities import Bound
from workflow.check.evidence.rules import Rule
from workflow.check.judging.negations import ends_negatively
from workflow.check.reading.assertion import Assertion

_BREACH = re.compile(
    r"(?:위반|초과|미달|도과|경과|넘[긴겼는은]|지[난났]|늦[은었]|어[긴겼]|부족)[가-힣.\s]{0,14}$"
)
_TESTS = {Bound.AT_LEAST: ">=", Bound.MORE_THAN: ">", Bound.AT_MOST: "<=", Bound.LESS_THAN: "<"}


def says_within(claim: Assertion, rule: Rule, figure: Figure) -> bool:
    """A ban's figure marks out what is banned, unless it is a limit that "may not be exceeded"."""
    force, tail = claim.force, claim.body[-40:]
    negative = ends_negatively(tail)
    if force is None and _BREACH.search(tail):
        force = Modality.PERMITS if negative else Modality.FORBIDS
    if force is None:
        return not negative
    within = force in (Modality.PERMITS, Modality.OBLIGES)
    banned = rule.force is Modality.FORBIDS and not figure.denied
    excused = rule.force is Modality.EXEMPTS
    if banned and force in (Modality.PERMITS, Modality.FORBIDS):
        return not within
    if excused and force in (Modality.OBLIGES, Modality.EXEMPTS):
        return not within
    return within


def sign_of(bound: Bound) -> str:
    return _TESTS[bound]


def is_within(value: Fraction, limit: Fraction, bound: Bound) -> bool:
    if value == limit:
        return bound in (Bound.AT_LEAST, Bound.AT_MOST)
    return (value > limit) == (bound in (Bound.AT_LEAST, Bound.MORE_THAN))
