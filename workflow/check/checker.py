"""Check a memo: split it, run the Workflow on each claim, and add the verdicts up."""

import asyncio
import time
from collections.abc import Sequence
from datetime import date
from typing import TypeVar
from weakref import WeakKeyDictionary

from data.citations.typed_text import TypedText
from data.errors import JunbeopError
from data.korean.dates import today
from workflow.check.agent.advisor import Advisor
from workflow.check.agent.dossier import Dossier
from workflow.check.agent.executor import Executor
from workflow.check.agent.run import Run
from workflow.check.agent.steps import Claimed, ClaimWorkflow, Concluded
from workflow.check.evidence.shelf import Shelf
from workflow.check.reading.assertion import read
from workflow.check.reading.splitting import Claim, claims_of
from workflow.check.replies import CheckedClaim, CheckReply, Verdict, overall
from workflow.lookup.citations import CheckedCitation, as_reported
from workflow.models.llm import LLM
from workflow.models.prompts import Prompts
from workflow.replies import Part
from workflow.search.searcher import Searcher
from workflow.tools.rejections import RejectionLog
from workflow.tools.toolbox import Toolbox
from workflow.tracing.tracer import Tracer

Spanned = TypeVar("Spanned", CheckedClaim, CheckedCitation)

AGENT = "(check)"  # the caller, in the rejection log
MOST_CLAIMS = 5000
_AT_ONCE = 2
_NO_CLAIMS = "확인할 주장을 찾지 못했습니다."
_DEGRADED: dict[Part, str] = {
    "llm": "언어 모델이 제때 올바르게 답하지 않아, 일부 주장은 규칙만으로 확인했습니다.",
    "embedder": "임베딩 모델을 쓸 수 없어 키워드 검색만으로 근거를 찾았습니다.",
}


class Checker:
    def __init__(
        self,
        llm: LLM | None = None,
        prompts: Prompts | None = None,
        tracer: Tracer | None = None,
        rejections: RejectionLog | None = None,
        *,
        llm_seconds: float = 120,
        notices: Sequence[str] = (),
    ) -> None:
        """After `llm_seconds`, the claims that are left are checked without the model."""
        self._tracer = tracer or Tracer()
        self._rejections = rejections or RejectionLog()
        self._llm_seconds = llm_seconds
        self._notices = list(notices)
        self._workflow = ClaimWorkflow(Advisor(llm, prompts or Prompts()) if llm else None)
        self._shelves: WeakKeyDictionary[Searcher, Shelf] = WeakKeyDictionary()

    async def check(
        self,
        searcher: Searcher,
        text: str,
        *,
        as_of: date | None = None,
        user_id: str | None = None,
    ) -> CheckReply:
        as_of = as_of or today()
        with self._tracer.trace("check", {"text": text, "as_of": as_of}, user_id=user_id) as span:
            typed = await asyncio.to_thread(TypedText, text)
            cited = await asyncio.to_thread(searcher.citer.cite, typed.text, as_of)
            claims = await asyncio.to_thread(claims_of, typed.text, cited)
            if len(claims) > MOST_CLAIMS:
                raise JunbeopError(f"주장이 {MOST_CLAIMS:,}개를 넘습니다. 글을 나누어 주세요.")
            degraded: set[Part] = set()
            toolbox = Toolbox(lambda: searcher.citer, lambda: searcher, self._rejections, AGENT)
            executor = Executor(searcher, toolbox, degraded)
            until = time.monotonic() + self._llm_seconds
            run = Run(searcher, self._shelf_for(searcher), executor, as_of, span, until, degraded)
            checked = await self._each(run, claims)
            verdicts: list[Verdict] = [claim.verdict for claim in checked]
            # A wrong citation in a heading is a mistake too, though it is in no claim.
            claimed = {each.start for claim in claims for each in claim.citations}
            if any(each.status.is_wrong and each.start not in claimed for each in cited):
                verdicts.append("mismatch")
            citations = as_reported(typed.text, cited)
            reply = CheckReply(
                verdict=overall(verdicts),
                claims=[_as_typed(claim, text, typed) for claim in checked],
                citations=[_as_typed(citation, text, typed) for citation in citations],
                text=text,
                as_of=as_of,
                notices=[
                    *self._notices,
                    *run.shelf.coverage.notices(as_of),
                    *([] if claims else [_NO_CLAIMS]),
                    *(_DEGRADED[part] for part in sorted(degraded)),
                ],
                degraded=sorted(degraded),
                usage=span.usage,
                trace_id=span.trace_id,
                prompt_versions=span.prompt_versions,
            )
            span.record({"verdict": reply.verdict, "claims": len(checked)})
        return reply

    def _shelf_for(self, searcher: Searcher) -> Shelf:
        if searcher not in self._shelves:
            self._shelves[searcher] = Shelf(searcher.library)
        return self._shelves[searcher]

    async def _each(self, run: Run, claims: list[Claim]) -> list[CheckedClaim]:
        waiting, checked = iter(claims), []

        async def work() -> None:
            for claim in waiting:
                checked.append(await self._one(run, claim))

        workers = [asyncio.ensure_future(work()) for _ in range(_AT_ONCE)]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()
        return sorted(checked, key=lambda claim: claim.start)

    async def _one(self, run: Run, claim: Claim) -> CheckedClaim:
        searcher = run.searcher
        with run.span.child("claim", claim.text, kind="agent") as span:
            dossier = await asyncio.to_thread(
                lambda: Dossier(read(claim, searcher, run.as_of), run.shelf, searcher.vocabulary)
            )
            handler = self._workflow.run(start_event=Claimed(run=run, dossier=dossier, span=span))
            try:
                concluded: Concluded = await handler
            finally:
                if not handler.is_done():
                    await handler.cancel_run()
            checked = concluded.claim
            span.record(checked.model_dump(include={"verdict", "explanation", "claimed", "actual"}))
        return checked


def _as_typed(found: Spanned, text: str, typed: TypedText) -> Spanned:
    """Claims are read in clean text, but spans must point into the text as it was sent."""
    start, end = typed.typed_position(found.start), typed.typed_position(found.end)
    return found.model_copy(update={"start": start, "end": end, "text": text[start:end]})
