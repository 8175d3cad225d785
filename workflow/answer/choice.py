"""All that a model says of the evidence: a few handles and a verdict."""

from typing import Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, ValidationInfo, field_validator

from workflow.answer.shortlist import Shortlist
from workflow.replies import Verdict

MOST_HANDLES = 3
Said = Literal[Verdict, "none"]


class Choice(BaseModel):
    """Validated with its Shortlist as the context."""

    model_config = ConfigDict(extra="forbid")

    # In this order, so that the verdict is written after its grounds.
    deciding: list[str]
    conditions: list[str] = []
    verdict: Said

    @field_validator("deciding", "conditions")
    @classmethod
    def _were_shown(cls, handles: list[str], info: ValidationInfo) -> list[str]:
        assert isinstance(info.context, Shortlist)
        shown = info.context.options if info.field_name == "deciding" else info.context.conditions
        if not set(handles) <= set(shown):
            raise ValueError("has a handle that was not given")
        return list(dict.fromkeys(handles))[:MOST_HANDLES]


def schema_of(shortlist: Shortlist) -> dict[str, Any]:
    """A server that holds the model to this lets it write no other handle."""

    def some_of(handles: list[str]) -> dict[str, Any]:
        items = {"type": "string"} | ({"enum": handles} if handles else {})
        return {"type": "array", "items": items, "maxItems": MOST_HANDLES if handles else 0}

    return {
        "type": "object",
        "properties": {
            "deciding": some_of(list(shortlist.options)),
            "conditions": some_of(list(shortlist.conditions)),
            "verdict": {"type": "string", "enum": list(get_args(Said))},
        },
        "required": list(Choice.model_fields),
        "additionalProperties": False,
    }
