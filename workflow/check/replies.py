"""What a check returns, through every interface."""

from datetime import date
from enum import StrEnum
from typing import Any, Literal

from pydantic import BaseModel, Field

from workflow.lookup.citations import CheckedCitation
from workflow.replies import Part, Usage

Verdict = Literal["match", "mismatch", "partial", "unverifiable"]
StepName = Literal["search", "fetch", "read_around", "calculate", "align", "replan", "finish"]


class ClaimType(StrEnum):
    ABSOLUTE = "absolute"
    DIFFERENCE = "difference"
    GROWTH_RATE = "growth_rate"
    COMPARISON = "comparison"
    RANKING = "ranking"
    DUTY_OR_BAN = "duty_or_ban"
    UNKNOWN = "unknown"


class DataPoint(BaseModel):
    about: str = Field(max_length=200, description="What is to be looked up, in Korean")
    day: date | None = Field(None, description="Whose version of the law, if not the check's own")


class Plan(BaseModel):
    type: ClaimType
    data_points: list[DataPoint] = Field(max_length=6)
    formula: str | None = Field(None, max_length=200)
    search_terms: list[str] = Field(max_length=3, description="For when the first search fails")


class Evidence(BaseModel):
    evidence_id: str
    source_name: str
    citation_id: str
    pinpoint: str
    title: str
    quote: str = Field(description="One unbroken run of the provision's text")
    lead_in: str | None = Field(description="The earlier run that gives the quote its meaning")
    exceptions: list[str] = Field(description="Further runs that limit the quote")
    passages: list[str] = Field([], description="All these runs in order, parted only at gaps")
    authority_label: str
    url: str | None
    version: str
    notices: list[str]


class Step(BaseModel):
    action: StepName
    arguments: dict[str, Any]
    outcome: str
    refused: bool = False
    by: Literal["rules", "llm"] = "rules"


class CheckedClaim(BaseModel):
    start: int = Field(description="Offset into the reply's `text`, in Unicode code points")
    end: int
    text: str
    verdict: Verdict
    type: ClaimType
    explanation: str
    claimed: str | None
    actual: str | None
    evidence: list[Evidence]
    plan: Plan
    steps: list[Step]


class PassedOver(BaseModel):
    start: int
    end: int
    text: str


class CheckReply(BaseModel):
    verdict: Verdict = Field(description="`match` only if every claim is and no citation is wrong")
    claims: list[CheckedClaim]
    passed_over: list[PassedOver] = Field([], description="Taken for business text, and not judged")
    citations: list[CheckedCitation]
    text: str = Field(description="What was checked: the text as sent, or as read from the file")
    as_of: date
    notices: list[str]
    degraded: list[Part]
    usage: Usage
    trace_id: str
    prompt_versions: dict[str, str] = {}


def overall(verdicts: list[Verdict]) -> Verdict:
    if "mismatch" in verdicts:
        return "mismatch"
    if set(verdicts) <= {"unverifiable"}:
        return "unverifiable"
    return "match" if set(verdicts) == {"match"} else "partial"
