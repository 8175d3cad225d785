"""Candidates from Qdrant. An id counts only if the library holds it in force on the day."""

from collections.abc import Mapping

from data.index.catalog import MAX_PARTS, PART_BITS
from data.index.generation import Generation
from data.index.store import Field, Probe, Vector
from data.law.reference import Relation
from data.law.source import Lane
from workflow.search.inquiry import Hit, Inquiry

_LIMITS = {Field.WHOLE: 25, Field.PASSAGE: 50, Field.SUMMARY: 40, Field.CLAUSE: 60, Field.DENSE: 40}


class Retriever:
    def __init__(self, generation: Generation) -> None:
        self._store = generation.store
        self._library = generation.library
        self._entries = {entry.key: entry for entry in generation.library.entries}

    def gather(
        self,
        hits: dict[int, Hit],
        lane: Lane,
        inquiry: Inquiry,
        vectors: Mapping[Field, Vector],
        sources: tuple[str, ...],
        name: str | None = None,
    ) -> None:
        """Add to `hits`, by key, noting each provision's best score under `name`, or its field."""
        as_of, day = inquiry.as_of, inquiry.as_of.toordinal()
        probes = [
            Probe(field, vector, lane.value, day, max(_LIMITS[field], 2 * inquiry.depth), sources)
            for field, vector in vectors.items()
        ]
        for field, matches in zip(vectors, self._store.nearest(probes), strict=True):
            for point, score in matches:
                key, part = point >> PART_BITS, point & MAX_PARTS
                if (hit := hits.get(key)) is None:
                    entry = self._entries.get(key)
                    if entry is None or entry.deleted or not entry.covers(as_of):
                        continue
                    hit = hits[key] = Hit(entry, lane)
                if field is Field.PASSAGE and not name:
                    hit.passages[part - 1] = score
                elif field is Field.SUMMARY:
                    hit.matches["votes"] = hit.matches.get("votes", 0) + score
                hit.matches.setdefault(name or field, score)

    def fetch_named(self, hits: dict[int, Hit], lane: Lane, inquiry: Inquiry) -> None:
        """What the question cites, and the decrees under it, which often hold the answer."""
        library, as_of = self._library, inquiry.as_of
        for named in inquiry.names.provisions:
            below = library.references_to(named, as_of)
            for id_ in [named, *(r.origin for r in below if r.relation is Relation.IMPLEMENTS)]:
                entry = library.entry(id_, as_of)
                if not entry or entry.deleted or library.sources[entry.source].lane is not lane:
                    continue
                if not inquiry.sources or entry.source in inquiry.sources:
                    hits.setdefault(entry.key, Hit(entry, lane))
