"""In a memo, a laxer rule of the firm's confirms nothing, and a stricter one is no mistake."""

from dataclasses import replace
from datetime import date

from workflow.check.law import LawBook, LawRule
from workflow.check.read import Assertion
from workflow.check.verdict import Finding
from workflow.conflicts.listing import warning
from workflow.conflicts.pairs import Pair, Pairs, Relation


def reconsidered(
    together: Finding,
    by_law: Finding,
    by_firm: Finding,
    claim: Assertion,
    book: LawBook,
    pairs: Pairs,
) -> Finding:
    """From what a claim comes to by all rules together, by the law's alone, and by the firm's."""
    day, ids = claim.day, {own.evidence_id for own in by_firm.evidence}
    of_the_firm = claim.about_the_firm or any(map(book.is_own, claim.cited))
    finding = together
    if not of_the_firm and (by_law.verdict == "match" or (by_law.decided and not together.decided)):
        finding = by_law
    restated = by_firm.verdict == "match"
    of_the_law = claim.sources or not claim.cited.keys() <= ids
    if restated and by_law.laxer:  # though the pairing missed it
        told = f"{by_firm.explanation} 그러나 법규보다 느슨합니다. {by_law.explanation}"
        evidence = (*by_law.evidence, *by_firm.evidence)
        finding = replace(by_law, explanation=told, evidence=evidence)
        return replace(finding, verdict="partial") if claim.cited.keys() & ids else finding
    if restated and (of_the_firm or not (of_the_law or by_law.verdict == "match")):
        finding = by_firm
    elif restated and of_the_law and by_law.decided:
        finding = by_law
    # A claim that the binding law confirms is no less true for a laxer rule beside it.
    restated = restated and not (
        by_law.verdict == "match"
        and all(book.authority(law.evidence_id).binds for law in by_law.evidence)
    )
    for own in dict.fromkeys([*finding.evidence, *(by_firm.evidence if restated else ())]):
        for pair in _pairs_of(own, pairs, Relation.LAXER):
            verdict = finding.verdict
            if verdict == "match":  # one that cites the firm's rule does report it rightly
                verdict = "partial" if own.evidence_id in claim.cited else "mismatch"
            told = f"{finding.explanation} {warning(book.library, pair, day)}"
            evidence = (*_law_of(pair, book, day), *finding.evidence, own)
            return replace(finding, verdict=verdict, explanation=told, evidence=evidence)
        for pair in _pairs_of(own, pairs, Relation.STRICTER) if finding is by_firm else ():
            told = f"{finding.explanation} {warning(book.library, pair, day)}"
            return replace(finding, explanation=told, evidence=(own, *_law_of(pair, book, day)))
    return finding


def _pairs_of(own: LawRule, pairs: Pairs, relation: Relation) -> list[Pair]:
    found = pairs.of(own.evidence_id, own.day)
    return [pair for pair in found if pair.relation is relation and pair.at in own.rule.words]


def _law_of(pair: Pair, book: LawBook, day: date) -> list[LawRule]:
    return [law for law in book.rules(pair.law, day) if law.rule.words.start == pair.law_at][:1]
