"""Search as it would go with a matcher that the index was not built with."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from data.index.catalog import point_id
from data.index.store import Field, Matches, Probe
from data.law.source import Lane
from data.vocabulary.matcher import Matcher, unit
from workflow.training.corpus import Corpus


class RehearsalStore:
    """Clause vectors come from memory, and of all the firms only `firm` is seen."""

    def __init__(self, corpus: Corpus, matcher: Matcher) -> None:
        self.firm = ""
        self._store = corpus.generation.store
        self._corpus = corpus
        self._vectors = unit(corpus.matrix(matcher.terms) @ matcher.vectors[:-1])
        self._spans: dict[str, list[int]] = {}
        for row, entry in enumerate(corpus.entries):
            self._spans.setdefault(entry.source, [row, row])[1] = row + 1
        self._lanes = {key: corpus.generation.library.sources[key].lane for key in self._spans}
        self._firms = {key: corpus.firm_of(key) for key in self._spans}

    def payloads(self, ids: Sequence[int]) -> list[dict[str, Any]]:
        return self._store.payloads(ids)

    def note(self) -> bytes:
        return b""

    def leave_note(self, content: bytes) -> None:
        """A rehearsal keeps nothing."""

    def nearest(self, probes: Sequence[Probe]) -> list[Matches]:
        return list(map(self._nearest, probes))

    def _nearest(self, probe: Probe) -> Matches:
        if probe.lane == Lane.CASES:
            return self._store.nearest([probe])[0]
        seen = tuple(
            key
            for key in probe.sources or self._spans
            if self._lanes.get(key) == probe.lane and self._firms[key] in ("", self.firm)
        )
        if not seen:
            return []
        if probe.field is not Field.CLAUSE:
            return self._store.nearest([probe._replace(sources=seen)])[0]
        vector, spans = np.array(probe.vector, np.float32), [self._spans[key] for key in seen]
        rows = np.concatenate([np.arange(*span) for span in spans])
        cosines = np.concatenate([self._vectors[slice(*span)] @ vector for span in spans])
        best = np.argpartition(-cosines, min(probe.limit, len(rows) - 1))[: probe.limit]
        found = [(point_id(self._corpus.entries[rows[n]].key, 1), float(cosines[n])) for n in best]
        return sorted(found, key=lambda match: -match[1])
