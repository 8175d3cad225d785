"""A file for each referral, read from the audit log, which is the desk's only store.

So a ruling cannot be changed without breaking the chain, and every process sees it at once.
"""

from dataclasses import dataclass, replace
from threading import Lock

from app.audit.log import AuditLog
from app.audit.records import Kind, Record

_KINDS: tuple[Kind, ...] = ("referral", "ruling", "withdrawal")


@dataclass(frozen=True)
class File:
    referrals: tuple[Record, ...] = ()  # none once pruned, though a published ruling lives on
    decision: Record | None = None  # the last ruling or withdrawal

    @property
    def ruling(self) -> Record | None:
        return self.decision if self.decision and self.decision.kind == "ruling" else None

    @property
    def unanswered(self) -> list[Record]:
        decided = self.decision.sequence if self.decision else 0
        return [record for record in self.referrals if record.sequence > decided]


class Files:
    """Each reading first catches up with the log."""

    def __init__(self, log: AuditLog) -> None:
        self._log = log
        self._lock = Lock()
        self._extent = (0, 0)
        self._files: dict[str, File] = {}

    def current(self) -> dict[str, File]:
        """By the trace_id of what was referred."""
        with self._lock:
            first, last = self._log.extent(_KINDS)
            if first != self._extent[0] or last < self._extent[1]:  # pruned, or restored
                self._extent, self._files = (first, 0), {}
            if last > self._extent[1]:
                files = dict(self._files)  # other threads may be reading the old one
                for record in self._log.find(kinds=_KINDS, after=self._extent[1], before=last + 1):
                    files[record.trace_id] = _with(files.get(record.trace_id, File()), record)
                self._extent, self._files = (first, last), files
            return self._files

    def published(self) -> list[Record]:
        """The rulings that stand, the latest first."""
        rulings = filter(None, (file.ruling for file in self.current().values()))
        published = (record for record in rulings if record.content["request"]["publish"])
        return sorted(published, key=number_of, reverse=True)


def number_of(ruling: Record) -> int:
    """A prune records a standing ruling again, under the number that it first had."""
    return int(ruling.content.get("first_sequence", ruling.sequence))


def _with(file: File, record: Record) -> File:
    if record.kind == "referral":
        return replace(file, referrals=(*file.referrals, record))
    return replace(file, decision=record)
