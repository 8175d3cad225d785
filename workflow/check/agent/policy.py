"""Plan and reflect by rule. This drives the loop without an LLM, and takes over from a bad one."""

from data.korean.figures import Measure
from workflow.check.agent.actions import Action, Fetch, Finish, ReadAround, Replan, Search
from workflow.check.agent.dossier import Dossier
from workflow.check.judging.changes import days_compared, roles
from workflow.check.judging.thresholds import SETTLED
from workflow.check.reading.shape import Method
from workflow.check.replies import ClaimType, DataPoint, Plan

MOST_STEPS = 10
MOST_REPLANS = 2
MOST_FETCHED = 8

_FORMULAS = {
    Method.DEADLINE: "start + period",
    Method.PRODUCT: "base * rate",
    Method.TOTAL: "a + b >= limit",
    Method.SHARE: "part / whole >= limit",
}
_WORTH_ANOTHER_SEARCH = 0.4  # coverage; below it the corpus has nothing on the subject
_KEY_TERMS = 5


def plan_for(dossier: Dossier) -> Plan:
    claim, shape = dossier.claim, dossier.shape
    about = " ".join(term.form for term in claim.terms)[:200]
    points = [DataPoint(about=side[:200]) for side in shape.sides] or [DataPoint(about=about)]
    formula, by = _FORMULAS.get(shape.method), shape.result
    if shape.method is Method.CHANGE:
        points = [DataPoint(about=about, day=day) for day in days_compared(claim)]
        by = roles(claim)[2]
    if shape.method is Method.RANKING:
        kind = ClaimType.RANKING
    elif shape.method is Method.WORDS:
        kind = ClaimType.DUTY_OR_BAN if claim.force else ClaimType.UNKNOWN
    elif shape.method not in (Method.CHANGE, Method.COMPARISON):
        kind = ClaimType.ABSOLUTE
    elif by and by.measure is Measure.RATIO and shape.method is Method.CHANGE:
        kind, formula = ClaimType.GROWTH_RATE, "percent(abs(a - b) / b)"
    elif by or shape.method is Method.CHANGE:
        kind, formula = ClaimType.DIFFERENCE, "abs(a - b)"
    else:
        kind = ClaimType.COMPARISON
    return Plan(type=kind, data_points=points, formula=formula, search_terms=_fallback(dossier))


def is_settled(dossier: Dossier) -> bool:
    """Whether the data points are in, so that further steps could only waste time."""
    if dossier.foregone:
        return True
    if dossier.needs or not dossier.finding.decided or _unread(dossier):
        return False
    if any(isinstance(action, Search) for action in dossier.taken):
        return not _unfetched(dossier)
    # Without a figure to agree on, only a search can show that no other article is meant.
    finding = dossier.finding
    cited = bool(finding.fits) and finding.fits[0].rule.evidence_id in dossier.kin
    return cited and finding.coverage >= SETTLED and dossier.shape.method is not Method.WORDS


def next_action(dossier: Dossier, plan: Plan) -> Action:
    claim, taken = dossier.claim, dossier.taken
    wanted: list[Action | None] = [
        Fetch(unread) if (unread := unread_citations(dossier)) else None,
        Fetch(unfetched) if (unfetched := _unfetched(dossier)) else None,
        ReadAround(around) if (around := _unread(dossier)) else None,
        dossier.needs,
        Search(_query(dossier), claim.sources[0] if len(claim.sources) == 1 else None),
    ]
    if any(isinstance(action, Replan) for action in taken):
        wanted += [Search(terms, _cited_source(dossier)) for terms in plan.search_terms]
    elif dossier.fits and dossier.fits[0].coverage >= _WORTH_ANOTHER_SEARCH:
        wanted += [Replan(1)] if len(taken) + 4 <= MOST_STEPS and plan.search_terms else []
    return next((action for action in wanted if action and action not in taken), Finish())


def unread_citations(dossier: Dossier) -> tuple[str, ...]:
    claim, library = dossier.claim, dossier.shelf.library
    heirs = [
        s for cited in claim.claim.citations if cited.status.is_wrong for s in cited.suggestions
    ]
    ids = dict.fromkeys([*dossier.pointed, *heirs])
    wanted = [
        each for each in ids if each not in dossier.read and library.in_force(each, claim.day)
    ]
    return () if dossier.taken else tuple(wanted[:MOST_FETCHED])


def _unfetched(dossier: Dossier) -> tuple[str, ...]:
    return tuple(each for each in dossier.found if each not in dossier.read)[: 2 * MOST_FETCHED]


def _unread(dossier: Dossier) -> tuple[str, ...]:
    """The provisions that fit best and still have an unread decree or penalty."""
    leading = [*dossier.pointed, *(fit.rule.evidence_id for fit in dossier.fits[:3])]
    return tuple(each for each in dict.fromkeys(leading) if dossier.around(each))


def _query(dossier: Dossier) -> str:
    claim = dossier.claim
    return (
        f"{claim.claim.topic[:100]} {claim.body}".strip()
        if len(claim.terms) < 6 or claim.claim.follows
        else claim.body
    )


def _fallback(dossier: Dossier) -> list[str]:
    """Each side of a comparison, or the claim's rarest words in the law's own terms."""
    claim = dossier.claim
    if dossier.shape.sides:
        return [side[:200] for side in dossier.shape.sides[:2]]
    telling = sorted(dossier.matcher.terms, key=lambda term: -term.weight)[:_KEY_TERMS]
    words = [(term.synonyms or [term.form])[0] if term.is_verb else term.form for term in telling]
    return (
        [" ".join([*words, *(str(figure) for figure in claim.values[:2])])[:200]] if words else []
    )


def _cited_source(dossier: Dossier) -> str | None:
    sources = [cited.source for cited in dossier.claim.claim.citations if cited.source]
    return next(iter([*sources, *dossier.claim.sources]), None)
