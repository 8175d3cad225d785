"""What a trace needs to show why an answer was right or wrong."""

from collections.abc import Sequence

from data.law.provision import pinpoint
from data.law.source import Lane
from workflow.answer.progress import LanesOpened
from workflow.answer.question import Findings
from workflow.answer.shortlist import Shortlist
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.ranking import grounds
from workflow.search.searcher import Searcher
from workflow.search.tuning import Sought

_CANDIDATES, _CLAUSES = 25, 3


def reading(searcher: Searcher, inquiry: Inquiry, opened: LanesOpened) -> dict[str, object]:
    message = inquiry.message
    return {
        **opened.model_dump(exclude={"event"}),
        "searched_for": message.weighted,
        "expanded": searcher.vocabulary.glossary.look_up(f"{message.earlier} {message.text}"),
        "named": list(inquiry.names.provisions),
        "seeks": {each.name.lower(): _short(inquiry.seeks[each]) for each in Sought},
    }


def matches(hits: Sequence[Hit]) -> dict[str, object]:
    """The raw score of each provision in each search that found it."""
    return {h.evidence_id: {name: _short(s) for name, s in h.matches.items()} for h in hits}


def ranking(searcher: Searcher, findings: Findings) -> dict[str, object]:
    rules = [hit for hit in findings.ranked if hit.lane is not Lane.CASES]
    cases = [hit for hit in findings.ranked if hit.lane is Lane.CASES]
    lines = {
        "rules": (rules, searcher.tuning.rule_line),
        "cases": (cases, searcher.tuning.case_line),
    }
    return {
        "generation": searcher.generation.name,
        "evidence_ids": [link.quote.provision.evidence_id for link in findings.links],
        "declining": {
            kind: {"odds": _short(grounds(hits)), "line": _short(line)}
            for kind, (hits, line) in lines.items()
            if hits
        },
        "candidates": [
            {
                "evidence_id": hit.evidence_id,
                "score": _short(hit.score),
                "odds": _short(hit.odds),
                "cross_encoder": hit.relevance and _short(hit.relevance),
                "clauses": [(pinpoint(c.path), _short(c.score)) for c in hit.clauses[:_CLAUSES]],
            }
            for hit in findings.ranked[:_CANDIDATES]
        ],
    }


def handles(shortlist: Shortlist) -> dict[str, object]:
    return {
        handle: f"{option.provision.evidence_id} {pinpoint(option.path)}".rstrip()
        for handle, option in shortlist.options.items()
    }


def _short(number: float) -> float:
    return round(float(number), 2)
