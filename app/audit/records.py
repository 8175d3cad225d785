"""What an audit record holds, and how it is sealed."""

import json
from hashlib import sha256
from typing import Any, Literal

from pydantic import BaseModel, Field

from data.errors import JunbeopError

Kind = Literal["answer", "check", "feedback", "prune"]

GENESIS = "0" * 64

# Callers without a key. No key can be named like these, so none can read their records.
LOCAL_CALLER = "(local)"
CLI_CALLER = "(cli)"
MCP_CALLER = "(mcp)"


class AuditError(JunbeopError):
    """The audit log cannot be read or written. An answer that is not recorded is not given."""


class Event(BaseModel):
    """Something to record."""

    kind: Kind
    trace_id: str
    caller: str = Field(description="The API key's name, or (local), (cli) or (mcp)")
    user_id: str | None = Field(None, description="As the caller claimed it")
    outcome: str = Field(description="An answer's status, a check's verdict, or (un)helpful")
    content: dict[str, Any] = Field(
        description="`request`, `reply`, and `provenance`: generation, models and prompt versions"
    )


class Record(Event):
    """An event in its place in the chain."""

    sequence: int
    recorded_at: str = Field(description="UTC, in ISO 8601")
    previous_hash: str
    hash: str

    @property
    def asked(self) -> str:
        request = self.content.get("request", {})
        return str(request.get("query") or request.get("text") or request.get("comment") or "")


class Records(BaseModel):
    records: list[Record]


def canonical(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True, separators=(",", ":"))


def seal(row: dict[str, Any]) -> str:
    """The hash of every stored column but the hash itself."""
    return sha256(canonical({k: v for k, v in row.items() if k != "hash"}).encode()).hexdigest()
