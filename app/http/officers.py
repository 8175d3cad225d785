"""Everyone's records, for officers only."""

from functools import partial
from itertools import islice
from tempfile import TemporaryFile
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import StreamingResponse
from pydantic import Field

from app import requests
from app.desk import inspection, review
from app.desk.replies import Lines, Outdated, Subjects
from app.http.context import caller_of, service_of
from app.http.limits import MIB
from app.http.problems import documented
from app.requests import Day, Name
from data.errors import NotFoundError
from data.korean.dates import today
from data.law.provision import ID_SEPARATOR


async def _officers_only(request: Request) -> None:
    service_of(request).desk.require_officer(caller_of(request))


router = APIRouter(prefix="/desk", tags=["desk"], dependencies=[Depends(_officers_only)])


class Scope(requests.Request):
    person: Name | None = Field(None, description="A user, or a key's name")
    since: Day | None = Field(None, description="A day in Seoul, included")
    until: Day | None = Field(None, description="A day in Seoul, included")


class Page(Scope):
    before: int | None = Field(
        None, ge=1, le=2**53, description="For the next page: the last `sequence` of this one"
    )
    limit: int = Field(50, ge=1, le=500)


class Search(Page):
    words: Name = Field("", description="All of them, in what was asked or answered")
    provision: Name | None = Field(None, description="An id or a citation that the reply cited")


@router.get("/records", responses=documented(404))
def search_records(search: Annotated[Search, Query()], request: Request) -> Lines:
    """Newest first."""
    service, words, cited = service_of(request), search.words.split(), search.provision or None
    try:
        cited = cited and service.citer().locate(cited, today())
    except NotFoundError:
        if ID_SEPARATOR not in str(cited):  # an id may be of a source that is no longer loaded
            raise
    found = service.audit.find(
        holding=[*words, *filter(None, [cited])],
        newest_first=True,
        **search.model_dump(exclude={"words", "provision", "limit"}),
    )
    matching = (record for record in found if review.concerns(record, words, cited))
    return Lines(records=list(map(review.line_of, islice(matching, search.limit))))


@router.get("/subjects")
def subjects(scope: Annotated[Scope, Query()], request: Request) -> Subjects:
    """What is most asked, and most declined."""
    service = service_of(request)
    answers = service.audit.find(kinds=["answer"], newest_first=True, **scope.model_dump())
    return review.subjects(answers, service.searcher())


@router.get("/outdated")
def outdated(page: Annotated[Page, Query()], request: Request) -> Outdated:
    """Who was told a rule, or shown a ruling, that has since changed. Newest first."""
    service = service_of(request)
    replies = service.audit.find(
        kinds=["answer", "check"], newest_first=True, **page.model_dump(exclude={"limit"})
    )
    told = review.outdated(replies, service.generation().library, service.desk.files)
    return Outdated(records=list(islice(told, page.limit)))


@router.get(
    "/export",
    response_class=StreamingResponse,
    responses={200: {"content": {"application/zip": {}}}},
)
def export(scope: Annotated[Scope, Query()], request: Request) -> StreamingResponse:
    """A ZIP of `records.jsonl`, `records.csv`, and `verification.json` for the whole chain."""
    file = TemporaryFile()  # noqa: SIM115  it has no name, and goes with the response
    inspection.export(service_of(request).audit, file, caller_of(request), **scope.model_dump())
    file.seek(0)
    download = {"Content-Disposition": 'attachment; filename="audit.zip"'}
    chunks = iter(partial(file.read, MIB), b"")
    return StreamingResponse(chunks, media_type="application/zip", headers=download)
