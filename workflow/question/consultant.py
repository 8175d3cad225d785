"""The calls that a question makes to the LLM. A failure is noted and gives None, never an error."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from data.errors import ModelError
from data.korean.marks import without_marks
from data.law.source import Lane
from workflow.models.guard import BadReplyError
from workflow.models.llm import LLM
from workflow.models.prompts import Prompts
from workflow.question.deadlines import Deadlines
from workflow.question.routing import LaneChoice
from workflow.question.run import Run
from workflow.replies import Citation
from workflow.tracing.spans import Span
from workflow.verify.draft import Draft, handle
from workflow.verify.norms import reading_order
from workflow.verify.vocabulary import terms

log = logging.getLogger(__name__)
Result = TypeVar("Result")

_HYDE_PROMPTS = {Lane.RULES: "hyde_rules", Lane.LAWS: "hyde_laws", Lane.CASES: "hyde_cases"}
_CLASSIFY_TOKENS = 40
_HYDE_TOKENS = 96
_ANSWER_TOKENS = 640
_LONGEST_QUESTION = 1200  # characters shown to the model
_LONGEST_DRAFT = 600  # for a server that ignores its token cap
_FEWEST_NEW_TERMS = 2
_EVIDENCE_CHARACTERS = 2400  # reading more costs seconds, and the best evidence comes first


class Consultant:
    def __init__(self, llm: LLM, prompts: Prompts, deadlines: Deadlines) -> None:
        self._llm = llm
        self._prompts = prompts
        self._deadlines = deadlines

    async def classify(self, run: Run, span: Span) -> LaneChoice | None:
        return await _attempt(
            run,
            lambda: self._llm.ask(
                self._prompts.get("classify"),
                _question(run),
                LaneChoice,
                span=span,
                max_tokens=_CLASSIFY_TOKENS,
                seconds=run.seconds(self._deadlines.classify, share=0.3),
            ),
        )

    async def imagine(self, run: Run, lane: Lane, span: Span) -> str | None:
        """HyDE: the passage that would answer the question, to search with."""
        passage = await _attempt(
            run,
            lambda: self._llm.write(
                self._prompts.get(_HYDE_PROMPTS[lane]),
                _question(run),
                span=span,
                max_tokens=_HYDE_TOKENS,
                seconds=run.seconds(self._deadlines.draft, share=0.4),
            ),
        )
        passage = (passage or "")[:_LONGEST_DRAFT]
        # An echo of the question would outweigh the glossary's terms with its everyday words.
        new = set(terms(passage)) - set(terms(run.question))
        return passage if len(new) >= _FEWEST_NEW_TERMS else None

    async def synthesize(
        self,
        run: Run,
        evidence: Sequence[Citation],
        span: Span,
        rejected: Draft | None = None,
        problems: Sequence[str] = (),
    ) -> tuple[Draft | None, int]:
        """The draft, and how many citations it saw: whole ones, so that no proviso is lost."""
        prompt = self._prompts.get("synthesize")
        shown: list[dict[str, str]] = []
        data = {**_question(run), "evidence": shown}
        if rejected:
            data |= {"rejected": rejected.model_dump(), "problems": list(problems)}
        for rank, citation in enumerate(evidence):
            shown.append(_shown(rank, citation))
            lengthy = rank > 0 and sum(len(item["text"]) for item in shown) > _EVIDENCE_CHARACTERS
            if lengthy or not self._llm.fits(prompt, data, _ANSWER_TOKENS):
                shown.pop()
                break

        async def ask() -> Draft:
            if not shown:
                raise BadReplyError("The best evidence does not fit the LLM's context.")
            return await self._llm.ask(
                prompt,
                data,
                Draft,
                span=span,
                max_tokens=_ANSWER_TOKENS,
                seconds=run.seconds(self._deadlines.synthesize, share=0.9),
                repairs=0 if rejected else 1,
            )

        return await _attempt(run, ask), len(shown)


async def _attempt(run: Run, call: Callable[[], Awaitable[Result]]) -> Result | None:
    if run.llm_reachable is False:
        return None
    try:
        result = await call()
    except ModelError as error:
        log.warning("%s", error)
        run.degraded.add("llm")
        run.llm_reachable = bool(run.llm_reachable) or isinstance(error, BadReplyError)
        return None
    run.llm_reachable = True
    return result


def _question(run: Run) -> dict[str, object]:
    question, half = run.question, _LONGEST_QUESTION // 2
    if len(question) > _LONGEST_QUESTION:  # what is asked stands at one end or the other
        question = f"{question[:half]} … {question[-half:]}"
    return {"question": question} | ({"earlier": run.earlier[-half:]} if run.earlier else {})


def _shown(rank: int, citation: Citation) -> dict[str, str]:
    """Article numbers are kept from the model, which has no need to repeat them."""
    item = {"handle": handle(rank), "kind": citation.authority_label, "title": citation.title}
    if citation.case and citation.case.compensation_ratio:
        item["배상비율"] = citation.case.compensation_ratio
    return {**item, "text": "\n".join(map(without_marks, reading_order(citation)))}
