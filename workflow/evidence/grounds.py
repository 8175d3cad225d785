"""Whether the best of what search found answers the question at all.

Search always finds something. A logistic model weighs how much of the question the best hits
speak of, how much of it the corpus has never heard of, and what the cross-encoder made of them.
"""

import math
from collections.abc import Sequence

from data.law.source import Lane
from workflow.search.excerpts import passage_of, plain_line
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.ranking import Signals, weighted
from workflow.search.searcher import Searcher

_WEIGHED = 5


def grounds(searcher: Searcher, inquiry: Inquiry, hits: Sequence[Hit]) -> float:
    """Log-odds, shifted so that 0 is the line between answering and declining."""
    signals = grounds_signals(searcher, inquiry, hits)
    tuning = searcher.tuning
    return weighted(signals, tuning.grounds if "relevance" in signals else tuning.grounds_unread)


def grounds_signals(searcher: Searcher, inquiry: Inquiry, hits: Sequence[Hit]) -> Signals:
    """`hits` are either all cases or all rules and statutes, best first."""
    wording, best = inquiry.wording, hits[:_WEIGHED]
    covered = [topics_of(searcher, inquiry, hit) for hit in best]
    missed = wording.topics.keys() - set().union(*covered)
    mass = sum(wording.weights.values()) or 1
    signals = {
        "bias": 1.0,
        "cases": float(best[0].lane is Lane.CASES),
        "length": math.log1p(sum(wording.topics.values())),
        "covered": max(map(wording.share, covered)),
        "covered_first": wording.share(covered[0]),
        "covered_mass": math.log1p(max(sum(wording.topics[t] for t in c) for c in covered)),
        "missed": wording.share(missed),
        "rarest_missed": max((wording.topics[topic] for topic in missed), default=0),
        "unknown": wording.share(topic for topic in missed if wording.topics[topic] == 1),
        "plain": max(hit.matches.get("plain", 0) for hit in best) / mass,
        "whole": max(hit.matches.get("whole", 0) for hit in best) / mass,
        "passage": max(hit.matches.get("passage", 0) for hit in best) / mass,
        "names_source": float(bool(inquiry.names.sources)),
        "elsewhere": float(inquiry.names.elsewhere),
        "leave": float(inquiry.intent.leave),
        "meaning": float(inquiry.intent.meaning),
        "figure": float(bool(inquiry.intent.units)),
        "asks_cases": float(inquiry.intent.cases),
        "cited": sum(searcher.priors.of(h.entry).signals.get("cited", 0) for h in best) / len(best),
        "described": sum(bool(searcher.generation.body(h.entry.key).plain) for h in best)
        / len(best),
    }
    if logits := [hit.relevance for hit in hits if hit.relevance is not None]:
        signals["relevance"] = max(logits) / 5
        signals["relevance_mean"] = sum(sorted(logits)[-3:]) / len(logits[:3]) / 5
    return signals


def topics_of(searcher: Searcher, inquiry: Inquiry, hit: Hit) -> set[int]:
    body = searcher.generation.body(hit.entry.key)
    text = f"{body.provision.title} {plain_line(body, hit)} {passage_of(body, hit)}"
    return inquiry.wording.covered(searcher.vocabulary.lexicon.distinct(text))
