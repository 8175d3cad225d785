"""Exact lookups: a provision, a text's citations, the sources, and what changed."""

import asyncio
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Path, Query, Request, Response
from pydantic import Field

from app import requests
from app.http.context import service_of
from app.http.problems import BODY_PROBLEMS, documented
from app.requests import CitationsRequest, Day, Name, OnDay
from workflow.conflicts.listing import ConflictsReply
from workflow.lookup.citations import CitationsReply
from workflow.lookup.digest import ChangesReply
from workflow.lookup.provisions import ProvisionReply
from workflow.lookup.report import DOCX, to_docx
from workflow.lookup.sources import SourcesReply
from workflow.lookup.spreadsheet import to_csv
from workflow.lookup.stale import StaleReply

router = APIRouter(tags=["lookups"])

OR_CSV: dict[int | str, dict[str, Any]] = {
    200: {"content": {"text/csv": {"schema": {"type": "string"}}}}
}

Format = Annotated[Literal["json", "csv"], Field(description="`csv` opens in Excel")]
Listing = SourcesReply | StaleReply | ConflictsReply | ChangesReply


class ListOnDay(OnDay):
    format: Format = "json"


class OfParts(OnDay):
    pinpoint: Name = Field("", description="Parts to locate, such as `제5항제11호, 제6항`")


class Period(requests.Request):
    source: Name | None = Field(None, description="A full or short name. Default: every source")
    start: Day | None = Field(None, alias="from", description="Included. Default: 30 days ago")
    end: Day | None = Field(None, alias="to", description="Default: today in Seoul")
    format: Literal["json", "csv", "docx"] = "json"


@router.get("/provisions/{evidence_id:path}", responses=documented(404))
def provision(
    evidence_id: Annotated[Name, Path(description="An evidence id, or a citation: 금소법 19조")],
    options: Annotated[OfParts, Query()],
    request: Request,
) -> ProvisionReply:
    """One whole provision as it stood on a day, with its references both ways."""
    return service_of(request).provision(evidence_id, options.as_of, options.pinpoint)


@router.post("/citations", responses=documented(*BODY_PROBLEMS))
async def citations(body: CitationsRequest, request: Request) -> CitationsReply:
    """Find every citation in a text, and check it. Spans count Unicode code points."""
    return await asyncio.to_thread(service_of(request).citations, body.text, body.as_of)


@router.get("/sources", response_model=SourcesReply, responses=OR_CSV)
def sources(options: Annotated[ListOnDay, Query()], request: Request) -> Listing | Response:
    """What is loaded, and how fresh it is."""
    return _formatted(service_of(request).sources(options.as_of), options.format, "sources")


@router.get("/sources/stale", response_model=StaleReply, responses=OR_CSV)
def stale(options: Annotated[ListOnDay, Query()], request: Request) -> Listing | Response:
    """Company and association rules that cite a deleted or nonexistent article."""
    return _formatted(service_of(request).stale(options.as_of), options.format, "stale")


@router.get("/sources/conflicts", response_model=ConflictsReply, responses=OR_CSV)
def conflicts(options: Annotated[ListOnDay, Query()], request: Request) -> Listing | Response:
    """The firm's rules beside the binding provisions on the same matter, the laxer first."""
    return _formatted(service_of(request).conflicts(options.as_of), options.format, "conflicts")


@router.get("/changes", response_model=ChangesReply, responses=OR_CSV | documented(404))
def changes(period: Annotated[Period, Query()], request: Request) -> Listing | Response:
    """Provisions added, deleted and amended between two days, and the firm's rules to review."""
    reply = service_of(request).changes(period.source, period.start, period.end)
    if period.format == "docx":
        download = {"Content-Disposition": 'attachment; filename="changes.docx"'}
        return Response(to_docx(reply), media_type=DOCX, headers=download)
    return _formatted(reply, period.format, "changes")


def _formatted(reply: Listing, wanted: str, name: str) -> Listing | Response:
    return reply if wanted == "json" else csv_download(to_csv(reply), name)


def csv_download(sheet: bytes, name: str) -> Response:
    download = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Response(sheet, media_type="text/csv", headers=download)
