"""One question on its way through search, and the provisions found for it."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from data.law.library import Entry
from data.law.provision import Path
from data.law.source import Lane
from data.vocabulary.matcher import Floats
from workflow.replies import Part
from workflow.search.message import Message
from workflow.search.named import Names
from workflow.search.tuning import Sought
from workflow.search.wording import Wording

_OPINIONS_ASKED = 0.9


class Scored(NamedTuple):
    score: float
    path: Path
    vector: Floats


@dataclass(slots=True, eq=False, repr=False)
class Hit:
    entry: Entry
    lane: Lane
    matches: dict[str, float] = field(default_factory=dict)  # raw score by kind of search
    passages: dict[int, float] = field(default_factory=dict)  # keyword score by passage index
    clauses: list[Scored] = field(default_factory=list)  # of a rule, best first
    odds: float = 0.0  # log-odds that it decides the question, against nothing doing so
    relevance: float | None = None  # the cross-encoder's logit, if it read this one
    score: float = 0.0  # 0 for the best

    def copy(self) -> "Hit":
        return Hit(self.entry, self.lane, {**self.matches}, {**self.passages})

    @property
    def evidence_id(self) -> str:
        return self.entry.evidence_id

    @property
    def title(self) -> str:
        return self.entry.title


@dataclass(slots=True, repr=False)  # a Workflow takes the repr of all that its events carry
class Inquiry:
    message: Message
    as_of: date
    degraded: set[Part]
    wording: Wording
    vector: Floats  # the matcher's
    seeks: Floats  # the probability of each Sought
    names: Names
    sources: tuple[str, ...]  # the caller's filter
    depth: int  # how many results the caller wants, where that is more than usual
    wants_opinions: bool = False  # it asks for a 법령해석 or 비조치의견서, and some are loaded
    embedded: list[float] | None = None  # the embedder's vector
    found: dict[Lane, list[Hit]] = field(default_factory=dict)  # by the question alone
    drafts: dict[Lane, Floats] = field(default_factory=dict)  # the matcher's vector of each

    @property
    def notices(self) -> list[str]:
        return self.names.notices

    @property
    def named_lanes(self) -> list[Lane]:
        return self.names.lanes

    @property
    def seeks_cases(self) -> float:
        return max(self.seeks_disputes, _OPINIONS_ASKED * self.wants_opinions)

    @property
    def seeks_disputes(self) -> float:
        return float(self.seeks[Sought.JUDGMENT] + self.seeks[Sought.MEDIATION])
