"""All that is known about one claim so far, and what it shows."""

import re
from dataclasses import replace

from data.korean.penalties import ABOUT_PENALTY
from data.law.reference import Relation
from workflow.check.actions import Action
from workflow.check.align import Aligner
from workflow.check.alignment import Alignment
from workflow.check.history import judge_change
from workflow.check.law import LawBook, LawRule
from workflow.check.leads import Leads
from workflow.check.ranking import judge_ranking
from workflow.check.read import Assertion, one_rule
from workflow.check.replies import CheckedClaim, Evidence, Plan, Step, Verdict
from workflow.check.shape import Method, shape_of
from workflow.check.terms import plain
from workflow.check.verdict import WORTH_SHOWING, Finding, judge, out_of_reach, undecided
from workflow.conflicts.claims import reconsidered
from workflow.evidence.citations import Link, citation_of
from workflow.evidence.quotes import quote
from workflow.search.searcher import Searcher

_LEADING = 3
_UNLIKELY = 0.01  # the belief that any rule is about it
_LEGAL = re.compile(
    f"{ABOUT_PENALTY.pattern}|법정|법적|법령|법상|규정상|원칙|(?:금지|보고|신고) 대상"
)
_MOST_PENALTIES = 4
_MOST_EVIDENCE = 4


class Dossier:
    def __init__(self, claim: Assertion, book: LawBook, searcher: Searcher, leads: Leads) -> None:
        self.claim, self.book, self.leads = claim, book, leads
        self.shape = shape_of(claim)
        self.aligner = Aligner(claim, self.shape, book, searcher.vocabulary, leads)
        self.read: set[str] = set()
        self.rules: list[LawRule] = []  # of what has been read, the closest in wording first
        self.proposed: Finding | None = None  # what a model's formula or wording came to
        self.taken: list[Action] = []
        self.steps: list[Step] = []
        self.foregone = out_of_reach(claim)
        self._searcher = searcher
        self._alignments: list[Alignment] | None = None
        self._finding: Finding | None = None

    def add(self, evidence_ids: list[str]) -> None:
        for evidence_id in evidence_ids:
            if evidence_id not in self.read:
                self.read.add(evidence_id)
                self.rules += self.book.rules(evidence_id, self.claim.day)
        self.rules.sort(key=lambda law: -self.aligner.overlap.coverage(law))
        self._alignments = self._finding = None

    @property
    def alignments(self) -> list[Alignment]:
        if self._alignments is None:
            self.leads.weigh(self.read)
            self._alignments = self.aligner.align(self.rules)
        return self._alignments

    @property
    def finding(self) -> Finding:
        self._finding = self._finding or self.foregone or self._judged()
        return self._finding if self._finding.decided else self.proposed or self._finding

    @property
    def is_business(self) -> bool:
        """Whether it is the office's own affair: it names no law, and no rule is about it."""
        claim = self.claim
        names_law = claim.claim.citations or claim.sources or claim.unloaded or claim.abroad
        if names_law or self.finding.verdict != "unverifiable" or _LEGAL.search(claim.body):
            return False
        if (claim.rule.force and not claim.requests) or "야 한다" in claim.body:
            return not (self.aligner.overlap.terms or claim.values)
        return sum(each.belief for each in self.alignments) < _UNLIKELY

    def reworded(self, ours: str, theirs: str) -> Finding:
        """A model's guess at what words mean can bring a rule forward, but settles nothing."""
        body = self.claim.body.replace(ours, theirs)
        other = Dossier(
            replace(self.claim, body=body, rule=one_rule(body)),
            self.book,
            self._searcher,
            self.leads,
        )
        other.add(sorted(self.read))
        found = other.finding
        if found.decided:
            told = (
                f"언어 모델의 제안대로 ‘{ours}’을(를) ‘{theirs}’(으)로 읽으면: {found.explanation}"
            )
            verdict: Verdict = "partial" if found.verdict == "match" else "unverifiable"
            self.proposed = replace(found, verdict=verdict, explanation=told, sum=None)
        return found

    def around(self, evidence_id: str) -> list[str]:
        """The unread provisions that complete those of its rules which fit the claim best."""
        own = [law for law in self.rules if law.evidence_id == evidence_id]
        own = [*own[:2], *[law for law in own if law.rule.delegates][:2]]
        ids = [lower for law in own for lower in self.book.below(law)]
        if ABOUT_PENALTY.search(self.claim.body):
            ids += self.book.linked([evidence_id], self.claim.day, Relation.PENALISES)[
                :_MOST_PENALTIES
            ]
        return [each for each in dict.fromkeys(ids) if each not in self.read]

    def incomplete(self) -> tuple[str, ...]:
        """The provisions that fit best and still have an unread decree or penalty."""
        closest = [*dict.fromkeys(law.evidence_id for law in self.rules)][:_LEADING]
        leading = [*self.claim.pointed, *closest]
        return tuple(
            each for each in dict.fromkeys(leading) if each in self.read and self.around(each)
        )

    def report(self, plan: Plan) -> CheckedClaim:
        claim, finding = self.claim.claim, self.finding
        by_law = by_firm = finding
        own = [law for law in self.rules if self.book.is_own(law.evidence_id)]
        if own and not self.foregone and self.shape.method is Method.PLAIN:
            public = [law for law in self.rules if not self.book.is_own(law.evidence_id)]
            by_law = judge(self.claim, self.aligner.align(public), self.book)
            by_firm = judge(self.claim, self.aligner.align(own), self.book)
        pairs = self._searcher.pairs
        finding = reconsidered(finding, by_law, by_firm, self.claim, self.book, pairs)
        clauses = {(id(law.provision), law.rule.path): law for law in finding.evidence}
        return CheckedClaim(
            start=claim.start,
            end=claim.end,
            text=claim.text,
            verdict=finding.verdict,
            type=plan.type,
            explanation=finding.explanation,
            claimed=finding.claimed,
            actual=finding.actual,
            evidence=[self._quoted(law) for law in list(clauses.values())[:_MOST_EVIDENCE]],
            plan=plan,
            steps=self.steps,
        )

    def _judged(self) -> Finding:
        claim, shape, overlap = self.claim, self.shape, self.aligner.overlap
        miscited = any(cited.status.is_wrong for cited in claim.claim.citations)
        if miscited or not (shape.sides or shape.method in (Method.CHANGE, Method.FORMULA)):
            return judge(claim, self.alignments, self.book)
        rules = [
            law for law in self.rules if law.evidence_id in self.aligner.kin or not claim.cited
        ]
        finding = None
        if shape.method is Method.CHANGE and not claim.about_the_firm:
            finding = judge_change(claim, shape, overlap, rules, self.book)
        elif shape.sides:
            close = [law for law in rules if overlap.coverage(law) >= WORTH_SHOWING]
            finding = judge_ranking(shape, close, self.book, self._searcher.vocabulary)
        return finding or undecided(self.alignments, self.book)

    def _quoted(self, law: LawRule) -> Evidence:
        overlap = self.aligner.overlap
        quoted = quote(
            law.provision, law.rule.path, lambda run: overlap.share(overlap.held(plain(run)))
        )
        citation = citation_of(self.book.library, Link(quoted), law.day)
        return Evidence.model_validate(citation, from_attributes=True)
