"""Read a source from its table of contents, and list the cases."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from app.http.context import service_of
from app.http.lookups import OR_CSV, ListOnDay, csv_download
from app.http.problems import documented
from app.requests import Name, OnDay
from data.korean.dates import today
from workflow.lookup.browsing import CasesReply, ContentsReply, contents, list_cases
from workflow.lookup.spreadsheet import cases_csv
from workflow.tools.guards import real_source

router = APIRouter(tags=["lookups"])


class SourceOnDay(OnDay):
    source: Name = Field(description="A source's full or short name")


@router.get("/sources/contents", responses=documented(404))
def source_contents(wanted: Annotated[SourceOnDay, Query()], request: Request) -> ContentsReply:
    """A source's provisions on a day, under their headings."""
    citer = service_of(request).citer()
    source = real_source(citer, wanted.source, None)
    return contents(citer.library, source, wanted.as_of or today())


@router.get("/cases", response_model=CasesReply, responses=OR_CSV)
def cases(options: Annotated[ListOnDay, Query()], request: Request) -> CasesReply | Response:
    """Every case decided by a day, with its outcome and 배상비율."""
    reply = service_of(request).listing(list_cases, options.as_of or today())
    return reply if options.format == "json" else csv_download(cases_csv(reply), "cases")
