"""A finished dossier as a claim's reply, with its evidence quoted as an answer's would be."""

from workflow.check.agent.dossier import Dossier
from workflow.check.evidence.fit import Fit
from workflow.check.replies import CheckedClaim, Evidence, Plan
from workflow.evidence.citations import Link, citation_of
from workflow.evidence.quotes import quote

_MOST_EVIDENCE = 4


def report(dossier: Dossier, plan: Plan) -> CheckedClaim:
    claim, finding = dossier.claim.claim, dossier.finding
    clauses = {(id(fit.rule.provision), fit.rule.path): fit for fit in finding.fits}
    return CheckedClaim(
        start=claim.start,
        end=claim.end,
        text=claim.text,
        verdict=finding.verdict,
        type=plan.type,
        explanation=finding.explanation,
        claimed=finding.claimed,
        actual=finding.actual,
        evidence=[_evidence(dossier, fit) for fit in list(clauses.values())[:_MOST_EVIDENCE]],
        plan=plan,
        steps=dossier.steps,
    )


def _evidence(dossier: Dossier, fit: Fit) -> Evidence:
    rule, matcher = fit.rule, dossier.matcher
    quoted = quote(rule.provision, rule.path, lambda run: matcher.share("".join(run.split())))
    citation = citation_of(dossier.shelf.library, Link(quoted), rule.day)
    return Evidence.model_validate(citation, from_attributes=True)
