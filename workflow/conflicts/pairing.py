"""Find the binding rule on the same matter as each rule of a firm's provision."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from data.citations.citer import Citer
from data.index.generation import Generation
from data.law.provision import Kind, Provision, pinpoint
from data.law.rule import Rule, RuleKind, rules_of
from data.law.source import Lane
from data.readers.content import CELL_SEPARATOR
from workflow.check.align import Aligner, Alignment
from workflow.check.law import LawBook, LawRule
from workflow.check.limits import values_of
from workflow.check.read import read_claim
from workflow.check.shape import shape_of
from workflow.check.split import Claim
from workflow.conflicts.pairs import Pair, Relation
from workflow.conflicts.relations import is_lenient, relate, relate_exception
from workflow.search.message import Message
from workflow.search.searcher import Searcher

_PROVISIONS_READ = 5
_LONGEST_RULE = 600  # anything longer is a form or a table run together
_LEAST_ODDS = 3.0  # search's log-odds that a provision decides the rule's matter
_CITED_ODDS = 7.0  # and what it is worth that the rule cites it
_LEAST_COVERAGE = 0.55
_LEAST_BELIEF = 0.08
# A pair's fit adds search's log-odds, the share of words in common and the checker's belief.
_COVERAGE_WEIGHT, _BELIEF_WEIGHT = 10, 3
_LIKELY, _SURE = 12.5, 17.0
_MAJORITY = 0.6  # of the belief, for a relation to be more than unclear
_NEAR = 0.1  # in coverage


class _Found(NamedTuple):
    law: LawRule
    relation: Relation
    difference: str
    fit: float


class Pairer:
    def __init__(self, generation: Generation, citer: Citer) -> None:
        # With no model and no glossary, so that every machine makes the same pairs.
        self._searcher = Searcher(generation, citer)
        self._library = library = generation.library
        self._book = LawBook(library)
        self._binding = tuple(k for k, source in library.sources.items() if source.authority.binds)

    def pair(self, provision: Provision, day: date) -> list[Pair]:
        found: dict[int, _Found] = {}
        for rule in filter(_sets_a_standard, rules_of(provision)) if self._binding else ():
            alignments, odds = self._aligned(provision, rule, day)
            lifted = found.get(rule.sets_aside.words.start) if rule.sets_aside else None
            if lifted and _is_an_exception_to_the_law(rule, lifted):
                related = relate_exception(rule, lifted.law, alignments)
                found[rule.words.start] = _Found(lifted.law, *related, lifted.fit)
            elif likeliest := _likeliest(rule, alignments, odds):
                found[rule.words.start] = likeliest
        return [
            Pair(provision.evidence_id, at, law.evidence_id, law.rule.words.start, relation, told)
            for at, (law, relation, told, _) in found.items()
        ]

    def _aligned(self, provision: Provision, rule: Rule, day: date) -> tuple[list[Alignment], dict[str, float]]:
        """An item or a proviso says what it is about only with the sentence that it belongs to."""
        above = [*(rule.sets_aside.lineage if rule.sets_aside else ()), *rule.lineage[:-1]]
        leading = [each.words.bare[:_LONGEST_RULE] for each in dict.fromkeys(above)]
        words = rule.words.bare
        odds = self._found(Message((provision.title, *leading, words)), day)
        for each in self._cited(provision, rule, day):
            odds[each] = max(odds.get(each, 0), _CITED_ODDS)
        laws = [law for each in odds for law in self._book.rules(each, day)]
        if not laws:
            return [], odds
        subject = rule.sets_aside.act.bare if rule.sets_aside else ""
        context = " ".join([provision.title, *leading])
        claim = Claim(0, len(words), words, subject=subject, context=context)
        assertion = replace(read_claim(claim, self._searcher.citer, day), rule=rule)
        aligner = Aligner(assertion, shape_of(assertion), self._book, self._searcher.vocabulary)
        closest = max(laws, key=aligner.overlap.coverage)
        for lower in self._book.below(closest):
            if lower not in odds and self._binds(lower, day):
                odds[lower] = odds[closest.evidence_id]
                laws += self._book.rules(lower, day)
        places = {evidence_id: place for place, evidence_id in enumerate(odds)}
        return [
            each
            for each in aligner.align(laws, places)
            if each.coverage >= _LEAST_COVERAGE and each.law.rule.kind is not RuleKind.PENALTY
        ], odds

    def _found(self, message: Message, day: date) -> dict[str, float]:
        searcher = self._searcher
        inquiry = searcher.prepare(message, day, set(), sources=self._binding)
        hits = [hit for lane in (Lane.LAWS, Lane.RULES) for hit in searcher.retrieve(inquiry, lane)]
        ranked = searcher.rerank(inquiry, hits)[:_PROVISIONS_READ]
        return {hit.evidence_id: hit.odds for hit in ranked if hit.odds >= _LEAST_ODDS}

    def _cited(self, provision: Provision, rule: Rule, day: date) -> list[str]:
        places = {pinpoint(each.path) for each in rule.lineage}
        references = self._library.references_from(provision.evidence_id, day)
        targets = (each.target for each in references if each.origin_pinpoint in places)
        return [each for each in targets if self._binds(each, day)][:_PROVISIONS_READ]

    def _binds(self, evidence_id: str, day: date) -> bool:
        entry = self._library.entry(evidence_id, day)
        return bool(entry and entry.source in self._binding and entry.kind is not Kind.ADDENDUM)


def _sets_a_standard(rule: Rule) -> bool:
    if rule.kind is RuleKind.PENALTY or len(rule.words.bare) > _LONGEST_RULE:
        return False
    if CELL_SEPARATOR in rule.words.text:  # a row of several figures says who approves what
        return len(values_of(rule)) == 1
    return rule.kind is not RuleKind.DEFINITION or bool(values_of(rule))


def _likeliest(rule: Rule, alignments: list[Alignment], odds: Mapping[str, float]) -> _Found | None:
    total = sum(each.belief for each in alignments)
    if total < _LEAST_BELIEF:
        return None
    related = {each: relate(rule, each, alignments) for each in alignments}

    def share(relation: Relation, law: str | None = None) -> float:
        among = (each for each in alignments if law in (None, each.law.evidence_id))
        return sum(each.belief for each in among if related[each][0] is relation) / total

    relation = max(Relation, key=share)
    best = next(each for each in alignments if related[each][0] is relation)
    # A figure that is the law's own, in a rule that fits as well, was taken from that rule.
    restated = (each for each in alignments if related[each][0] is Relation.SAME and _agrees(each))
    if twin := next((each for each in restated if each.coverage > best.coverage - _NEAR), None):
        best, relation = twin, Relation.SAME
    law = best.law.evidence_id
    fit = odds.get(law, 0) + _COVERAGE_WEIGHT * best.coverage + _BELIEF_WEIGHT * total
    if fit < _LIKELY:
        return None
    # The rest of its article, which settles nothing, is still a sign that this is the matter.
    agreed = twin or share(relation) + share(Relation.UNCLEAR, law) >= _MAJORITY
    return _Found(best.law, relation if agreed else Relation.UNCLEAR, related[best][1], fit)


def _agrees(alignment: Alignment) -> bool:
    return any(part.how == "equal" for part in alignment.comparison.parts)


def _is_an_exception_to_the_law(proviso: Rule, lifted: _Found) -> bool:
    restated = lifted.relation is Relation.SAME and lifted.fit >= _SURE
    lifts = is_lenient(proviso) and not is_lenient(lifted.law.rule)
    return restated and lifts and not values_of(proviso)
