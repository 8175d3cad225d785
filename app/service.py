"""What Junbeop does. Every interface goes through one Service, and so through its audit log."""

from __future__ import annotations

from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing
from datetime import date
from typing import TYPE_CHECKING, Any

from app.audit.records import Caller, Event, Kind, Record
from app.components import Components
from data.errors import NotFoundError
from data.korean.dates import today

if TYPE_CHECKING:
    from pydantic import BaseModel

    from app.requests import CheckRequest, FeedbackRequest, QueryRequest, SearchRequest
    from workflow.answer.progress import Progress
    from workflow.check.replies import CheckReply
    from workflow.conflicts.listing import ConflictsReply
    from workflow.lookup.citations import CitationsReply
    from workflow.lookup.digest import ChangesReply
    from workflow.lookup.provisions import ProvisionReply
    from workflow.lookup.sources import SourcesReply
    from workflow.lookup.stale import StaleReply
    from workflow.replies import Answer, SearchReply
    from workflow.search.searcher import Searcher

_MOST_EARLIER = 3


class Service(Components):
    """Methods that are not `async` may block, and are safe to call from any thread."""

    def search(self, request: SearchRequest) -> SearchReply:
        as_of = request.as_of or today()
        reply = self.searcher().search(request.query, as_of, request.lanes, request.top_k)
        reply.notices[:0] = self.notices
        return reply

    def provision(self, id_or_citation: str, as_of: date | None, parts: str = "") -> ProvisionReply:
        from workflow.conflicts.listing import warnings
        from workflow.lookup.provisions import show_provision
        from workflow.tools.guards import real_id

        citer, as_of = self.citer(), as_of or today()
        evidence_id = real_id(citer, id_or_citation, as_of)
        cited = (
            c.pinpoint for c in citer.cite(id_or_citation, as_of) if c.evidence_id == evidence_id
        )
        reply = show_provision(citer, evidence_id, as_of, parts or ", ".join(cited))
        reply.notices[:0] = [*self.notices, *warnings(self.pairs(), reply.evidence_id, as_of)]
        return reply

    def citations(self, text: str, as_of: date | None) -> CitationsReply:
        from workflow.lookup.citations import check_citations

        return check_citations(self.citer(), text, as_of or today())

    def sources(self, as_of: date | None) -> SourcesReply:
        from workflow.lookup.sources import list_sources

        citer = self.citer()
        return list_sources(citer.library, as_of or today(), citer)

    def stale(self, as_of: date | None) -> StaleReply:
        from workflow.lookup.stale import stale

        return self.listing(stale, as_of or today())

    def conflicts(self, as_of: date | None) -> ConflictsReply:
        from workflow.conflicts.listing import list_conflicts

        return list_conflicts(self.pairs(), as_of or today())

    def changes(self, source: str | None, start: date | None, end: date | None) -> ChangesReply:
        from workflow.lookup.digest import changes
        from workflow.tools.guards import real_source

        citer = self.citer()
        key = None if source is None else real_source(citer, source, None)
        reply = changes(citer.library, key, start, end, self.pairs())
        reply.notices[:0] = self.notices
        return reply

    async def ask(self, request: QueryRequest, caller: Caller) -> Answer:
        from workflow.replies import Answer

        *_, answer = [event async for event in self.stream(request, caller)]
        assert isinstance(answer, Answer)
        return answer

    async def stream(
        self, request: QueryRequest, caller: Caller
    ) -> AsyncGenerator[Progress | Answer, None]:
        """Progress, and last the answer, once it has been recorded."""
        from asyncio import to_thread

        from workflow.replies import Answer

        searcher, asker = await to_thread(self.ready)
        earlier = await to_thread(self.earlier, request, caller) if request.follows else ""
        events = asker.stream(
            searcher,
            request.query,
            as_of=request.as_of,
            lanes=request.lanes,
            earlier=earlier,
            user_id=caller.user or request.user_id or caller.key,
        )
        async with aclosing(events):
            async for event in events:
                if isinstance(event, Answer):
                    await to_thread(self.desk.attach, event, request.query, searcher)
                    await self.record(
                        "answer",
                        caller,
                        request,
                        event,
                        trace_id=event.trace_id,
                        outcome=event.status,
                        searcher=searcher,
                        prompts=event.prompt_versions,
                    )
                yield event

    async def check(self, request: CheckRequest, caller: Caller) -> CheckReply:
        from asyncio import to_thread

        searcher, checker = await to_thread(self.ready_to_check)
        reply = await checker.check(
            searcher,
            request.text,
            as_of=request.as_of,
            user_id=caller.user or request.user_id or caller.key,
        )
        await self.record(
            "check",
            caller,
            request,
            reply,
            trace_id=reply.trace_id,
            outcome=reply.verdict,
            searcher=searcher,
            prompts=reply.prompt_versions,
        )
        return reply

    async def record(
        self,
        kind: Kind,
        caller: Caller,
        request: BaseModel,
        reply: BaseModel,
        *,
        trace_id: str,
        outcome: str,
        searcher: Searcher,
        prompts: Mapping[str, str],
    ) -> None:
        """Await this before returning a reply: if it raises, the reply must be withheld."""
        # Not asyncio's pool, where a finished answer would queue behind others' reranking.
        from anyio.to_thread import run_sync

        provenance: dict[str, Any] = {
            "junbeop": self.version,
            "generation": searcher.generation.name,
            "sample": self.sample,
            "llm": self.settings.llm_model,
            "embedder": self.settings.embedder_model,
            "reranker": self.settings.reranker_model,
            "prompts": dict(prompts),
        }
        content = {
            "request": request.model_dump(mode="json"),
            "reply": reply.model_dump(mode="json"),
            "provenance": provenance,
        }
        event = Event.by(
            caller, kind, trace_id, outcome, content, getattr(request, "user_id", None)
        )
        await run_sync(self.audit.append, event)

    def records(self, trace_id: str, caller: Caller | None) -> list[Record]:
        """Another caller's trace looks exactly like one that never was. None: any caller's."""
        if found := list(self.audit.find(trace_id=trace_id, owner=caller)):
            return found
        raise NotFoundError("그 trace_id의 기록이 없습니다.")

    def earlier(self, request: QueryRequest, caller: Caller) -> str:
        """The messages that a question follows, oldest first, as the audit log has them."""
        messages: list[str] = []
        trace_id = request.follows
        while trace_id and len(messages) < _MOST_EARLIER:
            answers = [r for r in self.records(trace_id, caller) if r.kind == "answer"]
            if not answers:
                raise NotFoundError("그 trace_id는 질문에 대한 답변이 아닙니다.")
            asked = answers[0].content["request"]
            messages.insert(0, asked["query"])
            trace_id = asked.get("follows")
        return " ".join(messages)

    def feedback(self, request: FeedbackRequest, caller: Caller) -> None:
        self.desk.own_reply(request.trace_id, caller)
        outcome = "helpful" if request.helpful else "unhelpful"
        content = {"request": request.model_dump(mode="json")}
        self.audit.append(
            Event.by(caller, "feedback", request.trace_id, outcome, content, request.user_id)
        )
        self.tracer.feedback(request.trace_id, request.helpful, request.comment)
