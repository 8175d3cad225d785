"""classify → lanes, side by side → rerank → synthesize → verify. The signatures are the graph."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from workflows import Context, Workflow, step

from data.errors import IndexUnavailableError
from data.law.source import Lane
from workflow.evidence.selection import select_evidence
from workflow.question import routing
from workflow.question.consultant import Consultant
from workflow.question.deadlines import Deadlines
from workflow.question.events import (
    Answered,
    Asked,
    Drafted,
    EvidenceReady,
    LaneDone,
    LaneOpened,
    Progressed,
    Rejected,
)
from workflow.question.progress import EvidenceChosen, Found, LaneSearched, LanesOpened, Stage
from workflow.question.run import Run
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.message import read_message
from workflow.verify.verifier import Verifier

log = logging.getLogger(__name__)
First = TypeVar("First")
Second = TypeVar("Second")

_PREVIEWED = 3


class QuestionWorkflow(Workflow):
    """One instance serves every question: what belongs to a question travels in its events."""

    def __init__(self, consultant: Consultant | None, deadlines: Deadlines) -> None:
        super().__init__(timeout=None)  # each step has a deadline, and a way to go on after it
        self._consultant = consultant
        self._deadlines = deadlines
        # Threads of its own, so that a stuck reranker cannot take those that search needs.
        self._rerankers = ThreadPoolExecutor(thread_name_prefix="rerank")

    @step
    async def classify(self, ctx: Context, ev: Asked) -> LaneOpened | None:
        run = ev.run
        with run.span.child("classify", run.question) as span:
            prepared = self._search(
                run,
                run.searcher.prepare,
                read_message(run.question, run.earlier),
                run.as_of,
                run.degraded,
            )
            if run.requested_lanes:
                inquiry, opened = await prepared, routing.as_requested(run.requested_lanes)
            elif self._consultant is None:
                inquiry, opened = await prepared, routing.without_a_model()
            else:
                inquiry, choice = await _together(prepared, self._consultant.classify(run, span))
                opened = routing.as_classified(choice, inquiry.named_lanes)
            span.record(opened)
        run.inquiry = inquiry
        _open(ctx, run, opened, with_drafts=True)
        return None

    @step(num_workers=len(Lane))
    async def search_lane(self, ctx: Context, ev: LaneOpened) -> LaneDone:
        run, retrieve, draft = ev.run, ev.run.searcher.retrieve, None
        with run.span.child(f"lane {ev.lane}", run.question, kind="retriever") as span:
            search = self._search(run, retrieve, run.inquiry, ev.lane)
            if self._consultant and ev.with_draft:
                hits, draft = await _together(search, self._consultant.imagine(run, ev.lane, span))
            else:
                hits = await search
            if draft:
                run.drafts[ev.lane] = draft
                hits = await self._search(run, retrieve, run.inquiry, ev.lane, draft)
            span.record({"evidence_ids": _ids(hits)})
        found = [Found(evidence_id=hit.evidence_id, title=hit.title) for hit in hits[:_PREVIEWED]]
        ctx.write_event_to_stream(Progressed(progress=LaneSearched(lane=ev.lane, found=found)))
        run.searched[ev.lane] = hits
        return LaneDone(run=run, lane=ev.lane)

    @step(num_workers=1)
    async def rerank(self, ctx: Context, ev: LaneDone) -> EvidenceReady | LaneOpened | None:
        run, inquiry = ev.run, ev.run.inquiry
        if ctx.collect_events(ev, [LaneDone] * len(run.opened.lanes)) is None:
            return None
        with run.span.child("rerank") as span:
            # A lane that the model left shut is still searched, though it drafts nothing.
            shut = [lane for lane in run.requested_lanes or Lane if lane not in run.searched]
            for lane in shut:
                # Rules and laws are ranked together, so one's draft must not favour it alone.
                lent = run.drafts.get(Lane.RULES) or run.drafts.get(Lane.LAWS)
                draft = None if lane is Lane.CASES else lent
                retrieve = run.searcher.retrieve
                run.searched[lane] = await self._search(run, retrieve, inquiry, lane, draft)
            hits = [hit for lane in Lane for hit in run.searched.get(lane, ())]
            ranked = run.ranked = await self._ranked(run, inquiry, hits)
            evidence = await self._search(run, select_evidence, run.searcher, inquiry, ranked)
            span.record({"evidence_ids": [citation.evidence_id for citation in evidence]})
        # "No grounds" is code's finding alone: first undo what a model's drafts did to the search.
        if not evidence and run.drafts:
            inquiry.drafts.clear()
            _open(ctx, run, run.opened, with_drafts=False)
            return None
        if missed := routing.missed(shut, evidence):
            run.opened = routing.widened(run.opened, missed)
            ctx.write_event_to_stream(Progressed(progress=run.opened))
        evidence = [citation for citation in evidence if citation.lane in run.opened.lanes]
        ctx.write_event_to_stream(Progressed(progress=EvidenceChosen(citations=evidence)))
        return EvidenceReady(run=run, evidence=evidence)

    @step
    async def synthesize(self, ctx: Context, ev: EvidenceReady | Rejected) -> Drafted | Answered:
        run, evidence = ev.run, ev.evidence
        if self._consultant is None or not evidence:
            return Answered(answer=run.answer(evidence))
        ctx.write_event_to_stream(Progressed(progress=Stage(stage="synthesize")))
        rejected, review = (ev.draft, ev.review) if isinstance(ev, Rejected) else (None, None)
        with run.span.child("repair" if rejected else "synthesize") as span:
            problems = review.problems if review else ()
            draft, shown = await self._consultant.synthesize(
                run, evidence, span, rejected, problems
            )
        if draft is None:
            return Answered(answer=run.answer(evidence, review))
        return Drafted(run=run, evidence=evidence, draft=draft, shown=shown, earlier=review)

    @step
    async def verify(self, ctx: Context, ev: Drafted) -> Rejected | Answered:
        run, evidence = ev.run, ev.evidence
        ctx.write_event_to_stream(Progressed(progress=Stage(stage="verify")))
        with run.span.child("verify", ev.draft, kind="guardrail") as span:
            verifier = Verifier(run.question, evidence, run.searcher.citer, run.as_of)
            review = await asyncio.to_thread(verifier.review, ev.draft, ev.shown)
            span.record(review)
        if review.problems and ev.earlier is None:
            return Rejected(run=run, evidence=evidence, draft=ev.draft, review=review)
        if review.problems and not review.verified:
            review = ev.earlier or review
        return Answered(answer=run.answer(evidence, review))

    async def _ranked(self, run: Run, inquiry: Inquiry, hits: list[Hit]) -> list[Hit]:
        try:
            async with asyncio.timeout(run.seconds(self._deadlines.rerank, share=0.5)):
                work = self._rerankers.submit(run.searcher.rerank, inquiry, hits)
                return await asyncio.wrap_future(work)
        except TimeoutError:
            log.warning("The reranker did not answer in time.")
            run.degraded.add("reranker")
            return await self._search(run, lambda: run.searcher.rerank(inquiry, hits, read=False))

    async def _search(self, run: Run, work: Callable[..., First], *arguments: object) -> First:
        try:
            async with asyncio.timeout(run.seconds(self._deadlines.search, share=1)):
                return await asyncio.to_thread(work, *arguments)
        except TimeoutError as error:
            raise IndexUnavailableError(
                "검색이 제한 시간 안에 끝나지 않았습니다. 잠시 뒤 다시 시도하세요."
            ) from error


def _open(ctx: Context, run: Run, opened: LanesOpened, *, with_drafts: bool) -> None:
    run.opened, run.searched, run.drafts = opened, {}, {}
    ctx.write_event_to_stream(Progressed(progress=opened))
    for lane in opened.lanes:
        ctx.send_event(LaneOpened(run=run, lane=lane, with_draft=with_drafts))


async def _together(search: Awaitable[First], call: Awaitable[Second]) -> tuple[First, Second]:
    """Search while the model writes. A failed search ends the call too."""
    calling = asyncio.ensure_future(call)
    try:
        return await search, await calling
    finally:
        calling.cancel()


def _ids(hits: Iterable[Hit]) -> list[str]:
    return [hit.evidence_id for hit in hits]
