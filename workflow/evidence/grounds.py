"""Whether the best of what search found answers the question at all.

Search always finds something. A logistic model weighs how much of the question the best hits
speak of, what they leave out, how it is put, and what the cross-encoder made of them.
"""

import math
from collections.abc import Sequence
from statistics import fmean

from data.law.source import Lane
from workflow.search.excerpts import passage_of, plain_line
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.ranking import Signals, weighted
from workflow.search.searcher import Searcher

_WEIGHED = 5
_CASE_STANDING = 0.7


def by_kind(ranked: Sequence[Hit]) -> tuple[list[Hit], list[Hit]]:
    """The hits of the best one's kind, cases or rules, and the others. Each is weighed alone."""
    of_cases = ranked[0].lane is Lane.CASES
    main = [hit for hit in ranked if (hit.lane is Lane.CASES) == of_cases]
    return main, [hit for hit in ranked if (hit.lane is Lane.CASES) != of_cases]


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
    glossed = {topic for everyday, _ in wording.synonyms for topic in everyday}
    signals = {
        "bias": 1.0,
        "length": math.log1p(sum(wording.topics.values())),
        "covered": wording.share(covered[0]),
        "missed": wording.share(missed),
        "rarest_missed": max((wording.topics[topic] for topic in missed), default=0),
        "desk_words": math.log1p(len(glossed)),
        "of_the_trade": inquiry.intent.trade,
        "asks_fact": inquiry.intent.fact,
        "names_other_law": inquiry.names.elsewhere,
        "asks_leave": inquiry.intent.leave,
        "asks_meaning": inquiry.intent.meaning,
        "asks_figure": bool(inquiry.intent.units),
        "cited": fmean(_standing(searcher, hit) for hit in best),
        "minor": fmean(searcher.generation.body(hit.entry.key).minor for hit in best),
    }
    if logits := [hit.relevance for hit in hits if hit.relevance is not None]:
        signals["relevance"] = fmean(sorted(logits)[-2:]) / 5
    return signals


def _standing(searcher: Searcher, hit: Hit) -> float:
    """Stray words tend to match rules that nothing cites. Few cases are cited, however apt."""
    if hit.lane is Lane.CASES:
        return _CASE_STANDING
    return searcher.priors.of(hit.entry).signals.get("cited", 0)


def topics_of(searcher: Searcher, inquiry: Inquiry, hit: Hit) -> set[int]:
    body = searcher.generation.body(hit.entry.key)
    text = f"{body.provision.title} {plain_line(body, hit)} {passage_of(body, hit)}"
    return inquiry.wording.covered(searcher.vocabulary.lexicon.distinct(text))
