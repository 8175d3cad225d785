"""Check a model's draft against the evidence, keep what holds, and put back what it left out."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from data.citations.citer import Citer
from data.korean.modality import Modality
from data.korean.quantities import quantities
from workflow.replies import Citation, Verdict
from workflow.verify.draft import MAX_STATEMENTS, Draft, Statement, handle
from workflow.verify.figures import check_figures
from workflow.verify.grounds import Grounds, UnverifiedError
from workflow.verify.hygiene import check_not_planted, tidy, without_quoted_asides
from workflow.verify.mentions import without_mentions
from workflow.verify.norms import clauses, sentences
from workflow.verify.polarity import Claim, claims_in
from workflow.verify.restoration import says_all
from workflow.verify.verdicts import check_restored, check_verdict
from workflow.verify.vocabulary import Wording, terms

_OF_ANY_PENALTY = {"위반", "징역", "벌금", "과태료", "부과", "처하다"}
_SAYS = {
    "prohibited": {Modality.FORBIDS, Modality.OBLIGES},
    "allowed": {Modality.PERMITS, Modality.EXEMPTS},
}


@dataclass(frozen=True)
class Verified:
    verdict: Verdict
    conclusion: str
    statements: dict[int, str]  # by the rank of their evidence
    qualified: bool  # the rule concluded from has an exception that the model did not give


@dataclass(frozen=True)
class Review:
    """There may be both: an answer that stands without the statements that had problems."""

    verified: Verified | None
    problems: list[str]


class Verifier:
    def __init__(
        self, question: str, evidence: Sequence[Citation], citer: Citer, as_of: date
    ) -> None:
        self._question = question
        self._evidence = [Grounds(citation) for citation in evidence]
        self._citer = citer
        self._as_of = as_of

    def review(self, draft: Draft, shown: int) -> Review:
        """The model saw the first `shown` pieces of evidence. The rest still count against it."""
        if draft.verdict == "unclear":
            return Review(None, [])
        ranks = {handle(rank): rank for rank in range(shown)}
        if not 0 < len(draft.statements) <= 2 * MAX_STATEMENTS:
            return Review(None, [f"there must be 1 to {MAX_STATEMENTS} statements"])
        texts: dict[int, list[str]] = defaultdict(list)
        stated: dict[int, list[Claim]] = {}
        problems = []
        for number, statement in enumerate(draft.statements, 1):
            try:
                rank, text, claims = self._statement(statement, ranks)
            except UnverifiedError as fault:
                problems.append(f"statement {number} {fault}")
            else:
                texts[rank].append(text)
                stated.setdefault(rank, []).extend(claims)
        # What was dropped may have been the very condition of a leave.
        if not stated or (problems and draft.verdict in ("allowed", "conditional")):
            return Review(None, problems)
        lines = {rank: self._lines(rank, stated[rank]) for rank in sorted(stated)}
        written = {rank: " ".join(dict.fromkeys(texts[rank])) for rank in lines}
        statements = {}
        for rank in lines:
            whole = self._evidence[rank].outline.words(lines[rank])
            statements[rank] = written[rank] if says_all(written[rank], whole) else whole
        part = "the verdict"
        try:
            leads = check_verdict(draft.verdict, stated, self._evidence, self._question)
            for rank in leads:
                check_restored(draft.verdict, self._evidence[rank], lines[rank], written[rank])
            if problems and any(claim.lenient for rank in leads for claim in stated[rank]):
                return Review(None, problems)
            part = "the conclusion"
            self._check_conclusion(draft, stated)
        except UnverifiedError as fault:
            return Review(None, [*problems, f"{part} {fault}"])
        conclusion = " ".join(statements[rank] for rank in leads)
        qualified = any(self._has_unstated_exception(rank, stated[rank]) for rank in leads)
        return Review(Verified(draft.verdict, conclusion, statements, qualified), problems)

    def _has_unstated_exception(self, rank: int, claims: Sequence[Claim]) -> bool:
        rules = self._evidence[rank].norms
        excepted = any(rule.exception or "제외" in rule.words for rule in rules)
        return excepted and not any(claim.norm.exception for claim in claims)

    def _lines(self, rank: int, claims: Sequence[Claim]) -> list[int]:
        return self._evidence[rank].outline.around([n for c in claims for n in c.norm.lines])

    def _statement(
        self, statement: Statement, ranks: dict[str, int]
    ) -> tuple[int, str, list[Claim]]:
        rank = ranks.get(statement.evidence)
        if rank is None:
            raise UnverifiedError("points at evidence that was not given")
        grounds = self._evidence[rank]
        text = tidy(statement.text)
        prose = self._without_names(text, [grounds])
        quoted = f"{grounds.citation.title} {grounds.text}"
        known = Wording(quoted)
        if foreign := [term for term in dict.fromkeys(terms(prose)) if term not in known]:
            raise UnverifiedError(
                f"uses words that its evidence does not: {', '.join(foreign[:6])}"
            )
        own = set(terms(prose)) - _OF_ANY_PENALTY
        if not own or len(own) + len(quantities(prose)) < 2:
            raise UnverifiedError("says nothing of its evidence")
        claims = claims_in(prose, grounds.norms, quoted)
        check_not_planted(grounds.outline.words(self._lines(rank, claims)))
        return rank, text, claims

    def _check_conclusion(self, draft: Draft, stated: dict[int, list[Claim]]) -> None:
        """It is never shown, but a false one tells that the model misread its evidence."""
        text = tidy(draft.conclusion)
        prose = self._without_names(text, [self._evidence[rank] for rank in stated])
        forces = {force for part in sentences(prose) for _, force in clauses(part) if force}
        shown = [claim for claims in stated.values() for claim in claims]
        if any(force.lenient for force in forces) and not any(claim.lenient for claim in shown):
            raise UnverifiedError("gives a leave that no statement gives")
        if forces and not forces & _SAYS.get(draft.verdict, forces):
            raise UnverifiedError(f"does not say that it is {draft.verdict}")

    def _without_names(self, text: str, grounds: Sequence[Grounds]) -> str:
        """Check what is named and counted, and return the words that remain to be checked."""
        evidence = "\n".join(item.text for item in grounds)
        prose = without_quoted_asides(text, evidence)
        prose = without_mentions(prose, grounds, self._citer, self._as_of)
        check_figures(prose, evidence)
        return prose
