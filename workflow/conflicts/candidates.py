"""The binding rules that a firm's rule may be about, each with the signs that it is."""

from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from math import log, log1p

from data.citations.citer import Citer
from data.index.generation import Generation
from data.korean.figures import Figure
from data.korean.modality import Modality
from data.law.provision import Kind, Provision
from data.law.rule import Rule, RuleKind, rules_of
from data.law.source import Lane
from data.law.table import CELL_SEPARATOR
from workflow.check.compare import compare
from workflow.check.law import LawBook, LawRule
from workflow.check.limits import agrees, likeness, values_of
from workflow.check.overlap import Overlap
from workflow.check.parts import Aligned, Comparison, Part
from workflow.check.terms import plain, terms_in
from workflow.conflicts.pairs import Relation
from workflow.conflicts.relations import is_lenient, relate, times_apart
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.message import Message
from workflow.search.searcher import Searcher

_PROVISIONS, _RULES = 6, 20  # how many are read, and compared
_FIGURES = 4  # of one rule
_FITS = ("clause", "cosine", "coverage")
_LONGEST_RULE = 600  # anything longer is a form or a table run together
_LEAST_ODDS = 2.0  # search's log-odds that a provision decides the matter

Signals = dict[str, float]


@dataclass(frozen=True, eq=False)
class Candidate:
    law: LawRule
    relation: Relation  # if it is the rule's counterpart
    difference: str
    signals: Signals


class Finder:
    def __init__(self, generation: Generation, citer: Citer) -> None:
        # With no model and no glossary, so that every machine makes the same pairs.
        self._searcher = Searcher(generation, citer)
        self._library = library = generation.library
        self._book = LawBook(library)
        self._binding = tuple(k for k, source in library.sources.items() if source.authority.binds)

    def candidates(self, provision: Provision, day: date) -> list[tuple[Rule, list[Candidate]]]:
        rules = filter(_sets_a_standard, rules_of(provision)) if self._binding else ()
        citations = self._searcher.citer.cite(provision.text, day, provision)
        spans = [(each.start, each.end) for each in citations]
        named = [each.evidence_id for each in citations if each.source in self._binding]
        cited = self._book.kin([*filter(None, named)][:_PROVISIONS], day, penalties=False)
        return [(r, group) for r in rules for group in self._for(provision, r, spans, cited, day)]

    def _for(
        self,
        provision: Provision,
        rule: Rule,
        citations: list[tuple[int, int]],
        cited: set[str],
        day: date,
    ) -> list[list[Candidate]]:
        """A group for each of its figures, since the law may set them in different places."""
        # An item or a proviso says what it is about only with the sentence that it belongs to.
        lineage = dict.fromkeys([*(rule.sets_aside or rule).lineage, *rule.lineage])
        *leading, words = (_without(each, citations)[:_LONGEST_RULE] for each in lineage)
        message = Message((provision.title, *leading, words))
        inquiry = self._searcher.prepare(message, day, set(), sources=self._binding)
        hits = self._hits(inquiry, cited)
        overlap = Overlap(words, self._searcher.vocabulary)
        found: dict[LawRule, Signals] = {}
        for hit in hits:
            found |= self._read(hit, inquiry, overlap)
        for law in sorted(found, key=lambda law: -_promise(found[law]))[:2]:
            for lower in self._book.below(law):  # the decree that has its figure
                decree = self._hit(lower, day)
                if decree and all(hit.evidence_id != lower for hit in hits):
                    decree.odds = 10 * found[law]["provision"]
                    found |= self._read(decree, inquiry, overlap)
        for law, signals in found.items():
            measures = {figure.measure for figure in law.rule.all_figures}
            signals["same measure"] = any(f.measure in measures for f in values_of(rule))
            signals["cited"] = law.evidence_id in cited
            signals["another is cited"] = bool(cited) and law.evidence_id not in cited
        laws = sorted(found, key=lambda law: -_promise(found[law]))[:_RULES]
        best = {name: max((found[law][name] for law in laws), default=0) for name in _FITS}
        for law in laws:
            found[law] |= _of_wording(message.text, overlap, law)
            found[law] |= {f"{name} behind": found[law][name] - best[name] for name in _FITS}
        comparisons = {law: compare(rule, law.rule, law.nearby) for law in laws}

        def candidate(law: LawRule, figure: Figure | None) -> Candidate:
            comparison = _about(figure, comparisons[law])
            relation, difference = relate(rule, law, comparison, laws)
            signals = found[law] | _of_parts(rule, law, comparison, relation)
            return Candidate(law, relation, difference, signals)

        figures: list[Figure | None] = [*values_of(rule)[:_FIGURES]]
        return [[candidate(law, figure) for law in laws] for figure in figures or [None]]

    def _hits(self, inquiry: Inquiry, cited: set[str]) -> list[Hit]:
        searcher = self._searcher
        found = {
            h.evidence_id: h for n in (Lane.LAWS, Lane.RULES) for h in searcher.retrieve(inquiry, n)
        }
        unfound = (self._hit(each, inquiry.as_of) for each in sorted(cited - found.keys()))
        hits = searcher.rerank(inquiry, [*found.values(), *filter(None, unfound)])
        best = [hit for hit in hits[:_PROVISIONS] if hit.odds >= _LEAST_ODDS]
        best = best or (hits[:1] if searcher.margin(hits) >= 0 else [])
        return [*dict.fromkeys([*best, *[hit for hit in hits if hit.evidence_id in cited][:3]])]

    def _hit(self, evidence_id: str, day: date) -> Hit | None:
        entry = self._library.entry(evidence_id, day)
        if entry is None or entry.deleted or entry.source not in self._binding:
            return None
        return Hit(entry, self._library.sources[entry.source].lane)

    def _read(self, hit: Hit, inquiry: Inquiry, overlap: Overlap) -> dict[LawRule, Signals]:
        if hit.entry.kind is Kind.ADDENDUM or hit.entry.penalises:
            return {}
        reading = self._searcher.ranker.reading(hit.entry)
        pairs = zip(reading.bags.paths, (reading.vectors @ inquiry.vector).tolist(), strict=True)
        cosines = {path[-1].start: cosine for path, cosine in pairs if path}
        scores = {each.path[-1].start: each.score for each in hit.clauses if each.path}
        unscored = -2 if scores else hit.odds - 2
        return {
            law: {
                "provision": max(hit.odds, -2) / 10,
                "clause": max(scores.get(law.rule.path[-1].start, unscored), -2) / 10,
                "cosine": cosines.get(law.rule.path[-1].start, 0),
                "coverage": overlap.coverage(law),
            }
            for law in self._book.rules(hit.evidence_id, inquiry.as_of)
        }


