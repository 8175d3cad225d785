"""From the hits of all searches to the log-odds of each. Rules and cases are weighed apart."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np

from data.index.generation import Generation
from data.index.store import Field
from data.law.library import Entry
from data.law.source import Authority
from data.vocabulary.matcher import Floats, Matcher
from workflow.search.inquiry import Hit, Inquiry, Scored
from workflow.search.priors import Priors
from workflow.search.readings import Reading, reading_of
from workflow.search.signals import Candidates, case_signals, rule_signals
from workflow.search.tuning import Tuning

_READINGS_KEPT = 4096
# How many of each search's best provisions have their clauses weighed.
_SHORTLIST = {
    Field.CLAUSE: 14,
    Field.WHOLE: 10,
    Field.PASSAGE: 8,
    "votes": 12,
    Field.DENSE: 4,
    "draft": 6,
}
_APART = 3  # and of the firm's own, of other new sources, and of a named Act's


class Ranker:
    def __init__(self, generation: Generation, matcher: Matcher, tuning: Tuning) -> None:
        self.priors = Priors(generation.library)
        self.network = tuning.rules
        self._matcher = matcher
        self._tuning = tuning
        self._read = lru_cache(_READINGS_KEPT)(partial(_read, generation, matcher, tuning))

    def reading(self, entry: Entry) -> Reading:
        return self._read(entry.key)

    def shortlist(self, inquiry: Inquiry, hits: Sequence[Hit]) -> list[Hit]:
        names = inquiry.names
        kin = self.priors.family(names)
        new = [hit for hit in hits if not self._tuning.knows(hit.entry.source)]
        own = [hit for hit in new if self.priors.of(hit.entry).authority is Authority.FIRM_RULE]
        kept = [hit for hit in hits if hit.evidence_id in names.provisions or not hit.matches]
        for name, count in _SHORTLIST.items():
            kept += _leaders(hits, name, count + max(0, inquiry.depth - _SHORTLIST[Field.CLAUSE]))
            for group in (own, new, [hit for hit in hits if hit.entry.source in kin]):
                kept += _leaders(group, name, _APART)
        return list(dict.fromkeys(kept))

    def candidates(self, inquiry: Inquiry, hits: Sequence[Hit]) -> Candidates:
        readings = [self.reading(hit.entry) for hit in hits]
        return rule_signals(inquiry, hits, readings, self._matcher, self.priors)

    def rules(self, inquiry: Inquiry, found: Sequence[Hit]) -> list[Hit]:
        hits = [hit.copy() for hit in self.shortlist(inquiry, found)]
        if not hits:
            return []
        owners, clauses, signals = self.candidates(inquiry, hits)
        scores: list[float] = self.network(signals).tolist()
        for score, owner, clause in sorted(zip(scores, owners, clauses, strict=True), reverse=True):
            reading = self.reading(hits[owner].entry)
            scored = Scored(score, reading.bags.paths[clause], reading.vectors[clause])
            hits[owner].clauses.append(scored)
        for hit in hits:
            hit.odds = hit.score = float(np.logaddexp.reduce([c.score for c in hit.clauses]))
        return hits

    def cases(self, inquiry: Inquiry, found: Sequence[Hit]) -> list[Hit]:
        hits = [hit.copy() for hit in found]
        if hits:
            scores = self._tuning.cases(case_signals(inquiry, hits, self.priors))
            for hit, score in zip(hits, scores.tolist(), strict=True):
                hit.odds = hit.score = score
        return hits


def grounds(hits: Sequence[Hit]) -> float:
    """The log-odds that one of them decides the question."""
    return float(np.logaddexp.reduce([-np.inf, *(hit.odds for hit in hits)]))


def draft_signal(inquiry: Inquiry, hit: Hit) -> float:
    """A draft is believed as far as it agrees with the question, so a wild one is harmless."""

    def likeness(draft: Floats) -> float:
        nearest = max((float(clause.vector @ draft) for clause in hit.clauses), default=0)
        return nearest * max(0.0, float(draft @ inquiry.vector))

    return max(map(likeness, inquiry.drafts.values()), default=0)


def dense_signal(hits: Sequence[Hit]) -> list[float]:
    """From 0 to 1, since an embedder's cosines crowd together near the top."""
    found = [hit.matches[Field.DENSE] for hit in hits if Field.DENSE in hit.matches]
    least, most = min(found, default=0), max(found, default=0)
    return [(hit.matches.get(Field.DENSE, least) - least) / (most - least or 1) for hit in hits]


def _leaders(hits: Sequence[Hit], name: str, count: int) -> list[Hit]:
    return sorted((h for h in hits if name in h.matches), key=lambda h: -h.matches[name])[:count]


def _read(generation: Generation, matcher: Matcher, tuning: Tuning, key: int) -> Reading:
    body = generation.body(key)
    return reading_of(body, generation.library.sources[body.provision.source], matcher, tuning)
