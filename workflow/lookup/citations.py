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
    through: str | None = Field(None, description="Of a range: its last id, if in the corpus")
    between: list[str] = Field(description="Of a range: the first ten ids inside it")


class CitationsReply(BaseModel):
    citations: list[CheckedCitation]
    as_of: date

    @property
    def wrong(self) -> list[CheckedCitation]:
        return [citation for citation in self.citations if citation.status.is_wrong]


def check_citations(citer: Citer, text: str, as_of: date) -> CitationsReply:
    return CitationsReply(citations=as_reported(text, citer.cite(text, as_of)), as_of=as_of)


def as_reported(text: str, found: Iterable[Cited]) -> list[CheckedCitation]:
    """A range, or 제19조제1항 및 제3항, is one citation, valid only if all that is written is."""
    groups: list[list[Cited]] = []
    for cited in found:
        if groups and _continues(groups[-1][-1], cited):
            groups[-1].append(cited)
        else:
            groups.append([cited])
    return [_joined(text, parts) for parts in groups]


def _continues(previous: Cited, cited: Cited) -> bool:
    same_article = cited.further_part and previous.citation_id == cited.citation_id
    return previous.source == cited.source and (same_article or cited.closes_range)


def _joined(text: str, parts: list[Cited]) -> CheckedCitation:
    faulty = [part for part in parts if part.status is not Status.VALID]
    telling = sorted(faulty, key=lambda part: not part.status.is_wrong) or parts
    start, end = parts[0].start, parts[-1].end
    last = parts[-1] if parts[-1].citation_id != parts[0].citation_id else None
    pinpoints = [part.pinpoint for part in parts if part.citation_id == telling[0].citation_id]
    return CheckedCitation.model_validate(telling[0], from_attributes=True).model_copy(
        update={
            "start": start,
            "end": end,
            "text": text[start:end],
            "pinpoint": ", ".join(filter(None, pinpoints)),
            "through": last.evidence_id if last else None,
            "between": next((list(part.between) for part in parts if part.between), []),
            "message": " ".join(dict.fromkeys(part.message for part in telling)),
        }
    )
