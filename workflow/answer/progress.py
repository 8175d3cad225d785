"""What a caller hears while a question is being answered. None of it is written by a model."""

from typing import Literal

from pydantic import BaseModel

from data.law.source import Lane
from workflow.replies import Citation


class LanesOpened(BaseModel):
    """Sent again if a lane that the model left shut is opened after all."""

    event: Literal["lanes"] = "lanes"
    lanes: list[Lane]
    reasoning: str


class Found(BaseModel):
    evidence_id: str
    title: str


class LaneSearched(BaseModel):
    """A lane's first candidates: they exist and are in force, but may not be relevant."""

    event: Literal["lane"] = "lane"
    lane: Lane
    found: list[Found]


class EvidenceChosen(BaseModel):
    """Code's choice. A model may then put others first."""

    event: Literal["evidence"] = "evidence"
    citations: list[Citation]


class Stage(BaseModel):
    event: Literal["stage"] = "stage"
    stage: Literal["synthesize", "verify"]


Progress = LanesOpened | LaneSearched | EvidenceChosen | Stage
