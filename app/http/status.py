"""Health checks, metrics, and what the page needs to know about this server."""

from datetime import date
from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from pydantic import BaseModel, Field

from app.http.context import caller_of, metrics_of, service_of
from app.http.limits import MIB
from app.http.problems import documented, refusal
from app.requests import MAX_MEMO_CHARS, MAX_QUESTION_CHARS
from data.korean.dates import today

probes = APIRouter(tags=["status"])
router = APIRouter(tags=["status"])


class Health(BaseModel):
    status: Literal["ok"] = "ok"


class Info(BaseModel):
    version: str
    caller: str
    user: str | None = Field(description="The signed-in user that the proxy vouches for")
    officer: bool
    referrals: bool = Field(description="Whether there is an officer to refer to")
    today: date = Field(description="In Seoul")
    sample: bool = Field(description="Whether the corpus is the fictional sample")
    notices: list[str]
    llm: str | None
    max_question_chars: int = MAX_QUESTION_CHARS
    max_memo_chars: int = MAX_MEMO_CHARS
    max_upload_bytes: int


@probes.get("/healthz")
async def healthz() -> Health:
    """The process is alive."""
    return Health()


@probes.get("/readyz", response_model=Health, responses=documented(503))
async def readyz(request: Request) -> Health | Response:
    """The index can be read and the audit log written. A model that is down only degrades."""
    fault = await request.app.state.readiness.fault()
    return refusal(503, fault) if fault else Health()


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(request: Request) -> Response:
    """Prometheus metrics."""
    return Response(metrics_of(request).exposition(), media_type=CONTENT_TYPE_PLAIN_0_0_4)


@router.get("/info")
async def info(request: Request) -> Info:
    """This server's corpus, model and limits."""
    service, caller = service_of(request), caller_of(request)
    return Info(
        version=service.version,
        caller=caller.key,
        user=caller.user,
        officer=service.desk.is_officer(caller),
        referrals=bool(service.settings.officers),
        today=today(),
        sample=service.sample,
        notices=service.notices,
        llm=service.settings.llm_model,
        max_upload_bytes=service.settings.max_upload_mb * MIB,
    )
