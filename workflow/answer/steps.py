"""classify → lanes, side by side → rerank → synthesize → verify. The signatures are the graph."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from workflows import Context, Workflow, step

from data.errors import IndexUnavailableError
from data.law.source import Lane
from workflow.answer import explain, progress, routing
from workflow.answer.calls import Calls
from workflow.answer.compose import compose
from workflow.answer.deadlines import Deadlines
from workflow.answer.decision import Decision, decide, is_worth_asking
from workflow.answer.events import (
    Answered,
    Asked,
    Chosen,
    LaneOpened,
    LaneSearched,
    Progressed,
    Ranked,
)
from workflow.answer.question import Findings, Question
from workflow.answer.shortlist import likeliest, shortlist
from workflow.evidence.citations import citation_of
from workflow.evidence.selection import select_links
from workflow.models.llm import LLM
from workflow.models.prompts import Prompts
from workflow.replies import Answer
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.message import read_message

log = logging.getLogger(__name__)
First = TypeVar("First")
Second = TypeVar("Second")

_PREVIEWED = 3


class AnswerWorkflow(Workflow):
    """One instance serves every question: what belongs to a question travels in its events."""

    def __init__(
        self, llm: LLM | None, prompts: Prompts, deadlines: Deadlines, notices: Sequence[str]
    ) -> None:
        self._found_steps: dict[str, Any] = {}
        super().__init__(timeout=None)  # each step has a deadline, and a way to go on after it
        self._calls = partial(Calls, llm, prompts, deadlines) if llm else None
        self._deadlines = deadlines
        self._notices = notices
        # Threads of its own, so that a stuck reranker cannot take those that search needs.
        self._rerankers = ThreadPoolExecutor(thread_name_prefix="rerank")

    @step
    async def classify(self, ctx: Context, ev: Asked) -> list[LaneOpened]:
        """Every lane is searched, unless the caller names some. The model says which draft."""
        question = ev.question
        calls = self._calls(question) if self._calls else None
        with question.span.child("classify", question.text) as span:
            message = read_message(question.text, question.earlier)
            prepared = self._search(
                question, question.searcher.prepare, message, question.as_of, question.degraded
            )
            if question.lanes:
                inquiry, opened = await prepared, routing.as_requested(question.lanes)
            elif calls is None:
                inquiry, opened = await prepared, routing.without_a_model()
            else:
                inquiry, choice = await _together(prepared, calls.classify(span))
                opened = routing.as_classified(choice, inquiry.named_lanes)
            span.explain(lambda: explain.reading(question.searcher, inquiry, opened))
        _tell(ctx, opened)
        return [
            LaneOpened(question=question, calls=calls, inquiry=inquiry, opened=opened, lane=lane)
            for lane in (opened.lanes if question.lanes else Lane)
        ]

    @step(num_workers=len(Lane))
    async def search_lane(self, ctx: Context, ev: LaneOpened) -> LaneSearched:
        question, lane, is_open = ev.question, ev.lane, ev.lane in ev.opened.lanes
        search = partial(self._search, question, question.searcher.retrieve, ev.inquiry, lane)
        with question.span.child(f"lane {lane}", question.text, kind="retriever") as span:
            if ev.calls and is_open:
                hits, draft = await _together(search(), ev.calls.draft(lane, span))
                hits = await search(draft) if draft else hits
            else:
                hits = await search()
            span.explain(lambda: explain.matches(hits))
        if is_open:
            first = hits[:_PREVIEWED]
            found = [progress.Found(evidence_id=hit.evidence_id, title=hit.title) for hit in first]
            _tell(ctx, progress.LaneSearched(lane=lane, found=found))
        return LaneSearched(search=ev, hits=hits)

    @step
    async def rerank(self, ctx: Context, lanes: list[LaneSearched]) -> Ranked | Answered:
        search = lanes[0].search
        question, inquiry, calls = search.question, search.inquiry, search.calls
        searcher = question.searcher
        in_order = sorted(lanes, key=lambda each: list(Lane).index(each.search.lane))
        with question.span.child("rerank") as span:
            ranked = await self._ranked(question, inquiry, [h for e in in_order for h in e.hits])
            links = await self._search(question, select_links, searcher, inquiry, ranked)
            findings = Findings(inquiry, search.opened, ranked, links)
            span.explain(lambda: explain.ranking(searcher, findings))
        if calls and not calls.given_up and is_worth_asking(searcher, findings):
            # So that there is something to read while the model does.
            early = [citation_of(searcher.library, link, question.as_of) for link in links]
            _tell(ctx, progress.EvidenceChosen(citations=early))
            return Ranked(question=question, calls=calls, findings=findings)
        answer = await self._answer(ctx, question, findings, Decision(links))
        _tell(ctx, progress.EvidenceChosen(citations=answer.citations))
        return Answered(answer=answer)

    @step
    async def synthesize(self, ctx: Context, ev: Ranked) -> Chosen | Answered:
        question, findings, searcher = ev.question, ev.findings, ev.question.searcher
        assert ev.calls
        _tell(ctx, progress.Stage(stage="synthesize"))
        with question.span.child("synthesize") as span:
            options = await self._search(question, likeliest, searcher, findings)
            shown = await self._search(
                question, shortlist, searcher.library, options, ev.calls.fits
            )
            span.explain(lambda: explain.handles(shown))
            choice = await ev.calls.choose(shown, span)
        if choice is None:
            quoted = await self._answer(ctx, question, findings, Decision(findings.links))
            return Answered(answer=quoted)
        return Chosen(
            question=question, findings=findings, likeliest=options, shortlist=shown, choice=choice
        )

    @step
    async def verify(self, ctx: Context, ev: Chosen) -> Answered:
        question, findings = ev.question, ev.findings
        _tell(ctx, progress.Stage(stage="verify"))
        with question.span.child("verify", ev.choice, kind="guardrail") as span:
            decision = await asyncio.to_thread(
                decide, question.searcher, findings, ev.likeliest, ev.shortlist, ev.choice
            )
            span.record({"verdict": decision.verdict, "objection": decision.objection})
        return Answered(answer=await self._answer(ctx, question, findings, decision))

    async def _answer(
        self, ctx: Context, question: Question, findings: Findings, decision: Decision
    ) -> Answer:
        answer = await asyncio.to_thread(compose, question, findings, decision, self._notices)
        if answer.agents_used != findings.opened.lanes:
            reasoning = answer.routing_reasoning
            _tell(ctx, progress.LanesOpened(lanes=answer.agents_used, reasoning=reasoning))
        return answer

    async def _ranked(self, question: Question, inquiry: Inquiry, hits: list[Hit]) -> list[Hit]:
        rerank = partial(question.searcher.rerank, inquiry, hits)
        try:
            async with asyncio.timeout(question.seconds(self._deadlines.rerank, share=0.5)):
                return await asyncio.wrap_future(self._rerankers.submit(rerank))
        except TimeoutError:
            log.warning("The reranker did not answer in time.")
            question.degraded.add("reranker")
            return await self._search(question, lambda: rerank(read=False))

    async def _search(
        self, question: Question, work: Callable[..., First], *arguments: object
    ) -> First:
        try:
            async with asyncio.timeout(question.seconds(self._deadlines.search, share=1)):
                return await asyncio.to_thread(work, *arguments)
        except TimeoutError as error:
            raise IndexUnavailableError(
                "검색이 제한 시간 안에 끝나지 않았습니다. 잠시 뒤 다시 시도하세요."
            ) from error

    def _get_steps(self) -> dict[str, Any]:
        """The runtime inspects every attribute anew for each event: a third of its overhead."""
        self._found_steps = self._found_steps or super()._get_steps()
        return self._found_steps


def _tell(ctx: Context, news: progress.Progress) -> None:
    ctx.write_event_to_stream(Progressed(progress=news))


async def _together(search: Awaitable[First], call: Awaitable[Second]) -> tuple[First, Second]:
    """Search while the model writes. A failed search ends the call too."""
    calling = asyncio.ensure_future(call)
    try:
        return await search, await calling
    finally:
        calling.cancel()
