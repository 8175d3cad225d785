"""Check a memo: split it, run the Workflow on each claim, and add the verdicts up."""

import asyncio
from collections.abc import Callable, Sequence
from datetime import date
from typing import TypeVar
from weakref import WeakKeyDictionary

from data.citations.typed_text import TypedText
from data.errors import JunbeopError
from data.korean.dates import today
from workflow.check.advisor import Advisor
from workflow.check.agent import Claimed, ClaimWorkflow, Concluded
from workflow.check.dossier import Dossier
from workflow.check.executor import Executor
from workflow.check.law import LawBook
from workflow.check.leads import Leads
from workflow.check.read import read_claim
from workflow.check.replies import CheckedClaim, CheckReply, PassedOver, Verdict, overall
from workflow.check.split import Claim, split
from workflow.lookup.citations import CheckedCitation, as_reported
from workflow.models.llm import LLM
from workflow.models.prompts import Prompts
from workflow.replies import Part
from workflow.search.coverage import Coverage
from workflow.search.searcher import Searcher
from workflow.tools.rejections import RejectionLog
from workflow.tools.toolbox import Toolbox
from workflow.tracing.spans import Span
from workflow.tracing.tracer import Tracer

Spanned = TypeVar("Spanned", CheckedClaim, CheckedCitation, PassedOver)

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
        self._llm, self._prompts = llm, prompts or Prompts()
        self._law: WeakKeyDictionary[Searcher, tuple[LawBook, Coverage]] = WeakKeyDictionary()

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
            claims, rest = await asyncio.to_thread(split, typed.text, cited)
            if len(claims) > MOST_CLAIMS:
                raise JunbeopError(f"주장이 {MOST_CLAIMS:,}개를 넘습니다. 글을 나누어 주세요.")
            degraded: set[Part] = set()
            toolbox = Toolbox.over(searcher, self._rejections, AGENT)
            llm, seconds = self._llm, self._llm_seconds
            advisor = Advisor(llm, self._prompts, seconds, degraded) if llm else None
            workflow = ClaimWorkflow(Executor(searcher, toolbox), advisor)
            book, coverage = self._law_of(searcher)

            def opened(claim: Claim) -> Dossier:
                read = read_claim(claim, searcher.citer, as_of)
                return Dossier(read, book, searcher, Leads(searcher, read.day, degraded))

            checked = await _each(claims, opened, workflow, span)
            judged = {claim.start for claim in checked}
            rest += [(claim.start, claim.end) for claim in claims if claim.start not in judged]
            passed_over = [PassedOver(start=start, end=end, text="") for start, end in sorted(rest)]
            verdicts: list[Verdict] = [claim.verdict for claim in checked]
            # A wrong citation in a heading is a mistake too, though it is in no claim.
            claimed = {each.start for claim in claims for each in claim.citations}
            if any(each.status.is_wrong and each.start not in claimed for each in cited):
                verdicts.append("mismatch")
            citations = as_reported(typed.text, cited)
            reply = CheckReply(
                verdict=overall(verdicts),
                claims=[_as_typed(claim, text, typed) for claim in checked],
                passed_over=[_as_typed(each, text, typed) for each in passed_over],
                citations=[_as_typed(citation, text, typed) for citation in citations],
                text=text,
                as_of=as_of,
                notices=[
                    *self._notices,
                    *coverage.notices(as_of),
                    *([] if checked else [_NO_CLAIMS]),
                    *(_DEGRADED[part] for part in sorted(degraded)),
                ],
                degraded=sorted(degraded),
                usage=span.usage,
                trace_id=span.trace_id,
                prompt_versions=span.prompt_versions,
            )
            span.record({"verdict": reply.verdict, "claims": len(checked)})
        return reply

    def _law_of(self, searcher: Searcher) -> tuple[LawBook, Coverage]:
        if searcher not in self._law:
            self._law[searcher] = LawBook(searcher.library), Coverage(searcher.library)
        return self._law[searcher]


async def _each(
    claims: list[Claim], opened: Callable[[Claim], Dossier], workflow: ClaimWorkflow, parent: Span
) -> list[CheckedClaim]:
    """Business text is left out."""
    waiting, checked = iter(claims), []

    async def work() -> None:
        for claim in waiting:
            with parent.child("claim", claim.text, kind="agent") as span:
                dossier = await asyncio.to_thread(opened, claim)
                handler = workflow.run(start_event=Claimed(dossier=dossier, span=span))
                try:
                    concluded: Concluded = await handler
                finally:
                    if not handler.is_done():
                        await handler.cancel_run()
                found = concluded.claim
                span.record(
                    found.model_dump(include={"verdict", "explanation", "claimed", "actual"})
                )
            checked.extend([] if dossier.is_business else [found])

    workers = [asyncio.ensure_future(work()) for _ in range(_AT_ONCE)]
    try:
        await asyncio.gather(*workers)
    finally:
        for worker in workers:
            worker.cancel()
    return sorted(checked, key=lambda claim: claim.start)


def _as_typed(found: Spanned, text: str, typed: TypedText) -> Spanned:
    """Claims are read in clean text, but spans must point into the text as it was sent."""
    start, end = typed.typed_position(found.start), typed.typed_position(found.end)
    return found.model_copy(update={"start": start, "end": end, "text": text[start:end]})
