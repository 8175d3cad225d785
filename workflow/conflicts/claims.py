"""In a memo, a laxer rule of the firm's confirms nothing, and a stricter one is no mistake."""

from dataclasses import replace
from datetime import date

from workflow.check.alignment import Alignment
from workflow.check.law import LawBook, LawRule
from workflow.check.read import Assertion
from workflow.check.verdict import WORTH_SHOWING, Finding
from workflow.conflicts.listing import warning
from workflow.conflicts.pairs import Pair, Pairs, Relation


def reconsidered(
    finding: Finding, claim: Assertion, alignments: list[Alignment], book: LawBook, pairs: Pairs
) -> Finding:
    day = claim.day
    for own in finding.evidence:
        for pair in _pairs_of(own, pairs, Relation.LAXER):
            verdict = finding.verdict
            if verdict == "match":  # one that cites the firm's rule does report it rightly
                verdict = "partial" if own.evidence_id in claim.cited else "mismatch"
            return replace(
                finding,
                verdict=verdict,
                explanation=f"{finding.explanation} {warning(book.library, pair, day)}",
                evidence=(*_law_of(pair, book, day), *finding.evidence),
            )
    if finding.verdict == "match" or claim.sources:
        return finding
    laws = {law.evidence_id for law in finding.evidence}
    for each in alignments:
        own = each.law
        restated = each.verdict == "match" and each.coverage >= (1 + WORTH_SHOWING) / 2
        if not restated or not claim.cited.keys() <= {own.evidence_id}:
            continue
        for pair in _pairs_of(own, pairs, Relation.STRICTER):
            if pair.law in laws or own.evidence_id in laws:
                told = f"{book.name(own)}의 내용과 같습니다. {warning(book.library, pair, day)}"
                return Finding("match", told, evidence=(own, *_law_of(pair, book, day)))
    return finding


def _pairs_of(own: LawRule, pairs: Pairs, relation: Relation) -> list[Pair]:
    found = pairs.of(own.evidence_id, own.day)
    return [pair for pair in found if pair.relation is relation and pair.at in own.rule.words]


def _law_of(pair: Pair, book: LawBook, day: date) -> list[LawRule]:
    return [law for law in book.rules(pair.law, day) if law.rule.words.start == pair.law_at][:1]