def _sets_a_standard(rule: Rule) -> bool:
    if rule.kind is RuleKind.PENALTY or len(rule.words.bare) > _LONGEST_RULE:
        return False
    if CELL_SEPARATOR in rule.words.text:  # a row of several figures says who approves what
        return len(values_of(rule)) == 1
    return rule.kind is not RuleKind.DEFINITION or bool(values_of(rule))


def _without(rule: Rule, citations: list[tuple[int, int]]) -> str:
    """A law's name has the words of all its provisions."""
    words, at = rule.words.text, rule.words.start
    for start, end in reversed(citations):
        if start in rule.words:
            words = words[: start - at] + words[end - at :].removeprefix("에 따라")
    return " ".join(words.split())


def _about(figure: Figure | None, comparison: Comparison) -> Comparison:
    """Without what concerns the rule's other figures."""

    def concerns(part: Aligned) -> bool:
        if part.figures:
            return part.figures[0] is figure
        return part.part is not Part.FIGURE or part.ours == str(figure)

    return Comparison(tuple(filter(concerns, comparison.parts))) if figure else comparison


def _promise(signals: Signals) -> float:
    fit = signals["clause"] + signals["cosine"] + signals["coverage"]
    return fit + 0.3 * signals.get("same measure", 0)


def _of_wording(text: str, overlap: Overlap, law: LawRule) -> Signals:
    letters = set(pairwise(plain(text)))

    def echo(words: str) -> float:
        """How little else the law's words are about."""
        own = set(pairwise(plain(words)))
        return len(own & letters) / (len(own) or 1)

    said = overlap.held(law.own, *law.led)
    return {
        "any": 1,
        "own": overlap.share(overlap.held(law.own)),
        "matched": log1p(overlap.weight(said)) / 3,
        "phrases": overlap.phrases(law.own, *law.led),
        "deed": overlap.share(said, overlap.mask(overlap.spoken[-2:])),
        "echo": echo(law.rule.words.bare),
        "echo of act": echo(law.rule.act.bare[-30:]),
        "echo of lead": echo(law.rule.lineage[0].words.bare),
        "echo of title": echo(law.provision.title),
        "exception": bool(law.rule.sets_aside),
        "definition": law.rule.kind is RuleKind.DEFINITION,
        "depth": len(law.rule.path) / 3,
        "late": min(law.rule.path[0].start, 1000) / 1000,
    }


def _of_parts(rule: Rule, law: LawRule, comparison: Comparison, relation: Relation) -> Signals:
    pairs = [each.figures for each in comparison.parts if each.figures and each.part is Part.FIGURE]
    differing = {each.part for each in comparison.differences}
    near = plain(" ".join(theirs.before + theirs.after for _, theirs in pairs))
    beside = [t for ours, _ in pairs for t in terms_in(ours.before)[-3:] + terms_in(ours.after)[:3]]
    kind = (
        "unclear"
        if relation is Relation.UNCLEAR
        else "same"
        if relation is Relation.SAME
        else "differs"
    )
    return {
        f"{kind} {'in figures' if pairs else 'in words'}": 1,
        "leave against the law": relation is Relation.LAXER and not pairs,
        "leave against a duty": rule.force is Modality.PERMITS
        and law.rule.force is Modality.OBLIGES,
        "both lenient": is_lenient(rule) and is_lenient(law.rule),
        "figure alone": bool(values_of(rule)) and not pairs,
        "no force": not (rule.force or pairs),
        "figure agreed": any(agrees(*each) for each in pairs),
        "unbounded": any(not ours.bound and theirs.bound for ours, theirs in pairs),
        "one of several": len(values_of(rule)) > 1,
        "likeness": max((likeness(*each) for each in pairs), default=0),
        "beside": sum(term.is_in(near) for term in beside) / (len(beside) or 1),
        "other unit": any(a.quantity.unit is not b.quantity.unit for a, b in pairs),
        "other bound": any(a.bound is not b.bound for a, b in pairs),
        "far apart": max((log(times_apart(*each)) for each in pairs), default=0) / 3,
        "ceiling": any(theirs.ceiling for _, theirs in pairs),
        "no number": any(not (a.quantity.value and b.quantity.value) for a, b in pairs),
        "other word": Part.WORD in differing,
        "other party": Part.PARTY in differing,
    }
