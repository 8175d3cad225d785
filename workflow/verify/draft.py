"""The answer as a model writes it, before any of it is believed."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

MAX_STATEMENTS = 3


def handle(rank: int) -> str:
    return f"E{rank + 1}"


class Statement(BaseModel):
    model_config = ConfigDict(extra="forbid")

    evidence: str = Field(json_schema_extra={"enum": [handle(rank) for rank in range(6)]})
    text: str


class Draft(BaseModel):
    model_config = ConfigDict(extra="forbid")

    # Statements come first, so that the verdict is written after its grounds.
    statements: list[Statement] = Field(json_schema_extra={"maxItems": MAX_STATEMENTS})
    verdict: Literal["prohibited", "conditional", "allowed", "informational", "unclear"]
    conclusion: str
