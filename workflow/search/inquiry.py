"""One question on its way through search, and the provisions found for it."""

from dataclasses import dataclass, field
from datetime import date

from data.law.library import Entry
from data.law.source import Lane
from workflow.replies import Part
from workflow.search.intent import Intent
from workflow.search.named import Names
from workflow.search.wording import Wording


@dataclass(slots=True, eq=False)
class Hit:
    entry: Entry
    lane: Lane
    matches: dict[str, float] = field(default_factory=dict)  # raw score by kind of search
    passages: dict[int, float] = field(default_factory=dict)  # keyword score by passage index
    draft_passages: dict[int, float] = field(default_factory=dict)
    plain_part: int | None = None  # the best line of plain words, numbered after the passages
    relevance: float | None = None  # the cross-encoder's logit, if it read this one
    score: float = 0.0

    def copy(self) -> "Hit":
        return Hit(self.entry, self.lane, {**self.matches}, {**self.passages}, {}, self.plain_part)

    @property
    def evidence_id(self) -> str:
        return self.entry.evidence_id

    @property
    def title(self) -> str:
        return self.entry.title

    @property
    def best_passage(self) -> int | None:
        scores = self.passages or self.draft_passages
        return max(scores, key=scores.__getitem__, default=None)


@dataclass(slots=True)
class Inquiry:
    question: str
    as_of: date
    degraded: set[Part]
    text: str  # the question, mended
    wording: Wording
    names: Names
    intent: Intent
    sources: tuple[str, ...]  # the caller's filter
    depth: int  # how many results the caller wants, where that is more than usual
    vector: list[float] | None = None
    found: dict[Lane, list[Hit]] = field(default_factory=dict)  # by the question alone
    draft_weights: dict[Lane, dict[int, float]] = field(default_factory=dict)

    @property
    def notices(self) -> list[str]:
        return self.names.notices

    @property
    def named_lanes(self) -> list[Lane]:
        return self.names.lanes
