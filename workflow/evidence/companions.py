"""The signs that a runner-up is worth showing beside the best provision."""

from collections.abc import Sequence

import numpy as np

from data.vocabulary.matcher import Floats, unit
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.ranking import grounds

RUNNERS_UP = 5


def companion_signals(inquiry: Inquiry, hits: Sequence[Hit]) -> Floats:
    """A row for each runner-up among rules, which come best first."""
    first, total = hits[0], grounds(hits)
    quoted = first.clauses[0].vector
    unanswered = unit(inquiry.vector - (inquiry.vector @ quoted) * quoted)
    rows = [
        [
            hit.odds,
            hit.odds - total,
            first.odds - total,
            hit.clauses[0].vector @ inquiry.vector,
            hit.clauses[0].vector @ quoted,
            hit.clauses[0].vector @ unanswered,
            _cites(hit, first) or _cites(first, hit),
            hit.entry.source == first.entry.source,
        ]
        for hit in hits[1 : 1 + RUNNERS_UP]
    ]
    return np.array(rows, np.float32)


def _cites(hit: Hit, other: Hit) -> bool:
    return any(reference.target == other.evidence_id for reference in hit.entry.references)
