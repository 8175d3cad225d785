"""A refused call: what its caller is told, and what is kept for tuning prompts and models."""

import json
import logging
import os
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel, Field

from data.errors import JunbeopError
from data.korean.dates import SEOUL
from workflow.privacy import mask, mask_all

log = logging.getLogger(__name__)

FORMAT = 1
_LONGEST_VALUE = 1000
_MOST_ITEMS = 30
_DEEPEST = 4


class Rejection(BaseModel):
    verifier_error: str = Field(description="<rule>.<code>, such as evidence_id.not_found")
    hint: str = Field(description="What was wrong, and what to call instead")
    suggested: list[str] = Field(description="Values that would be accepted")


class RejectedError(JunbeopError):
    def __init__(self, code: str, hint: str, suggested: Iterable[str] = ()) -> None:
        super().__init__(hint)
        self.rejection = Rejection(verifier_error=code, hint=hint, suggested=list(suggested))


class RejectionLog:
    """One JSONL file a day. Without a folder nothing is kept."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder

    def append(self, tool: str, arguments: object, rejection: Rejection, caller: str) -> None:
        """A full disk must not turn a hint into a crash, so a failure is only logged."""
        if self._folder is None:
            return
        now = datetime.now(SEOUL)
        entry = {
            "format": FORMAT,
            "at": now.isoformat(timespec="seconds"),
            "caller": caller,
            "tool": _shortened(tool),
            "arguments": _shortened(arguments),
            **mask_all(rejection.model_dump()),
        }
        line = json.dumps(entry, ensure_ascii=False).encode(errors="replace") + b"\n"
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            path = self._folder / f"{now.date()}.jsonl"
            # One unbuffered append, so that lines from several processes never interleave.
            with open(path, "ab", buffering=0, opener=_owner_only) as file:
                file.write(line)
        except OSError as error:
            log.warning("A rejected call could not be logged: %s", error)


def _owner_only(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _shortened(value: object, depth: int = 0) -> object:
    """Masked before it is cut, since half a number would not be recognised."""
    if isinstance(value, dict) and depth < _DEEPEST:
        pairs = list(value.items())[:_MOST_ITEMS]
        return {_shortened(str(key)): _shortened(item, depth + 1) for key, item in pairs}
    if isinstance(value, list) and depth < _DEEPEST:
        return [_shortened(item, depth + 1) for item in value[:_MOST_ITEMS]]
    if value is None or isinstance(value, bool) or (isinstance(value, int) and abs(value) < 10**6):
        return value
    return mask(str(value)[: 2 * _LONGEST_VALUE])[:_LONGEST_VALUE]
