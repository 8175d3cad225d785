"""Check every citation in a text."""

from collections.abc import Iterable
from datetime import date

from pydantic import BaseModel, Field

from data.citations.cited import Cited, Status
from data.citations.citer import Citer


class CheckedCitation(BaseModel):
    start: int = Field(description="Offset into the text as sent, in Unicode code points")
    end: int
    text: str
    evidence_id: str | None = Field(description="Null unless the provision is in the corpus")
    source: str | None = Field(description="The key of the source named, if it is loaded")
    pinpoint: str = Field(description="The parts cited, separated by commas")
    status: Status
    message: str
    suggestions: list[str] = Field(description="Successors, or the ids that may have been meant")
    between: list[str] = Field(description="At the end of a range: the ids inside it")


class CitationsReply(BaseModel):
    citations: list[CheckedCitation]
    as_of: date

    @property
    def wrong(self) -> list[CheckedCitation]:
        return [citation for citation in self.citations if citation.status.is_wrong]


def check_citations(citer: Citer, text: str, as_of: date) -> CitationsReply:
    return CitationsReply(citations=as_reported(text, citer.cite(text, as_of)), as_of=as_of)


def as_reported(text: str, found: Iterable[Cited]) -> list[CheckedCitation]:
    """제19조제1항 및 제3항 is one citation, and valid only if each of its parts is."""
    groups: list[list[Cited]] = []
    for cited in found:
        if groups and cited.further_part and _article(groups[-1][0]) == _article(cited):
            groups[-1].append(cited)
        else:
            groups.append([cited])
    return [_joined(text, parts) for parts in groups]


def _article(cited: Cited) -> tuple[str | None, str]:
    return cited.source, cited.citation_id


def _joined(text: str, parts: list[Cited]) -> CheckedCitation:
    faulty = [part for part in parts if part.status is not Status.VALID]
    telling = sorted(faulty, key=lambda part: not part.status.is_wrong) or parts
    start, end = parts[0].start, parts[-1].end
    return CheckedCitation.model_validate(telling[0], from_attributes=True).model_copy(
        update={
            "start": start,
            "end": end,
            "text": text[start:end],
            "pinpoint": ", ".join(part.pinpoint for part in parts if part.pinpoint),
            "message": " ".join(dict.fromkeys(part.message for part in telling)),
        }
    )
