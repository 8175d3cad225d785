"""A caller's own audit records. Officers search everyone's under `/desk`."""

from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import Field

from app import requests
from app.audit.abridging import size_of
from app.audit.records import Kind, Records
from app.http.context import caller_of, service_of
from app.http.problems import documented
from app.requests import Day, Name

router = APIRouter(prefix="/audit", tags=["audit"])

_PAGE_BYTES = 32 * 2**20


class Selection(requests.Request):
    user_id: Name | None = None
    kind: Kind | None = None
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
        owner=caller_of(request),
        kinds=[selection.kind] if selection.kind else (),
        newest_first=True,
        **selection.model_dump(exclude={"limit", "kind"}),
    )
    page, room = [], _PAGE_BYTES
    for record in islice(found, selection.limit):
        page.append(record)
        if (room := room - size_of(record.content)) <= 0:
            break
    return Records(records=page)


@router.get("/{trace_id}", responses=documented(404))
def trace_records(trace_id: Name, request: Request) -> Records:
    """An answer or a check, followed by any feedback on it. An officer may read anyone's."""
    service, caller = service_of(request), caller_of(request)
    owner = None if service.desk.is_officer(caller) else caller
    return Records(records=service.records(trace_id, owner))
