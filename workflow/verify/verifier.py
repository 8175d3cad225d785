"""Check a model's draft against the evidence, and keep only what holds."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from data.citations.citer import Citer
from data.law.quantities import quantities
from workflow.replies import Citation, Verdict
from workflow.verify.draft import MAX_STATEMENTS, Draft, Statement, handle
from workflow.verify.figures import check_figures
from workflow.verify.grounds import Grounds, UnverifiedError
from workflow.verify.hygiene import tidy, without_quoted_asides
from workflow.verify.mentions import without_mentions
from workflow.verify.polarity import Claim, claims_in
from workflow.verify.verdicts import check_verdict
from workflow.verify.vocabulary import Wording, terms

_MAX_BORROWED = 4  # words of the question in a conclusion


@dataclass(frozen=True)
class Verified:
    verdict: Verdict
    conclusion: str
    statements: dict[int, str]  # by the rank of their evidence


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
        part = "the conclusion"
        try:
            conclusion, claims = self._conclusion(draft.conclusion, stated)
            if problems and any(claim.lenient for claim in claims):
                return Review(None, problems)
            part = "the verdict"
            check_verdict(draft.verdict, claims, stated, self._evidence, self._question)
        except UnverifiedError as fault:
            return Review(None, [*problems, f"{part} {fault}"])
        statements = {rank: " ".join(dict.fromkeys(texts[rank])) for rank in sorted(texts)}
        return Review(Verified(draft.verdict, conclusion, statements), problems)

    def _statement(
        self, statement: Statement, ranks: dict[str, int]
    ) -> tuple[int, str, list[Claim]]:
        rank = ranks.get(statement.evidence)
        if rank is None:
            raise UnverifiedError("points at evidence that was not given")
        grounds = self._evidence[rank]
        text = tidy(statement.text)
        prose = self._without_names(text, [grounds])
        _refuse(_foreign(prose, [grounds]))
        if len(set(terms(prose))) + len(quantities(prose)) < 2:
            raise UnverifiedError("says nothing of its evidence")
        return rank, text, claims_in(prose, grounds.norms, grounds.text, summary=False)

    def _conclusion(self, written: str, stated: dict[int, list[Claim]]) -> tuple[str, list[Claim]]:
        grounds = [self._evidence[rank] for rank in stated]
        text = tidy(written)
        prose = self._without_names(text, grounds)
        # A leave may be concluded only where a statement has spelled it out.
        granted = [claim.norm for claims in stated.values() for claim in claims if claim.lenient]
        norms = [
            norm for item in grounds for norm in item.norms if norm in granted or not norm.lenient
        ]
        claims = claims_in(prose, norms, "\n".join(item.text for item in grounds), summary=True)
        # A ban, a duty or a figure may be put in the asker's words. Nothing else may.
        borrowed, asked = _foreign(prose, grounds), Wording(self._question)
        anchored = all(claim.modality or quantities(claim.words) for claim in claims)
        if anchored and len(borrowed) <= _MAX_BORROWED:
            borrowed = [term for term in borrowed if term not in asked]
        _refuse(borrowed)
        return text, claims

    def _without_names(self, text: str, grounds: Sequence[Grounds]) -> str:
        """Check what is named and counted, and return the words that remain to be checked."""
        evidence = "\n".join(item.text for item in grounds)
        prose = without_quoted_asides(text, evidence)
        prose = without_mentions(prose, grounds, self._citer, self._as_of)
        check_figures(prose, evidence)
        return prose


def _foreign(prose: str, grounds: Sequence[Grounds]) -> list[str]:
    known = Wording(
        "\n".join(f"{g.citation.source_name} {g.citation.title}\n{g.text}" for g in grounds)
    )
    return [term for term in dict.fromkeys(terms(prose)) if term not in known]


def _refuse(foreign: Sequence[str]) -> None:
    if foreign:
        raise UnverifiedError(f"uses words that its evidence does not: {', '.join(foreign[:6])}")
