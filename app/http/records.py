"""A caller's own audit records. Everyone's are read with `junbeop audit`, on the server."""

from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import Field

from app import requests
from app.audit.abridging import size_of
from app.audit.records import Records
from app.http.context import caller_of, service_of
from app.http.problems import documented
from app.requests import Day, Name

router = APIRouter(prefix="/audit", tags=["audit"])

_PAGE_BYTES = 32 * 2**20


class Selection(requests.Request):
    user_id: Name | None = None
    since: Day | None = Field(None, description="A day in Seoul, included")
    until: Day | None = Field(None, description="A day in Seoul, included")
    gaps: bool = Field(False, description="Only declined and unhelpful answers")
    before: int | None = Field(
        None, ge=1, le=2**53, description="For the next page: the last `sequence` of this one"
    )
    limit: int = Field(50, ge=1, le=500)


@router.get("")
def list_records(selection: Annotated[Selection, Query()], request: Request) -> Records:
    """Newest first. A page of very long records ends early; only an empty one is the last."""
    found = service_of(request).audit.find(
        caller=caller_of(request), newest_first=True, **selection.model_dump(exclude={"limit"})
    )
    page, room = [], _PAGE_BYTES
    for record in islice(found, selection.limit):
        page.append(record)
        if (room := room - size_of(record.content)) <= 0:
            break
    return Records(records=page)


@router.get("/{trace_id}", responses=documented(404))
def trace_records(trace_id: Name, request: Request) -> Records:
    """An answer or a check, followed by any feedback on it."""
    return Records(records=service_of(request).records(trace_id, caller_of(request)))
