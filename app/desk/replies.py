"""What the desk returns."""

from datetime import date, datetime
from typing import Literal

from pydantic import BaseModel, Field

from app.audit.records import Kind
from workflow.desk.grounds import Change
from workflow.replies import Ruling


class FiledRuling(Ruling):
    published: bool
    wordings: list[str]
    changed_grounds: list[str] = Field(description="Why it is stale")


class Referral(BaseModel):
    id: str
    trace_id: str
    kind: Kind = Field(description="What was referred: an `answer` or a `check`")
    state: Literal["waiting", "ruled", "stale", "withdrawn"] = Field(
        description="`waiting` and `stale` make the officers' queue"
    )
    question: str = Field(description="The asker's, which only the asker and the officers see")
    note: str
    asker: str
    vouched: bool
    referred_at: datetime = Field(description="If it is waiting, since when")
    age_seconds: int
    ruling: FiledRuling | None


class Referrals(BaseModel):
    referrals: list[Referral] = Field(description="The queue, oldest first; then the latest")


class Line(BaseModel):
    """One record in brief. `/audit/{trace_id}` has the whole."""

    sequence: int
    at: datetime
    kind: Kind
    trace_id: str
    caller: str
    user_id: str | None
    vouched: bool
    outcome: str
    asked: str = Field(description="Its beginning")


class Lines(BaseModel):
    records: list[Line]


class Subject(BaseModel):
    name: str
    evidence_id: str | None = None
    count: int
    examples: list[Line]


class Subjects(BaseModel):
    questions: int
    declines: int
    asked: list[Subject] = Field(description="By the provision cited first")
    declined: list[Subject] = Field(description="By likeness, among the latest 2,000")


class Told(Line):
    as_of: date
    provisions: dict[str, Change] = Field(description="By evidence id")
    rulings: list[str] = Field(description="Questions of rulings now stale, replaced or withdrawn")


class Outdated(BaseModel):
    records: list[Told]
