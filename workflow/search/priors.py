"""What can be said of a provision before any question is asked.

All of it comes from authority, structure and the reference graph, never from a source's name, so
it holds for a corpus that the weights were not fitted on.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from data.law.library import Entry, Library
from data.law.provision import ID_SEPARATOR
from data.law.reference import Relation
from data.law.source import Authority, Lane
from workflow.search.named import Names

_KINSHIP = 0.25  # the share of a source's implementing references that makes another its parent


class Prior(NamedTuple):
    cited: float
    authority: Authority
    penalises: bool


class Priors:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._known: dict[int, Prior] = {}
        self._cited: Counter[str] = Counter()
        upward: dict[str, Counter[str]] = defaultdict(Counter)
        for entry in library.entries:
            if entry.references and entry.valid_until is None:
                self._cited.update({reference.target for reference in entry.references})
                parents = (
                    target.partition(ID_SEPARATOR)[0]
                    for target in _targets(entry, Relation.IMPLEMENTS)
                )
                upward[entry.source].update(parents)
        self._children: dict[str, list[str]] = {}
        for child, counts in upward.items():
            for parent, count in counts.items():
                if count >= _KINSHIP * counts.total():
                    self._children.setdefault(parent, []).append(child)

    def of(self, entry: Entry) -> Prior:
        if (prior := self._known.get(entry.key)) is None:
            prior = self._known[entry.key] = self._derive(entry)
        return prior

    def kin(self, sources: Iterable[str], lane: Lane) -> tuple[str, ...]:
        """The sources of a lane that are among these, or implement them at any remove."""
        family = set(sources)
        while new := {c for parent in family for c in self._children.get(parent, ())} - family:
            family |= new
        return tuple(sorted(key for key in family if self._library.sources[key].lane is lane))

    def family(self, names: Names) -> set[str]:
        """The sources that a question names, and their kin in the lanes that it names."""
        return {key for lane in names.lanes for key in self.kin(names.sources, lane)}

    def _derive(self, entry: Entry) -> Prior:
        return Prior(
            math.log1p(self._cited[entry.evidence_id]),
            self._library.sources[entry.source].authority,
            entry.penalises,
        )


def _targets(entry: Entry, relation: Relation) -> frozenset[str]:
    return frozenset(r.target for r in entry.references if r.relation is relation)
