"""A record has a size limit. The check of a very long memo keeps its findings, not its workings."""

from typing import Any

from app.audit.records import AuditError, canonical

MAX_CONTENT_BYTES = 4 * 2**20

_LISTS = ("claims", "citations")
_FINDING = {"start", "end", "text", "verdict", "explanation", "status", "message"}
_PLACE = {"evidence_id", "pinpoint"}
_SOUND = ("match", "valid")


def size_of(content: dict[str, Any]) -> int:
    return len(canonical(content).encode())


def abridged(content: dict[str, Any]) -> dict[str, Any]:
    """The request stays whole. `abridged` counts the entries left out, the sound ones first."""
    if size_of(content) <= MAX_CONTENT_BYTES:
        return content
    reply = {key: value for key, value in content.get("reply", {}).items() if key != "text"}
    ranked = {
        name: sorted(map(_finding, reply[name]), key=_rank) for name in _LISTS if name in reply
    }
    most = max(map(len, ranked.values()), default=0)
    while True:
        kept = {name: sorted(each[:most], key=_start) for name, each in ranked.items()}
        left_out = {name: len(ranked[name]) - len(kept[name]) for name in kept}
        shorter = content | {"reply": reply | kept, "abridged": left_out}
        if size_of(shorter) <= MAX_CONTENT_BYTES:
            return shorter
        if not most:
            raise AuditError(f"A record cannot hold more than {MAX_CONTENT_BYTES >> 20} MiB.")
        most = most * 3 // 4


def _finding(entry: dict[str, Any]) -> dict[str, Any]:
    finding = {key: entry[key] for key in entry.keys() & (_FINDING | _PLACE)}
    if "evidence" in entry:
        finding["evidence"] = [{key: each[key] for key in _PLACE} for each in entry["evidence"]]
    return finding


def _rank(finding: dict[str, Any]) -> tuple[bool, bool]:
    outcome = finding.get("verdict") or finding.get("status")
    return outcome in _SOUND, outcome != "mismatch"


def _start(finding: dict[str, Any]) -> int:
    return int(finding.get("start", 0))
