"""Check every citation in a text."""

from datetime import date

from pydantic import BaseModel, Field

from data.citations.cited import Status
from data.citations.citer import Citer


class CheckedCitation(BaseModel):
    start: int = Field(description="Offset into the text as sent, in Unicode code points")
    end: int
    text: str
    evidence_id: str | None = Field(description="Null unless the provision is in the corpus")
    source: str | None = Field(description="The key of the source named, if it is loaded")
    pinpoint: str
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
    checked = [
        CheckedCitation.model_validate(cited, from_attributes=True)
        for cited in citer.cite(text, as_of)
    ]
    return CitationsReply(citations=checked, as_of=as_of)
