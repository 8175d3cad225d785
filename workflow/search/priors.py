"""What can be said of a provision before any question is asked.

All of it comes from authority, structure and the reference graph, never from a source's name, so
it holds for a corpus that the weights were not fitted on.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from data.index.terms import Lexicon
from data.law.library import Entry, Library
from data.law.provision import ID_SEPARATOR, Kind
from data.law.reference import Relation
from data.law.source import Authority, Lane

_PENALTY = re.compile(r"벌칙|과태료|과징금|양벌|에 ?대한 ?(?:조치|처분|제재)")
_HOUSEKEEPING = re.compile(r"^목 ?적$|권한의 ?위[임탁]|재검토|고유식별정보의 처리|준용")
_KINSHIP = 0.25  # share of a source's implementing references that makes another its parent


class Prior(NamedTuple):
    signals: dict[str, float]
    title_terms: frozenset[int]
    implements: frozenset[str]
    cites: frozenset[str]


class Priors:
    def __init__(self, library: Library, lexicon: Lexicon) -> None:
        self._library = library
        self._lexicon = lexicon
        self._known: dict[int, Prior] = {}
        edges = {
            (entry.evidence_id, reference.target)
            for entry in library.entries
            if entry.valid_until is None
            for reference in entry.references
        }
        upward = Counter(
            (entry.source, _source(reference.target))
            for entry in library.entries
            for reference in entry.references
            if reference.relation is Relation.IMPLEMENTS
        )
        totals: Counter[str] = Counter()
        for (child, _), count in upward.items():
            totals[child] += count
        self._children: dict[str, list[str]] = defaultdict(list)
        for (child, parent), count in upward.items():
            if count >= _KINSHIP * totals[child]:
                self._children[parent].append(child)
        self._cited = Counter(target for _, target in edges)
        self._source_cited = Counter(
            source
            for origin, target in edges
            if (source := _source(target)) != _source(origin) and source in library.sources
        )

    def kin(self, sources: Iterable[str], lane: Lane) -> tuple[str, ...]:
        """The sources of a lane that are among these, or implement them at any remove."""
        family = set(sources)
        while children := {c for parent in family for c in self._children[parent]} - family:
            family |= children
        return tuple(sorted(key for key in family if self._library.sources[key].lane is lane))

    def of(self, entry: Entry) -> Prior:
        if (prior := self._known.get(entry.key)) is None:
            prior = self._known[entry.key] = self._derive(entry)
        return prior

    def _derive(self, entry: Entry) -> Prior:
        authority = self._library.sources[entry.source].authority
        references = entry.references
        signals = {
            "cited": math.log1p(self._cited[entry.evidence_id]) / 3,
            "source_cited": math.log1p(self._source_cited[entry.source]) / 6,
            "statute": authority is Authority.STATUTE,
            "decree": authority is Authority.DECREE,
            "model": authority is Authority.ASSOCIATION_MODEL,
            "firm": authority is Authority.FIRM_RULE,
            "mediation": authority is Authority.MEDIATION,
            "definitions": "정의" in entry.title,
            "annex": entry.kind is Kind.ANNEX,
            "addendum": entry.kind is Kind.ADDENDUM,
            "penalty": entry.kind is not Kind.CASE and bool(_PENALTY.search(entry.title)),
            "housekeeping": bool(_HOUSEKEEPING.search(entry.title)),
        }
        return Prior(
            {name: float(value) for name, value in signals.items() if value},
            frozenset(self._lexicon.morphemes(entry.title)),
            frozenset(r.target for r in references if r.relation is Relation.IMPLEMENTS),
            frozenset(r.target for r in references if r.relation is not Relation.IMPLEMENTS),
        )


def _source(evidence_id: str) -> str:
    return evidence_id.partition(ID_SEPARATOR)[0]
