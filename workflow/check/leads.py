"""What search makes of a claim: the provisions that it finds, and its odds for their clauses."""

from collections.abc import Collection
from datetime import date
from itertools import islice

from data.law.source import Authority, Lane
from workflow.check.actions import MOST_FETCHED
from workflow.check.law import LawRule
from workflow.replies import Part
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.message import read_message
from workflow.search.searcher import Searcher

Signals = dict[str, float]

_READ = 5  # these hold the deciding clause of 99 claims in 100
_NEAR, _FLOOR = 5.0, -6.0  # log-odds


class Leads:
    def __init__(self, searcher: Searcher, day: date, degraded: set[Part]) -> None:
        self.found: dict[str, int] = {}  # with the place that each first reached
        self._searcher, self._day, self._degraded = searcher, day, degraded
        self._first: Inquiry | None = None
        self._hits: dict[str, Hit] = {}
        self._clauses: dict[str, dict[int, tuple[float, float]]] = {}

    def search(self, query: str, sources: tuple[str, ...] = ()) -> list[str]:
        searcher = self._searcher
        inquiry = searcher.prepare(read_message(query), self._day, self._degraded, 0, sources)
        hits = [hit for lane in (Lane.RULES, Lane.LAWS) for hit in searcher.retrieve(inquiry, lane)]
        hits = searcher.rerank(inquiry, hits, read=False)
        if self._first is None:  # odds compare only within one search
            self._first, self._hits = inquiry, {hit.evidence_id: hit for hit in hits}
        best = [hit.evidence_id for hit in hits[:_READ] if hit.score > hits[0].score - _NEAR]
        library = searcher.library
        own = (
            h
            for h in hits[:MOST_FETCHED]
            if library.sources[h.entry.source].authority is Authority.FIRM_RULE
        )
        best += [hit.evidence_id for hit in islice(own, 1) if hit.evidence_id not in best]
        for place, evidence_id in enumerate(best):
            self.found.setdefault(evidence_id, place)
        return best

    def weigh(self, evidence_ids: Collection[str]) -> None:
        """Give odds to what search did not find, such as a cited article or a decree."""
        library, inquiry = self._searcher.library, self._first
        entries = (library.entry(e, self._day) for e in sorted(evidence_ids) if e not in self._hits)
        standing = (entry for entry in entries if entry and not entry.deleted)
        hits = (Hit(entry, library.sources[entry.source].lane) for entry in standing)
        if inquiry and (unfound := [hit for hit in hits if hit.lane is not Lane.CASES]):
            rivals = [*self._hits.values()][:MOST_FETCHED]
            weighed = self._searcher.ranker.rules(inquiry, [*rivals, *unfound])
            self._hits = {hit.evidence_id: hit for hit in weighed} | self._hits

    def signals(self, law: LawRule) -> Signals:
        hit, place = self._hits.get(law.evidence_id), self.found.get(law.evidence_id)
        clauses = self._clauses_of(hit) if hit else {}
        along = [clauses.get(clause.start, (_FLOOR, 0)) for clause in law.rule.path]
        # A decree's 1천만원 has no words to be found by, and its statute's stand for it.
        kin = (self._hits.get(each) for each in (law.refers if law.rule.fills else ()))
        odds = max(each.odds if each else _FLOOR for each in (hit, *kin))
        return {
            "found": 0 if place is None else 2 / (2 + place),
            "provision odds": max(odds, _FLOOR) / 5,
            "clause odds": along[-1][0] / 5,
            "paragraph odds": max(each for each, _ in along) / 5,
            "cosine": 2 * along[-1][1],
        }

    def _clauses_of(self, hit: Hit) -> dict[int, tuple[float, float]]:
        """The odds and the cosine of each, by where it starts."""
        if hit.evidence_id not in self._clauses and self._first:
            reading = self._searcher.ranker.reading(hit.entry)
            odds = {each.path[-1].start: each.score for each in hit.clauses if each.path}
            cosines = (reading.vectors @ self._first.vector).tolist()
            starts = (path[-1].start if path else 0 for path in reading.bags.paths)
            self._clauses[hit.evidence_id] = {
                start: (max(odds.get(start, _FLOOR), _FLOOR), cosine)
                for start, cosine in zip(starts, cosines, strict=True)
            }
        return self._clauses[hit.evidence_id]
