"""What an audit record holds, and how it is sealed."""

import json
from datetime import datetime
from hashlib import sha256
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field

from data.errors import JunbeopError
from data.korean.dates import SEOUL

Kind = Literal["answer", "check", "feedback", "referral", "ruling", "withdrawal", "export", "prune"]

GENESIS = "0" * 64


class Caller(NamedTuple):
    key: str  # the API key's name
    user: str | None = None  # only ever one that the proxy vouches for

    @property
    def name(self) -> str:
        return self.user or self.key


# Callers without a key. No key can be named like these, so none can read their records.
LOCAL_CALLER = Caller("(local)")
CLI_CALLER = Caller("(cli)")
MCP_CALLER = Caller("(mcp)")


class AuditError(JunbeopError):
    """The audit log cannot be read or written. An answer that is not recorded is not given."""


class Event(BaseModel):
    """Something to record."""

    kind: Kind
    trace_id: str
    caller: str = Field(description="The API key's name, or (local), (cli) or (mcp)")
    user_id: str | None = Field(None, description="Claimed, unless `content.vouched` is true")
    outcome: str = Field(description="A status, a verdict, or (un)helpful")
    content: dict[str, Any] = Field(
        description="`request`, `reply`, and `provenance`: generation, models and prompt versions"
    )

    @classmethod
    def by(
        cls,
        caller: Caller,
        kind: Kind,
        trace_id: str,
        outcome: str,
        content: dict[str, Any],
        claimed: str | None = None,
    ) -> "Event":
        return cls(
            kind=kind,
            trace_id=trace_id,
            caller=caller.key,
            user_id=caller.user or claimed,
            outcome=outcome,
            content=content | {"vouched": caller.user is not None},
        )

    @property
    def vouched(self) -> bool:
        return self.content.get("vouched") is True

    @property
    def owner(self) -> Caller:
        return Caller(self.caller, self.user_id if self.vouched else None)


class Record(Event):
    """An event in its place in the chain."""

    sequence: int
    recorded_at: str = Field(description="UTC, in ISO 8601")
    previous_hash: str
    hash: str

    @property
    def asked(self) -> str:
        request = self.content.get("request", {})
        fields = ("query", "text", "comment", "note")
        return next((str(request[name]) for name in fields if request.get(name)), "")

    @property
    def in_seoul(self) -> datetime:
        return datetime.fromisoformat(self.recorded_at).astimezone(SEOUL)

    @property
    def citations(self) -> list[dict[str, Any]]:
        """What an answer or a check quoted. An abridged check has only the ids."""
        reply = self.content.get("reply", {})
        if self.kind == "check":
            return [cited for claim in reply["claims"] for cited in claim["evidence"]]
        return list(reply.get("citations", ()))


class Records(BaseModel):
    records: list[Record]


def canonical(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True, separators=(",", ":"))


def seal(row: dict[str, Any]) -> str:
    """The hash of every stored column but the hash itself."""
    return sha256(canonical({k: v for k, v in row.items() if k != "hash"}).encode()).hexdigest()
