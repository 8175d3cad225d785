"""Plan and reflect by rule. This drives the loop without an LLM, and takes over from a bad one."""

from data.korean.figures import Measure
from workflow.check.actions import (
    MOST_FETCHED,
    Action,
    Calculate,
    Fetch,
    Finish,
    ReadAround,
    Search,
)
from workflow.check.dossier import Dossier
from workflow.check.history import days_compared, roles
from workflow.check.replies import ClaimType, DataPoint, Plan
from workflow.check.shape import Method

_FORMULAS = {
    Method.DEADLINE: "start + period",
    Method.PRODUCT: "base * rate",
    Method.TOTAL: "a + b >= limit",
    Method.SHARE: "part / whole >= limit",
}
_SAYS_LITTLE = 7  # terms; such a claim is searched for together with its heading


def plan_for(dossier: Dossier) -> Plan:
    claim, shape = dossier.claim, dossier.shape
    about = " ".join(term.form for term in dossier.aligner.overlap.terms)[:200]
    points = [DataPoint(about=side[:200]) for side in shape.sides] or [DataPoint(about=about)]
    formula, by = _FORMULAS.get(shape.method), shape.result
    if shape.method is Method.CHANGE:
        points = [DataPoint(about=about, day=day) for day in days_compared(claim)]
        by = roles(claim)[2]
    if shape.method is Method.RANKING:
        kind = ClaimType.RANKING
    elif shape.method is Method.PLAIN and not claim.rule.figures:
        kind = ClaimType.DUTY_OR_BAN if claim.rule.force else ClaimType.UNKNOWN
    elif shape.method not in (Method.CHANGE, Method.COMPARISON):
        kind = ClaimType.ABSOLUTE
    elif by and by.measure is Measure.RATIO and shape.method is Method.CHANGE:
        kind, formula = ClaimType.GROWTH_RATE, "percent(abs(a - b) / b)"
    elif by or shape.method is Method.CHANGE:
        kind, formula = ClaimType.DIFFERENCE, "abs(a - b)"
    else:
        kind = ClaimType.COMPARISON
    sides = [side[:200] for side in shape.sides[:2]]
    return Plan(type=kind, data_points=points, formula=formula, search_terms=sides)


def next_action(dossier: Dossier, plan: Plan) -> Action:
    """Even a cited claim is searched for, since only that shows that no other article is meant."""
    if dossier.foregone:
        return Finish()
    claim = dossier.claim
    unfetched = tuple(each for each in dossier.leads.found if each not in dossier.read)
    reading: list[Action | None] = [
        Fetch(cited) if (cited := _unread_citations(dossier)) else None,
        Fetch(unfetched[: 2 * MOST_FETCHED]) if unfetched else None,
        ReadAround(around)
        if (around := dossier.incomplete()) and not _has_read_around(dossier)
        else None,
        Search(_query(dossier), claim.sources[0] if len(claim.sources) == 1 else None),
    ]
    if action := next((each for each in reading if each and each not in dossier.taken), None):
        return action
    finding = dossier.finding
    closing: list[Action] = (
        [Calculate(finding.sum.formula, finding.sum.values)] if finding.sum else []
    )
    closing += [] if finding.decided else [Search(terms) for terms in plan.search_terms]
    return next((each for each in closing if each not in dossier.taken), Finish())


def _has_read_around(dossier: Dossier) -> bool:
    """An Act, its decree and the 고시 under that are as deep as the law goes."""
    return [type(each) for each in dossier.taken[-2:]] == [ReadAround, ReadAround]


def _unread_citations(dossier: Dossier) -> tuple[str, ...]:
    claim, library = dossier.claim, dossier.book.library
    heirs = [
        s for cited in claim.claim.citations if cited.status.is_wrong for s in cited.suggestions
    ]
    ids = dict.fromkeys([*claim.pointed, *heirs])
    wanted = [each for each in ids if library.in_force(each, claim.day)]
    return () if dossier.taken else tuple(wanted[:MOST_FETCHED])


def _query(dossier: Dossier) -> str:
    claim = dossier.claim
    brief = len(dossier.aligner.overlap.terms) < _SAYS_LITTLE or claim.claim.follows
    return " ".join(f"{claim.context[:100] * brief} {claim.subject[:100]} {claim.body}".split())
