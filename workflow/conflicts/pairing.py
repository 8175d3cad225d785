"""Choose the binding rule on the same matter as each rule of a firm's provision."""

import json
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cache
from math import exp
from pathlib import Path
from typing import NamedTuple

from data.citations.citer import Citer
from data.index.generation import Generation
from data.law.provision import Provision
from data.law.rule import Rule
from workflow.check.limits import values_of
from workflow.conflicts.candidates import Candidate, Finder
from workflow.conflicts.pairs import Pair, Relation
from workflow.conflicts.relations import is_lenient, relate_exception

WEIGHTS = Path(__file__).with_name("weights.json")

_LIKELY = 0.5  # the chance that a pair needs, and that its relation does
_SURE = 0.7  # that a rule restates the law, before its proviso is called laxer

Weights = Mapping[str, float]
Candidates = Sequence[tuple[Rule, Sequence[Candidate]]]


class _Found(NamedTuple):
    best: Candidate
    relation: Relation
    difference: str
    chance: float


class Pairer:
    def __init__(self, generation: Generation, citer: Citer) -> None:
        self._finder = Finder(generation, citer)

    def pair(self, provision: Provision, day: date) -> list[Pair]:
        return choose(provision, self._finder.candidates(provision, day), _weights())


def choose(provision: Provision, rules: Candidates, weights: Weights) -> list[Pair]:
    pairs = []
    restating: dict[int, _Found] = {}
    for rule, candidates in rules:
        found = _likeliest(candidates, weights)
        lifted = restating.get(rule.sets_aside.words.start) if rule.sets_aside else None
        lawful = found and found.relation is Relation.SAME and is_lenient(found.best.law.rule)
        if lifted and not lawful and _lifts_the_law(rule, lifted.best.law.rule):
            related = relate_exception(rule, lifted.best.law, [each.law for each in candidates])
            relation = related[0] if lifted.chance >= _SURE else Relation.UNCLEAR
            found = _Found(lifted.best, relation, related[1], lifted.chance)
        if found is None:
            continue
        if found.relation is Relation.SAME:
            restating[rule.words.start] = found
        law = found.best.law
        places = (provision.evidence_id, rule.words.start, law.evidence_id, law.rule.words.start)
        pairs.append(Pair(*places, found.relation, found.difference))
    return list(dict.fromkeys(pairs))


def _likeliest(candidates: Sequence[Candidate], weights: Weights) -> _Found | None:
    """Each candidate has its odds of being the rule's counterpart, against there being none."""
    odds = {c: exp(sum(weights.get(k, 0) * v for k, v in c.signals.items())) for c in candidates}
    total = 1 + sum(odds.values())
    if 1 - 1 / total < _LIKELY:
        return None
    chances = {r: sum(odds[c] for c in candidates if c.relation is r) / total for r in Relation}
    relation = max(chances, key=chances.__getitem__)
    best = max((each for each in candidates if each.relation is relation), key=odds.__getitem__)
    chance = chances[relation]
    return _Found(
        best, relation if chance >= _LIKELY else Relation.UNCLEAR, best.difference, chance
    )


def _lifts_the_law(proviso: Rule, law: Rule) -> bool:
    lifts = is_lenient(proviso) and not is_lenient(law)
    return lifts and not (values_of(proviso) and law.all_figures)


@cache
def _weights() -> Weights:
    weights: Weights = json.loads(WEIGHTS.read_bytes())
    return weights
