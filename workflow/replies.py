"""What a question or a search returns, through every interface."""

from datetime import date
from typing import Literal

from pydantic import BaseModel, Field

from data.law.source import Authority, Lane

Verdict = Literal["allowed", "conditional", "prohibited", "informational"]
Part = Literal["llm", "embedder", "reranker"]


class CaseSummary(BaseModel):
    tribunal: str
    decided: date | None
    outcome: str | None
    compensation_ratio: str | None = Field(description="배상비율, where the decision states one")


class QuotedTable(BaseModel):
    """A quote that is rows of a table, cell by cell."""

    above: str = Field(description="What leads in to the headings, such as the unit")
    columns: list[str]
    rows: list[list[str]]
    marked: tuple[int, int] | None = Field(description="Row and column of the cell that answers")
    reading: str | None = Field(description="That cell in words, with its headings and unit")


class Citation(BaseModel):
    """The deciding words of one provision. Code supplies every field but `statement`."""

    evidence_id: str
    lane: Lane
    source_name: str
    citation_id: str
    pinpoint: str = Field(description="제1항제2호, or empty where the provision has no parts")
    title: str
    quote: str = Field(description="One unbroken run of the provision's text")
    lead_in: str | None = Field(description="The earlier run that gives the quote its meaning")
    exceptions: list[str] = Field(description="Further runs that limit the quote")
    passages: list[str] = Field([], description="All these runs in order, parted only at gaps")
    table: QuotedTable | None = None
    statement: str | None = Field(None, description="The rule that the model chose, if any")
    authority: Authority
    authority_label: str
    url: str | None
    effective_date: date | None = Field(description="The day from which this text applies")
    version: str = Field(description="The edition used, and when it was last confirmed current")
    notices: list[str]
    case: CaseSummary | None = None
    supplements: str | None = Field(
        None, description="The id of the cited provision whose delegation this one fills"
    )
    laxer_than: list[str] = Field(
        [], description="Of a firm's rule: the ids of the cited laws that it seems laxer than"
    )

    @property
    def runs(self) -> list[str]:
        return [*filter(None, [self.lead_in]), self.quote, *self.exceptions]


class Nearby(BaseModel):
    """A provision that search found, and that does not answer the question."""

    evidence_id: str
    source_name: str
    citation_id: str
    title: str


class Ruling(BaseModel):
    """What an officer decided: the only text that is shown as approved, and only until stale."""

    number: int = Field(description="The `sequence` of the audit record that made it")
    question: str = Field(description="In the officer's wording")
    text: str
    verdict: Verdict
    officer: str
    ruled_on: date
    grounds: list[str]
    stale: bool = Field(description="A ground has since been amended or deleted")


class Usage(BaseModel):
    llm_calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0


class Answer(BaseModel):
    status: Literal["answered", "no_grounds"]
    mode: Literal["generated", "quoted"]
    verdict: Verdict | None = Field(description="Null when quoted: code never guesses a verdict")
    answer: str
    summary: str = Field("", description="The answer's lead sentence, without quotes or notices")
    rulings: list[Ruling] = Field([], description="Published, on a question that means the same")
    citations: list[Citation]
    cited_ids: list[str]
    nearest: list[Nearby] = Field([], description="With `no_grounds` only. These are no answer")
    agents_used: list[Lane]
    routing_reasoning: str
    notices: list[str]
    degraded: list[Part]
    usage: Usage
    as_of: date
    trace_id: str
    prompt_versions: dict[str, str] = Field({}, description="Of each prompt that was used")


class SearchResult(BaseModel):
    evidence_id: str
    lane: Lane
    source_name: str
    citation_id: str
    title: str
    snippet: str
    score: float


class SearchReply(BaseModel):
    results: list[SearchResult]
    notices: list[str] = []
    degraded: list[Part] = []
