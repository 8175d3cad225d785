"""The calls that one question makes to the LLM. A failure is noted and gives None."""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from data.errors import ModelError
from data.law.source import Lane
from workflow.answer.choice import Choice, schema_of
from workflow.answer.deadlines import Deadlines
from workflow.answer.question import Question
from workflow.answer.routing import LaneChoice
from workflow.answer.shortlist import Shortlist
from workflow.models.guard import BadReplyError, LateError
from workflow.models.llm import LLM
from workflow.models.prompts import Prompts
from workflow.tracing.spans import Span

log = logging.getLogger(__name__)
Result = TypeVar("Result")

_HYDE_PROMPTS = {Lane.RULES: "hyde_rules", Lane.LAWS: "hyde_laws", Lane.CASES: "hyde_cases"}
_CLASSIFY_TOKENS = 40
_HYDE_TOKENS = 96
_CHOICE_TOKENS = 96
_LONGEST_QUESTION = 1200  # characters shown to the model
_LONGEST_DRAFT = 600  # for a server that ignores its token cap
_FEWEST_NEW_TERMS = 2


class Calls:
    def __init__(
        self, llm: LLM, prompts: Prompts, deadlines: Deadlines, question: Question
    ) -> None:
        self._llm = llm
        self._prompts = prompts
        self._deadlines = deadlines
        self._question = question
        self._heard = False
        self.given_up = False

    async def classify(self, span: Span) -> LaneChoice | None:
        return await self._attempt(
            lambda: self._llm.ask(
                self._prompts.get("classify"),
                self._asked(),
                LaneChoice,
                span=span,
                max_tokens=_CLASSIFY_TOKENS,
                seconds=self._question.seconds(self._deadlines.classify, share=0.3),
            )
        )

    async def draft(self, lane: Lane, span: Span) -> str | None:
        """HyDE: the passage that would answer the question, to search with."""
        passage = await self._attempt(
            lambda: self._llm.write(
                self._prompts.get(_HYDE_PROMPTS[lane]),
                self._asked(),
                span=span,
                max_tokens=_HYDE_TOKENS,
                seconds=self._question.seconds(self._deadlines.draft, share=0.4),
            )
        )
        passage = (passage or "")[:_LONGEST_DRAFT]
        # An echo of the question would outweigh the glossary's terms with its everyday words.
        terms = self._question.searcher.vocabulary.lexicon.distinct
        new = terms(passage) - terms(self._question.text)
        return passage if len(new) >= _FEWEST_NEW_TERMS else None

    def fits(self, shortlist: Shortlist) -> bool:
        data = {**self._asked(), "evidence": shortlist.evidence}
        return self._llm.fits(self._prompts.get("synthesize"), data, _CHOICE_TOKENS)

    async def choose(self, shortlist: Shortlist, span: Span) -> Choice | None:
        async def ask() -> Choice:
            if not shortlist.options:
                raise BadReplyError("None of the evidence can be shown to the LLM.")
            return await self._llm.ask(
                self._prompts.get("synthesize"),
                {**self._asked(), "evidence": shortlist.evidence},
                Choice,
                schema=schema_of(shortlist),
                context=shortlist,
                span=span,
                max_tokens=_CHOICE_TOKENS,
                seconds=self._question.seconds(self._deadlines.synthesize, share=0.9),
            )

        return await self._attempt(ask)

    async def _attempt(self, call: Callable[[], Awaitable[Result]]) -> Result | None:
        if self.given_up:
            return None
        try:
            result = await call()
        except ModelError as error:
            log.warning("%s", error)
            self._question.degraded.add("llm")
            self._heard |= isinstance(error, BadReplyError)
            self.given_up |= isinstance(error, LateError) or not self._heard
            return None
        self._heard = True
        return result

    def _asked(self) -> dict[str, object]:
        text, earlier, half = self._question.text, self._question.earlier, _LONGEST_QUESTION // 2
        if len(text) > _LONGEST_QUESTION:  # what is asked stands at one end or the other
            text = f"{text[:half]} … {text[-half:]}"
        return ({"earlier": earlier[-half:]} if earlier else {}) | {"question": text}
