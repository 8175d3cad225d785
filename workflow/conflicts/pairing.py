"""Pair each of a firm's rules with the binding rule on its matter, aligned as a memo's claim is."""

from collections.abc import Iterator, Sequence
from datetime import date

from data.citations.cited import Cited
from data.citations.citer import Citer
from data.index.generation import Generation
from data.korean.modality import Modality
from data.law.provision import Provision
from data.law.rule import Rule, RuleKind, rules_of
from data.law.table import CELL_SEPARATOR
from workflow.check.actions import MOST_FETCHED
from workflow.check.alignment import Alignment
from workflow.check.dossier import Dossier
from workflow.check.law import LawBook
from workflow.check.leads import Leads
from workflow.check.limits import values_of
from workflow.check.parts import Aligned, Outcome, Part
from workflow.check.read import read_firm_rule
from workflow.check.verdict import shortened
from workflow.conflicts.pairs import Pair, Relation
from workflow.search.searcher import Searcher

_LIKELY = 0.5  # the chance that a pair needs, and that its relation does

_LONGEST_RULE = 600  # anything longer is a form or a table run together


class Pairer:
    def __init__(self, generation: Generation, citer: Citer) -> None:
        # With no model and no glossary, so that every machine makes the same pairs.
        self._searcher = Searcher(generation, citer)
        self._book = LawBook(generation.library)
        sources = generation.library.sources.items()
        self._binding = tuple(key for key, source in sources if source.authority.binds)

    def pair(self, provision: Provision, day: date) -> list[Pair]:
        pairs, unlike = [], set()
        for rule, alignments in self.aligned(provision, day):
            if (found := likeliest(alignments)) is None:
                continue
            relation, best = found
            # A leave from a ban that the law does not have, where the law only sets a duty.
            lifted = rule.sets_aside and rule.sets_aside.words.start
            bans = best.law.rule.force is Modality.FORBIDS or values_of(rule)
            if relation is Relation.LAXER and lifted in unlike and not bans:
                relation = Relation.UNCLEAR
            if rule.force is Modality.FORBIDS and relation is not Relation.SAME:
                unlike.add(rule.words.start)
            others = _also_breached(best, alignments) if relation is Relation.LAXER else []
            for each in (best, *others):
                own, law = (provision.evidence_id, rule.words.start), each.law
                told = _difference(relation, each)
                pairs.append(Pair(*own, law.evidence_id, law.rule.words.start, relation, told))
        return list(dict.fromkeys(pairs))

    def aligned(self, provision: Provision, day: date) -> Iterator[tuple[Rule, list[Alignment]]]:
        citations = self._searcher.citer.cite(provision.text, day, provision)
        for rule in filter(_sets_a_standard, rules_of(provision)) if self._binding else ():
            yield rule, self._alignments(provision, rule, citations, day)

    def _alignments(
        self, provision: Provision, rule: Rule, citations: Sequence[Cited], day: date
    ) -> list[Alignment]:
        claim = read_firm_rule(provision, rule, citations, self._binding, day)
        leads = Leads(self._searcher, day, set())
        dossier = Dossier(claim, self._book, self._searcher, leads)
        query = f"{claim.context} {claim.subject[:_LONGEST_RULE]} {claim.body}"
        dossier.add([*[*claim.pointed][:MOST_FETCHED], *leads.search(query, self._binding)])
        for _ in ("decree", "notice"):
            below = (lower for each in dossier.incomplete() for lower in dossier.around(each))
            dossier.add([each for each in below if self._book.authority(each).binds])
        return dossier.alignments


def likeliest(alignments: Sequence[Alignment]) -> tuple[Relation, Alignment] | None:
    if sum(each.belief for each in alignments) < _LIKELY:
        return None
    for relation in (Relation.LAXER, Relation.STRICTER, Relation.SAME):
        showing = [each for each in alignments if _can_show(relation, each)]
        if sum(each.chances[relation] for each in showing) >= _LIKELY:
            return relation, max(showing, key=lambda each: each.chances[relation])
    return Relation.UNCLEAR, alignments[0]


def _also_breached(best: Alignment, alignments: Sequence[Alignment]) -> list[Alignment]:
    """Where it is in doubt which of two laws a rule is laxer than, the reader needs both."""
    others = (a for a in alignments if a.law.provision is not best.law.provision)
    likely = (a for a in others if a.chances[Relation.LAXER] >= _LIKELY / 2)
    return [each for each in likely if _can_show(Relation.LAXER, each)][:1]


def _can_show(relation: Relation, alignment: Alignment) -> bool:
    """A rulebook may name its own officers and add steps, so only a figure rules out "the same"."""
    if relation is Relation.SAME:
        return not any(each.part is Part.FIGURE for each in alignment.comparison.differences)
    return bool(_showing(relation, alignment))


def _showing(relation: Relation, alignment: Alignment) -> list[Aligned]:
    """The parts by which it could be laxer, stricter or unclear."""
    suspects = alignment.comparison.suspects
    figures = [each for each in suspects if each.figures]
    if relation is Relation.LAXER:  # but not by a leave that the law's own exception gives
        if any(each.how == "excepted" for each in suspects):
            return figures
        suspects = [each for each in suspects if each.part in (Part.FORCE, Part.CONDITION)]
    elif relation is Relation.STRICTER:
        figures = [each for each in figures if each.outcome is not Outcome.LAXER]
        suspects = [each for each in suspects if each.outcome is Outcome.STRICTER]
    return figures[:2] or suspects[:1]


def _difference(relation: Relation, alignment: Alignment) -> str:
    return "; ".join(
        f"사규 ‘{shortened(each.ours)}’, 법규"
        + (f" ‘{shortened(each.theirs)}’" if each.theirs else "에는 없음")
        for each in (_showing(relation, alignment) if relation is not Relation.SAME else ())
    )


def _sets_a_standard(rule: Rule) -> bool:
    if rule.kind is RuleKind.PENALTY or len(rule.words.bare) > _LONGEST_RULE:
        return False
    if CELL_SEPARATOR in rule.words.text:  # a row of several figures says who approves what
        return len(values_of(rule)) == 1
    return rule.kind is not RuleKind.DEFINITION or bool(values_of(rule))
