"""A formal inquiry turns on an Act's scope and definitions, which share few words with it.

So among statutes it also goes by what like example inquiries rested on.
"""

import math
from collections.abc import Sequence

from data.index.store import Field
from data.law.source import Authority, Lane
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.priors import Priors
from workflow.search.tuning import Tuning

# In log-odds, fitted on real questions to 금융위원회, which are not ours to ship as examples.
_VOTES, _NAMED_ACT, _STATUTE, _NAMED = 6.4, 8.1, 3.7, 11.7


def reorder(inquiry: Inquiry, hits: Sequence[Hit], priors: Priors, tuning: Tuning) -> None:
    """The best of them keeps its score, so that a firm's rule or a new source loses no ground."""
    laws = [hit for hit in hits if hit.lane is Lane.LAWS and tuning.knows(hit.entry.source)]
    nearest = max((hit.matches.get(Field.SUMMARY, 0) for hit in laws), default=0) or 1
    family = priors.kin(inquiry.names.sources, Lane.LAWS)
    best = max((hit.score for hit in laws), default=0)
    for hit in laws:
        hit.score += (
            _VOTES * math.log1p(hit.matches.get("votes", 0) / nearest)
            + _NAMED_ACT * (hit.entry.source in family)
            + _STATUTE * (priors.of(hit.entry).authority is Authority.STATUTE)
            + _NAMED * (hit.evidence_id in inquiry.names.provisions)
        )
    gain = max((hit.score for hit in laws), default=0) - best
    for hit in laws:
        hit.score -= gain
