"""Ask, search, and say whether an answer helped."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import aclosing

from fastapi import APIRouter, Depends, Request
from fastapi.sse import EventSourceResponse, ServerSentEvent

from app.http.context import caller_of, metrics_of, service_of
from app.http.problems import BODY_PROBLEMS, diagnose, documented
from app.requests import FeedbackRequest, QueryRequest, SearchRequest
from data.errors import IndexUnavailableError, JunbeopError
from workflow.replies import Answer, SearchReply

logger = logging.getLogger(__name__)

router = APIRouter(tags=["questions"], responses=documented(*BODY_PROBLEMS))


@router.post("/query", responses=documented(404))
async def query(body: QueryRequest, request: Request) -> Answer:
    """Answer a question from provisions in force. The answer is recorded before it is sent."""
    answer = await service_of(request).ask(body, caller_of(request))
    metrics_of(request).count(answer)
    return answer


async def _require_ready(body: QueryRequest, request: Request) -> None:
    # Once a stream has begun it is too late for a 404 or a 503.
    await asyncio.to_thread(service_of(request).earlier, body, caller_of(request))
    await asyncio.to_thread(service_of(request).ready)


@router.post(
    "/query/stream",
    response_class=EventSourceResponse,
    dependencies=[Depends(_require_ready)],
    responses=documented(404),
)
async def query_stream(body: QueryRequest, request: Request) -> AsyncIterator[ServerSentEvent]:
    """`/query` as server-sent events: `lanes`, `lane`, `evidence` and `stage` as they happen.

    The last event is `answer`, with the reply of `/query`, or `error`, with a Problem.
    """
    try:
        async with aclosing(service_of(request).stream(body, caller_of(request))) as events:
            async for event in events:
                if isinstance(event, Answer):
                    metrics_of(request).count(event)
                yield ServerSentEvent(event=getattr(event, "event", "answer"), data=event)
    except Exception as error:
        if not isinstance(error, JunbeopError):
            logger.exception("A streamed question failed")
        yield ServerSentEvent(event="error", data=diagnose(error)[1])


@router.post("/search")
async def search(body: SearchRequest, request: Request) -> SearchReply:
    """Distinct provisions, best first. No LLM is used."""
    service = service_of(request)
    try:
        async with asyncio.timeout(service.settings.request_timeout):
            reply = await asyncio.to_thread(service.search, body)
    except TimeoutError:
        raise IndexUnavailableError("The search did not finish in time.") from None
    metrics_of(request).count(reply)
    return reply


@router.post("/feedback", status_code=204, responses=documented(404))
def feedback(body: FeedbackRequest, request: Request) -> None:
    """Mark one of your own answers helpful or not. The last word counts."""
    service_of(request).feedback(body, caller_of(request))
