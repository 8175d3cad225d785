"""The binding rules that a firm's rule may be about. It is read and aligned as a memo's claim is."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from data.citations.cited import Cited
from data.citations.citer import Citer
from data.index.generation import Generation
from data.law.provision import Provision
from data.law.rule import Rule, RuleKind, rules_of
from data.law.table import CELL_SEPARATOR
from workflow.check.actions import MOST_FETCHED
from workflow.check.align import Alignment
from workflow.check.dossier import Dossier
from workflow.check.law import LawBook
from workflow.check.leads import Leads
from workflow.check.limits import values_of
from workflow.check.read import read_firm_rule
from workflow.conflicts.pairs import Relation
from workflow.conflicts.relations import relate
from workflow.search.searcher import Searcher

_LONGEST_RULE = 600  # anything longer is a form or a table run together


class Candidate(NamedTuple):
    alignment: Alignment
    relation: Relation  # if it is the rule's counterpart
    difference: str


class Finder:
    def __init__(self, generation: Generation, citer: Citer) -> None:
        # With no model and no glossary, so that every machine makes the same pairs.
        self._searcher = Searcher(generation, citer)
        self._book = LawBook(generation.library)
        sources = generation.library.sources.items()
        self._binding = tuple(key for key, source in sources if source.authority.binds)

    def candidates(self, provision: Provision, day: date) -> Iterator[tuple[Rule, list[Candidate]]]:
        citations = self._searcher.citer.cite(provision.text, day, provision)
        for rule in filter(_sets_a_standard, rules_of(provision)) if self._binding else ():
            found = self._alignments(provision, rule, citations, day)
            laws = [each.law for each in found]
            yield rule, [Candidate(a, *relate(rule, a.law, a.comparison, laws)) for a in found]

    def _alignments(
        self, provision: Provision, rule: Rule, citations: Sequence[Cited], day: date
    ) -> list[Alignment]:
        claim = read_firm_rule(provision, rule, citations, self._binding, day)
        leads = Leads(self._searcher, day, set())
        dossier = Dossier(claim, self._book, self._searcher, leads)
        query = f"{claim.context} {claim.subject[:_LONGEST_RULE]} {claim.body}"
        dossier.add([*[*claim.hinted][:MOST_FETCHED], *leads.search(query, self._binding)])
        for _ in ("decree", "notice"):
            below = (lower for each in dossier.incomplete() for lower in dossier.around(each))
            dossier.add([each for each in below if self._binds(each, day)])
        return dossier.alignments

    def _binds(self, evidence_id: str, day: date) -> bool:
        entry = self._book.library.entry(evidence_id, day)
        return entry is not None and entry.source in self._binding


def _sets_a_standard(rule: Rule) -> bool:
    if rule.kind is RuleKind.PENALTY or len(rule.words.bare) > _LONGEST_RULE:
        return False
    if CELL_SEPARATOR in rule.words.text:  # a row of several figures says who approves what
        return len(values_of(rule)) == 1
    return rule.kind is not RuleKind.DEFINITION or bool(values_of(rule))
