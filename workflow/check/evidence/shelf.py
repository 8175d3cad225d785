"""The rules of the provisions read so far, shared by every check of one generation."""

import re
from collections.abc import Collection, Iterable
from datetime import date
from functools import lru_cache

from data.law.library import Library
from data.law.provision import ID_SEPARATOR
from data.law.reference import Reference, Relation
from data.references.delegation import delegated
from workflow.check.evidence.rules import Rule, rules_of
from workflow.search.coverage import Coverage

PENALTY = re.compile("징역|벌금|과태료|과징금|처벌|형사|벌칙")
_PROVISIONS_KEPT = 1500


class Shelf:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.coverage = Coverage(library)
        self.rules = lru_cache(_PROVISIONS_KEPT)(self._rules)
        self.below = lru_cache(4 * _PROVISIONS_KEPT)(self._below)

    def kin(self, cited: Collection[str], day: date, *, penalties: bool) -> set[str]:
        """What citing a provision also stands for: its decree, and the 고시 under that."""
        decrees = self.linked(cited, day, Relation.IMPLEMENTS)
        punishing = self.linked(cited, day, Relation.PENALISES) if penalties else []
        return {*cited, *decrees, *self.linked(decrees, day, Relation.IMPLEMENTS), *punishing}

    def linked(self, evidence_ids: Iterable[str], day: date, relation: Relation) -> list[str]:
        references = (r for each in evidence_ids for r in self.library.references_to(each, day))
        return list(
            dict.fromkeys(
                r.origin for r in references if r.relation is relation and self._same_lane(r)
            )
        )

    def _same_lane(self, reference: Reference) -> bool:
        """A rulebook that restates an article is no part of it."""
        ends = (reference.origin, reference.target)
        return len({self.library.sources[end.partition(ID_SEPARATOR)[0]].lane for end in ends}) == 1

    def _rules(self, evidence_id: str, day: date) -> list[Rule]:
        provision = self.library.in_force(evidence_id, day)
        return rules_of(self.library, provision, day) if provision else []

    def _below(self, rule: Rule, day: date) -> list[str]:
        lower = delegated(self.library, rule.provision, rule.path, day)
        if not lower and len(rule.path) > 1:
            lower = delegated(self.library, rule.provision, rule.path[:1], day)[:1]
        return [provision.evidence_id for provision, _ in lower]
