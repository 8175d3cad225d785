"""A source's table of contents, and the list of cases."""

from datetime import date

from pydantic import BaseModel, Field

from data.citations.citer import Citer
from data.law.library import Library
from data.law.provision import Kind
from workflow.replies import CaseSummary


class Item(BaseModel):
    evidence_id: str
    citation_id: str
    title: str
    headings: list[str] = Field(description="The 편, 장, 절 and 관 above it")
    deleted: bool


class ContentsReply(BaseModel):
    as_of: date
    source: str
    source_name: str
    provisions: list[Item] = Field(description="In reading order")


class ListedCase(CaseSummary):
    evidence_id: str
    citation_id: str
    title: str
    url: str | None


class CasesReply(BaseModel):
    as_of: date
    cases: list[ListedCase] = Field(description="The latest first")


def contents(library: Library, source: str, as_of: date) -> ContentsReply:
    entries = filter(None, (library.entry(each, as_of) for each in library.ids(source)))
    items = [Item.model_validate(library.load(entry), from_attributes=True) for entry in entries]
    name = library.sources[source].name
    return ContentsReply(as_of=as_of, source=source, source_name=name, provisions=items)


def list_cases(citer: Citer, as_of: date) -> CasesReply:
    library = citer.library
    entries = (e for e in library.entries if e.kind is Kind.CASE and e.covers(as_of))
    cases = [
        ListedCase(
            **dict(CaseSummary.model_validate(each.case, from_attributes=True)),
            evidence_id=each.evidence_id,
            citation_id=each.citation_id,
            title=each.title,
            url=each.url,
        )
        for each in map(library.load, entries)
        if each.case
    ]
    cases.sort(key=lambda case: case.decided or date.min, reverse=True)
    return CasesReply(as_of=as_of, cases=cases)
